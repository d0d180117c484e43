//! A large tile map beside a small one, with the same view.

use anyhow::Result;

use crate::bench::{Bench, Job, TAKT};
use crate::row::Row;

pub fn rows(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (suffix, orientation, form) in [("", "orthogonal", "csv"), ("-isometric", "isometric", "json")] {
        let job = |side: u32| Job::new(TAKT, &format!("map {orientation} {side} {form}"));
        let results = bench.race([job(2000), job(100).called("100x100")])?;
        let frame =
            Row::compare(format!("{name}{suffix}"), "µs a frame", &results, |it| it.median("frame_us"))?;
        rows.push(frame.ratio_at_most(1.5));
        for (side, result) in [2000, 100].iter().zip(&results) {
            rows.push(Row::new(format!("{name}-load-{form}-{side}"), "ms", result.median("load_ms")?));
        }
    }
    Ok(rows)
}
