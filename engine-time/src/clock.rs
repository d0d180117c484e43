use std::time::Duration;

use web_time::Instant;

/// All that [`RealTime`](crate::RealTime) asks of the machine. Tests supply a simulated one.
pub trait Clock {
    /// Time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;
    /// Gives up the processor for at least `duration`.
    fn sleep(&self, duration: Duration);
    /// Keeps the processor until `deadline`, and returns the time then.
    fn spin_until(&self, deadline: Duration) -> Duration;
    /// Lets other threads run, if any are waiting.
    fn yield_now(&self);
}

/// The machine's monotonic clock.
pub struct SystemClock(Instant);

impl Default for SystemClock {
    fn default() -> Self {
        Self(Instant::now())
    }
}

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    // std already uses a high-resolution timer on Windows. What each system adds to a sleep (timer
    // slack on Linux, coalescing on macOS) is measured by the sleeper, so none needs code of its own.
    fn sleep(&self, duration: Duration) {
        std::thread::sleep(duration);
    }

    fn spin_until(&self, deadline: Duration) -> Duration {
        loop {
            let now = self.now();
            if now >= deadline {
                return now;
            }
            std::hint::spin_loop();
        }
    }

    fn yield_now(&self) {
        std::thread::yield_now();
    }
}
