use std::time::Duration;

use crate::Clock;
use crate::periods::Periods;
use crate::sleeper::Sleeper;
use crate::vsync::SAME_RATE;

/// After this many frames in a row without a sleep, other threads get a turn.
const RESTLESS_FRAMES: u32 = 16;
/// A call for a frame that comes this much before its deadline is near enough.
const CALL_TOLERANCE: Duration = Duration::from_millis(2);

/// What ends a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    /// The next deadline on a grid of this many frames a second.
    Grid(f64),
    /// The display, which holds frames back to `hz`. The limiter only keeps them `backstop` apart.
    Vsync { hz: f64, backstop: Duration },
    /// Nothing.
    Unlimited,
}

/// Ends each frame at an absolute deadline, so that no lateness adds up.
#[derive(Default)]
pub(crate) struct Limiter {
    sleeper: Sleeper,
    periods: Periods,
    /// When the present frame should have begun.
    due: Duration,
    /// When it did begin.
    began: Duration,
    /// Whether the previous frame's own work took longer than a period.
    overran: bool,
    restless: u32,
    pub stalls: u64,
}

impl Limiter {
    /// Starts a new grid of deadlines.
    pub fn restart(&mut self, now: Duration) {
        (self.due, self.began, self.overran) = (now, now, false);
    }

    /// Under vsync, `late_start` takes the backstop's place.
    pub fn wait(&mut self, clock: &impl Clock, target: Target, late_start: Option<Duration>) {
        match target {
            Target::Grid(fps) => {
                let period = self.periods.next(fps);
                self.due += period;
                let overran = clock.now() - self.began > period;
                let now = self.wait_until(clock, self.due, period);
                // A lone slow frame is made up for by the next. A run of them is a slow game, not a debt.
                if self.count_stall(now, self.due, period) || (overran && self.overran) {
                    self.due = now;
                }
                (self.began, self.overran) = (now, overran);
            }
            Target::Vsync { hz, backstop } => {
                let period = Duration::from_secs_f64(1.0 / hz);
                let now = self.wait_until(clock, late_start.unwrap_or(self.due + backstop), period);
                self.count_stall(now, self.due + period, period);
                self.restart(now);
            }
            Target::Unlimited => {
                self.note_rest(clock, false);
                self.restart(clock.now());
            }
        }
    }

    /// For a loop that cannot wait: the time before which calls for a frame should be passed up.
    pub fn earliest_call(&mut self, began: Duration, fps: f64) -> Duration {
        let period = self.periods.next(fps);
        // The grid leans towards the calls. If it drifted across them, frames would be uneven meanwhile.
        let lean = period.mul_f64(SAME_RATE);
        self.due = began.clamp(self.due.saturating_sub(lean), self.due + lean);
        if began > self.due + period {
            self.due = began;
        }
        self.due += period;
        self.due.saturating_sub(CALL_TOLERANCE)
    }

    /// Returns the time afterwards.
    fn wait_until(&mut self, clock: &impl Clock, deadline: Duration, period: Duration) -> Duration {
        let slept = clock.now() < deadline && self.sleeper.sleep_almost_until(clock, deadline, period);
        self.note_rest(clock, slept);
        clock.spin_until(deadline)
    }

    pub fn count_stall(&mut self, now: Duration, deadline: Duration, period: Duration) -> bool {
        let stalled = now > deadline + period;
        self.stalls += u64::from(stalled);
        stalled
    }

    fn note_rest(&mut self, clock: &impl Clock, slept: bool) {
        self.restless = if slept { 0 } else { self.restless + 1 };
        if self.restless == RESTLESS_FRAMES {
            self.restless = 0;
            clock.yield_now();
        }
    }
}
