//! The whole simulation as one value that can be cloned.

use std::hash::Hasher;

use engine_core::math::Vec2;
use engine_core::physics::{BodyId, Contact, JointId};
use engine_core::{Config, StateHasher};
use rapier2d::parry::partitioning::Bvh;
use rapier2d::prelude::*;
use slotmap::SlotMap;

use crate::bodies::Record;
use crate::joints::JointRecord;
use crate::vacancies::Vacancies;

/// In pixels a second. rapier's own cap is 400 metres a second, which at a small scale is a slow bullet.
const MAX_SPEED: f32 = 100_000.0;

#[derive(Clone, Default)]
pub struct World {
    pub gravity: Vec2,
    pub parameters: IntegrationParameters,
    pub islands: IslandManager,
    pub broad_phase: BroadPhaseBvh,
    pub narrow_phase: NarrowPhase,
    pub bodies: RigidBodySet,
    pub colliders: ColliderSet,
    pub impulse_joints: ImpulseJointSet,
    pub multibody_joints: MultibodyJointSet,
    pub soft_bodies: SoftBodySet,

    pub records: SlotMap<BodyId, Record>,
    pub joints: SlotMap<JointId, JointRecord>,
    /// What a joint to the world is attached to.
    pub ground: RigidBodyHandle,
    pub steps: u64,
    /// A digest of the solver's settings, so that a replay under others fails at once.
    settings_hash: u64,

    /// Colliders that were added or moved since the last step. rapier's tree learns of them only in a
    /// step, and every way of telling it sooner changes the simulation.
    pub fresh_tree: Bvh,
    pub fresh_leaves: Vec<u32>,
    pub vacancies: Vacancies,
    /// Bodies with a force to forget after the next step.
    pub forced: Vec<RigidBodyHandle>,
    /// Characters that were moved since the last step.
    pub walking: Vec<BodyId>,
    pub breakable: Vec<JointId>,
    /// The ends of contacts whose body was removed, for the next step to report.
    pub ended: Vec<Contact>,
}

impl World {
    pub fn new(config: &Config) -> Self {
        let parameters = IntegrationParameters {
            dt: 1.0 / config.physics_hz as f32,
            length_unit: config.pixels_per_meter,
            normalized_max_linear_velocity: MAX_SPEED / config.pixels_per_meter,
            ..IntegrationParameters::default()
        };
        let mut settings = StateHasher::default();
        settings.write(format!("{parameters:?}").as_bytes());
        let mut world =
            Self { gravity: config.gravity, parameters, settings_hash: settings.finish(), ..Self::default() };
        // Bodies then move further before the tree has to follow. That costs contacts no accuracy.
        world.broad_phase.adaptive_change_detection_margin = true;
        world.ground = world.bodies.insert(RigidBodyBuilder::fixed());
        world
    }

    pub fn set_gravity(&mut self, gravity: Vec2) {
        if std::mem::replace(&mut self.gravity, gravity) != gravity {
            for record in self.records.values() {
                self.islands.wake_up(&mut self.bodies, record.body, true);
            }
        }
    }

    /// Touches only what moved or was edited, never the bodies at rest.
    pub fn finish_step(&mut self) {
        self.steps += 1;
        self.note_motion();
        self.free_vacancies();
        for handle in self.forced.drain(..) {
            if let Some(body) = self.bodies.get_mut(handle) {
                body.reset_forces(false);
                body.reset_torques(false);
            }
        }
        for leaf in self.fresh_leaves.drain(..) {
            self.fresh_tree.remove(leaf);
        }
        self.break_joints(Self::joint_force);
    }

    pub fn hash(&self, hasher: &mut StateHasher) {
        hasher.add((self.settings_hash, self.records.len(), self.joints.len(), self.ended.len()));
        hasher.add_floats(&[self.parameters.dt, self.gravity.x, self.gravity.y]);
        for (id, record) in &self.records {
            let body = &self.bodies[record.body];
            let (pose, turn) = (body.position(), body.rotation());
            let vectors = [
                pose.translation,
                Vec2::new(turn.re, turn.im),
                body.next_position().translation,
                body.linvel(),
                body.user_force(),
                Vec2::new(body.angvel(), body.user_torque()),
            ];
            hasher.add_floats(vectors.map(<[f32; 2]>::from).as_flattened());
            hasher.add((id, record.tag));
        }
    }

    /// What a clone allocates. Shapes are shared with the live world, and so are not counted.
    pub fn heap_bytes(&self) -> usize {
        // Beyond the structs below, rapier keeps tree nodes, graph nodes and island entries for each
        // body, and table, island and solver entries for each pair. Both are fitted to what the
        // allocator reports, which the `snapshot-size` benchmark shows beside this.
        const BODY_EXTRA: usize = 300;
        const PAIR_EXTRA: usize = 220;
        // Tables and lists that even a small world has, which a test of the sample game holds it to.
        const WORLD_EXTRA: usize = 8 << 10;
        let body = size_of::<RigidBody>() + size_of::<Record>() + BODY_EXTRA;
        // rapier's sets double when they are full and never shrink, and a copy has all of their slots.
        let slots = self.records.capacity().next_power_of_two();
        let pair = |pair: &ContactPair| size_of::<ContactPair>() + size_of_val(pair.manifolds()) + PAIR_EXTRA;
        WORLD_EXTRA
            + slots * body
            + self.vacancies.most_slots.next_power_of_two() * size_of::<Collider>()
            + self.narrow_phase.contact_pairs().map(pair).sum::<usize>()
            + self.joints.len() * (size_of::<ImpulseJoint>() + PAIR_EXTRA)
    }
}
