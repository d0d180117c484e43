//! What stepping, asking and saving the physics world cost.

use anyhow::Result;

use super::TWICE_AS_FAST;
use crate::bench::{Bench, Job, TAKT};
use crate::row::Row;
use crate::samples::Samples;

const RAPIER: &str = "rapier2d";
const BOX2D: &str = "box2d";
pub const SOLVERS: &[&str] = &[TAKT, RAPIER, BOX2D];
pub const ON_RAPIER: &[&str] = &[TAKT, RAPIER];
/// What the engine may add to the same work on one thread.
const OVERHEAD: f64 = 1.05;
/// What it may add where it does more than the peer: ids, queries that see new bodies, and contacts.
const ADAPTER: f64 = 1.5;

/// With the contender's default threads.
fn job(program: &'static str, scene: &str) -> Job {
    Job::new(program, &format!("physics {scene} 0"))
}

/// The sample `name` of `ours`, against that of `peer` if it ran.
fn versus(
    row: String,
    unit: &'static str,
    name: &str,
    ours: &Samples,
    all: &[Samples],
    peer: &str,
) -> Result<Row> {
    let pair: Vec<_> = [ours].into_iter().chain(all.iter().filter(|it| it.who == peer)).cloned().collect();
    Row::compare(row, unit, &pair, |it| it.median(name))
}

/// The pyramid, or the pile.
pub fn stepping(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let scene = if name == "physics" { "pyramid 60" } else { "pile 5000" };
    let one_thread = Job::new(TAKT, &format!("physics {scene} 1"));
    let all = bench.race([job(TAKT, scene), one_thread, job(RAPIER, scene), job(BOX2D, scene)])?;
    let step =
        |suffix, ours, peer| versus(format!("{name}{suffix}"), "µs a step", "step_us", ours, &all, peer);
    let mut rows = vec![
        step("", &all[0], RAPIER)?.ratio_at_most(TWICE_AS_FAST),
        step("-box2d", &all[0], BOX2D)?.ratio_at_most(1.0),
        step("-one-thread", &all[1], RAPIER)?.ratio_at_most(1.0 / 1.25),
        Row::new(format!("{name}-cores"), "ns between cores", all[0].median("core_ns")?),
    ];
    if name == "physics" {
        rows.push(
            versus(format!("{name}-sag"), "mm", "sag_mm", &all[0], &all, RAPIER)?.ratio_at_most(OVERHEAD),
        );
    }
    Ok(rows)
}

/// Rows of one scene against stock rapier2d: the name, unit and sample of each, and its target.
fn beside_rapier(
    bench: &mut Bench,
    scene: &str,
    rows: &[(String, &'static str, &str, f64)],
) -> Result<Vec<Row>> {
    let all = bench.race([job(TAKT, scene), job(RAPIER, scene)])?;
    let row = |(name, unit, sample, most): &(String, &'static str, &str, f64)| {
        Ok(versus(name.clone(), unit, sample, &all[0], &all, RAPIER)?.ratio_at_most(*most))
    };
    rows.iter().map(row).collect()
}

pub fn accuracy(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let rows = [
        (format!("{name}-chain"), "% stretch", "stretch_percent", OVERHEAD),
        (format!("{name}-squeeze"), "of 40 drops", "squeezed_out", 1.0),
    ];
    beside_rapier(bench, "accuracy 0", &rows)
}

pub fn few_awake(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let mut rows = beside_rapier(bench, "asleep 50000", &[(name.into(), "µs a step", "step_us", ADAPTER)])?;
    rows.extend(beside_rapier(
        bench,
        "pile 100",
        &[("physics-small".into(), "µs a step", "step_us", OVERHEAD)],
    )?);
    Ok(rows)
}

pub fn churn(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for count in [100, 10_000] {
        let row = (format!("{name}-{count}"), "µs a step", "step_us", ADAPTER);
        rows.extend(beside_rapier(bench, &format!("churn {count}"), &[row])?);
    }
    Ok(rows)
}

pub fn queries(bench: &mut Bench, _: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for count in [100, 10_000] {
        let kinds = [
            (format!("ray-{count}"), "µs a ray", "ray_us", 1.0),
            (format!("overlap-{count}"), "µs a query", "overlap_us", 1.0),
            (format!("character-{count}"), "µs a move", "walk_us", TWICE_AS_FAST),
        ];
        rows.extend(beside_rapier(bench, &format!("queries {count}"), &kinds)?);
    }
    Ok(rows)
}

pub fn snapshots(bench: &mut Bench, _: &str) -> Result<Vec<Row>> {
    let ours = &bench.race([job(TAKT, "snapshot 500")])?[0];
    let step = ours.median("step_us")?;
    let in_steps = |name: &str| -> Result<Row> {
        Ok(Row::new(name, "µs", ours.median(&format!("{name}_us"))?).against("one step", step))
    };
    let size = Row::new("snapshot-size", "kB declared", ours.median("declared_kb")?);
    Ok(vec![
        in_steps("snapshot")?.ratio_at_most(3.0),
        in_steps("snapshot-growing")?.ratio_at_most(3.0),
        in_steps("restore")?.ratio_at_most(3.0),
        in_steps("hash")?,
        in_steps("physics-save")?,
        in_steps("physics-load")?,
        size.against("allocated", ours.median("true_kb")?),
    ])
}

pub fn tile_colliders(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for columns in [40, 2000] {
        let ours = &bench.race([job(TAKT, &format!("tiles {columns}"))])?[0];
        for (work, unit) in [("build", "µs"), ("dig", "µs a tile"), ("play", "µs a step")] {
            rows.push(Row::new(
                format!("{name}-{work}-{}", columns * 50),
                unit,
                ours.median(&format!("{work}_us"))?,
            ));
        }
    }
    Ok(rows)
}

pub fn dig(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let caves = bench.race([Job::new(TAKT, "dig 1000"), Job::new(TAKT, "dig 100")])?;
    let row = Row::new(name, "µs a tile", caves[0].median("dig_us")?);
    Ok(vec![row.against("a 100×100 cave", caves[1].median("dig_us")?).ratio_at_most(2.0)])
}
