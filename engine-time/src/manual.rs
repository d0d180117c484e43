use std::time::Duration;

use engine_core::Config;
use engine_core::time::{FrameCap, Tick};
use engine_core::window::Display;

use crate::periods::{DEFAULT_FPS, Periods, fixed_rate_or};
use crate::{Pace, Reading, Timekeeper};

/// Time that never waits, for headless runs and tests.
pub type ManualTime = Timekeeper<ManualPace>;

impl ManualTime {
    /// Each frame, the first too, advances exactly one period of the cap: 1/60 s unless that is a
    /// [`FrameCap::Fixed`].
    pub fn new(config: &Config) -> Self {
        Self::with_frames(config, [])
    }

    /// Frames take these `lengths` first, and one period each once those run out.
    pub fn with_frames(
        config: &Config,
        lengths: impl IntoIterator<Item = Duration, IntoIter: 'static>,
    ) -> Self {
        let lengths = Box::new(lengths.into_iter().fuse());
        Self::with_pace(config, ManualPace { lengths, periods: Periods::default() })
    }
}

/// The [`Pace`] of [`ManualTime`].
pub struct ManualPace {
    lengths: Box<dyn Iterator<Item = Duration>>,
    periods: Periods,
}

impl Pace for ManualPace {
    const MEASURES: bool = false;

    fn read(&mut self, cap: FrameCap, _: &Display) -> Reading {
        let fps = fixed_rate_or(cap, DEFAULT_FPS);
        let delta = self.lengths.next().unwrap_or_else(|| self.periods.next(fps));
        Reading { tick: Tick { delta, period: Duration::from_secs_f64(1.0 / fps) }, interval: None }
    }
}
