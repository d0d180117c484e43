//! A whole physics subsystem: circles that neither spin nor rub. It passes
//! `engine_core::testing::contracts::physics`.

use std::collections::BTreeMap;

use engine_core::physics::{Bodies, BodyEdit, BodyKind, BodyState, Checked, PhysicsSystem};
use engine_core::prelude::*;
use engine_core::{Saved, StateHasher, Subsystem};
use slotmap::SlotMap;

#[derive(Clone)]
struct Marble {
    body: Body,
    radius: f32,
    mass: f32,
    previous: Pose,
    force: Vec2,
    target: Option<Vec2>,
}

impl Marble {
    fn inverse_mass(&self) -> f32 {
        if self.body.kind == BodyKind::Dynamic { 1.0 / self.mass } else { 0.0 }
    }
}

#[derive(Clone, Default)]
pub struct Marbles {
    gravity: Vec2,
    marbles: SlotMap<BodyId, Marble>,
    /// Ordered, since the order of a hash map would break replays.
    touching: BTreeMap<[BodyId; 2], Contact>,
    revision: u64,
}

impl Marbles {
    pub fn new(config: &Config) -> Self {
        Self { gravity: config.gravity, ..Self::default() }
    }

    /// Pushes two marbles apart, if they touch.
    fn collide(&mut self, bodies: [BodyId; 2]) -> Option<Contact> {
        let [a, b] = self.marbles.get_disjoint_mut(bodies)?;
        let (normal, distance) = (a.body.pose.position - b.body.pose.position).normalize_and_length();
        let (depth, give) = (a.radius + b.radius - distance, a.inverse_mass() + b.inverse_mass());
        if depth < 0.0 {
            return None;
        }
        let (sensor, tags) = (a.body.sensor || b.body.sensor, [a.body.tag, b.body.tag]);
        let mut contact =
            Contact { began: true, bodies, tags, sensor, point: a.body.pose.position, ..Contact::default() };
        if !sensor && give > 0.0 {
            let approach = (b.body.velocity - a.body.velocity).dot(normal).max(0.0);
            contact.impulse = approach * (1.0 + a.body.bounce.max(b.body.bounce)) / give;
            (contact.point, contact.normal) = (contact.point - normal * a.radius, normal);
            for (marble, away) in [(a, normal), (b, -normal)] {
                let share = away * marble.inverse_mass();
                marble.body.pose.position += share * depth / give;
                marble.body.velocity += share * contact.impulse;
            }
        }
        Some(contact)
    }
}

impl Subsystem for Marbles {}

impl Physics for Marbles {
    fn insert(&mut self, body: Checked<&Body>) -> Result<BodyId> {
        let Shape::Circle(radius) = body.shape else { return Err("marbles are circles".into()) };
        self.revision += 1;
        let (mass, previous) = (body.mass.unwrap_or(1.0), body.pose);
        Ok(self.marbles.insert(Marble {
            body: Body::clone(&body),
            radius,
            mass,
            previous,
            force: Vec2::ZERO,
            target: None,
        }))
    }

    fn edit(&mut self, id: BodyId, edit: Checked<BodyEdit>) -> bool {
        let Some(marble) = self.marbles.get_mut(id) else { return false };
        self.revision += 1;
        match *edit {
            BodyEdit::Remove => _ = self.marbles.remove(id),
            BodyEdit::Teleport(pose) => (marble.body.pose, marble.previous) = (pose, pose),
            BodyEdit::MoveTo(position) => {
                (marble.target, marble.body.velocity) = (Some(position), Vec2::ZERO)
            }
            BodyEdit::Velocity(velocity) => marble.body.velocity = velocity,
            BodyEdit::Force(force, _) => marble.force += force,
            BodyEdit::Impulse(impulse, _) => marble.body.velocity += impulse * marble.inverse_mass(),
            BodyEdit::Spin(_) | BodyEdit::Torque(_) => {}
        }
        true
    }

    fn state(&self, id: BodyId) -> Option<BodyState> {
        let &Marble { body: Body { kind, pose, velocity, tag, .. }, previous, mass, .. } =
            self.marbles.get(id)?;
        Some(BodyState { kind, pose, previous, velocity, spin: 0.0, mass, tag })
    }

    fn touching(&self, id: BodyId) -> Bodies {
        self.touching.values().filter_map(|contact| contact.other(id)).collect()
    }

    fn body_count(&self) -> usize {
        self.marbles.len()
    }

    fn body_ids(&self) -> Vec<BodyId> {
        self.marbles.keys().collect()
    }
}

impl PhysicsSystem for Marbles {
    fn step(&mut self, seconds: f32, contacts: &mut Vec<Contact>) {
        for marble in self.marbles.values_mut().filter(|marble| marble.body.kind != BodyKind::Fixed) {
            let force =
                std::mem::take(&mut marble.force) + self.gravity * marble.body.gravity_scale * marble.mass;
            marble.body.velocity += force * marble.inverse_mass() * seconds;
            marble.previous = marble.body.pose;
            marble.body.pose.position =
                marble.target.take().unwrap_or(marble.previous.position + marble.body.velocity * seconds);
        }

        let ids = self.body_ids();
        let pairs = ids.iter().enumerate().flat_map(|(index, &a)| ids[..index].iter().map(move |&b| [a, b]));
        let now: BTreeMap<_, _> = pairs.filter_map(|pair| Some((pair, self.collide(pair)?))).collect();
        for &Contact { bodies, tags, sensor, .. } in
            self.touching.values().filter(|old| !now.contains_key(&old.bodies))
        {
            contacts.push(Contact { began: false, bodies, tags, sensor, ..Contact::default() });
        }
        contacts.extend(now.values().filter(|new| !self.touching.contains_key(&new.bodies)));
        self.touching = now;
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        for Marble { body, .. } in self.marbles.values() {
            hasher.add_floats(&[
                body.pose.position.x,
                body.pose.position.y,
                body.velocity.x,
                body.velocity.y,
            ]);
        }
    }

    fn snapshot(&self) -> Saved {
        Saved::new(self.clone()).with_footprint(engine_core::Footprint {
            own: self.marbles.len() * size_of::<Marble>(),
            shared: Vec::new(),
        })
    }

    fn restore(&mut self, snapshot: &Saved) -> Result {
        *self = Self { revision: self.revision + 1, ..snapshot.get::<Self>()?.clone() };
        Ok(())
    }

    fn revision(&self) -> u64 {
        self.revision
    }
}
