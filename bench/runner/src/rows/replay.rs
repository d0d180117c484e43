//! Recording and replay, which no peer has.

use anyhow::Result;

use crate::bench::{Bench, Job, TAKT};
use crate::row::Row;

pub fn rows(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let timed = bench.race([Job::new(TAKT, "replay")])?.remove(0);
    let hour = bench.run(&Job::new(TAKT, "record-an-hour"))?;
    Ok(vec![
        Row::new(name, "ms a second of play", timed.median("replay_ms")?).at_most(10.0),
        Row::new("recording", "% added to a frame", timed.median("added_percent")?).at_most(2.0),
        Row::new("recording-size", "MB an hour", hour.median("megabytes")?).at_most(2.0),
    ])
}
