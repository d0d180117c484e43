//! Runs rapier's step.

use std::sync::{Arc, Mutex};

use engine_core::physics::Contact;
use rapier2d::prelude::{CCDSolver, PhysicsPipeline};

use crate::events::{Events, lock};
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

impl Solver {
    pub fn solve(&mut self, world: &mut Box<World>, contacts: &mut Vec<Contact>) {
        let awake = world.rapier.islands.num_active_bodies();
        std::mem::swap(&mut lock(&self.stage).world, world);
        let shared = self.stage.clone();
        self.threads.run(awake, move || lock(&shared).step());

        let mut stage = lock(&self.stage);
        std::mem::swap(&mut stage.world, world);
        let rapier = &mut world.rapier;
        rapier.steps += 1;
        rapier.most_pairs =
            rapier.most_pairs.max(rapier.narrow_phase.contact_graph().raw_graph().raw_edges().len());
        world.report_contacts(lock(&stage.events.0).drain(..), contacts);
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
        let World { gravity, records, rapier, .. } = &mut *self.world;
        self.pipeline.step(
            *gravity,
            &rapier.parameters,
            &mut rapier.islands,
            &mut rapier.broad_phase,
            &mut rapier.narrow_phase,
            &mut rapier.bodies,
            &mut rapier.colliders,
            &mut rapier.impulse_joints,
            &mut rapier.multibody_joints,
            &mut rapier.soft_bodies,
            &mut self.ccd,
            &Hooks { records, parameters: &rapier.parameters },
            &self.events,
        );
    }
}
