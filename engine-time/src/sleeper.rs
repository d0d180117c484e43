use std::time::Duration;

use crate::Clock;

/// How many sleeps are remembered: about a second of frames.
const HISTORY: usize = 64;
/// How many of the worst overshoots the margin ignores, so that one stall does not move it.
const OUTLIERS: usize = 1;
/// The margin is this many times the worst of the rest, where the budget allows.
const HEADROOM: u32 = 2;
/// The share of a period that may be spent spinning, on average.
const SPIN_SHARE: f64 = 0.012;
/// Overshoots do not shrink with the period, so high rates may spin for this long...
const LEAST_SPIN: Duration = Duration::from_micros(100);
/// ...but never for more than this share.
const MOST_SPIN_SHARE: f64 = 0.025;

/// Sleeps until a margin before a deadline, which leaves the limiter only a short spin.
pub(crate) struct Sleeper {
    overshoots: [Duration; HISTORY],
    recorded: usize,
}

impl Default for Sleeper {
    fn default() -> Self {
        Self { overshoots: [Duration::ZERO; HISTORY], recorded: 0 }
    }
}

impl Sleeper {
    /// Returns whether the thread slept at all.
    pub fn sleep_almost_until(&mut self, clock: &impl Clock, deadline: Duration, period: Duration) -> bool {
        let budget = LEAST_SPIN.clamp(period.mul_f64(SPIN_SHARE), period.mul_f64(MOST_SPIN_SHARE));
        let alarm = deadline.saturating_sub(self.margin(budget));
        let rest = alarm.saturating_sub(clock.now());
        if !rest.is_zero() {
            clock.sleep(rest);
        }
        // Recorded without a sleep too: a margin that left no room for one must be able to shrink.
        self.overshoots[self.recorded % HISTORY] = clock.now().saturating_sub(alarm);
        self.recorded += 1;
        !rest.is_zero()
    }

    /// Covers nearly all recent overshoots, unless that would spin for more than `budget` on average.
    fn margin(&self, budget: Duration) -> Duration {
        let mut sorted = self.overshoots;
        let sorted = &mut sorted[..self.recorded.min(HISTORY)];
        sorted.sort_unstable();
        let Some(usual_worst) = sorted.iter().nth_back(OUTLIERS) else { return budget };

        // A margin m spins for m - o after each overshoot o below it. So for every k, k × m less the
        // k smallest overshoots has to fit in the budget of all the sleeps together.
        let mut allowed = budget * sorted.len() as u32;
        let mut margin = *usual_worst * HEADROOM;
        for (k, &overshoot) in (1..).zip(sorted.iter()) {
            allowed += overshoot;
            margin = margin.min(allowed / k);
        }
        margin
    }
}
