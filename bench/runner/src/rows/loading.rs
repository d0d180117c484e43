//! How long it takes until the first frame.

use anyhow::Result;

use super::{EVERY_ENGINE, SMALL_ENGINES, TWICE_AS_FAST};
use crate::bench::{Bench, Job, TAKT};
use crate::row::Row;

pub fn pictures(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    let (many, few) = (200, 5);
    bench.run(&Job::new(TAKT, &format!("write-pictures {many}")))?;
    let mut row = |name, count| {
        let results = bench
            .race(SMALL_ENGINES.iter().map(|who| Job::new(who, &format!("{scene} {count}")).lasting(0)))?;
        Row::compare(name, "ms", &results, |it| it.median("loading_ms"))
    };
    Ok(vec![row(scene.into(), many)?.ratio_at_most(TWICE_AS_FAST), row(format!("{scene}-{few}"), few)?])
}

pub fn start_up(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let results = bench.race(EVERY_ENGINE.iter().map(|who| Job::new(who, "sprites 1").lasting(0)))?;
    Ok(vec![Row::compare(name, "ms", &results, |it| it.median("start_up_ms"))?.ratio_at_most(TWICE_AS_FAST)])
}
