//! Snapshots and rewind, as games ask for them.

use serde::{Deserialize, Serialize};

/// Where a snapshot is kept. The game picks the number: a constant for a checkpoint, a count of
/// moves for undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot(pub u32);

/// One run of a step. Effects carry it, so that each happens once however often its step runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepRun {
    /// The step's number, as [`Time::steps`](crate::time::Time::steps) gives it.
    pub step: u64,
    /// Whether it has run before.
    pub again: bool,
}

/// One call to a [`Timeline`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// See [`Timeline::save`].
    Save(Slot),
    /// See [`Timeline::restore`].
    Restore(Slot),
    /// See [`Timeline::rewind`].
    Rewind(u32),
    /// See [`Timeline::forget`].
    Forget,
}

/// Moves the simulation through time. Calls are served in order once the present step, or
/// `frame_update`, has ended: never under a running hook.
#[derive(Debug, Default)]
pub struct Timeline {
    pub(crate) requests: Vec<Request>,
    pub(crate) resimulating: bool,
}

impl Timeline {
    /// Keeps the whole simulation in `slot`, in place of what was there.
    pub fn save(&mut self, slot: Slot) {
        self.ask(Request::Save(slot));
    }

    /// Returns to what `slot` holds, and continues bit for bit from there.
    pub fn restore(&mut self, slot: Slot) {
        self.ask(Request::Restore(slot));
    }

    /// Undoes `steps` steps, or as many as are remembered. The step that asks counts as one.
    pub fn rewind(&mut self, steps: u32) {
        self.ask(Request::Rewind(steps));
    }

    /// Forgets the past, so that no rewind goes back beyond now: at the start of a level, say. Slots stay.
    pub fn forget(&mut self) {
        self.ask(Request::Forget);
    }

    /// Whether this step has run before, and runs again only to reach the target of a rewind.
    /// Ask before changing anything outside the saved state, such as a count of deaths.
    pub fn is_resimulating(&self) -> bool {
        self.resimulating
    }

    fn ask(&mut self, request: Request) {
        if !self.resimulating {
            self.requests.push(request);
        }
    }
}
