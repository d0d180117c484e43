//! The world's part of the state hash.

use engine_core::StateHasher;
use engine_core::math::Vec2;

use crate::world::World;

impl World {
    pub fn hash(&self, hasher: &mut StateHasher) {
        // Adding zero turns -0.0 into 0.0, on which x86 and ARM differ.
        fn add<const N: usize>(hasher: &mut StateHasher, vectors: [Vec2; N]) {
            hasher.add_floats(vectors.map(|vector| (vector + 0.0).to_array()).as_flattened());
        }
        hasher.add((self.records.next(), self.records.len(), self.joints.next(), self.ended.len()));
        add(hasher, [Vec2::new(self.seconds(), self.meter()), self.gravity]);
        for (id, record) in self.records.iter() {
            let body = &self.rapier.bodies[record.link.body];
            let vectors = [
                body.translation(),
                Vec2::new(body.rotation().re, body.rotation().im),
                body.next_position().translation,
                body.linvel(),
                body.user_force(),
                Vec2::new(body.angvel(), body.user_torque()),
                Vec2::new(record.spin, body.activation().time_since_can_sleep),
            ];
            add(hasher, vectors);
            hasher.add((id, record.tag));
        }
        for (id, joint) in self.joints.iter() {
            let motor =
                joint.coupling.motor.map_or(Vec2::ZERO, |motor| Vec2::new(motor.speed, motor.strength));
            add(hasher, [joint.coupling.ends[1].anchor, motor]);
            hasher.add(id);
        }
    }
}
