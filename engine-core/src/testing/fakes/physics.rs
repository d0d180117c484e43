use crate::physics::{Bodies, Body, BodyEdit, BodyId, BodyState, Checked, Contact, Physics, PhysicsSystem};
use crate::testing::Journal;
use crate::{Result, Saved, StateHasher};

/// A world that stays empty.
#[derive(Default)]
pub struct FakePhysics {
    journal: Journal,
}

impl FakePhysics {
    /// Notes its calls in `journal`.
    pub fn new(journal: Journal) -> Self {
        Self { journal }
    }
}

impl crate::Subsystem for FakePhysics {
    fn shutdown(&mut self) {
        self.journal.note("physics.shutdown");
    }
}

impl Physics for FakePhysics {
    fn insert(&mut self, _: Checked<&Body>) -> Result<BodyId> {
        Ok(BodyId::default())
    }
    fn edit(&mut self, _: BodyId, _: Checked<BodyEdit>) -> bool {
        false
    }
    fn state(&self, _: BodyId) -> Option<BodyState> {
        None
    }
    fn touching(&self, _: BodyId) -> Bodies {
        Bodies::new()
    }
    fn body_ids(&self) -> Vec<BodyId> {
        Vec::new()
    }
    fn body_count(&self) -> usize {
        0
    }
}

impl PhysicsSystem for FakePhysics {
    fn step(&mut self, _: f32, _: &mut Vec<Contact>) {
        self.journal.note("physics.step");
    }
    fn hash_state(&self, _: &mut StateHasher) {}
    fn snapshot(&self) -> Saved {
        Saved::new(())
    }
    fn restore(&mut self, _: &Saved) -> Result {
        Ok(())
    }
    fn revision(&self) -> u64 {
        0
    }
}
