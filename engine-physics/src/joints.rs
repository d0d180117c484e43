//! Adding, changing and breaking joints. rapier hears of it as the next step begins.

use engine_core::math::{Vec2, vec2};
use engine_core::physics::{Joint, JointEdit, JointId, JointKind};
use rapier2d::prelude::Pose;

use crate::record::{Coupling, CouplingKind, End, JointRecord};
use crate::world::{World, compliance};

/// A joint breaks when it pulls with this share of all its strength.
const EXHAUSTED: f32 = 0.999;

impl World {
    pub fn insert_joint(&mut self, joint: &Joint) -> JointId {
        let Joint { body, other, limits, motor, break_force, collide, .. } = *joint;
        let center = self.body(body).map_or(Vec2::ZERO, |body| body.center_of_mass());
        let length = joint.length.unwrap_or(joint.anchors[0].distance(joint.anchors[1]));
        let (kind, anchors) = match joint.kind {
            JointKind::Hinge(pivot) => (CouplingKind::Hinge, [pivot; 2]),
            JointKind::Slider(_) => (CouplingKind::Slider, [center; 2]),
            JointKind::Weld => (CouplingKind::Weld, [center; 2]),
            JointKind::Rope => (CouplingKind::Rope { length }, joint.anchors),
            JointKind::Spring { frequency, damping } => {
                (CouplingKind::Spring { length, frequency, damping }, joint.anchors)
            }
            JointKind::Drag(grip) => (CouplingKind::Drag, [grip; 2]),
        };
        let other = other.filter(|_| kind != CouplingKind::Drag);
        let axis =
            if let JointKind::Slider(direction) = joint.kind { direction.normalize() } else { Vec2::X };
        let ends = [(Some(body), anchors[0]), (other, anchors[1])].map(|(id, anchor)| {
            let pose = id.and_then(|id| self.body(id)).map_or(Pose::IDENTITY, |body| *body.position());
            End {
                anchor: pose.inverse_transform_point(anchor),
                axis: (pose.rotation.inverse() * axis).normalize(),
            }
        });
        let coupling = Coupling { kind, body, other, ends, limits, motor, break_force, collide };
        let id = self.joints.insert(JointRecord { coupling, handle: None, force: 0.0 });
        coupling.bodies().for_each(|body| self.records[body].joints.push(id));
        self.enlist_joint(id);
        id
    }

    pub fn enlist_joint(&mut self, id: JointId) {
        let coupling = &self.joints[id].coupling;
        self.agenda.changed_joints.push(id);
        self.agenda.breakable.extend(coupling.break_force.map(|_| id));
        self.agenda.driven.extend(coupling.is_driven().then_some(id));
    }

    pub fn edit_joint(&mut self, id: JointId, edit: JointEdit) -> Option<()> {
        let coupling = &mut self.joints.get_mut(id)?.coupling;
        let before = *coupling;
        match (edit, coupling.kind) {
            (JointEdit::Remove, _) => {
                self.remove_joint(id);
                return Some(());
            }
            (JointEdit::Motor(motor), CouplingKind::Hinge | CouplingKind::Slider) => {
                coupling.motor = Some(motor)
            }
            (JointEdit::DragTo(target), CouplingKind::Drag) => coupling.ends[1].anchor = target,
            _ => return None,
        }
        // Games set the same value every step, which should let the bodies sleep.
        if *coupling != before {
            self.agenda.changed_joints.push(id);
            self.agenda.driven.extend((coupling.is_driven() && !before.is_driven()).then_some(id));
        }
        Some(())
    }

    pub fn remove_joint(&mut self, id: JointId) {
        let Some(joint) = self.joints.remove(id) else { return };
        joint.coupling.bodies().for_each(|body| self.records[body].joints.retain(|other| *other != id));
        self.rapier.dropped_joints.extend(joint.handle);
    }

    /// rapier would put a slow motor to sleep.
    pub fn wake_driven(&mut self) {
        self.agenda.driven.sort_unstable();
        self.agenda.driven.dedup();
        self.agenda.driven.retain(|id| {
            let driven = self.joints.get(*id).filter(|joint| joint.coupling.is_driven());
            for body in driven.iter().flat_map(|joint| joint.coupling.bodies()) {
                self.rapier.wake(self.records[body].link.body);
            }
            driven.is_some()
        });
    }

    pub fn joint_force(&self, id: JointId) -> Option<f32> {
        let record = self.joints.get(id)?;
        let Some(handle) = record.handle else { return Some(record.force) };
        let joint = self.rapier.impulse_joints.get(handle)?;
        let along = |axis: usize| {
            joint.impulses[axis].abs()
                + joint.data.limits[axis].impulse.abs()
                + joint.data.motors[axis].impulse.abs()
        };
        let substep = self.seconds() / self.rapier.parameters.num_solver_iterations as f32;
        Some(vec2(along(0), along(1)).length() / substep)
    }

    /// The force that a rope would need to stop its ends parting in the next step. A rope goes slack
    /// again at once after such a jolt, so no force is left to read afterwards.
    pub fn coming_jolt(&self, id: JointId) -> Option<f32> {
        let (coupling, seconds) = (&self.joints.get(id)?.coupling, self.seconds());
        let CouplingKind::Rope { length } = coupling.kind else { return Some(0.0) };
        let a =
            coupling.other.and_then(|id| self.body(id)).unwrap_or(&self.rapier.bodies[self.rapier.ground]);
        let b = self.body(coupling.body)?;
        let (from, to) = (a.position() * coupling.ends[1].anchor, b.position() * coupling.ends[0].anchor);
        let (along, span) = (to - from).normalize_and_length();
        let parting = (b.velocity_at_point(to) - a.velocity_at_point(from)).dot(along);
        let give = compliance(a, from, along) + compliance(b, to, along);
        Some(if span + parting * seconds > length && give > 0.0 { parting / give / seconds } else { 0.0 })
    }

    /// Removes the joints for which `force` is more than they bear.
    pub fn break_joints(&mut self, force: fn(&Self, JointId) -> Option<f32>) {
        let mut breakable = std::mem::take(&mut self.agenda.breakable);
        breakable.retain(|id| {
            let strength = self.joints.get(*id).and_then(|joint| joint.coupling.break_force);
            let holds = force(self, *id).zip(strength).is_some_and(|(force, most)| force < most * EXHAUSTED);
            if !holds {
                self.remove_joint(*id);
            }
            holds
        });
        self.agenda.breakable = breakable;
    }
}
