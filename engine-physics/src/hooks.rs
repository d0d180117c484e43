//! Exceptions to collision: one-way platforms, and what a character stands on.

use engine_core::math::Vec2;
use engine_core::physics::BodyId;
use rapier2d::parry::query::{ShapeCastOptions, cast_shapes};
use rapier2d::prelude::*;

use crate::convert::key_of;
use crate::record::Record;
use crate::slots::Slots;

/// A one-way platform holds on the faces within 60° of its top; this is the cosine.
pub const ONE_WAY_FACING: f32 = 0.5;
/// In metres: the deepest that a load presses a body into the platform that it lies on.
const RESTING_DEPTH: f32 = 0.08;

/// The top of a one-way platform turns with it.
pub fn top_of(platform: &RigidBody) -> Vec2 {
    *platform.rotation() * Vec2::NEG_Y
}

pub struct Hooks<'a> {
    pub records: &'a Slots<BodyId, Record>,
    pub parameters: &'a IntegrationParameters,
}

impl Hooks<'_> {
    /// The two bodies of a pair in both orders, with 1 for rapier's own order and -1 for the other.
    fn both_ways(&self, colliders: [&Collider; 2]) -> [(&Record, BodyId, &Record, f32); 2] {
        let [a, b]: [BodyId; 2] = colliders.map(|collider| key_of(collider.user_data));
        [(&self.records[a], b, &self.records[b], 1.0), (&self.records[b], a, &self.records[a], -1.0)]
    }
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let mut flags = SolverFlags::default();
        let colliders = [pair.collider1, pair.collider2].map(|handle| &pair.colliders[handle]);
        for (one, other_id, other, order) in self.both_ways(colliders) {
            // To the solver a character is immovable, and would pin a see-saw. Its weight is a force instead.
            if one.character.as_ref().is_some_and(|character| character.underfoot.contains(&other_id)) {
                flags = SolverFlags::empty();
            }
            // The sweep of a fast body asks only here. It is the one time at which a dynamic body has a
            // next position.
            let mover = &pair.bodies[other.link.body];
            let travel = mover.next_position().translation - mover.translation();
            if one.traits.one_way && mover.is_dynamic() && travel != Vec2::ZERO {
                let [platform, rider] = if order > 0.0 { colliders } else { [colliders[1], colliders[0]] };
                let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                let (from, onto) = (rider.position(), platform.position());
                let hit =
                    cast_shapes(onto, Vec2::ZERO, platform.shape(), from, travel, rider.shape(), options);
                let top = top_of(&pair.bodies[one.link.body]);
                hit.ok().flatten().filter(|hit| {
                    hit.time_of_impact > 0.0 && (onto.rotation * hit.normal1).dot(top) >= ONE_WAY_FACING
                })?;
            }
        }
        Some(flags)
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext) {
        let (bodies, colliders) = (pair.bodies, [pair.collider1, pair.collider2].map(|c| &pair.colliders[c]));
        let Some(contact) = pair.rigid_mut() else { return };
        let held_before = *contact.user_data != 0;
        let depth = -contact.solver_contacts.iter().map(|point| point.dist).fold(0.0, f32::min);
        let holds = |(platform, rider_id, rider, order): &(&Record, BodyId, &Record, f32)| {
            let was_forgotten = platform.link.doubted
                && depth <= RESTING_DEPTH * self.parameters.length_unit
                && platform.touching.contains(rider_id);
            let (platform, rider) = (&bodies[platform.link.body], &bodies[rider.link.body]);
            let outward = *contact.normal * *order;
            // A body that was above the platform a step ago is no deeper in it than that step took it.
            let fall = (platform.linvel() - rider.linvel()).dot(outward) * self.parameters.dt;
            let landed = depth <= fall + self.parameters.prediction_distance();
            outward.dot(top_of(platform)) >= ONE_WAY_FACING && (held_before || was_forgotten || landed)
        };
        let sides = self.both_ways(colliders);
        let held = sides.iter().filter(|(platform, ..)| platform.traits.one_way).any(holds);
        if !held {
            contact.solver_contacts.clear();
        }
        *contact.user_data = u32::from(!contact.solver_contacts.is_empty());
    }
}
