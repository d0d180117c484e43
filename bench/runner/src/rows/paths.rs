//! Finding the way on a small tile map and a large one.

use anyhow::Result;

use super::TWICE_AS_FAST;
use crate::bench::{Bench, Job, TAKT};
use crate::row::Row;

pub const FINDERS: &[&str] = &[TAKT, "pathfinding"];

pub fn rows(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for side in [64, 1024] {
        let results = bench.race(FINDERS.iter().map(|who| Job::new(who, &format!("{name} {side}"))))?;
        for (suffix, sample) in [("", "path_us"), ("-unreachable", "no_path_us")] {
            let row =
                Row::compare(format!("{name}{suffix}-{side}"), "µs", &results, |it| it.median(sample))?;
            rows.push(row.ratio_at_most(TWICE_AS_FAST));
        }
        rows.push(Row::new(format!("{name}-field-{side}"), "µs", results[0].median("field_us")?));
    }
    Ok(rows)
}
