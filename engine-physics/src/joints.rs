//! Joints. rapier's first body is our second, so that motors and limits speak of our first.

use std::f32::consts::TAU;

use engine_core::math::{Vec2, vec2};
use engine_core::physics::{Joint, JointEdit, JointId, JointKind, Motor};
use rapier2d::prelude::*;

use crate::bodies::{compliance, user_data};
use crate::world::World;

/// So high that only its strength limits a motor.
const MOTOR_GAIN: f32 = 1.0e6;
/// A drag is a critically damped spring of this many swings a second.
const DRAG_FREQUENCY: f32 = 8.0;
/// In metres per second squared: brisk, yet too weak to pull a body through a wall.
const DRAG_ACCELERATION: f32 = 500.0;
/// How fast a dragged body stops swinging about its grip, per second.
const DRAG_SPIN_DAMPING: f32 = 4.0;
/// A breakable joint is held by springs this stiff, in swings a second.
const BREAKABLE_FREQUENCY: f32 = 240.0;
/// It breaks when they pull with this share of all their strength.
const EXHAUSTED: f32 = 0.999;

/// The usual four substeps hold a joint whose ends differ this much in mass. Each unit more gets another.
const EASY_MASS_RATIO: f32 = 8.0;
/// With this many, a step of the joined bodies costs eight times the usual.
const MOST_EXTRA_SUBSTEPS: usize = 28;

#[derive(Clone)]
pub struct JointRecord {
    pub handle: ImpulseJointHandle,
    kind: JointKind,
    break_force: f32,
}

/// The axis that a hinge or slider leaves free.
fn free_axis(kind: JointKind) -> Option<JointAxis> {
    match kind {
        JointKind::Hinge(_) => Some(JointAxis::AngX),
        JointKind::Slider(_) => Some(JointAxis::LinX),
        _ => None,
    }
}

fn drive(joint: &mut GenericJoint, axis: JointAxis, motor: Motor) {
    joint
        .set_motor_velocity(axis, motor.speed, MOTOR_GAIN)
        .set_motor_max_force(axis, motor.strength.min(f32::MAX));
}

/// A spring that swings at `frequency` whatever it carries.
fn spring(joint: &mut GenericJoint, axis: JointAxis, length: f32, frequency: f32, damping: f32) {
    let rate = TAU * frequency;
    joint.set_motor_position(axis, length, rate * rate, 2.0 * damping * rate);
    joint.set_motor_model(axis, MotorModel::AccelerationBased);
}

/// Holds the locked directions with at most `force`. rapier keeps the impulse of a step's last substep only,
/// by when a rigid joint has absorbed a blow; one that yields is still straining then.
fn weaken(joint: &mut GenericJoint, force: f32) {
    for axis in [JointAxis::LinX, JointAxis::LinY] {
        if joint.locked_axes.contains(axis.into()) {
            joint.locked_axes.remove(axis.into());
            spring(joint, axis, 0.0, BREAKABLE_FREQUENCY, 1.0);
            joint.set_motor_max_force(axis, force);
        }
    }
}

/// In one substep a joint passes on only as much force as its lighter end can take, so a heavy load on
/// something light would stretch it without end. Only what such a joint holds together pays for more.
fn extra_substeps(bodies: [&RigidBody; 2], anchors: [Vec2; 2]) -> usize {
    if !bodies.iter().all(|body| body.is_dynamic()) {
        return 0;
    }
    let give = |end: usize| [Vec2::X, Vec2::Y].map(|way| compliance(bodies[end], anchors[end], way));
    let mass_ratio =
        |light: usize, heavy: usize| give(light).into_iter().fold(0.0, f32::max) * bodies[heavy].mass();
    let excess = mass_ratio(0, 1).max(mass_ratio(1, 0)) - EASY_MASS_RATIO;
    (excess as usize).min(MOST_EXTRA_SUBSTEPS)
}

