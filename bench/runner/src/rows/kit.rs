//! Crowds, particles and menus: what a frame costs, and how that grows.

use anyhow::{Context, Result};

use super::TWICE_AS_FAST;
use crate::bench::{Bench, Job, TAKT};
use crate::row::Row;

const UNIT: &str = "CPU ms a frame";
const QUARTER_FRAME_MS: f64 = 1000.0 / 60.0 / 4.0;
/// The most that ten times as many may cost.
const MOST_GROWTH: f64 = 12.0;

pub fn horde(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let [few, usual, many] = cpu_ms(bench, name, [500, 5_000, 50_000])?;
    Ok(vec![
        Row::new(name, UNIT, usual).at_most(QUARTER_FRAME_MS),
        growth(name, 5_000, usual, few),
        growth(name, 50_000, many, usual),
    ])
}

pub fn particles(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let [few, many] = cpu_ms(bench, name, [10_000, 100_000])?;
    Ok(vec![Row::new(name, UNIT, many), growth(name, 100_000, many, few)])
}

pub fn menu(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let results = bench.race([Job::new(TAKT, name).lasting(1000).profiled()])?;
    Ok(vec![Row::new(name, UNIT, results[0].median("cpu_ms")?)])
}

pub fn ui(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (count, suffix) in [(200, ""), (20, "-20")] {
        let jobs = [(TAKT, "ui-unrendered"), ("egui", name), (TAKT, name)];
        let jobs =
            jobs.map(|(who, scene)| Job::new(who, &format!("{scene} {count}")).lasting(1000).profiled());
        let results = bench.race(jobs)?;
        let (rendered, described) = results.split_last().context("nothing ran")?;
        let row = Row::compare(format!("{name}{suffix}"), UNIT, described, |it| it.median("cpu_ms"))?;
        rows.push(row.ratio_at_most(TWICE_AS_FAST));
        rows.push(Row::new(format!("{name}{suffix}-rendered"), UNIT, rendered.median("cpu_ms")?));
    }
    Ok(rows)
}

fn growth(name: &str, count: u32, cost: f64, cost_of_a_tenth: f64) -> Row {
    let row = Row::new(format!("{name}-growth-{count}"), UNIT, cost);
    row.against("a tenth as many", cost_of_a_tenth).ratio_at_most(MOST_GROWTH)
}

fn cpu_ms<const N: usize>(bench: &mut Bench, scene: &str, counts: [u32; N]) -> Result<[f64; N]> {
    let jobs = counts.map(|count| Job::new(TAKT, &format!("{scene} {count}")).lasting(1500).profiled());
    let mut costs = [0.0; N];
    for (cost, samples) in costs.iter_mut().zip(bench.race(jobs)?) {
        *cost = samples.median("cpu_ms")?;
    }
    Ok(costs)
}
