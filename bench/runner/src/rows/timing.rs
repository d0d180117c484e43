//! How evenly frames arrive, how soon they show input, and what the cap on steps costs.

use anyhow::Result;
use scenes::PACING_FPS;

use crate::bench::{Bench, Job, TAKT};
use crate::plot::Plot;
use crate::row::Row;
use crate::samples::{Samples, mean, quantile};

pub fn limiter(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (fps, most_cpu) in [(60.0, Some(2.0)), (144.0, None), (240.0, Some(4.0))] {
        let job = |who| Job::new(TAKT, &format!("limiter {fps} {who}")).called(who);
        let results = bench.race([TAKT, "spin_sleep_util"].map(job))?;
        let name = if fps == 60.0 { name.into() } else { format!("{name}-{fps}") };
        rows.extend(evenness(&name, &results, fps, |p90| p90.ratio_at_most(0.1).at_most(1.0))?);
        let cpu =
            Row::compare(format!("{name}-cpu"), "% of a core", &results, |it| it.median("waiting_percent"))?;
        rows.push(most_cpu.into_iter().fold(cpu, Row::at_most));
        if fps == 60.0 {
            bench.plots.push(plot(&name, "The limiter alone", &results, fps)?);
        }
    }
    Ok(rows)
}

pub fn pacing(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let job = |who| Job::new(who, "pacing 100").lasting(4000);
    let results = bench.race([job(TAKT), job("framepace").called("bevy")])?;
    bench.plots.push(plot(name, "A real window", &results, PACING_FPS)?);
    evenness(name, &results, PACING_FPS, |p90| p90.ratio_at_most(0.25))
}

pub fn simulated_lag(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let mut rows = lag(bench, name)?;
    let results = beside_a_plain_loop(bench, name, "gpu-bound")?;
    let rate =
        Row::compare(format!("{name}-gpu-bound"), "refreshes missed", &results, |it| it.median("missed"))?;
    rows.push(rate.ratio_at_most(1.0));
    Ok(rows)
}

/// `name` is also the contender's first argument.
pub fn lag(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (work, row) in [("steady", name.into()), ("varying", format!("{name}-varying"))] {
        let results = beside_a_plain_loop(bench, name, work)?;
        let lag = |name| Row::compare(name, "refreshes", &results, |it| it.median("lag"));
        let missed = Row::compare(format!("{row}-missed"), "refreshes", &results, |it| it.median("missed"))?;
        rows.extend([
            lag(row.clone())?.ratio_at_most(0.5),
            lag(format!("{row}-limit"))?.at_most(1.25),
            missed.at_most(results[1].median("missed")?),
        ]);
    }
    Ok(rows)
}

fn beside_a_plain_loop(bench: &mut Bench, program: &str, work: &str) -> Result<Vec<Samples>> {
    bench.race([TAKT, "plain"].map(|who| Job::new(TAKT, &format!("{program} {work} {who}")).called(who)))
}

/// The frames of a heavy scene, played back under several caps.
pub fn step_cap(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let heavy = bench.race([Job::new(TAKT, "sprites 100000")])?;
    let lengths: String = heavy[0].all("frame_ms")?.iter().map(|ms| format!(" {ms}")).collect();
    let row = |cap| {
        let dropped =
            bench.run(&Job::new(TAKT, &format!("step-cap {cap}{lengths}")))?.median("dropped_percent")?;
        Ok(Row::new(format!("{name}-{cap}"), "% of time dropped", dropped))
    };
    [4, 8, 12, 16, 30].into_iter().map(row).collect()
}

fn errors_us(samples: &Samples, fps: f64) -> Result<Vec<f64>> {
    Ok(samples.all("frame_ms")?.iter().map(|ms| (ms * 1e3 - 1e6 / fps).abs()).collect())
}

fn evenness(name: &str, results: &[Samples], fps: f64, target: fn(Row) -> Row) -> Result<Vec<Row>> {
    let error = |suffix, unit, share| {
        Row::compare(format!("{name}{suffix}"), unit, results, |it| Ok(quantile(&errors_us(it, fps)?, share)))
    };
    let rate = Row::compare(format!("{name}-rate"), "% off the cap", results, |it| {
        let period = 1e3 / fps;
        let without_stalls: Vec<_> =
            it.all("frame_ms")?.iter().copied().filter(|&ms| ms <= 2.0 * period).collect();
        Ok(100.0 * (period / mean(&without_stalls) - 1.0).abs())
    })?;
    let p90 = target(error("", "µs of error, p90", 0.9)?);
    Ok(vec![p90, error("-p50", "µs of error", 0.5)?, error("-p99", "µs of error", 0.99)?, rate.at_most(0.01)])
}

fn plot(name: &str, what: &str, results: &[Samples], fps: f64) -> Result<Plot> {
    /// Reading the clock takes a third of this, and the axis is logarithmic.
    const FLOOR_US: f64 = 0.1;
    let line = |samples: &Samples| {
        let points =
            (0..).zip(errors_us(samples, fps)?).map(|(frame, error)| [frame.into(), error.max(FLOOR_US)]);
        Ok((samples.who, points.collect()))
    };
    Ok(Plot {
        name: name.into(),
        title: format!("{what} at {fps} FPS: the error of each frame interval, in µs"),
        x_label: "frame",
        logarithmic_x: false,
        lines: results.iter().map(line).collect::<Result<_>>()?,
    })
}
