//! Takt's physics: rigid bodies, contacts, queries and joints on rapier2d, and character movement of its
//! own. Everything is in pixels, and the same calls give the same bits on any number of threads.
//!
//! ```
//! use engine_core::physics::PhysicsSystem;
//! use engine_core::prelude::*;
//! use engine_physics::RapierPhysics;
//!
//! let mut physics = RapierPhysics::new(&Config::default());
//! let floor = physics.add(Body::fixed(Shape::rect(200.0, 20.0)).at(vec2(0.0, 100.0)))?;
//! let ball = physics.add(Body::dynamic(Shape::circle(8.0)))?;
//!
//! let mut contacts = Vec::new();
//! for _ in 0..120 {
//!     physics.step(1.0 / 120.0, &mut contacts);
//! }
//! assert_eq!(contacts[0].other(ball), Some(floor));
//! # Result::Ok(())
//! ```

mod bodies;
mod burial;
mod character;
mod colliders;
mod constraints;
mod convert;
mod events;
mod footprint;
mod hash;
mod hooks;
mod joints;
mod motion;
mod outlines;
mod passages;
mod queries;
mod record;
mod renewal;
mod shapes;
#[cfg(not(target_family = "wasm"))]
mod sharing;
mod slots;
mod solver;
mod stored;
mod terrain;
#[cfg_attr(target_family = "wasm", path = "one_thread.rs")]
mod threads;
mod touching;
mod tree;
mod world;

use engine_core::math::{Rect, Vec2};
use engine_core::physics::{
    Bodies, Body, BodyEdit, BodyId, BodyState, CharacterMove, CharacterSettings, Checked, Contact, Hit,
    Joint, JointEdit, JointId, OutlineKind, Physics, PhysicsSystem, Probe, Shape, TerrainPatches,
};
use engine_core::{Config, Result, Saved, StateHasher, Subsystem};

use crate::character::Surroundings;
use crate::solver::Solver;
use crate::world::{Rapier, World};

/// The default physics subsystem.
pub struct RapierPhysics {
    /// All that a snapshot holds. The other fields never affect the simulation.
    world: Box<World>,
    solver: Solver,
    surroundings: Surroundings,
    /// Room for a list that each step makes.
    scratch: Vec<BodyId>,
    revision: u64,
}

impl RapierPhysics {
    /// An empty world with the gravity, scale and step rate of `config`.
    pub fn new(config: &Config) -> Self {
        let rapier = Rapier::new(1.0 / config.physics_hz as f32, config.pixels_per_meter);
        let world = Box::new(World { gravity: config.gravity, rapier, ..World::default() });
        let (solver, surroundings, scratch) = Default::default();
        Self { world, solver, surroundings, scratch, revision: 0 }
    }

    /// Sets how many threads a large scene is stepped on. The default is one a core, up to eight, for as
    /// long as that is measured to be faster than one.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.solver.threads.set_count(threads);
        self
    }

    fn world_mut(&mut self) -> &mut World {
        self.revision += 1;
        &mut self.world
    }

    /// So that a small level after a big one has small snapshots.
    fn shrink_if_roomy(&mut self) {
        if self.world.is_roomy() {
            self.world.renew(Vec2::ZERO);
            self.solver.forget();
        }
    }
}

fn saved(world: World) -> Saved {
    let footprint = world.footprint();
    Saved::new(world).with_footprint(footprint)
}

impl Subsystem for RapierPhysics {}

impl Physics for RapierPhysics {
    fn state(&self, body: BodyId) -> Option<BodyState> {
        self.world.state(body)
    }

    fn touching(&self, body: BodyId) -> Bodies {
        let records = self.world.records.get(body);
        let mut bodies = records.map(|record| Bodies::from(&record.touching[..])).unwrap_or_default();
        bodies.sort_unstable();
        bodies
    }

    fn body_count(&self) -> usize {
        self.world.records.len()
    }

    fn body_ids(&self) -> Vec<BodyId> {
        let mut ids = self.world.records.keys();
        ids.sort_unstable();
        ids
    }

