use std::time::Duration;

use crate::canvas::Screen;
use crate::input::{Bindings, Input, InputSystem, Key, MenuInput, StepInput};
use crate::testing::Journal;
use crate::{Result, TimedEvent};

/// Input in which nothing is ever pressed.
#[derive(Default)]
pub struct FakeInput {
    journal: Journal,
    idle: StepInput,
    menu: MenuInput,
    bindings: Bindings,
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

impl Input for FakeInput {
    fn state(&self) -> &StepInput {
        &self.idle
    }
    fn menu(&self) -> &MenuInput {
        &self.menu
    }
    fn press_memory(&self) -> u32 {
        u32::MAX
    }
    fn bindings(&self) -> &Bindings {
        &self.bindings
    }
    fn set_bindings(&mut self, bindings: Bindings) -> Result {
        bindings.check().map(|()| self.bindings = bindings)
    }
    fn set_capturing(&mut self, _: bool) {}
    fn key_cap(&self, _: Key) -> Option<char> {
        None
    }
    fn swap_pads(&mut self, _: usize, _: usize) {}
    fn rumble(&mut self, _: usize, _: f32, _: f32) -> bool {
        false
    }
}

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
