//! What drawing costs: engine CPU, whole frames and memory.

use anyhow::Result;

use super::{EVERY_ENGINE, SMALL_ENGINES, TWICE_AS_FAST};
use crate::bench::{Bench, Job, TAKT};
use crate::plot::Plot;
use crate::row::Row;
use crate::samples::Samples;

const MANY: u32 = 100_000;
const FEW: u32 = 1_000;

pub fn sprites(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    let mut lines: Vec<(_, Vec<_>)> = Vec::new();
    let mut rows = Vec::new();
    for count in [MANY, 10_000, FEW] {
        let results = profile(bench, EVERY_ENGINE, scene, count, if count == MANY { 2000 } else { 700 })?;
        lines.resize(results.len(), Default::default());
        for (line, samples) in lines.iter_mut().zip(&results) {
            line.0 = samples.who;
            line.1.push([count.into(), samples.median("cpu_ms")?]);
        }
        rows.push(match count {
            MANY => cpu_row(scene.into(), &results)?.ratio_at_most(1.0 / 3.0),
            _ => cpu_row(format!("{scene}-{count}"), &results)?,
        });
    }
    let title = "Engine CPU for each frame, in ms".into();
    bench.plots.push(Plot { name: "scaling".into(), title, x_label: "sprites", logarithmic_x: true, lines });
    Ok(rows)
}

pub fn mixed_sprites(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    // Here Bevy 0.20 takes all of the machine's memory on a software driver.
    let results = profile(bench, SMALL_ENGINES, scene, MANY, 2000)?;
    Ok(vec![cpu_row(scene.into(), &results)?.ratio_at_most(1.0 / 8.0)])
}

pub fn other_sprites(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    large_and_small(bench, SMALL_ENGINES, scene, [MANY, FEW], TWICE_AS_FAST)
}

pub fn shapes(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    large_and_small(bench, &[TAKT, "macroquad"], scene, [20_000, 200], TWICE_AS_FAST)
}

pub fn meshes(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    let [many, few] =
        [(2_000, 1000), (20, 500)].map(|(count, ms)| profile(bench, &[TAKT, "macroquad"], scene, count, ms));
    let many = many?;
    Ok(vec![
        cpu_row(scene.into(), &many)?.ratio_at_most(TWICE_AS_FAST),
        libc_row(scene, &many)?,
        cpu_row(format!("{scene}-20"), &few?)?.ratio_at_most(1.0),
    ])
}

pub fn lights(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (name, arguments) in [(scene.to_owned(), "64 2000"), (format!("{scene}-4"), "4 50")] {
        rows.extend(whole_cost(
            bench,
            &[TAKT, "bevy"],
            &name,
            &format!("{scene} {arguments}"),
            [TWICE_AS_FAST, 1.0],
        )?);
    }
    Ok(rows)
}

pub fn real_frame(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    whole_cost(bench, SMALL_ENGINES, scene, scene, [TWICE_AS_FAST, 2.0 / 3.0])
}

pub fn scaled_sprites(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (count, side, most) in [(MANY, 4, 1.0 / 3.0), (20_000, 16, TWICE_AS_FAST), (2_000, 48, 1.0)] {
        let (name, arguments) = (format!("{scene}-{side}"), format!("{scene} {count} {side}"));
        rows.extend(whole_cost(bench, EVERY_ENGINE, &name, &arguments, [most, 1.0])?);
    }
    Ok(rows)
}