    fn joint_force(&self, joint: JointId) -> Option<f32> {
        self.world.joint_force(joint)
    }

    fn outlines(&self, area: Rect, blend: f32, line: &mut dyn FnMut(OutlineKind, Vec2, Vec2)) {
        self.world.outlines(area, blend, line);
    }

    fn insert(&mut self, body: Checked<&Body>) -> Result<BodyId> {
        self.shrink_if_roomy();
        self.world_mut().insert(&body)
    }

    fn edit(&mut self, body: BodyId, edit: Checked<BodyEdit>) -> bool {
        self.world_mut().edit(body, *edit).is_some()
    }

    fn reshape(&mut self, body: BodyId, shape: Checked<&Shape>) -> Result {
        self.world_mut().reshape(body, &shape)
    }

    fn patch(&mut self, body: BodyId, patches: Checked<&TerrainPatches>) -> Result {
        self.world_mut().patch(body, &patches);
        Ok(())
    }

    fn shift_origin(&mut self, origin: Checked<Vec2>) {
        self.world_mut().renew(*origin);
        self.solver.forget();
    }

    fn replace_gravity(&mut self, gravity: Checked<Vec2>) {
        self.world_mut().set_gravity(*gravity);
    }

    fn first_hit(&self, probe: Checked<Probe>) -> Option<Hit> {
        self.world.first_hit(&probe)
    }

    fn overlaps(&self, probe: Checked<Probe>) -> Bodies {
        self.world.overlaps(&probe)
    }

    fn slide(&mut self, body: BodyId, request: Checked<(Vec2, &CharacterSettings)>) -> CharacterMove {
        let (motion, settings) = *request;
        self.revision += 1;
        self.world.move_character(body, motion, settings, &mut self.surroundings)
    }

    fn insert_joint(&mut self, joint: Checked<Joint>) -> Result<JointId> {
        Ok(self.world_mut().insert_joint(&joint))
    }

    fn edit_joint(&mut self, joint: JointId, edit: Checked<JointEdit>) -> bool {
        self.world_mut().edit_joint(joint, *edit).is_some()
    }
}

impl PhysicsSystem for RapierPhysics {
    fn step(&mut self, seconds: f32, contacts: &mut Vec<Contact>) {
        // rapier corrupts its query tree in a step of no length.
        if !(seconds > 0.0 && seconds.is_finite()) {
            return;
        }
        self.shrink_if_roomy();
        let world = &mut self.world;
        world.rapier.parameters.dt = seconds;
        // A game that has no bodies pays for no step.
        if world.rapier.most_colliders == 0 && world.records.len() == 0 {
            return contacts.append(&mut world.ended);
        }
        world.unearth();
        world.turn_steered();
        world.carry_characters(&mut self.surroundings);
        world.break_joints(World::coming_jolt);
        world.update_joints();
        world.wake_driven();
        let first = contacts.len();
        self.solver.solve(world, contacts);
        world.rapier.forget_edits();
        world.note_motion(&mut self.scratch);
        self.scratch.iter().for_each(|id| _ = world.report_passages(*id, contacts, first));
        world.break_joints(World::joint_force);
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        self.world.hash(hasher);
    }

    fn snapshot(&self) -> Saved {
        saved(World::clone(&self.world))
    }

    fn restore(&mut self, snapshot: &Saved) -> Result {
        let saved: &World = snapshot.get()?;
        self.world_mut().clone_from(saved);
        self.solver.forget();
        Ok(())
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn is_forced(&self) -> bool {
        self.world.is_forced()
    }

    fn describe(&self) -> Result<Vec<u8>> {
        stored::describe(&self.world)
    }

    fn solver_state(&self) -> Result<Vec<u8>> {
        stored::solver_state(&self.world)
    }

    fn rebuild(&self, described: &[u8], solver_state: Option<&[u8]>) -> Result<Saved> {
        let world = stored::rebuild(described, solver_state);
        world.map(saved).map_err(|fault| format!("its physics cannot be read: {fault}").into())
    }
}
