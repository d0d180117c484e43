//! Moves the bodies into a new rapier world. That is the only way to make rapier's sets small again, and the
//! simplest way to move the origin.

use engine_core::math::Vec2;

use crate::world::{Rapier, World};

/// rapier's sets may have room for three times the colliders that there are, and these.
const SPARE_COLLIDERS: usize = 64;

impl World {
    /// Whether rapier keeps much room for bodies that are gone, which every snapshot would copy.
    pub fn is_roomy(&self) -> bool {
        let rapier = &self.rapier;
        rapier.most_colliders > 3 * (rapier.colliders.len() - rapier.stand_ins.len()) + SPARE_COLLIDERS
    }

    /// What was at `origin` is then at zero.
    pub fn renew(&mut self, origin: Vec2) {
        for id in self.joints.keys() {
            let force = self.joint_force(id).unwrap_or_default();
            let joint = &mut self.joints[id];
            (joint.handle, joint.force) = (None, force);
            if joint.coupling.other.is_none() {
                joint.coupling.ends[1].anchor -= origin;
            }
        }
        self.agenda.changed_joints = self.joints.keys();

        let new = Rapier { steps: self.rapier.steps, ..Rapier::new(self.seconds(), self.meter()) };
        let old = std::mem::replace(&mut self.rapier, new);
        for id in self.records.keys() {
            let record = &mut self.records[id];
            record.link.latest.translation -= origin;
            record.link.previous.translation -= origin;
            if let Some(floor) = record.character.as_mut().and_then(|character| character.floor.as_mut()) {
                floor.point -= origin;
            }
            let was = &old.bodies[record.link.body];
            let mut body = was.clone();
            body.set_translation(was.translation() - origin, false);
            if body.is_kinematic() {
                body.set_next_kinematic_translation(was.next_position().translation - origin);
            }
            let handle = self.rapier.bodies.insert(body);
            record.link.body = handle;
            was.colliders().iter().for_each(|own| self.rapier.attach(old.colliders[*own].clone(), handle));
            self.rapier.bodies[handle].recompute_mass_properties_from_colliders(&self.rapier.colliders);
            if was.user_force() != Vec2::ZERO || was.user_torque() != 0.0 {
                self.rapier.forced.push(handle);
            }
            self.doubt(id);
        }
    }
}
