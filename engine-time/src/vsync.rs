use std::time::Duration;

use engine_core::time::FrameCap;
use engine_core::window::Display;

use crate::limiter::Target;
use crate::periods::{DEFAULT_FPS, fixed_rate_or};

/// A cap this near to the refresh rate, or to a whole fraction of it, means that rate.
pub(crate) const SAME_RATE: f64 = 0.005;
/// Some systems report whole hertz, so a display may be this much faster than it claims.
const CLAIM_ERROR_HZ: f64 = 1.0;
/// The backstop's share of a refresh period: short enough never to delay a frame that vsync paces.
const BACKSTOP: f64 = 0.9;
/// No swap chain queues this many frames, so a loop this far ahead of the display is not held by it.
const MOST_FRAMES_AHEAD: f64 = 5.0;

/// Decides whether the display or the limiter paces the loop.
///
/// Drivers may ignore a request for vsync, and none says so. It is trusted until the loop outruns
/// the display, and again after any change to the display.
#[derive(Default)]
pub(crate) struct VsyncWatch {
    display: Option<Display>,
    frames_ahead: f64,
}

impl VsyncWatch {
    /// Notes this frame's display, and the time since the last frame.
    pub fn observe(&mut self, display: &Display, interval: Option<Duration>) {
        if self.display.replace(*display) != Some(*display) {
            self.frames_ahead = 0.0;
        } else if let (Some(hz), Some(interval)) = (self.trusted_hz(), interval) {
            let refreshes = interval.as_secs_f64() * (hz + CLAIM_ERROR_HZ);
            self.frames_ahead = (self.frames_ahead + 1.0 - refreshes).max(0.0);
        }
    }

    /// What should end a frame that was shown.
    pub fn target(&self, cap: FrameCap) -> Target {
        if cap == FrameCap::Uncapped {
            return Target::Unlimited;
        }
        let fps = self.aim(cap);
        let Some(hz) = self.trusted_hz() else { return Target::Grid(fps) };
        if fps >= hz * (1.0 - SAME_RATE) {
            let backstop = Duration::from_secs_f64((BACKSTOP / hz).min(1.0 / fps));
            return Target::Vsync { hz, backstop };
        }
        // On the display's own grid, every frame stays up for the same number of refreshes.
        let even = hz / (hz / fps).round();
        Target::Grid(if (even / fps - 1.0).abs() < SAME_RATE { even } else { fps })
    }

    /// The rate that `cap` stands for on this display.
    pub fn aim(&self, cap: FrameCap) -> f64 {
        fixed_rate_or(cap, self.claimed_hz().unwrap_or(DEFAULT_FPS))
    }

    fn claimed_hz(&self) -> Option<f64> {
        self.display?.refresh_hz.filter(|hz| FrameCap::RATES.contains(hz))
    }

    fn trusted_hz(&self) -> Option<f64> {
        let trusted = self.display?.vsync && self.frames_ahead < MOST_FRAMES_AHEAD;
        self.claimed_hz().filter(|_| trusted)
    }
}
