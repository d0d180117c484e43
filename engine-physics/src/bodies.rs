//! Adding, reading and changing bodies.

use engine_core::Result;
use engine_core::math::Vec2;
use engine_core::physics::{self, Body, BodyEdit, BodyId, BodyKind, BodyState};
use rapier2d::prelude::*;

use crate::convert::{from_rapier, to_rapier, user_data};
use crate::record::{Character, Form, Link, Record, Traits};
use crate::shapes;
use crate::world::World;

impl Record {
    pub fn new(kind: BodyKind, tag: u64, traits: Traits, form: Form) -> Self {
        let (touching, joints, link) = Default::default();
        Self {
            kind,
            tag,
            traits,
            form,
            spin: 0.0,
            remainder: Vec2::ZERO,
            touching,
            joints,
            character: None,
            link,
        }
    }
}

impl Link {
    /// rapier sweeps a fast body only against fixed ones, unless it is a bullet; and bullets miss each
    /// other. So a body is a bullet exactly while it is fast enough to need it.
    pub fn needs_sweep(&self, body: &RigidBody, seconds: f32) -> bool {
        body.is_dynamic() && (body.linvel() * seconds).length_squared() > self.thickness * self.thickness
    }

    /// Whether `body` is kinematic, and has come so far from `start` that it left a gap behind it.
    pub fn has_leapt(&self, body: &RigidBody, start: &Pose) -> bool {
        body.is_kinematic()
            && self.thickness > 0.0
            && body.translation().distance(start.translation) > 2.0 * self.thickness
    }

    /// Call it whenever the game has changed the motion of `body`.
    pub fn follow(&mut self, body: &mut RigidBody, seconds: f32) {
        (self.velocity, self.spin) = (body.linvel(), body.angvel());
        body.enable_ccd(self.needs_sweep(body, seconds));
    }
}

impl World {
    pub fn insert(&mut self, body: &Body) -> Result<BodyId> {
        let built = shapes::build(&body.shape, self.meter())?;
        let form = Form::Whole(body.shape.clone());
        let id = self.records.insert(Record::new(body.kind, body.tag, Traits::of(body), form));
        self.embody(id, body.pose, body.velocity, body.spin);
        self.clothe(id, built);
        Ok(id)
    }

    /// Gives a record its rapier body, which has no collider yet.
    pub fn embody(&mut self, id: BodyId, pose: physics::Pose, velocity: Vec2, spin: f32) {
        let record = &mut self.records[id];
        let builder = match record.kind {
            BodyKind::Dynamic => RigidBodyBuilder::dynamic().linvel(velocity).angvel(spin),
            BodyKind::Kinematic => {
                record.spin = spin;
                RigidBodyBuilder::kinematic_velocity_based().linvel(velocity).angvel(spin)
            }
            BodyKind::Fixed => RigidBodyBuilder::fixed(),
        };
        record.link.latest = to_rapier(pose);
        let mut body = builder
            .pose(record.link.latest)
            .linear_damping(record.traits.damping)
            .angular_damping(record.traits.spin_damping)
            .gravity_scale(record.traits.gravity_scale)
            .can_sleep(!record.traits.never_sleep)
            .user_data(user_data(id))
            .build();
        body.lock_rotations(record.traits.lock_rotation, false);
        record.link.body = self.rapier.bodies.insert(body);
    }

    /// Gives a body without colliders the one that was built from its shape.
    pub fn clothe(&mut self, id: BodyId, built: (Pose, SharedShape)) {
        let (meter, seconds) = (self.meter(), self.seconds());
        let record = &mut self.records[id];
        record.link.thickness = built.1.ccd_thickness();
        record.link.follow(&mut self.rapier.bodies[record.link.body], seconds);
        self.rapier.attach(record.collider(id, built, meter), record.link.body);
        self.enlist_terrain(id);
    }

    pub fn state(&self, id: BodyId) -> Option<BodyState> {
        let Record { kind, tag, link, spin, .. } = self.records.get(id)?;
        let body = &self.rapier.bodies[link.body];
        let pose = from_rapier(body.position());
        let previous =
            if link.moved_in == Some(self.rapier.steps) { from_rapier(&link.previous) } else { pose };
        let spin = if *kind == BodyKind::Kinematic { *spin } else { body.angvel() };
        Some(BodyState {
            kind: *kind,
            pose,
            previous,
            velocity: body.linvel(),
            spin,
            mass: body.mass(),
            tag: *tag,
        })
    }

