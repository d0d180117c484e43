//! Who touches whom. Each beginning is reported once, and has exactly one end.
//!
//! rapier reports pairs of colliders. That is the whole truth but for terrain, which may have many colliders
//! and has an inside, and for contacts that rapier has forgotten.

use engine_core::math::Vec2;
use engine_core::physics::{Bodies, BodyId, BodyKind, Contact};
use rapier2d::parry::query::intersection_test;
use rapier2d::prelude::{Collider, ColliderHandle, ContactPair};

use crate::convert::key_of;
use crate::world::World;

/// A point that belongs to a collider, whatever its shape.
fn point_of(collider: &Collider) -> Vec2 {
    collider.shape().project_point(collider.position(), collider.compute_aabb().center(), true).point
}

impl World {
    /// Call it just after a step, with rapier's events.
    pub fn report_contacts(&mut self, events: impl Iterator<Item = Contact>, contacts: &mut Vec<Contact>) {
        contacts.append(&mut self.ended);
        let mut unsure = Vec::new();
        for event in events {
            let is_terrain =
                |id: &BodyId| self.records.get(*id).is_some_and(|record| record.form.is_terrain());
            if !event.began && event.bodies.iter().any(is_terrain) {
                unsure.push(event.bodies);
            } else {
                self.report(event, contacts);
            }
        }
        for id in self.agenda.doubted.drain(..) {
            if let Some(record) = self.records.get_mut(id) {
                record.link.doubted = false;
                unsure.extend(record.touching.iter().map(|other| [id, *other]));
            }
        }
        for begun in self.immersions(&mut unsure) {
            self.report(begun, contacts);
        }
        for bodies in unsure {
            if self.are_listed(bodies) == Some(true) && !self.still_touch(bodies) {
                self.report(Contact { bodies, ..Contact::default() }, contacts);
            }
        }
    }

    /// Whether the contact of two bodies has begun and not ended, if both exist.
    fn are_listed(&self, [a, b]: [BodyId; 2]) -> Option<bool> {
        let (first, second) = (&self.records.get(a)?.touching, &self.records.get(b)?.touching);
        // The ground may touch thousands, so look in the shorter list.
        Some(if first.len() < second.len() { first.contains(&b) } else { second.contains(&a) })
    }

    pub fn report(&mut self, mut contact: Contact, contacts: &mut Vec<Contact>) {
        if self.are_listed(contact.bodies) != Some(!contact.began) {
            return;
        }
        let [a, b] = contact.bodies;
        for (side, one, other) in [(0, a, b), (1, b, a)] {
            let record = &mut self.records[one];
            contact.tags[side] = record.tag;
            contact.sensor |= record.traits.sensor;
            if contact.began {
                record.touching.push(other);
            } else {
                record.touching.retain(|body| *body != other);
            }
        }
        // What the solver applied also counts the bodies behind these two.
        if contact.impulse > 0.0 {
            let applied = self.pairs_between(contact.bodies).map(ContactPair::total_impulse_magnitude).sum();
            contact.impulse = contact.impulse.max(applied);
        }
        contacts.push(contact);
    }

    /// Ends every contact of a body that is about to be removed.
    pub fn end_contacts_of(&mut self, id: BodyId) {
        let record = &mut self.records[id];
        let (tag, sensor) = (record.tag, record.traits.sensor);
        for other_id in std::mem::take(&mut record.touching) {
            let other = &mut self.records[other_id];
            other.touching.retain(|body| *body != id);
            let (tags, sensor) = ([tag, other.tag], sensor || other.traits.sensor);
            self.ended.push(Contact { bodies: [id, other_id], tags, sensor, ..Contact::default() });
        }
    }

    /// First the body whose pairs are quicker to go through.
    fn lesser_first(&self, [a, b]: [BodyId; 2]) -> [BodyId; 2] {
        let size = |id| (self.records[id].form.is_terrain(), self.records[id].touching.len());
        if size(a) <= size(b) { [a, b] } else { [b, a] }
    }

