//! Turns rapier's collision events into contacts whose beginnings and ends always pair up.

use std::sync::Mutex;

use engine_core::physics::{BodyId, Contact};
use rapier2d::prelude::*;

use crate::bodies::{compliance, key_of};
use crate::solver::lock;
use crate::world::World;

/// The events of one step, in an order that rapier keeps the same on any number of threads.
#[derive(Default)]
pub struct Events(Mutex<Vec<Contact>>);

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

impl World {
    pub fn report_contacts(&mut self, events: &Events, contacts: &mut Vec<Contact>) {
        contacts.append(&mut self.ended);
        for mut contact in lock(&events.0).drain(..) {
            let [a, b] = contact.bodies;
            let Some([first, second]) = self.records.get_disjoint_mut([a, b]) else { continue };
            // The ground may touch thousands, so look in the shorter list.
            let (list, sought) =
                if first.touching.len() < second.touching.len() { (&*first, b) } else { (&*second, a) };
            if list.touching.contains(&sought) == contact.began {
                continue;
            }
            contact.tags = [first.tag, second.tag];
            if contact.began {
                first.touching.push(b);
                second.touching.push(a);
            } else {
                first.touching.retain(|body| *body != b);
                second.touching.retain(|body| *body != a);
            }
            // What the solver applied also counts the bodies behind these two.
            if contact.impulse > 0.0
                && let Some(pair) = self.narrow_phase.contact_pair(first.collider, second.collider)
            {
                contact.impulse = contact.impulse.max(pair.total_impulse_magnitude());
            }
            contacts.push(contact);
        }
    }

    /// Ends every contact of a body that is about to be removed.
    pub fn end_contacts_of(&mut self, id: BodyId) {
        let (tag, collider) = (self.records[id].tag, self.records[id].collider);
        for other_id in std::mem::take(&mut self.records[id].touching) {
            let other = &mut self.records[other_id];
            other.touching.retain(|body| *body != id);
            let sensor = self.colliders[collider].is_sensor() || self.colliders[other.collider].is_sensor();
            self.ended.push(Contact {
                bodies: [id, other_id],
                tags: [tag, other.tag],
                sensor,
                ..Contact::default()
            });
        }
    }
}
