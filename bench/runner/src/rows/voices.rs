//! What mixing sound costs.

use anyhow::Result;

use super::TWICE_AS_FAST;
use crate::bench::{Bench, Job, TAKT};
use crate::row::Row;

pub const MIXERS: &[&str] = &[TAKT, "rodio"];

pub fn rows(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    let (many, few) = (64, 8);
    let mut row = |name, count| {
        let results = bench.race(MIXERS.iter().map(|who| Job::new(who, &format!("{scene} {count}"))))?;
        Row::compare(name, "ms a second", &results, |it| it.median("mix_ms"))
    };
    Ok(vec![row(scene.into(), many)?.ratio_at_most(TWICE_AS_FAST), row(format!("{scene}-{few}"), few)?])
}
