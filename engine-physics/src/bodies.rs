//! Adding, reading and changing bodies. Each is one rapier body with one collider.

use engine_core::Result;
use engine_core::math::Vec2;
use engine_core::physics::{self, Body, BodyEdit, BodyId, BodyKind, BodyState};
use rapier2d::prelude::*;
use slotmap::{Key, KeyData};
use smallvec::SmallVec;

use crate::character::Character;
use crate::shapes;
use crate::world::World;

/// What the engine knows of a body, beside rapier.
#[derive(Clone, Default)]
pub struct Record {
    pub body: RigidBodyHandle,
    pub collider: ColliderHandle,
    pub tag: u64,
    pub one_way: bool,
    /// Half its least width. It could pass through a thin wall by moving further than this in a step.
    thickness: f32,
    /// The pose that the next step starts from.
    latest: Pose,
    /// Where step number `moved_in` moved it from.
    previous: Pose,
    moved_in: Option<u64>,
    pub touching: SmallVec<BodyId, 6>,
    pub character: Option<Box<Character>>,
}

/// The key that a body, collider or joint carries as its user data.
pub fn key_of<K: Key>(user_data: u128) -> K {
    KeyData::from_ffi(user_data as u64).into()
}

pub fn user_data(key: impl Key) -> u128 {
    key.data().as_ffi().into()
}

pub fn to_rapier(pose: physics::Pose) -> Pose {
    if pose.angle == 0.0 {
        Pose::from_translation(pose.position)
    } else {
        Pose::new(pose.position, pose.angle)
    }
}

fn from_rapier(pose: &Pose) -> physics::Pose {
    let upright = pose.rotation == Rotation::IDENTITY;
    physics::Pose::new(pose.translation, if upright { 0.0 } else { pose.rotation.angle() })
}

/// How much the velocity at `point` changes along `direction`, for a unit of impulse there.
pub fn compliance(body: &RigidBody, point: Vec2, direction: Vec2) -> f32 {
    let (mass, arm) = (body.mass_properties(), (point - body.center_of_mass()).perp_dot(direction));
    mass.effective_inv_mass.x + mass.effective_world_inv_inertia * arm * arm
}

impl Record {
    /// rapier sweeps a fast body only against fixed ones, unless it is a bullet; and bullets miss each
    /// other. So a body is a bullet exactly while it is fast enough to need it.
    fn needs_sweep(&self, body: &RigidBody, seconds: f32) -> bool {
        body.is_dynamic() && (body.linvel() * seconds).length_squared() > self.thickness * self.thickness
    }
}

impl World {
    pub fn insert(&mut self, body: &Body) -> Result<BodyId> {
        let meter = self.parameters.length_unit;
        let (offset, shape) = shapes::build(&body.shape, meter)?;
        let (kind, velocity, spin) = match body.kind {
            BodyKind::Dynamic => (RigidBodyType::Dynamic, body.velocity, body.spin),
            BodyKind::Kinematic => (RigidBodyType::KinematicVelocityBased, body.velocity, body.spin),
            BodyKind::Fixed => (RigidBodyType::Fixed, Vec2::ZERO, 0.0),
        };
        let pose = to_rapier(body.pose);
        self.fill_vacancies();
        let id = self.records.insert(Record {
            tag: body.tag,
            one_way: body.one_way,
            thickness: shape.ccd_thickness(),
            latest: pose,
            ..Record::default()
        });
        let record = &mut self.records[id];

        let mut rigid = RigidBodyBuilder::new(kind)
            .pose(pose)
            .linvel(velocity)
            .angvel(spin)
            .linear_damping(body.damping)
            .angular_damping(body.spin_damping)
            .gravity_scale(body.gravity_scale)
            .can_sleep(!body.never_sleep)
            .user_data(user_data(id))
            .build();
        rigid.lock_rotations(body.lock_rotation, false);
        rigid.enable_ccd(record.needs_sweep(&rigid, self.parameters.dt));

        let [layers, meets] = [body.layers, body.collides_with].map(|set| Group::from_bits_retain(set.0));
        let one_way_hooks = ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS;
        let collider = ColliderBuilder::new(shape)
            .position(offset)
            .sensor(body.sensor)
            .friction(body.friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(body.bounce)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(InteractionGroups::new(layers, meets, InteractionTestMode::And))
            // By default a kinematic hero would touch neither a fixed sensor nor a kinematic enemy.
            .active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED)
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .active_hooks(if body.one_way { one_way_hooks } else { ActiveHooks::empty() })
            .user_data(user_data(id));
        let collider = match body.mass {
            Some(mass) => collider.mass(mass),
            None => collider.density(body.density / (meter * meter)),
        };

        record.body = self.bodies.insert(rigid);
        record.collider = self.colliders.insert_with_parent(collider, record.body, &mut self.bodies);
        self.show_to_queries(id);
        Ok(id)
    }