    pub fn edit(&mut self, id: BodyId, edit: BodyEdit) -> Option<()> {
        let seconds = self.seconds();
        let record = self.records.get_mut(id)?;
        // A character that is moved in any other way has left its floor.
        if let Some(character) = &mut record.character
            && matches!(edit, BodyEdit::MoveTo(_) | BodyEdit::Velocity(_) | BodyEdit::Teleport(_))
        {
            **character = Character::default();
        }
        let body = &mut self.rapier.bodies[record.link.body];
        match edit {
            BodyEdit::Remove => {
                self.remove(id);
                return Some(());
            }
            BodyEdit::Teleport(pose) => {
                self.teleport(id, pose);
                return Some(());
            }
            BodyEdit::MoveTo(position) => {
                record.remainder = Vec2::ZERO;
                self.steer(id).set_next_kinematic_translation(position);
                return Some(());
            }
            BodyEdit::Velocity(velocity) if body.is_kinematic() => {
                body.set_body_type(RigidBodyType::KinematicVelocityBased, true);
                body.set_next_kinematic_translation(body.translation());
                body.set_linvel(velocity, true);
                body.set_angvel(record.spin, true);
            }
            BodyEdit::Spin(spin) if body.is_kinematic() => {
                record.spin = spin;
                body.set_angvel(spin, true);
                if body.body_type() == RigidBodyType::KinematicPositionBased {
                    self.agenda.turning.push(id);
                }
            }
            BodyEdit::Velocity(velocity) => body.set_linvel(velocity, true),
            BodyEdit::Spin(spin) => body.set_angvel(spin, true),
            BodyEdit::Force(force, Some(point)) => body.add_force_at_point(force, point, true),
            BodyEdit::Force(force, None) => body.add_force(force, true),
            BodyEdit::Torque(torque) => body.add_torque(torque, true),
            BodyEdit::Impulse(impulse, Some(point)) => body.apply_impulse_at_point(impulse, point, true),
            BodyEdit::Impulse(impulse, None) => body.apply_impulse(impulse, true),
        }
        if matches!(edit, BodyEdit::Force(..) | BodyEdit::Torque(_)) {
            self.rapier.forced.push(record.link.body);
        }
        record.link.follow(body, seconds);
        Some(())
    }

    /// Makes a kinematic body one that goes where it is told, and otherwise stands still. It keeps its spin.
    pub fn steer(&mut self, id: BodyId) -> &mut RigidBody {
        let record = &self.records[id];
        let body = &mut self.rapier.bodies[record.link.body];
        if body.body_type() != RigidBodyType::KinematicPositionBased {
            body.set_body_type(RigidBodyType::KinematicPositionBased, true);
            self.agenda.turning.extend((record.spin != 0.0).then_some(id));
        }
        body
    }

    /// Just before a step, turns the steered bodies by their spin.
    pub fn turn_steered(&mut self) {
        let seconds = self.seconds();
        self.agenda.turning.sort_unstable();
        self.agenda.turning.dedup();
        self.agenda.turning.retain(|id| {
            let Some(record) = self.records.get(*id).filter(|record| record.spin != 0.0) else {
                return false;
            };
            let body = &mut self.rapier.bodies[record.link.body];
            let is_steered = body.body_type() == RigidBodyType::KinematicPositionBased;
            if is_steered {
                body.set_next_kinematic_rotation(Rotation::new(
                    body.rotation().angle() + record.spin * seconds,
                ));
            }
            is_steered
        });
    }

    fn teleport(&mut self, id: BodyId, pose: physics::Pose) {
        self.note_ground(id);
        let record = &mut self.records[id];
        (record.link.latest, record.link.moved_in, record.remainder) = (to_rapier(pose), None, Vec2::ZERO);
        let handle = record.link.body;
        self.rapier.bodies[handle].set_position(record.link.latest, true);
        for index in 0..self.rapier.bodies[handle].colliders().len() {
            self.rapier.show_to_queries(self.rapier.bodies[handle].colliders()[index], handle);
        }
        self.note_ground(id);
    }

    pub fn reshape(&mut self, id: BodyId, shape: &physics::Shape) -> Result {
        let (meter, seconds) = (self.meter(), self.seconds());
        let (offset, built) = shapes::build(shape, meter)?;
        self.delist_terrain(id);
        let record = &mut self.records[id];
        let handle = record.link.body;
        if let Form::Patched(_) = std::mem::replace(&mut record.form, Form::Whole(shape.clone())) {
            self.rapier.detach_all(handle);
            self.doubt(id);
            self.clothe(id, (offset, built));
            return Ok(());
        }
        record.link.thickness = built.ccd_thickness();
        let body = &mut self.rapier.bodies[handle];
        let own = body.colliders()[0];
        let collider = &mut self.rapier.colliders[own];
        collider.set_shape(built);
        collider.set_position_wrt_parent(offset);
        record.weigh(collider, &offset, meter);
        body.recompute_mass_properties_from_colliders(&self.rapier.colliders);
        record.link.follow(body, seconds);
        if !body.is_fixed() {
            body.wake_up(true);
        }
        self.agenda.changed_joints.extend_from_slice(&record.joints);
        self.rapier.show_to_queries(own, handle);
        self.doubt(id);
        self.enlist_terrain(id);
        Ok(())
    }

    fn remove(&mut self, id: BodyId) {
        self.end_contacts_of(id);
        self.delist_terrain(id);
        let mut joints = std::mem::take(&mut self.records[id].joints);
        // Their order is not part of a saved world.
        joints.sort_unstable();
        joints.into_iter().for_each(|joint| self.remove_joint(joint));
        let Some(Record { link, .. }) = self.records.remove(id) else { return };
        self.rapier.detach_all(link.body);
        if self.rapier.impulse_joints.attached_joints(link.body).next().is_some() {
            self.rapier.dropped_bodies.push(link.body);
        } else {
            self.rapier.remove_body(link.body);
        }
    }

    pub fn set_gravity(&mut self, gravity: Vec2) {
        if std::mem::replace(&mut self.gravity, gravity) != gravity {
            self.records.iter().for_each(|(_, record)| self.rapier.wake(record.link.body));
        }
    }

    pub fn is_forced(&self) -> bool {
        let mut forced = self.rapier.forced.iter().filter_map(|body| self.rapier.bodies.get(*body));
        forced.any(|body| body.user_force() != Vec2::ZERO || body.user_torque() != 0.0)
    }
}