impl World {
    pub fn insert_joint(&mut self, joint: &Joint) -> JointId {
        let handles =
            [self.records[joint.body].body, joint.other.map_or(self.ground, |id| self.records[id].body)];
        let [body, other] = handles.map(|handle| &self.bodies[handle]);
        let length = joint.length.unwrap_or(joint.anchors[0].distance(joint.anchors[1]));
        let at = |point: Vec2| [Pose::from_translation(point); 2];

        let (mut data, frames) = match joint.kind {
            JointKind::Hinge(pivot) => (GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES), at(pivot)),
            JointKind::Slider(direction) => {
                let frame = Pose::new(body.center_of_mass(), direction.to_angle());
                (GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES), [frame; 2])
            }
            JointKind::Weld => {
                (GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES), at(body.center_of_mass()))
            }
            JointKind::Rope => (RopeJoint::new(length).data, joint.anchors.map(Pose::from_translation)),
            JointKind::Spring { frequency, damping } => {
                let mut data = SpringJoint::new(length, 0.0, 0.0).data;
                spring(&mut data, JointAxis::LinX, length, frequency, damping);
                (data, joint.anchors.map(Pose::from_translation))
            }
            JointKind::Drag(grip) => {
                let mut data = GenericJoint::new(JointAxesMask::empty());
                for axis in [JointAxis::LinX, JointAxis::LinY] {
                    spring(&mut data, axis, 0.0, DRAG_FREQUENCY, 1.0);
                    data.set_motor_max_force(
                        axis,
                        body.mass() * DRAG_ACCELERATION * self.parameters.length_unit,
                    );
                }
                data.set_motor_velocity(JointAxis::AngX, 0.0, DRAG_SPIN_DAMPING);
                (data, at(grip))
            }
        };
        let extra_substeps = extra_substeps([body, other], frames.map(|frame| frame.translation));
        data.set_local_frame1(other.position().inv_mul(&frames[1]));
        data.set_local_frame2(body.position().inv_mul(&frames[0]));
        data.set_contacts_enabled(joint.collide);
        if let Some((axis, limits)) = free_axis(joint.kind).zip(joint.limits) {
            data.set_limits(axis, limits);
        }
        if let Some((axis, motor)) = free_axis(joint.kind).zip(joint.motor) {
            drive(&mut data, axis, motor);
        }
        if let Some(force) = joint.break_force {
            weaken(&mut data, force);
        }

        let id = self.joints.insert_with_key(|id| {
            data.user_data = user_data(id);
            let handle = self.impulse_joints.insert(handles[1], handles[0], data, true);
            JointRecord { handle, kind: joint.kind, break_force: joint.break_force.unwrap_or(f32::MAX) }
        });
        for handle in handles {
            if extra_substeps > self.bodies[handle].additional_solver_iterations() {
                self.bodies[handle].set_additional_solver_iterations(extra_substeps);
            }
        }
        self.breakable.extend(joint.break_force.map(|_| id));
        self.recheck_contacts(handles);
        id
    }

    pub fn edit_joint(&mut self, id: JointId, edit: JointEdit) -> Option<()> {
        let JointRecord { handle, kind, .. } = *self.joints.get(id)?;
        let mut data = self.impulse_joints.get(handle)?.data;
        match (edit, kind) {
            (JointEdit::Remove, _) => {
                self.joints.remove(id);
                let joint = self.impulse_joints.remove(handle, true)?;
                for body in [joint.body1(), joint.body2()] {
                    if self.impulse_joints.attached_joints(body).next().is_none() {
                        self.bodies[body].set_additional_solver_iterations(0);
                    }
                }
                self.recheck_contacts([joint.body1(), joint.body2()]);
                return Some(());
            }
            (JointEdit::Motor(motor), _) => drive(&mut data, free_axis(kind)?, motor),
            (JointEdit::DragTo(target), JointKind::Drag(_)) => data.local_frame1.translation = target,
            (JointEdit::DragTo(_), _) => return None,
        }
        // Games set the same value every step, which should let the bodies sleep.
        if data != self.impulse_joints.get(handle)?.data {
            self.impulse_joints.get_mut(handle, true)?.data = data;
        }
        Some(())
    }

    /// rapier reuses the contacts of bodies that have not moved, though a joint changes whether they collide.
    fn recheck_contacts(&mut self, bodies: [RigidBodyHandle; 2]) {
        let colliders = bodies.map(|body| self.bodies[body].colliders().first().copied());
        if let [Some(first), Some(second)] = colliders
            && self.narrow_phase.contact_pair(first, second).is_some()
        {
            let collider = &mut self.colliders[first];
            collider.set_shape(collider.shared_shape().clone());
        }
    }

    pub fn joint_force(&self, id: JointId) -> Option<f32> {
        let joint = self.impulse_joints.get(self.joints.get(id)?.handle)?;
        let along = |axis: usize| {
            joint.impulses[axis].abs()
                + joint.data.limits[axis].impulse.abs()
                + joint.data.motors[axis].impulse.abs()
        };
        let substep = self.parameters.dt / self.parameters.num_solver_iterations as f32;
        Some(vec2(along(0), along(1)).length() / substep)
    }

    /// The force that a rope would need to stop its ends parting in the next step. A rope goes slack
    /// again at once after such a jolt, so no force is left to read afterwards.
    pub fn coming_jolt(&self, id: JointId) -> Option<f32> {
        let record = self.joints.get(id)?;
        let (joint, seconds) = (self.impulse_joints.get(record.handle)?, self.parameters.dt);
        let (a, b) = (&self.bodies[joint.body1()], &self.bodies[joint.body2()]);
        let (from, to) =
            (a.position() * joint.data.local_anchor1(), b.position() * joint.data.local_anchor2());
        let (along, span) = (to - from).normalize_and_length();
        let parting = (b.velocity_at_point(to) - a.velocity_at_point(from)).dot(along);
        let tightens = record.kind == JointKind::Rope && span + parting * seconds > joint.data.limits[0].max;
        let give = compliance(a, from, along) + compliance(b, to, along);
        Some(if tightens && give > 0.0 { parting / give / seconds } else { 0.0 })
    }

    /// Removes the joints for which `force` is more than they bear.
    pub fn break_joints(&mut self, force: fn(&Self, JointId) -> Option<f32>) {
        let mut breakable = std::mem::take(&mut self.breakable);
        breakable.retain(|id| {
            let holds =
                force(self, *id).is_some_and(|force| force < self.joints[*id].break_force * EXHAUSTED);
            if !holds {
                self.edit_joint(*id, JointEdit::Remove);
            }
            holds
        });
        self.breakable = breakable;
    }
}