    pub fn pairs_between(&self, bodies: [BodyId; 2]) -> impl Iterator<Item = &ContactPair> {
        let [one, other] = self.lesser_first(bodies);
        let pairs =
            self.colliders_of(one).flat_map(|(own, _)| self.rapier.narrow_phase.contact_pairs_with(own));
        pairs.filter(move |pair| self.has_either(other, [pair.collider1, pair.collider2]))
    }

    fn has_either(&self, id: BodyId, colliders: [ColliderHandle; 2]) -> bool {
        let mut colliders = colliders.iter().filter_map(|handle| self.rapier.colliders.get(*handle));
        colliders.any(|collider| id == key_of(collider.user_data))
    }

    fn still_touch(&self, bodies: [BodyId; 2]) -> bool {
        if !bodies.iter().any(|id| self.records[*id].traits.sensor) {
            return self.pairs_between(bodies).any(ContactPair::has_any_active_contact);
        }
        let [one, other] = self.lesser_first(bodies);
        self.colliders_of(one).any(|(handle, collider)| {
            let mut pairs = self.rapier.narrow_phase.intersection_pairs_with(handle);
            pairs.any(|(a, b, overlap)| overlap && self.has_either(other, [a, b]))
                || self.records[other].form.is_terrain() && self.is_in_terrain(collider, other)
        })
    }

    /// rapier's pairs are from before the step moved anything, and this is from after.
    fn is_in_terrain(&self, collider: &Collider, terrain: BodyId) -> bool {
        let mut inside = false;
        self.each_burying(point_of(collider), |id| inside |= id == terrain);
        if !inside {
            self.each_near(&collider.compute_aabb(), |edges| {
                inside |= terrain == key_of(edges.user_data)
                    && intersection_test(
                        edges.position(),
                        edges.shape(),
                        collider.position(),
                        collider.shape(),
                    )
                    .is_ok_and(|test| test.intersecting);
            });
        }
        inside
    }

    /// The contacts that begin wholly inside terrain, where it or the other body is a sensor. Those that may
    /// have ended are added to `unsure`.
    fn immersions(&self, unsure: &mut Vec<[BodyId; 2]>) -> Vec<Contact> {
        let mut begun = Vec::new();
        if self.agenda.terrains.is_empty() {
            return begun;
        }
        let any_senses = self.agenda.terrains.iter().any(|id| self.records[*id].traits.sensor);
        let mut look_at = |collider: &Collider| {
            let id = key_of(collider.user_data);
            if !(any_senses || collider.is_sensor()) || self.records[id].form.is_terrain() {
                return;
            }
            let record = &self.records[id];
            let counts = |terrain: BodyId| {
                let terrain = &self.records[terrain];
                (terrain.traits.sensor || record.traits.sensor)
                    && terrain.form.is_terrain()
                    && terrain.traits.meets(&record.traits)
                    && (terrain.kind, record.kind) != (BodyKind::Fixed, BodyKind::Fixed)
            };
            let mut around = Bodies::new();
            self.each_burying(point_of(collider), |terrain| {
                around.extend(counts(terrain).then_some(terrain))
            });
            let left =
                record.touching.iter().filter(|terrain| !around.contains(terrain) && counts(**terrain));
            unsure.extend(left.map(|terrain| [*terrain, id]));
            for &terrain in around.iter().filter(|terrain| !record.touching.contains(terrain)) {
                let point = collider.translation();
                begun.push(Contact { began: true, bodies: [terrain, id], point, ..Contact::default() });
            }
        };
        self.each_disturbed(&mut look_at);
        for handle in self.rapier.islands.active_bodies() {
            let body = &self.rapier.bodies[handle];
            let Some(collider) = body.colliders().first().map(|own| &self.rapier.colliders[*own]) else {
                continue;
            };
            if collider.shape().as_polyline().is_none() {
                look_at(collider);
            } else if let Some(ground) = self.ground_of(key_of(body.user_data)) {
                self.each_near(&ground, &mut look_at);
            }
        }
        begun
    }
}