    pub fn state(&self, id: BodyId) -> Option<BodyState> {
        let record = self.records.get(id)?;
        let body = &self.bodies[record.body];
        let kind = match body.body_type() {
            RigidBodyType::Dynamic => BodyKind::Dynamic,
            RigidBodyType::Fixed => BodyKind::Fixed,
            _ => BodyKind::Kinematic,
        };
        let pose = from_rapier(body.position());
        let previous = if record.moved_in == Some(self.steps) { from_rapier(&record.previous) } else { pose };
        let (velocity, spin, mass) = (body.linvel(), body.angvel(), body.mass());
        Some(BodyState { kind, pose, previous, velocity, spin, mass, tag: record.tag })
    }

    pub fn edit(&mut self, id: BodyId, edit: BodyEdit) -> Option<()> {
        let record = self.records.get_mut(id)?;
        let body = &mut self.bodies[record.body];
        let driven_by = match edit {
            BodyEdit::MoveTo(_) => Some(RigidBodyType::KinematicPositionBased),
            BodyEdit::Velocity(_) | BodyEdit::Spin(_) => Some(RigidBodyType::KinematicVelocityBased),
            _ => None,
        };
        if let Some(kind) = driven_by.filter(|_| body.is_kinematic()) {
            body.set_body_type(kind, true);
        }
        // A character that is moved in any other way has left its floor.
        if let Some(character) = &mut record.character
            && (driven_by.is_some() || matches!(edit, BodyEdit::Teleport(_)))
        {
            **character = Character::default();
        }
        match edit {
            BodyEdit::Remove => {
                self.remove(id);
                return Some(());
            }
            BodyEdit::Teleport(pose) => {
                (record.latest, record.moved_in) = (to_rapier(pose), None);
                body.set_position(record.latest, true);
                self.show_to_queries(id);
                return Some(());
            }
            BodyEdit::MoveTo(position) => body.set_next_kinematic_translation(position),
            BodyEdit::Velocity(velocity) => body.set_linvel(velocity, true),
            BodyEdit::Spin(spin) => body.set_angvel(spin, true),
            BodyEdit::Force(force, Some(point)) => body.add_force_at_point(force, point, true),
            BodyEdit::Force(force, None) => body.add_force(force, true),
            BodyEdit::Torque(torque) => body.add_torque(torque, true),
            BodyEdit::Impulse(impulse, Some(point)) => body.apply_impulse_at_point(impulse, point, true),
            BodyEdit::Impulse(impulse, None) => body.apply_impulse(impulse, true),
        }
        if matches!(edit, BodyEdit::Force(..) | BodyEdit::Torque(_)) {
            self.forced.push(record.body);
        }
        body.enable_ccd(record.needs_sweep(body, self.parameters.dt));
        Some(())
    }

    pub fn reshape(&mut self, id: BodyId, shape: &physics::Shape) -> Result {
        let (offset, shape) = shapes::build(shape, self.parameters.length_unit)?;
        let record = &mut self.records[id];
        record.thickness = shape.ccd_thickness();
        let collider = &mut self.colliders[record.collider];
        collider.set_shape(shape);
        collider.set_position_wrt_parent(offset);
        let body = &mut self.bodies[record.body];
        body.recompute_mass_properties_from_colliders(&self.colliders);
        if !body.is_fixed() {
            body.wake_up(true);
        }
        self.show_to_queries(id);
        Ok(())
    }

    fn remove(&mut self, id: BodyId) {
        self.end_contacts_of(id);
        let Some(record) = self.records.remove(id) else { return };
        for (.., joint) in self.impulse_joints.attached_joints(record.body) {
            self.joints.remove(key_of(joint.data.user_data));
        }
        self.bodies.remove(
            record.body,
            &mut self.islands,
            &mut self.colliders,
            &mut self.impulse_joints,
            &mut self.multibody_joints,
            &mut self.soft_bodies,
            true,
        );
        self.vacancies.open += 1;
    }

    /// Brings a body's collider up to date, and lists it until the next step.
    fn show_to_queries(&mut self, id: BodyId) {
        let record = &self.records[id];
        let collider = &mut self.colliders[record.collider];
        let offset = collider.position_wrt_parent().copied().unwrap_or_default();
        collider.set_position(self.bodies[record.body].position() * offset);
        let leaf = record.collider.into_raw_parts().0;
        self.fresh_tree.insert(collider.compute_aabb(), leaf);
        self.fresh_leaves.push(leaf);
    }

    /// After a step, keeps the pose that each awake body came from.
    pub fn note_motion(&mut self) {
        for handle in self.islands.active_bodies() {
            let body = &self.bodies[handle];
            let Some(record) = self.records.get_mut(key_of(body.user_data)) else { continue };
            record.previous = std::mem::replace(&mut record.latest, *body.position());
            record.moved_in = Some(self.steps);
            let needs_sweep = record.needs_sweep(body, self.parameters.dt);
            // Borrowing a body mutably costs rapier its caches, so only on a change.
            if needs_sweep != body.is_ccd_enabled() {
                self.bodies[handle].enable_ccd(needs_sweep);
            }
        }
    }
}
