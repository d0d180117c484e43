//! Saved worlds and online play.

use anyhow::Result;

use crate::bench::{Bench, Job, TAKT};
use crate::row::Row;

const FRAME_MS: f64 = 1000.0 / 60.0;

pub fn worlds(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let runs = bench.race(["state 500", "state 5000"].map(|arguments| Job::new(TAKT, arguments)))?;
    let (small, large) = (&runs[0], &runs[1]);
    let hash = Row::new(format!("{name}-hash"), "µs", small.median("hash_us")?);
    let mut rows = vec![hash.against("one step", small.median("step_us")?).ratio_at_most(2.0)];
    for work in ["save", "load"] {
        rows.push(
            Row::new(format!("{name}-{work}"), "ms", small.median(&format!("{work}_ms"))?).at_most(FRAME_MS),
        );
    }
    for (work, sample, unit) in
        [("hash", "hash_us", "µs"), ("save", "save_ms", "ms"), ("load", "load_ms", "ms")]
    {
        let row = Row::new(format!("{name}-{work}-growth"), unit, large.median(sample)?);
        rows.push(row.against("a tenth as much", small.median(sample)?).ratio_at_most(12.0));
    }
    Ok(rows)
}

pub fn rollback(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let runs = bench.race([Job::new(TAKT, name), Job::new("bevy-ggrs", name)])?;
    let bare = Row::new(format!("{name}-bare"), "µs a frame", runs[0].median("frame_us")?);
    Ok(vec![
        Row::compare(name, "µs a frame", &runs, |run| run.median("frame_us"))?.ratio_at_most(0.25),
        bare.against("its steps alone", runs[0].median("bare_us")?).ratio_at_most(1.5),
    ])
}

pub fn bytes(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let row = |lag: u32| {
        let sent = bench.run(&Job::new(TAKT, &format!("{name} {lag}")))?.median("kb")?;
        Ok(Row::new(format!("{name}-{lag}"), "kB a second", sent).at_most(12.0))
    };
    [0, 150].into_iter().map(row).collect()
}
