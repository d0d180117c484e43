use std::time::Duration;

use engine_core::Config;
use engine_core::render::Presentation;
use engine_core::time::{FrameCap, NextFrame, Tick};
use engine_core::window::{Caller, Display};

use crate::late_start::{LateStart, Moments};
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
        Self::with_pace(config, RealPace::new(clock))
    }
}

/// The [`Pace`] of [`RealTime`].
pub struct RealPace<C> {
    clock: C,
    limiter: Limiter,
    vsync: VsyncWatch,
    smoother: Smoother,
    late_start: LateStart,
    /// When this frame began to wait for its swap chain, if it did.
    presented: Option<Duration>,
    /// Whether this frame was timed from a compositor's call.
    called: bool,
    /// `None` before the first frame and while the window is hidden: the clock stands still then.
    frame_start: Option<Duration>,
    /// Ticks hold whole microseconds, which keeps recordings small. This is the rest.
    remainder: Duration,
}

impl<C: Clock> RealPace<C> {
    /// For a [`Pace`] of your own that builds on this one.
    pub fn new(clock: C) -> Self {
        Self {
            clock,
            limiter: Limiter::default(),
            vsync: VsyncWatch::default(),
            smoother: Smoother::default(),
            late_start: LateStart::default(),
            presented: None,
            called: false,
            frame_start: None,
            remainder: Duration::ZERO,
        }
    }

    fn target(&self, cap: FrameCap, presentation: Presentation) -> Target {
        match presentation {
            Presentation::Shown => self.vsync.target(cap),
            Presentation::Skipped => Target::Grid(self.vsync.aim(cap)),
        }
    }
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

        let period = Duration::from_secs_f64(1.0 / fps);
        if std::mem::take(&mut self.called)
            && let Some(interval) = interval
        {
            self.late_start.note_calls(interval, now, period);
            self.limiter.count_stall(interval, period, period);
            self.limiter.restart(now);
        }
        match interval {
            Some(interval) if display.vsync => {
                self.remainder += self.smoother.smooth(self.late_start.as_shown(interval, period), fps);
            }
            Some(interval) => self.remainder += interval,
            None => {
                self.limiter.restart(now);
                self.late_start.forget_display();
            }
        }
        let delta = whole_microseconds(self.remainder);
        self.remainder -= delta;
        Reading { tick: Tick { delta, period: whole_microseconds(period) }, interval }
    }

    fn wait_for_display(&mut self, acquire: &mut dyn FnMut() -> bool) {
        let now = self.clock.now();
        self.presented = acquire().then_some(now);
    }

    fn wait(&mut self, cap: FrameCap, presentation: Presentation) {
        let presented = self.presented.take();
        let Some(began) = self.frame_start else { return self.clock.sleep(HIDDEN_REST) };
        let target = self.target(cap, presentation);
        let late_start = if let (Target::Vsync { hz, .. }, Some(presented)) = (target, presented) {
            let frame = Moments { began, presented, released: self.clock.now() };
            self.late_start.next_start(frame, Duration::from_secs_f64(1.0 / hz))
        } else {
            self.late_start.forget_display();
            None
        };
        self.limiter.wait(&self.clock, target, late_start);
    }

    fn schedule(&mut self, cap: FrameCap, presentation: Presentation, caller: Caller) -> NextFrame {
        let now = self.clock.now();
        match (caller, self.frame_start, self.target(cap, presentation), cap) {
            (Caller::Page, Some(began), _, FrameCap::Fixed(fps)) => {
                return NextFrame::FirstCallAfter(self.limiter.earliest_call(began, fps).saturating_sub(now));
            }
            (Caller::Page, ..) => {}
            (Caller::Compositor, Some(began), Target::Vsync { hz, .. }, _) => {
                self.called = true;
                let period = Duration::from_secs_f64(1.0 / hz);
                return NextFrame::AfterCall(self.late_start.delay_after_call(began, now, period));
            }
            (Caller::Compositor, ..) => self.wait(cap, presentation),
        }
        NextFrame::AtCall
    }

    fn stalls(&self) -> u64 {
        self.limiter.stalls
    }
}

fn whole_microseconds(duration: Duration) -> Duration {
    Duration::new(duration.as_secs(), duration.subsec_micros() * 1000)
}
