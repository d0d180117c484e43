use std::collections::VecDeque;

use web_time::Instant;

/// How many frames the graph shows.
pub const FRAMES: usize = 120;
pub const PHASES: usize = Phase::Wait as usize + 1;

/// The parts of a frame, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The window's events are collected.
    Window,
    /// The clock advances.
    Time,
    /// Input is read.
    Input,
    /// An online match sends and receives.
    Net,
    /// The game's `frame_update`.
    FrameUpdate,
    /// One physics step with both its hooks. A frame has any number of these.
    Step,
    /// Audio catches up, and changed files are reloaded.
    Upkeep,
    /// The game fills the canvas.
    Draw,
    /// The canvas becomes pixels.
    Render,
    /// The frame is written down, and the next is waited for.
    Wait,
}

/// Where one frame's time went.
#[derive(Clone, Copy, Default)]
pub struct FrameTiming {
    /// By [`Phase`].
    pub milliseconds: [f32; PHASES],
    pub steps: u32,
}

/// The latest frames, by the wall clock.
pub struct Timings {
    pub frames: VecDeque<FrameTiming>,
    unfinished: FrameTiming,
    phase_start: Instant,
}

impl Default for Timings {
    fn default() -> Self {
        Self {
            frames: VecDeque::with_capacity(FRAMES),
            unfinished: FrameTiming::default(),
            phase_start: Instant::now(),
        }
    }
}

impl Timings {
    pub fn note_end_of(&mut self, phase: Phase) {
        let start = std::mem::replace(&mut self.phase_start, Instant::now());
        self.unfinished.milliseconds[phase as usize] += (self.phase_start - start).as_secs_f32() * 1000.0;
        self.unfinished.steps += u32::from(phase == Phase::Step);
        if phase == Phase::Wait {
            if self.frames.len() == FRAMES {
                self.frames.pop_front();
            }
            self.frames.push_back(std::mem::take(&mut self.unfinished));
        }
    }

    pub fn mean(&self, value: impl Fn(&FrameTiming) -> f32) -> f32 {
        self.frames.iter().map(value).sum::<f32>() / self.frames.len().max(1) as f32
    }
}
