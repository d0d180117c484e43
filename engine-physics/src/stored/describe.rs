//! From a world to its description.

use engine_core::physics::{BodyId, Pose, Shape};
use rapier2d::prelude::RigidBodyType;

use super::description::{Description, FORMAT, MAX_AMOUNT, StoredBody, StoredJoint};
use crate::record::Form;
use crate::world::World;

/// Whatever a world has come to, its description has to pass the checks.
fn tame(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-MAX_AMOUNT, MAX_AMOUNT) + 0.0 }
}

fn tame_pose(pose: Pose) -> Pose {
    Pose::new(pose.position.map(tame), tame(pose.angle))
}

/// The same shape without nesting, which a reader follows only so deep.
fn flattened(shape: &Shape) -> Shape {
    if !matches!(shape, Shape::Compound(_) | Shape::Placed(..)) {
        return shape.clone();
    }
    let mut parts = Vec::new();
    shape.each_part(Pose::default(), &mut |pose, part| parts.push(part.clone().at(pose)));
    if parts.len() == 1 { parts.remove(0) } else { Shape::compound(parts) }
}

impl Description {
    pub fn of(world: &World) -> Self {
        let joints = world.joints.iter().map(|(id, joint)| StoredJoint {
            id,
            coupling: joint.coupling,
            force: tame(world.joint_force(id).unwrap_or_default()),
        });
        Self {
            format: FORMAT,
            pixels_per_meter: world.meter(),
            step_seconds: world.seconds(),
            gravity: world.gravity,
            bodies: world.records.iter().filter_map(|(id, _)| StoredBody::of(world, id)).collect(),
            joints: joints.collect(),
            ended_contacts: world.ended.clone(),
            next_body: world.records.next(),
            next_joint: world.joints.next(),
        }
    }
}

impl StoredBody {
    fn of(world: &World, id: BodyId) -> Option<Self> {
        let (record, body, state) = (&world.records[id], world.body(id)?, world.state(id)?);
        let (shape, patchwork) = match &record.form {
            Form::Whole(shape) => (Some(flattened(shape)), None),
            Form::Patched(patchwork) => (None, Some(patchwork.clone())),
        };
        let is_steered = body.body_type() == RigidBodyType::KinematicPositionBased;
        let Pose { position, angle } = tame_pose(state.pose);
        Some(Self {
            id,
            tag: record.tag,
            kind: record.kind,
            position,
            angle,
            velocity: state.velocity.map(tame),
            spin: tame(state.spin),
            shape,
            patchwork,
            traits: record.traits,
            previous: (state.previous != state.pose).then(|| tame_pose(state.previous)),
            moving_to: is_steered.then(|| body.next_position().translation.map(tame)),
            remainder: record.remainder.map(tame),
            force: body.user_force().map(tame),
            torque: tame(body.user_torque()),
            asleep: body.is_sleeping(),
            still_for: tame(body.activation().time_since_can_sleep),
            touching: record.touching.to_vec(),
            character: record.character.clone(),
        })
    }
}
