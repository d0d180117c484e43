//! Gives rapier the joints. Its first body is our second, so that motors and limits speak of our first.

use std::f32::consts::TAU;

use engine_core::math::Vec2;
use engine_core::physics::{JointId, Motor};
use rapier2d::prelude::*;

use crate::convert::key_of;
use crate::record::{Coupling, CouplingKind, End};
use crate::world::{World, compliance};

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

/// The usual four substeps hold a joint whose ends differ this much in mass. Each unit more gets another.
const EASY_MASS_RATIO: f32 = 8.0;
/// With this many, a step of the joined bodies costs eight times the usual.
const MOST_EXTRA_SUBSTEPS: usize = 28;

impl Coupling {
    /// The axis that a hinge or slider leaves free.
    pub fn free_axis(&self) -> Option<JointAxis> {
        match self.kind {
            CouplingKind::Hinge => Some(JointAxis::AngX),
            CouplingKind::Slider => Some(JointAxis::LinX),
            _ => None,
        }
    }

    fn build(&self) -> GenericJoint {
        let mut data = match self.kind {
            CouplingKind::Hinge => GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
            CouplingKind::Slider => GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES),
            CouplingKind::Weld => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
            CouplingKind::Rope { length } => RopeJoint::new(length).data,
            CouplingKind::Spring { length, frequency, damping } => {
                let mut data = SpringJoint::new(length, 0.0, 0.0).data;
                spring(&mut data, JointAxis::LinX, length, frequency, damping);
                data
            }
            CouplingKind::Drag => {
                let mut data = GenericJoint::new(JointAxesMask::empty());
                spring(&mut data, JointAxis::LinX, 0.0, DRAG_FREQUENCY, 1.0);
                spring(&mut data, JointAxis::LinY, 0.0, DRAG_FREQUENCY, 1.0);
                data.set_motor_velocity(JointAxis::AngX, 0.0, DRAG_SPIN_DAMPING);
                data
            }
        };
        data.set_contacts_enabled(self.collide);
        if let Some((axis, limits)) = self.free_axis().zip(self.limits) {
            data.set_limits(axis, limits);
        }
        if let Some(force) = self.break_force {
            weaken(&mut data, force);
        }
        data
    }

    /// Sets all that can change while the joint lasts.
    fn adjust(&self, data: &mut GenericJoint, mass: f32, meter: f32) {
        let frame =
            |End { anchor, axis }| Pose::from_parts(anchor, Rotation::from_cos_sin_unchecked(axis.x, axis.y));
        data.set_local_frame1(frame(self.ends[1])).set_local_frame2(frame(self.ends[0]));
        if let Some((axis, motor)) = self.free_axis().zip(self.motor) {
            drive(data, axis, motor);
        }
        if self.kind == CouplingKind::Drag {
            let force = mass * DRAG_ACCELERATION * meter;
            data.set_motor_max_force(JointAxis::LinX, force).set_motor_max_force(JointAxis::LinY, force);
        }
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
    /// Just before a step, tells rapier of the joints that came, went or changed.
    pub fn update_joints(&mut self) {
        for handle in std::mem::take(&mut self.rapier.dropped_joints) {
            let Some(joint) = self.rapier.impulse_joints.remove(handle, true) else { continue };
            for body in [joint.body1(), joint.body2()] {
                if self.rapier.impulse_joints.attached_joints(body).next().is_none() {
                    self.rapier.bodies[body].set_additional_solver_iterations(0);
                }
            }
            self.recheck_contacts([joint.body1(), joint.body2()]);
        }
        while let Some(body) = self.rapier.dropped_bodies.pop() {
            self.rapier.remove_body(body);
        }
        let mut changed = std::mem::take(&mut self.agenda.changed_joints);
        changed.drain(..).for_each(|id| _ = self.update_joint(id));
        self.agenda.changed_joints = changed;
    }

    fn update_joint(&mut self, id: JointId) -> Option<()> {
        let (record, meter) = (self.joints.get(id)?, self.meter());
        let coupling = record.coupling;
        let handles = [Some(coupling.body), coupling.other]
            .map(|body| body.map_or(self.rapier.ground, |id| self.records[id].link.body));
        let bodies = handles.map(|handle| &self.rapier.bodies[handle]);
        let anchors = [0, 1].map(|end| bodies[end].position() * coupling.ends[end].anchor);
        let (mass, extra_substeps) = (bodies[0].mass(), extra_substeps(bodies, anchors));
        if let Some(handle) = record.handle {
            coupling.adjust(&mut self.rapier.impulse_joints.get_mut(handle, true)?.data, mass, meter);
        } else {
            let mut data = coupling.build();
            coupling.adjust(&mut data, mass, meter);
            self.joints[id].handle =
                Some(self.rapier.impulse_joints.insert(handles[1], handles[0], data, true));
            self.recheck_contacts(handles);
        }
        for handle in handles {
            if extra_substeps > self.rapier.bodies[handle].additional_solver_iterations() {
                self.rapier.bodies[handle].set_additional_solver_iterations(extra_substeps);
            }
        }
        Some(())
    }

    /// rapier reuses the contacts of bodies that have not moved, though a joint changes whether they collide.
    fn recheck_contacts(&mut self, bodies: [RigidBodyHandle; 2]) {
        let ids = bodies.map(|body| key_of(self.rapier.bodies[body].user_data));
        if ids.iter().all(|id| self.records.get(*id).is_some()) {
            let stale: Vec<_> = self.pairs_between(ids).map(|pair| pair.collider1).collect();
            for handle in stale {
                if let Some(collider) = self.rapier.colliders.get_mut(handle) {
                    collider.set_shape(collider.shared_shape().clone());
                }
            }
        }
    }
}
