use std::time::Duration;

use engine_core::time::FrameCap;

/// The frame rate when neither the game nor the display names one.
pub(crate) const DEFAULT_FPS: f64 = 60.0;

/// One second in nanoseconds, times one hertz in microhertz.
const CYCLE: u64 = 1_000_000_000 * 1_000_000;

/// The rate that `cap` names, or else `otherwise`.
pub(crate) fn fixed_rate_or(cap: FrameCap, otherwise: f64) -> f64 {
    match cap {
        FrameCap::Fixed(fps) => fps,
        FrameCap::Display | FrameCap::Uncapped => otherwise,
    }
}

/// Deals out frame periods in whole nanoseconds. Their sum is always the exact sum, rounded up.
#[derive(Default)]
pub(crate) struct Periods {
    /// By how much the periods so far were too long, in nanoseconds × microhertz.
    surplus: u64,
}

impl Periods {
    pub fn next(&mut self, fps: f64) -> Duration {
        let microhertz = (fps * 1e6).round() as u64;
        let owed = CYCLE - self.surplus;
        let nanos = owed.div_ceil(microhertz);
        self.surplus = nanos * microhertz - owed;
        Duration::from_nanos(nanos)
    }
}