/// Engine CPU, the same with libc's share, and the whole frame. `most` has the ratios for the first and the last.
fn whole_cost(
    bench: &mut Bench,
    who: &[&'static str],
    name: &str,
    arguments: &str,
    most: [f64; 2],
) -> Result<Vec<Row>> {
    let jobs = who.iter().map(|who| Job::new(who, arguments));
    let (profiled, plain) = (bench.race(jobs.clone().map(Job::profiled))?, bench.race(jobs)?);
    Ok(vec![
        cpu_row(name.into(), &profiled)?.ratio_at_most(most[0]),
        libc_row(name, &profiled)?,
        Row::compare(format!("{name}-frame"), "ms a frame", &plain, |it| it.median("mean_frame_ms"))?
            .ratio_at_most(most[1]),
    ])
}

/// Whole frames of Takt alone, as the peers cannot draw without a window.
pub fn off_screen(bench: &mut Bench, _: &str) -> Result<Vec<Row>> {
    let scenes = "real-frame,sprites 100000,sprites 1000,sprites-mixed 100000,sprites-y-sorted 100000,\
        sprites-scaled 100000 4,sprites-scaled 20000 16,sprites-scaled 2000 48,shapes 20000,text 2000,\
        meshes 2000,meshes 20,lights 64 2000,lights 4 50";
    let row = |scene: &str| {
        // A screenshot is what makes a headless run draw.
        let results = bench
            .race([Job::new(TAKT, &format!("{scene} --headless --screenshot last.png")).lasting(1000)])?;
        Ok(Row::new(scene, "ms a frame", results[0].median("mean_frame_ms")?))
    };
    scenes.split(',').map(row).collect()
}

pub fn text(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    // macroquad does not shape, which is all that new letters add.
    let most = if scene == "text-new" { 1.0 } else { TWICE_AS_FAST };
    large_and_small(bench, SMALL_ENGINES, scene, [2_000, 20], most)
}

pub fn frame(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let results = unprofiled_sprites(bench)?;
    let ours = results[0].median("mean_frame_ms")?;
    let row = |peer: &Samples| {
        let level = peer.who == "macroquad";
        let (name, most) =
            if level { (name.into(), 1.0) } else { (format!("{name}-{}", peer.who), 1.0 / 1.5) };
        Ok(Row::new(name, "ms a frame", ours)
            .against(peer.who, peer.median("mean_frame_ms")?)
            .ratio_at_most(most))
    };
    match &results[1..] {
        [] => Ok(vec![Row::new(name, "ms a frame", ours)]),
        peers => peers.iter().map(row).collect(),
    }
}

pub fn memory(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let row = Row::compare(name, "MB at peak", &unprofiled_sprites(bench)?, |it| it.median("peak_mb"))?;
    Ok(vec![row.ratio_at_most(1.0)])
}

/// Sampling slows the driver down, so whole frames are timed without it.
fn unprofiled_sprites(bench: &mut Bench) -> Result<Vec<Samples>> {
    bench.race(EVERY_ENGINE.iter().map(|who| Job::new(who, &format!("sprites {MANY}"))))
}

/// A small scene mostly shows the fixed cost of a frame, and has no target.
fn large_and_small(
    bench: &mut Bench,
    who: &[&'static str],
    scene: &str,
    counts: [u32; 2],
    most: f64,
) -> Result<Vec<Row>> {
    let [large, small] = counts;
    Ok(vec![
        cpu_row(scene.into(), &profile(bench, who, scene, large, 1000)?)?.ratio_at_most(most),
        cpu_row(format!("{scene}-{small}"), &profile(bench, who, scene, small, 500)?)?,
    ])
}

fn profile(
    bench: &mut Bench,
    who: &[&'static str],
    scene: &str,
    count: u32,
    ms: u32,
) -> Result<Vec<Samples>> {
    bench.race(who.iter().map(|who| Job::new(who, &format!("{scene} {count}")).lasting(ms).profiled()))
}

fn cpu_row(name: String, results: &[Samples]) -> Result<Row> {
    Row::compare(name, "CPU ms a frame", results, |it| it.median("cpu_ms"))
}

fn libc_row(name: &str, results: &[Samples]) -> Result<Row> {
    Row::compare(format!("{name}-with-libc"), "CPU ms a frame", results, |it| it.median("with_libc_ms"))
}
