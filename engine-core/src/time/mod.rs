//! The clocks that games read, and the trait behind them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::render::Presentation;
use crate::window::{Caller, Display};
use crate::{Result, Subsystem};

/// The highest scale that [`Time::set_scale`] accepts.
pub const MAX_TIME_SCALE: f32 = 1000.0;

/// The most frames a second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum FrameCap {
    /// The display's refresh rate, or 60 if that is unknown.
    Display,
    /// This rate, which may be fractional.
    Fixed(f64),
    /// As many as the machine can draw.
    Uncapped,
}

impl FrameCap {
    /// The rates that [`FrameCap::Fixed`] accepts.
    pub const RATES: std::ops::RangeInclusive<f64> = 1.0..=100_000.0;

    /// Refuses a rate outside [`FrameCap::RATES`].
    pub fn check(self) -> Result {
        match self {
            Self::Fixed(fps) if !Self::RATES.contains(&fps) => {
                let (least, most) = Self::RATES.into_inner();
                Err(format!("the frame cap is {fps}, but must be {least} to {most}").into())
            }
            _ => Ok(()),
        }
    }
}

/// All that one frame takes from the real clock. The same ticks always give the same steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tick {
    /// How far the run's clock advances, before scaling.
    pub delta: Duration,
    /// The frame period that was aimed at. The cap on steps grows to cover it.
    pub period: Duration,
}

/// A physics step that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// When it ends on the run's clock, whatever the frame rate. Events before this belong to it.
    pub ends_at: Duration,
}

/// When the next frame should start, on a platform that calls for frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextFrame {
    /// At the next call.
    AtCall,
    /// This long after the next call, so that it reads later input.
    AfterCall(Duration),
    /// At the first call that is at least this long from now.
    FirstCallAfter(Duration),
}

/// Frame lengths in milliseconds, by percentile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct FrameTimes {
    /// The median.
    pub p50: f64,
    /// Nine frames in ten were no longer.
    pub p90: f64,
    /// 99 frames in 100 were no longer.
    pub p99: f64,
    /// The worst frame.
    pub max: f64,
}

/// Measured frames over a stretch of time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameStats {
    /// Frames divided by the real time that they took; 0 until there is a measurement.
    pub fps: f64,
    /// How long they were.
    pub frame_ms: FrameTimes,
}

/// The whole run so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RunStats {
    /// Rate and lengths of all frames.
    pub frames: FrameStats,
    /// Steps given up because a frame needed more than the cap.
    pub dropped_steps: u64,
    /// Frames that were more than one period late.
    pub stalls: u64,
}

/// Time, as a game sees it.
pub trait Time {
    /// Scaled seconds that the asking hook covers: one step in the fixed hooks, else the frame.
    fn delta(&self) -> f32;
    /// Seconds that this frame covers, whatever the scale and pause: for menus.
    fn unscaled_delta(&self) -> f32;
    /// The run's clock at this frame: unscaled, and never rewound. Simulations count `steps` instead.
    fn elapsed(&self) -> Duration;
    /// Steps that the simulation has completed. Restoring a snapshot restores it.
    fn steps(&self) -> u64;
    /// How far this frame is from the last step to the next, from 0 to 1. After a restore or a
    /// rewind it is 1 until the next step.
    fn blend(&self) -> f32;
    /// Whether steps are suspended.
    fn is_paused(&self) -> bool;
    /// Suspends or resumes steps. Frames go on.
    fn set_paused(&mut self, paused: bool);
    /// The speed of the simulation; 1 is normal.
    fn scale(&self) -> f32;
    /// Changes how often steps run, never their length. From a fixed hook it applies to the very
    /// next step. Anything but 0 to [`MAX_TIME_SCALE`] is refused.
    fn set_scale(&mut self, scale: f32);
    /// The present frame cap.
    fn frame_cap(&self) -> FrameCap;
    /// Changes the frame cap.
    fn set_frame_cap(&mut self, cap: FrameCap);
    /// The last whole second of frames.
    fn stats(&self) -> FrameStats;
}

/// Time, as the loop drives it.
pub trait TimeSystem: Time + Subsystem {
    /// Reads the clock at the start of a frame. The first call starts it, and it stands still while
    /// the display is not visible.
    fn measure(&mut self, display: &Display) -> Tick;
    /// Advances by `tick`, which a replay may have substituted for the measured one.
    fn update(&mut self, tick: Tick);
    /// Enters the next step that is due in this frame.
    fn begin_step(&mut self) -> Option<Step>;
    /// Enters a step that is not due and uses up no time: for re-simulation and single-stepping.
    fn begin_extra_step(&mut self);
    /// Leaves the step and counts it.
    fn end_step(&mut self);
    /// Sets the step count, when a snapshot is restored.
    fn set_steps(&mut self, steps: u64);
    /// Like `set_steps`, but the blend goes on: for a rollback, which returns to the present at once.
    fn correct_steps(&mut self, steps: u64) {
        self.set_steps(steps);
    }
    /// Runs `acquire`, which blocks until the display has an image to spare, or gives false. When it
    /// returns is the one sign of when the display refreshes. [`wait`](Self::wait) follows.
    fn wait_for_display(&mut self, acquire: &mut dyn FnMut() -> bool) {
        acquire();
    }
    /// Waits for the next frame's deadline. After a skipped frame it rests even when uncapped.
    fn wait(&mut self, presentation: Presentation);
    /// Takes the place of [`wait`](Self::wait) where `caller` calls for each frame.
    fn schedule(&mut self, presentation: Presentation, _caller: Caller) -> NextFrame {
        self.wait(presentation);
        NextFrame::AtCall
    }
    /// The whole run so far.
    fn run_stats(&self) -> RunStats;
}
