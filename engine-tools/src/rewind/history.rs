use std::collections::VecDeque;

use engine_core::input::StepInput;
use engine_core::window::Window;
use engine_core::{Engine, GameLogic, Result, Snapshot, StepFn};

use super::inputs::Inputs;

/// A keyframe costs up to three steps, so this many between them keeps their share under 5%.
const KEYFRAME_INTERVAL: usize = 60;
/// Under this many steps, running them again is as cheap as a keyframe.
const SHORTEST_STRETCH: usize = 4;

/// The recent past, as keyframes and the input of each step after them.
pub struct History {
    stretches: VecDeque<Stretch>,
    /// Of all stretches but the last, which is still growing.
    closed_bytes: usize,
    budget: usize,
}

/// A keyframe and the steps up to the next one.
struct Stretch {
    keyframe: Snapshot,
    window: Window,
    inputs: Inputs,
}

impl Stretch {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.keyframe.bytes() + self.inputs.heap_bytes()
    }
}

impl History {
    pub fn new(budget: usize, engine: &Engine, game: &dyn GameLogic) -> Self {
        let mut history = Self { stretches: VecDeque::new(), closed_bytes: 0, budget };
        history.take_keyframe(engine, game);
        history
    }

    pub fn steps(&self) -> usize {
        self.stretches.iter().map(|stretch| stretch.inputs.len()).sum()
    }

    pub fn is_keyframe_due(&self) -> bool {
        self.stretches.back().is_none_or(|last| last.inputs.len() >= KEYFRAME_INTERVAL)
    }

    pub fn add_step(&mut self, input: &StepInput) {
        if let Some(last) = self.stretches.back_mut() {
            last.inputs.push(input);
        }
    }

    pub fn take_keyframe(&mut self, engine: &Engine, game: &dyn GameLogic) {
        self.open(engine.snapshot(game), engine.window().clone());
    }

    /// Starts a stretch, and forgets the oldest ones that no longer fit. The newest always stays.
    fn open(&mut self, keyframe: Snapshot, window: Window) {
        if let Some(mut last) = self.stretches.pop_back().filter(|last| last.inputs.len() > 0) {
            last.inputs.shrink_to_fit();
            self.closed_bytes += last.bytes();
            self.stretches.push_back(last);
        }
        let stretch = Stretch { keyframe, window, inputs: Inputs::with_room_for(KEYFRAME_INTERVAL) };
        while self.closed_bytes + stretch.bytes() > self.budget
            && let Some(oldest) = self.stretches.pop_front()
        {
            self.closed_bytes -= oldest.bytes();
        }
        self.stretches.push_back(stretch);
    }

    /// Removes the last stretch, and reopens the one before it.
    fn pop(&mut self) -> Option<Stretch> {
        let last = self.stretches.pop_back();
        self.closed_bytes -= self.stretches.back().map_or(0, Stretch::bytes);
        last
    }

    pub fn rewind(
        &mut self,
        mut steps: usize,
        step: StepFn,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result {
        while self.stretches.len() > 1 && self.stretches.back().is_some_and(|last| steps > last.inputs.len())
        {
            steps -= self.pop().map_or(0, |undone| undone.inputs.len());
        }
        let Some(last) = self.stretches.back_mut() else { return Ok(()) };
        let inputs = std::mem::take(&mut last.inputs);
        let to_run = inputs.len().saturating_sub(steps);
        let mut window = last.window.clone();
        engine.restore(&last.keyframe, game)?;

        for (input, left) in inputs.into_steps().zip((0..to_run).rev()) {
            engine.resimulate(step, game, &input, &mut window)?;
            self.add_step(&input);
            // A held rewind key asks again at once. Keyframes at halving distances from the target
            // make each request cost a few steps rather than half an interval.
            if left >= SHORTEST_STRETCH && left.is_power_of_two() && to_run - left >= SHORTEST_STRETCH {
                self.open(engine.snapshot(game), window.clone());
            }
        }
        // The steps that follow see the live window.
        if window != *engine.window() {
            self.take_keyframe(engine, game);
        }
        Ok(())
    }
}
