//! Turns rapier's collision events into contacts.

use std::sync::{Mutex, MutexGuard, PoisonError};

use engine_core::physics::Contact;
use rapier2d::prelude::*;

use crate::convert::key_of;
use crate::world::compliance;

/// A panic ends the run, so what it left half done is never stepped again.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The events of one step, in an order that rapier keeps the same on any number of threads.
#[derive(Default)]
pub struct Events(pub Mutex<Vec<Contact>>);

impl EventHandler for Events {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        // The contacts of a removed body were ended when it was removed.
        let [Some(first), Some(second)] =
            [event.collider1(), event.collider2()].map(|one| colliders.get(one))
        else {
            return;
        };
        let mut contact = Contact {
            began: event.started(),
            bodies: [first, second].map(|collider| key_of(collider.user_data)),
            sensor: event.sensor(),
            ..Contact::default()
        };
        if contact.began {
            contact.point = if second.is_sensor() { first } else { second }.translation();
            pair.inspect(|pair| describe_impact(&mut contact, pair, bodies, first));
        }
        lock(&self.0).push(contact);
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

/// The points of a pair that hold, each with the direction in which it pushes the first collider.
pub fn points_of(pair: &ContactPair, first: &Collider) -> impl Iterator<Item = (Vector, Vector)> {
    let holding = pair.manifolds().iter().filter(|manifold| !manifold.data.solver_contacts.is_empty());
    holding.flat_map(|manifold| {
        let pose = first.position() * manifold.subshape_pos1().copied().unwrap_or_default();
        // An edge that meets at one corner lists its other end too, however far away that is.
        let nearest = manifold.points.iter().map(|point| point.dist).fold(f32::MAX, f32::min);
        let near = manifold.points.iter().filter(move |point| point.dist <= nearest + 0.5);
        near.map(move |point| (pose * point.local_p1, -manifold.data.normal))
    })
}

/// Fills in where a pair meets, and the impulse that will stop its approach. A contact begins a fraction
/// of a pixel early, so after a slow approach the solver has not yet applied any.
fn describe_impact(contact: &mut Contact, pair: &ContactPair, bodies: &RigidBodySet, first: &Collider) {
    let Some((_, normal)) = points_of(pair, first).next() else { return };
    let along = points_of(pair, first).filter(|(_, other)| other.dot(normal) > 0.99);
    let (sum, count) = along.fold((Vector::ZERO, 0.0), |(sum, count), (point, _)| (sum + point, count + 1.0));
    (contact.point, contact.normal) = (sum / f32::max(count, 1.0), normal);

    let data = &pair.manifolds()[0].data;
    let (Some(a), Some(b)) = (data.rigid_body1, data.rigid_body2) else { return };
    let (a, b, point) = (&bodies[a], &bodies[b], contact.point);
    let approach = (b.velocity_at_point(point) - a.velocity_at_point(point)).dot(normal);
    let give = compliance(a, point, normal) + compliance(b, point, normal);
    if give > 0.0 {
        contact.impulse = approach.max(0.0) * (1.0 + data.restitution) / give;
    }
}
