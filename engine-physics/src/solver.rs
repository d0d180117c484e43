//! Runs rapier's step.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use engine_core::physics::Contact;
use rapier2d::prelude::{CCDSolver, PhysicsPipeline};

use crate::contacts::Events;
use crate::hooks::Hooks;
use crate::threads::Threads;
use crate::world::World;

#[derive(Default)]
pub struct Solver {
    pub threads: Threads,
    stage: Arc<Mutex<Stage>>,
}

/// What a step works on. A rayon job may borrow nothing, so the world is swapped in and out of here.
#[derive(Default)]
struct Stage {
    world: Box<World>,
    pipeline: PhysicsPipeline,
    ccd: CCDSolver,
    events: Events,
}

/// A panic ends the run, so what it left half done is never stepped again.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Solver {
    pub fn solve(&mut self, world: &mut Box<World>, contacts: &mut Vec<Contact>) {
        let awake = world.islands.num_active_bodies();
        std::mem::swap(&mut lock(&self.stage).world, world);
        let shared = self.stage.clone();
        self.threads.run(awake, move || lock(&shared).step());

        let mut stage = lock(&self.stage);
        std::mem::swap(&mut stage.world, world);
        world.report_contacts(&stage.events, contacts);
        if !stage.pipeline.quarantine().is_empty() {
            log::warn!("physics: a body's motion overflowed, and it is no longer simulated");
        }
    }

    /// Drops the caches, which would take a restored world for the one that they describe.
    pub fn forget(&mut self) {
        let mut stage = lock(&self.stage);
        (stage.pipeline, stage.ccd) = Default::default();
    }
}

impl Stage {
    fn step(&mut self) {
        let world = &mut *self.world;
        self.pipeline.step(
            world.gravity,
            &world.parameters,
            &mut world.islands,
            &mut world.broad_phase,
            &mut world.narrow_phase,
            &mut world.bodies,
            &mut world.colliders,
            &mut world.impulse_joints,
            &mut world.multibody_joints,
            &mut world.soft_bodies,
            &mut self.ccd,
            &Hooks { records: &world.records, parameters: &world.parameters },
            &self.events,
        );
    }
}
