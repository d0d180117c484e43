use std::time::Duration;

use crate::TimedEvent;
use crate::canvas::Screen;
use crate::input::{Input, InputSystem, StepInput};
use crate::testing::Journal;

/// Input in which nothing is ever pressed.
#[derive(Default)]
pub struct FakeInput {
    journal: Journal,
    idle: StepInput,
}

impl FakeInput {
    /// Notes its calls in `journal`.
    pub fn new(journal: Journal) -> Self {
        Self { journal, ..Self::default() }
    }
}

impl crate::Subsystem for FakeInput {
    fn shutdown(&mut self) {
        self.journal.note("input.shutdown");
    }
}

impl Input for FakeInput {}

impl InputSystem for FakeInput {
    fn poll(&mut self, _: Duration, _: &mut Vec<TimedEvent>) {}
    fn update(&mut self, _: &[TimedEvent], _: &Screen) {
        self.journal.note("input.update");
    }
    fn begin_step(&mut self, _: Duration) {}
    fn begin_given_step(&mut self, _: &StepInput) {}
    fn end_step(&mut self) {}
    fn step_input(&self) -> &StepInput {
        &self.idle
    }
    fn discard_step_presses(&mut self) {}
    fn has_script_left(&self) -> bool {
        false
    }
}
