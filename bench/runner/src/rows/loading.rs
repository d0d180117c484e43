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

/// The peers load as they do in `loading`.
pub fn preloaded_pictures(bench: &mut Bench, scene: &str) -> Result<Vec<Row>> {
    let count = 200;
    bench.run(&Job::new(TAKT, &format!("write-pictures {count}")))?;
    let results =
        bench.race(SMALL_ENGINES.iter().map(|who| Job::new(who, &format!("{scene} {count}")).lasting(0)))?;
    Ok(vec![
        Row::compare(scene, "ms", &results, |it| it.median("loading_ms"))?.ratio_at_most(0.6),
        Row::new(format!("{scene}-longest-frame"), "ms", results[0].median("longest_frame_ms")?)
            .at_most(16.0),
    ])
}

/// Each reader on a file of 50,000 items, against one of a tenth of that.
pub fn formats(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let row = |format| {
        let job = |items: u32| Job::new(TAKT, &format!("format {format} {items}"));
        let results = bench.race([job(50_000), job(5_000).called("a tenth")])?;
        let row = Row::compare(format!("{name}-{format}"), "ms", &results, |it| it.median("load_ms"))?;
        Ok(row.ratio_at_most(12.0))
    };
    ["json", "sparrow", "libgdx", "ldtk", "ldtk-levels", "tiled-world", "bmfont", "bmfont-xml"]
        .into_iter()
        .map(row)
        .collect()
}

pub fn start_up(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let results = bench.race(EVERY_ENGINE.iter().map(|who| Job::new(who, "sprites 1").lasting(0)))?;
    Ok(vec![Row::compare(name, "ms", &results, |it| it.median("start_up_ms"))?.ratio_at_most(TWICE_AS_FAST)])
}
