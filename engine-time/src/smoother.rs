use std::time::Duration;

/// The most frames that the fit reaches back over. At this length, 3 ms of noise moves a delta by 0.05 ms.
const LONGEST_MEMORY: f64 = 256.0;
/// A line needs two points.
const SHORTEST_MEMORY: f64 = 2.0;
/// An interval this many periods from the expected one is a real hitch, such as a missed refresh.
const HITCH: f64 = 0.75;
/// An error of this many periods means that the rate has changed.
const NEW_RATE: f64 = 0.5;
/// The game's clock is never further from the real one than this many periods.
const MOST_LAG: f64 = 0.75;

/// Steadies the delta under vsync, where frames are shown evenly but the loop wakes unevenly.
///
/// It fits a line to recent frame times (an alpha-beta filter with least-squares gains). What it
/// holds back from one delta it adds to later ones, so their sum follows the real clock.
#[derive(Default)]
pub(crate) struct Smoother {
    /// The rate that the fit started from.
    expected_fps: f64,
    /// The fitted frame length, in seconds.
    period: f64,
    /// Real seconds not yet given to the game; negative if it is ahead.
    lag: f64,
    memory: f64,
}

impl Smoother {
    /// The steady length of a frame that was measured as `interval`.
    pub fn smooth(&mut self, interval: Duration, expected_fps: f64) -> Duration {
        if expected_fps != self.expected_fps {
            *self = Self { expected_fps, period: 1.0 / expected_fps, memory: LONGEST_MEMORY, ..*self };
        }
        let seconds = interval.as_secs_f64();
        let shorter_memory = (self.memory / 2.0).max(SHORTEST_MEMORY);
        if (seconds - self.period).abs() > HITCH * self.period {
            self.memory = shorter_memory;
            if self.memory == SHORTEST_MEMORY {
                self.period = seconds;
            }
            return interval;
        }

        let owed = self.lag + seconds;
        let error = owed - self.period;
        let fits = error.abs() < NEW_RATE * self.period;
        self.memory = if fits { (self.memory + 1.0).min(LONGEST_MEMORY) } else { shorter_memory };
        let n = self.memory;
        let (alpha, beta) = ((4.0 * n - 2.0) / (n * (n + 1.0)), 6.0 / (n * (n + 1.0)));

        let most_lag = MOST_LAG * self.period;
        self.lag = ((1.0 - alpha) * error).clamp(-most_lag, most_lag).min(owed);
        self.period = (self.period + beta * error).max(0.0);
        Duration::from_secs_f64(owed - self.lag)
    }
}
