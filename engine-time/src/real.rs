use std::time::Duration;

use engine_core::Config;
use engine_core::render::Presentation;
use engine_core::time::{FrameCap, Tick};
use engine_core::window::Display;

use crate::limiter::{Limiter, Target};
use crate::smoother::Smoother;
use crate::vsync::VsyncWatch;
use crate::{Clock, Pace, Reading, SystemClock, Timekeeper};

/// The sleep between frames while the window is hidden: cheap, yet quick to notice its return.
const HIDDEN_REST: Duration = Duration::from_millis(100);

/// Time that follows a real clock, and waits for each frame's deadline.
pub type RealTime<C = SystemClock> = Timekeeper<RealPace<C>>;

impl RealTime {
    /// On the machine's clock, which starts with the first frame.
    pub fn new(config: &Config) -> Self {
        Self::with_clock(config, SystemClock::default())
    }
}

impl<C: Clock> RealTime<C> {
    /// On another clock, such as a simulated one.
    pub fn with_clock(config: &Config, clock: C) -> Self {
        let pace = RealPace {
            clock,
            limiter: Limiter::default(),
            vsync: VsyncWatch::default(),
            smoother: Smoother::default(),
            frame_start: None,
            remainder: Duration::ZERO,
        };
        Self::with_pace(config, pace)
    }
}

/// The [`Pace`] of [`RealTime`].
pub struct RealPace<C> {
    clock: C,
    limiter: Limiter,
    vsync: VsyncWatch,
    smoother: Smoother,
    /// `None` before the first frame and while the window is hidden: the clock stands still then.
    frame_start: Option<Duration>,
    /// Ticks hold whole microseconds, which keeps recordings small. This is the rest.
    remainder: Duration,
}

impl<C: Clock> Pace for RealPace<C> {
    fn read(&mut self, cap: FrameCap, display: &Display) -> Reading {
        let now = self.clock.now();
        let previous = std::mem::replace(&mut self.frame_start, display.visible.then_some(now));
        let interval = previous.filter(|_| display.visible).map(|previous| now - previous);
        self.vsync.observe(display, interval);
        let fps = match self.vsync.target(cap) {
            Target::Grid(fps) | Target::Vsync { hz: fps, .. } => fps,
            Target::Unlimited => self.vsync.aim(cap),
        };

        match interval {
            Some(interval) if display.vsync => self.remainder += self.smoother.smooth(interval, fps),
            Some(interval) => self.remainder += interval,
            None => self.limiter.restart(now),
        }
        let delta = whole_microseconds(self.remainder);
        self.remainder -= delta;
        let period = whole_microseconds(Duration::from_secs_f64(1.0 / fps));
        Reading { tick: Tick { delta, period }, interval }
    }

    fn wait(&mut self, cap: FrameCap, presentation: Presentation) {
        // A page must not block. Its animation frames pace the loop.
        if cfg!(target_family = "wasm") {
            return;
        }
        if self.frame_start.is_none() {
            return self.clock.sleep(HIDDEN_REST);
        }
        let target = match presentation {
            Presentation::Shown => self.vsync.target(cap),
            Presentation::Skipped => Target::Grid(self.vsync.aim(cap)),
        };
        self.limiter.wait(&self.clock, target);
    }

    fn stalls(&self) -> u64 {
        self.limiter.stalls
    }
}

fn whole_microseconds(duration: Duration) -> Duration {
    Duration::new(duration.as_secs(), duration.subsec_micros() * 1000)
}
