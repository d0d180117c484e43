//! The whole simulation as one value that can be cloned. Other files add what can be done with it.

use engine_core::math::Vec2;
use engine_core::physics::{BodyId, Contact, JointId};
use rapier2d::parry::partitioning::Bvh;
use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};

use crate::convert::id_list;
use crate::record::{JointRecord, Record};
use crate::slots::Slots;

/// In pixels a second. rapier's own cap is 400 metres a second, which at a small scale is a slow bullet.
const MAX_SPEED: f32 = 100_000.0;

#[derive(Clone, Default)]
pub struct World {
    pub gravity: Vec2,
    pub records: Slots<BodyId, Record>,
    pub joints: Slots<JointId, JointRecord>,
    /// The ends of contacts whose body was removed, for the next step to report.
    pub ended: Vec<Contact>,
    pub rapier: Rapier,
    pub agenda: Agenda,
}

#[derive(Clone, Default)]
#[cfg_attr(not(target_family = "wasm"), derive(Serialize, Deserialize))]
pub struct Rapier {
    pub parameters: IntegrationParameters,
    pub islands: IslandManager,
    pub broad_phase: BroadPhaseBvh,
    pub narrow_phase: NarrowPhase,
    pub bodies: RigidBodySet,
    pub colliders: ColliderSet,
    pub impulse_joints: ImpulseJointSet,
    pub multibody_joints: MultibodyJointSet,
    pub soft_bodies: SoftBodySet,
    /// What a joint to the world is attached to.
    pub ground: RigidBodyHandle,
    pub steps: u64,

    /// Colliders that were added or moved since the last step. rapier's tree learns of them only in a
    /// step, and every way of telling it sooner changes the simulation.
    pub fresh_tree: Bvh,
    pub fresh_leaves: Vec<u32>,
    /// Where terrain came, went or changed since the last step.
    pub fresh_ground: Vec<Aabb>,
    /// Bodies with a force to forget after the next step.
    pub forced: Vec<RigidBodyHandle>,
    /// rapier does not store its list of changed joints, so it is told of them only as a step begins.
    pub dropped_joints: Vec<ImpulseJointHandle>,
    pub dropped_bodies: Vec<RigidBodyHandle>,
    /// The collider slots that were freed since the last step and are still empty, and what fills the others.
    pub vacancies: usize,
    pub stand_ins: Vec<ColliderHandle>,
    /// The most that there have been at once. rapier keeps room for them.
    pub most_bodies: usize,
    pub most_colliders: usize,
    pub most_pairs: usize,
}

/// The few bodies and joints that a step has to look at, so that it never goes through them all.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Agenda {
    /// Characters that were moved since the last step.
    #[serde(with = "id_list")]
    pub walking: Vec<BodyId>,
    /// Kinematic bodies that spin while they are moved from place to place.
    #[serde(with = "id_list")]
    pub turning: Vec<BodyId>,
    #[serde(with = "id_list")]
    pub doubted: Vec<BodyId>,
    #[serde(with = "id_list")]
    pub terrains: Vec<BodyId>,
    #[serde(with = "id_list")]
    pub patched: Vec<BodyId>,
    #[serde(with = "id_list")]
    pub changed_joints: Vec<JointId>,
    #[serde(with = "id_list")]
    pub breakable: Vec<JointId>,
    #[serde(with = "id_list")]
    pub driven: Vec<JointId>,
}

impl Rapier {
    pub fn new(step_seconds: f32, pixels_per_meter: f32) -> Self {
        let parameters = IntegrationParameters {
            dt: step_seconds,
            length_unit: pixels_per_meter,
            normalized_max_linear_velocity: MAX_SPEED / pixels_per_meter,
            ..IntegrationParameters::default()
        };
        let mut rapier = Self { parameters, ..Self::default() };
        // Bodies then move further before the tree has to follow. That costs contacts no accuracy.
        rapier.broad_phase.adaptive_change_detection_margin = true;
        rapier.ground = rapier.bodies.insert(RigidBodyBuilder::fixed());
        rapier
    }

    pub fn wake(&mut self, body: RigidBodyHandle) {
        self.islands.wake_up(&mut self.bodies, body, true);
    }
}

impl World {
    pub fn body(&self, id: BodyId) -> Option<&RigidBody> {
        self.records.get(id).map(|record| &self.rapier.bodies[record.link.body])
    }

    pub fn colliders_of(&self, id: BodyId) -> impl Iterator<Item = (ColliderHandle, &Collider)> {
        let handles = self.body(id).map_or(&[][..], RigidBody::colliders);
        handles.iter().map(|handle| (*handle, &self.rapier.colliders[*handle]))
    }

    pub fn seconds(&self) -> f32 {
        self.rapier.parameters.dt
    }

    pub fn meter(&self) -> f32 {
        self.rapier.parameters.length_unit
    }

    /// Has the next step find out which of a body's contacts still hold.
    pub fn doubt(&mut self, id: BodyId) {
        let record = &mut self.records[id];
        if !record.touching.is_empty() && !std::mem::replace(&mut record.link.doubted, true) {
            self.agenda.doubted.push(id);
        }
    }
}

/// How much the velocity at `point` changes along `direction`, for a unit of impulse there.
pub fn compliance(body: &RigidBody, point: Vec2, direction: Vec2) -> f32 {
    let (mass, arm) = (body.mass_properties(), (point - body.center_of_mass()).perp_dot(direction));
    mass.effective_inv_mass.x + mass.effective_world_inv_inertia * arm * arm
}
