use std::time::Duration;

use engine_core::time::FrameStats;

use crate::histogram::Histogram;

/// How often the read-out is recomputed.
const WINDOW: Duration = Duration::from_secs(1);

/// Frame rate and frame lengths, of the last second and of the whole run.
#[derive(Default)]
pub(crate) struct Stats {
    this_second: Histogram,
    pub last_second: FrameStats,
    pub run: Histogram,
}

impl Stats {
    pub fn add(&mut self, length: Duration) {
        self.run.add(length);
        self.this_second.add(length);
        if self.this_second.total >= WINDOW {
            self.last_second = self.this_second.stats();
            self.this_second.clear();
        }
    }
}
