use std::time::Duration;

use crate::render::Presentation;
use crate::testing::Journal;
use crate::time::{FrameCap, FrameStats, RunStats, Step, Tick, Time, TimeSystem};
use crate::window::Display;

/// A clock that stands still, yet has a set number of steps due in each frame.
#[derive(Default)]
pub struct FakeTime {
    journal: Journal,
    /// How many steps are due in each frame.
    pub steps_per_frame: u32,
    due: u32,
}

impl FakeTime {
    /// Notes its calls in `journal`.
    pub fn new(journal: Journal) -> Self {
        Self { journal, ..Self::default() }
    }
}

impl crate::Subsystem for FakeTime {
    fn shutdown(&mut self) {
        self.journal.note("time.shutdown");
    }
}

impl Time for FakeTime {
    fn delta(&self) -> f32 {
        0.0
    }
    fn unscaled_delta(&self) -> f32 {
        0.0
    }
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
    fn steps(&self) -> u64 {
        0
    }
    fn blend(&self) -> f32 {
        0.0
    }
    fn is_paused(&self) -> bool {
        false
    }
    fn set_paused(&mut self, _: bool) {}
    fn scale(&self) -> f32 {
        1.0
    }
    fn set_scale(&mut self, _: f32) {}
    fn frame_cap(&self) -> FrameCap {
        FrameCap::Uncapped
    }
    fn set_frame_cap(&mut self, _: FrameCap) {}
    fn stats(&self) -> FrameStats {
        FrameStats::default()
    }
}

impl TimeSystem for FakeTime {
    fn measure(&mut self, _: &Display) -> Tick {
        Tick::default()
    }
    fn update(&mut self, _: Tick) {
        self.journal.note("time.update");
        self.due = self.steps_per_frame;
    }
    fn begin_step(&mut self) -> Option<Step> {
        self.due = self.due.checked_sub(1)?;
        Some(Step { ends_at: Duration::ZERO })
    }
    fn begin_extra_step(&mut self) {}
    fn end_step(&mut self) {}
    fn set_steps(&mut self, _: u64) {}
    fn wait(&mut self, _: Presentation) {
        self.journal.note("time.wait");
    }
    fn run_stats(&self) -> RunStats {
        RunStats::default()
    }
}
