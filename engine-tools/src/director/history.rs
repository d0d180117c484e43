use std::collections::VecDeque;

use engine_core::input::StepInput;
use engine_core::{Fingerprint, Footprint, Snapshot};

use super::inputs::{Inputs, PastStep};
use super::ledger::Ledger;
use super::surroundings::Surroundings;

/// A keyframe costs up to three steps, so this many between them keeps their share under 5%.
pub const KEYFRAME_INTERVAL: usize = 60;

/// The recent past, as keyframes and the input of each step after them.
pub struct History {
    stretches: VecDeque<Stretch>,
    /// Of every keyframe, and of the inputs of all stretches but the last, which is still growing.
    ledger: Ledger,
    budget: usize,
    /// What the latest keyframe did not share with those before it.
    pub fresh_bytes: usize,
    /// The steps that lead up to now, with those that it has forgotten.
    pub height: usize,
}

/// A keyframe and the steps up to the next one.
struct Stretch {
    keyframe: Snapshot,
    footprint: Footprint,
    around: Surroundings,
    inputs: Inputs,
}

impl History {
    pub fn new(budget: usize, keyframe: Snapshot, around: Surroundings) -> Self {
        let mut history =
            Self { stretches: VecDeque::new(), ledger: Ledger::default(), budget, fresh_bytes: 0, height: 0 };
        history.add_keyframe(keyframe, around);
        history
    }

    pub fn steps(&self) -> usize {
        self.stretches.iter().map(|stretch| stretch.inputs.len()).sum()
    }

    pub fn is_keyframe_due(&self) -> bool {
        self.stretches.back().is_none_or(|last| last.inputs.len() >= KEYFRAME_INTERVAL)
    }

    pub fn add_step(&mut self, input: &StepInput, outcome: Option<Fingerprint>) {
        if let Some(last) = self.stretches.back_mut() {
            last.inputs.push(input, outcome);
            self.height += 1;
        }
    }

    /// Starts a stretch, and forgets the oldest ones that no longer fit. The newest always stays.
    pub fn add_keyframe(&mut self, keyframe: Snapshot, around: Surroundings) {
        let mut footprint = keyframe.footprint();
        footprint.own += size_of::<Stretch>();
        // What has not changed since the last keyframe is the live world's memory too, not the past's.
        let standing = self.ledger.add(&footprint);
        self.fresh_bytes = footprint.bytes() - standing;
        if let Some(unused) = self.stretches.pop_back_if(|last| last.inputs.len() == 0) {
            self.ledger.remove(&unused.footprint);
        } else if let Some(last) = self.stretches.back_mut() {
            last.inputs.shrink_to_fit();
            self.ledger.bytes += last.inputs.heap_bytes();
        }
        while self.ledger.bytes - standing > self.budget
            && let Some(oldest) = self.stretches.pop_front()
        {
            self.ledger.remove(&oldest.footprint);
            self.ledger.bytes -= oldest.inputs.heap_bytes();
        }
        let inputs = Inputs::with_room_for(KEYFRAME_INTERVAL);
        self.stretches.push_back(Stretch { keyframe, footprint, around, inputs });
    }

    /// Forgets all from the last keyframe before the target on. Returns that keyframe, its surroundings, and the steps that lead from there to the target.
    pub fn go_back(&mut self, mut steps: usize) -> Option<(&Snapshot, Surroundings, VecDeque<PastStep>)> {
        while self.stretches.len() > 1
            && let Some(undone) = self.stretches.pop_back_if(|last| steps > last.inputs.len())
        {
            steps -= undone.inputs.len();
            self.height -= undone.inputs.len();
            self.ledger.remove(&undone.footprint);
            self.ledger.bytes -= self.stretches.back()?.inputs.heap_bytes();
        }
        let last = self.stretches.back_mut()?;
        self.height -= last.inputs.len();
        let to_run = last.inputs.len().saturating_sub(steps);
        let past = std::mem::take(&mut last.inputs).into_steps().take(to_run).collect();
        Some((&last.keyframe, last.around.clone(), past))
    }
}
