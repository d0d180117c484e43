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
    let results = profile(bench, EVERY_ENGINE, scene, MANY, 2000)?;
    Ok(vec![cpu_row(scene.into(), &results)?.ratio_at_most(1.0 / 8.0)])
}

pub fn other_sprites(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    large_and_small(bench, SMALL_ENGINES, scene, [MANY, FEW])
}

pub fn shapes(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    large_and_small(bench, &[TAKT, "macroquad"], scene, [20_000, 200])
}

pub fn meshes(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    let mut row = |name, count, ms| cpu_row(name, &profile(bench, &[TAKT, "macroquad"], scene, count, ms)?);
    Ok(vec![
        row(scene.into(), 2_000, 1000)?.ratio_at_most(TWICE_AS_FAST),
        row(format!("{scene}-20"), 20, 500)?.ratio_at_most(1.0),
    ])
}

/// These have no peer yet.
pub fn lights(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (name, lights, edges) in [(scene.to_owned(), 64, 2_000), (format!("{scene}-4"), 4, 50)] {
        let job = || Job::new(TAKT, &format!("{scene} {lights} {edges}"));
        let results = bench.race([job().profiled(), job().called("unprofiled")])?;
        rows.push(Row::new(&name, "CPU ms a frame", results[0].median("cpu_ms")?));
        rows.push(Row::new(format!("{name}-frame"), "ms a frame", results[1].median("mean_frame_ms")?));
    }
    Ok(rows)
}

pub fn text(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    large_and_small(bench, SMALL_ENGINES, scene, [2_000, 20])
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
) -> Result<Vec<Row>> {
    let [large, small] = counts;
    Ok(vec![
        cpu_row(scene.into(), &profile(bench, who, scene, large, 1000)?)?.ratio_at_most(TWICE_AS_FAST),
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
