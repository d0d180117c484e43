//! Goes through the awake bodies after a step: keeps where each came from, gives back the motion that
//! rounding took, and keeps awake what is slow but still moving.

use engine_core::math::Vec2;
use engine_core::physics::{BodyId, PRECISE_RANGE};
use rapier2d::prelude::{RigidBody, RigidBodyType};

use crate::convert::key_of;
use crate::record::Link;
use crate::world::World;

/// In pixels. Nearer to the origin, rounding costs a body at 2 px/s less than 2% of its way.
const FAR: f32 = 2048.0;
/// In pixels. Moving a body costs rapier its caches, so lost motion is given back in lumps.
const LEAST_NUDGE: f32 = 1.0 / 64.0;
/// In metres or radians a second: the slowest that counts as moving, for a body that touches nothing solid.
const LEAST_FREE_SPEED: f32 = 1.0 / 1024.0;
/// The same for one that does. The solver leaves bodies in a pile with some speed that takes them nowhere.
const LEAST_SLIDING_SPEED: f32 = 1.0 / 64.0;
/// A body that slides or rolls freely changes its speed by less than this share in a step.
const STEADY: f32 = 1.0 / 256.0;
/// In seconds. rapier puts a body to sleep when it has been slow for twice as long.
const DROWSY: f32 = 0.25;

/// The gap between neighbouring `f32`s at `position`, on each axis.
fn grain(position: Vec2) -> Vec2 {
    position.abs().map(|far| far.next_up() - far)
}

/// What a step did to one body.
struct Stride<'a> {
    body: &'a RigidBody,
    before: &'a Link,
    seconds: f32,
    substeps: f32,
}

impl Stride<'_> {
    /// How far its centre of mass went.
    fn travel(&self) -> Vec2 {
        let (from, to, center) =
            (&self.before.latest, self.body.position(), self.body.local_center_of_mass());
        (to.translation - from.translation) + (to.rotation * center - from.rotation * center)
    }

    /// How much further its velocity says that it went. rapier speeds it up, then moves it, in each substep.
    fn shortfall(&self) -> Vec2 {
        let late = (self.substeps + 1.0) / (2.0 * self.substeps);
        self.before.velocity.lerp(self.body.linvel(), late) * self.seconds - self.travel()
    }

    /// The most of that which rounding can explain.
    fn rounding(&self) -> Vec2 {
        grain(self.body.translation()) * (self.substeps / 2.0 + 1.0)
    }

    fn lost_to_rounding(&self, least_speed: f32) -> Vec2 {
        let counts = self.body.translation().abs().cmpge(Vec2::splat(FAR))
            & self.body.linvel().abs().cmpgt(Vec2::splat(least_speed))
            & self.shortfall().abs().cmple(self.rounding());
        Vec2::select(counts, self.shortfall(), Vec2::ZERO)
    }

    fn is_moving(&self, is_free: bool, meter: f32) -> bool {
        let least = if is_free { LEAST_FREE_SPEED } else { LEAST_SLIDING_SPEED };
        let keeps_on = |speed: f32, change: f32, unexplained: f32| {
            (is_free || change <= speed * STEADY) && unexplained <= speed * self.seconds / 2.0
        };
        let (velocity, spin) = (self.body.linvel(), self.body.angvel());
        let unexplained = (self.shortfall().abs() - self.rounding()).max(Vec2::ZERO).length();
        let turn = (self.before.latest.rotation.inverse() * *self.body.rotation()).im;
        velocity.length() > least * meter
            && keeps_on(velocity.length(), velocity.distance(self.before.velocity), unexplained)
            || spin.abs() > least
                && keeps_on(spin.abs(), (spin - self.before.spin).abs(), (spin * self.seconds - turn).abs())
    }
}

impl Link {
    fn catch_up(&mut self, body: &RigidBody) {
        (self.latest, self.velocity, self.spin) = (*body.position(), body.linvel(), body.angvel());
    }
}

impl World {
    /// Lists in `unusual` the bodies that have leapt, are far from the origin, or are about to fall asleep.
    pub fn note_motion(&mut self, unusual: &mut Vec<BodyId>) {
        unusual.clear();
        let (steps, seconds) = (self.rapier.steps, self.seconds());
        let bodies = &mut self.rapier.bodies;
        for handle in self.rapier.islands.active_bodies() {
            let body = &bodies[handle];
            let id = key_of(body.user_data);
            let Some(link) = self.records.get_mut(id).map(|record| &mut record.link) else { continue };
            (link.previous, link.moved_in) = (link.latest, Some(steps));
            if link.has_leapt(body, &link.previous)
                || body.translation().abs().max_element() >= FAR
                || body.activation().time_since_can_sleep > DROWSY
            {
                unusual.push(id);
            } else {
                link.catch_up(body);
            }
            let needs_sweep = link.needs_sweep(body, seconds);
            // Borrowing a body mutably costs rapier its caches, so only on a change.
            if needs_sweep != body.is_ccd_enabled() {
                bodies[handle].enable_ccd(needs_sweep);
            }
        }
        unusual.iter().for_each(|id| self.look_closer(*id));
    }

    fn look_closer(&mut self, id: BodyId) {
        let (record, meter) = (&self.records[id], self.meter());
        let handle = record.link.body;
        let body = &self.rapier.bodies[handle];
        let substeps = self.rapier.parameters.num_solver_iterations + body.additional_solver_iterations();
        let stride =
            Stride { body, before: &record.link, seconds: self.seconds(), substeps: substeps as f32 };
        let is_free = !body.is_dynamic()
            || record.traits.sensor
            || record.touching.iter().all(|other| self.records[*other].traits.sensor);
        let stays_awake = body.activation().time_since_can_sleep > DROWSY && stride.is_moving(is_free, meter);
        let position = body.translation();
        let mut remainder = record.remainder;
        let mut nudged = position;
        if body.body_type() != RigidBodyType::KinematicPositionBased {
            remainder += stride.lost_to_rounding(if is_free { 0.0 } else { LEAST_SLIDING_SPEED * meter });
            let is_due = remainder.abs().cmpge(grain(position).max(Vec2::splat(LEAST_NUDGE)));
            nudged = Vec2::select(is_due, position + remainder, position);
        }
        if position.abs().max_element() > PRECISE_RANGE {
            engine_core::warn_once!(
                "physics: a moving body is over {PRECISE_RANGE} px from the origin, where positions are coarse. \
                 Remove what has left the level; in an endless one, call `physics.move_origin`"
            );
        }

        if stays_awake {
            self.rapier.wake(handle);
        }
        if nudged != position {
            self.rapier.bodies[handle].set_translation(nudged, false);
        }
        let (record, body) = (&mut self.records[id], &self.rapier.bodies[handle]);
        record.remainder = remainder - (nudged - position);
        record.link.catch_up(body);
    }
}
