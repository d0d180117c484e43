use std::time::Duration;

/// How many frames the cheapest is taken from.
const RECENT_FRAMES: usize = 24;
const FEWEST_FRAMES: usize = 120;
/// A costly frame is remembered for between one and two of these.
const ERA: Duration = Duration::from_secs(15);

/// What recent frames took, from reading input to presenting.
#[derive(Default)]
pub(crate) struct Costs {
    recent: [Duration; RECENT_FRAMES],
    count: usize,
    /// Of this era and the one before.
    worst: [Duration; 2],
    era_ends: Duration,
}

impl Costs {
    pub fn add(&mut self, cost: Duration, now: Duration, period: Duration) {
        self.recent[self.count % RECENT_FRAMES] = cost;
        self.count += 1;
        if now >= self.era_ends {
            (self.worst, self.era_ends) = ([Duration::ZERO, self.worst[0]], now + ERA);
        }
        // No head start would have saved a longer frame, such as one that loads a level.
        if cost < 2 * period {
            self.worst[0] = self.worst[0].max(cost);
        }
    }

    pub fn cheapest(&self) -> Duration {
        self.recent.iter().take(self.count).copied().min().unwrap_or_default()
    }

    pub fn latest(&self) -> Duration {
        self.recent[self.count.wrapping_sub(1) % RECENT_FRAMES]
    }

    /// `None` until enough frames have been seen to tell.
    pub fn worst(&self) -> Option<Duration> {
        (self.count >= FEWEST_FRAMES).then(|| self.worst[0].max(self.worst[1]))
    }
}
