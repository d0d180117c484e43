use super::body::check_shape;
use super::check::{self, Checked, NO_BODY, UNSUPPORTED, refuse, screen};
use super::{
    Bodies, Body, BodyEdit, BodyId, BodyKind, BodyState, CharacterMove, CharacterSettings, Hit, Joint,
    JointEdit, JointId, Motor, OutlineKind, Pose, Probe, QueryFilter, Shape, TerrainPatches,
};
use crate::Result;
use crate::math::{Rect, Vec2};

/// The physics world, as a game sees it.
///
/// A stale id reads as `None`. A write to one, or of a NaN or infinite value, does nothing and warns once.
///
/// These methods check their arguments, and then call the ones that an implementation supplies. Those are
/// hidden here, as no game can call them; `docs/physics.md` lists them.
///
/// ```
/// # use engine_core::prelude::*;
/// # fn example(ctx: &mut Context) -> Result {
/// ctx.physics.add(Body::fixed(Shape::rect(640.0, 20.0)).at(vec2(320.0, 350.0)))?;
/// let ball = ctx.physics.add(Body::dynamic(Shape::circle(8.0)).at(vec2(320.0, 40.0)).bounce(0.5))?;
/// ctx.physics.set_velocity(ball, vec2(120.0, 0.0));
/// # Ok(())
/// # }
/// ```
#[expect(unused_variables, reason = "the names document the optional methods")]
pub trait Physics {
    /// Adds a body. The error names what is wrong with it.
    fn add(&mut self, body: Body) -> Result<BodyId> {
        let added = body.check().and_then(|()| self.insert(Checked(&body)));
        added.map_err(|fault| format!("physics.add: {fault}").into())
    }

    /// Removes a body and its joints. Its contacts end in the next step.
    fn remove(&mut self, body: BodyId) {
        edit(self, "remove", body, BodyEdit::Remove);
    }

    /// Removes every body.
    fn clear(&mut self) {
        self.body_ids().into_iter().for_each(|body| self.remove(body));
    }

    /// Everything about a body.
    fn state(&self, body: BodyId) -> Option<BodyState>;

    /// Where a body is in the simulation. To draw it, use [`View::pose`](crate::View::pose).
    fn position(&self, body: BodyId) -> Option<Vec2> {
        self.state(body).map(|state| state.pose.position)
    }

    /// A body's velocity, in pixels a second.
    fn velocity(&self, body: BodyId) -> Option<Vec2> {
        self.state(body).map(|state| state.velocity)
    }

    /// The tag that a body was given.
    fn tag(&self, body: BodyId) -> Option<u64> {
        self.state(body).map(|state| state.tag)
    }

    /// The pose `blend` of the way from the step before last to the last.
    fn blended_pose(&self, body: BodyId, blend: f32) -> Option<Pose> {
        self.state(body).map(|state| state.previous.lerp(state.pose, blend))
    }

    /// The bodies whose contact with `body` has begun and not ended.
    fn touching(&self, body: BodyId) -> Bodies;

    /// How many bodies there are.
    fn body_count(&self) -> usize;

    /// Every body.
    fn body_ids(&self) -> Vec<BodyId>;

    /// Puts a body at `position` at once, keeping its angle and velocity. No frame draws it on the way.
    fn teleport(&mut self, body: BodyId, position: Vec2) {
        let angle = self.state(body).map_or(0.0, |state| state.pose.angle);
        edit(self, "teleport", body, BodyEdit::Teleport(Pose { position, angle }));
    }

    /// Teleports a body and turns it.
    fn set_pose(&mut self, body: BodyId, pose: Pose) {
        edit(self, "set_pose", body, BodyEdit::Teleport(pose));
    }

    /// Makes a kinematic body glide to `position` during the next step, carrying what rides on it.
    fn move_to(&mut self, body: BodyId, position: Vec2) {
        if is_kinematic(self, "move_to", body) {
            edit(self, "move_to", body, BodyEdit::MoveTo(position));
        }
    }

    /// Sets the velocity of a dynamic or kinematic body.
    fn set_velocity(&mut self, body: BodyId, velocity: Vec2) {
        edit(self, "set_velocity", body, BodyEdit::Velocity(velocity));
    }

    /// Sets the spin of a dynamic or kinematic body, in radians a second.
    fn set_spin(&mut self, body: BodyId, spin: f32) {
        edit(self, "set_spin", body, BodyEdit::Spin(spin));
    }

    /// Pushes a dynamic body for the next step only.
    fn apply_force(&mut self, body: BodyId, force: Vec2) {
        edit(self, "apply_force", body, BodyEdit::Force(force, None));
    }

    /// Pushes a dynamic body at a point in the world, for the next step only.
    fn apply_force_at(&mut self, body: BodyId, force: Vec2, point: Vec2) {
        edit(self, "apply_force_at", body, BodyEdit::Force(force, Some(point)));
    }

    /// Twists a dynamic body for the next step only.
    fn apply_torque(&mut self, body: BodyId, torque: f32) {
        edit(self, "apply_torque", body, BodyEdit::Torque(torque));
    }

    /// Kicks a dynamic body: its velocity changes at once, by `impulse` over its mass.
    fn apply_impulse(&mut self, body: BodyId, impulse: Vec2) {
        edit(self, "apply_impulse", body, BodyEdit::Impulse(impulse, None));
    }

    /// Kicks a dynamic body at a point in the world.
    fn apply_impulse_at(&mut self, body: BodyId, impulse: Vec2, point: Vec2) {
        edit(self, "apply_impulse_at", body, BodyEdit::Impulse(impulse, Some(point)));
    }

    /// Gives a body another shape. It keeps its id, and the contacts that still hold.
    fn set_shape(&mut self, body: BodyId, shape: Shape) -> Result {
        let checked = self.state(body).map_or(Err(NO_BODY.into()), |state| check_shape(state.kind, &shape));
        let changed = checked.and_then(|()| self.reshape(body, Checked(&shape)));
        changed.map_err(|fault| format!("physics.set_shape: {fault}").into())
    }

    /// Makes a fixed or kinematic body terrain that is cut along a grid, and replaces some of its patches, at
    /// the cost of those alone. It loses any other shape, and the patches of any other grid.
    fn set_patches(&mut self, body: BodyId, patches: &TerrainPatches) -> Result {
        let checked = match self.state(body).map(|state| state.kind) {
            None => Err(NO_BODY.into()),
            Some(BodyKind::Dynamic) => Err("terrain has no mass, so its body cannot be dynamic".into()),
            Some(_) => patches.check(),
        };
        let changed = checked.and_then(|()| self.patch(body, Checked(patches)));
        changed.map_err(|fault| format!("physics.set_patches: {fault}").into())
    }

    /// Moves the whole world so that what was at `origin` is at zero, and all goes on as it would have. An
    /// endless game calls it to stay within [`PRECISE_RANGE`](super::PRECISE_RANGE), and takes `origin` from
    /// the positions that it keeps itself.
    fn move_origin(&mut self, origin: Vec2) {
        if let Some(origin) = screen("move_origin", check::is_place(origin), origin) {
            self.shift_origin(origin);
        }
    }

    /// The first body on the line from `from` to `to`.
    ///
    /// Like every query, it sees bodies that were just added or teleported, and changes nothing.
    fn cast_ray(&self, from: Vec2, to: Vec2, filter: QueryFilter) -> Option<Hit> {
        let probe = Probe { shape: None, pose: from.into(), motion: to - from, filter };
        self.first_hit(screen("cast_ray", probe.is_sound(), probe)?)
    }

    /// The first body that `shape` would run into on its way from `from` to `to`. One that it touches at
    /// the start counts only if it moves further in.
    fn cast_shape(&self, shape: &Shape, from: Pose, to: Vec2, filter: QueryFilter) -> Option<Hit> {
        let probe = Probe { shape: Some(shape), pose: from, motion: to - from.position, filter };
        self.first_hit(screen("cast_shape", probe.is_sound(), probe)?)
    }

    /// The bodies that contain `point`.
    fn bodies_at(&self, point: Vec2, filter: QueryFilter) -> Bodies {
        let probe = Probe { shape: None, pose: point.into(), motion: Vec2::ZERO, filter };
        screen("bodies_at", probe.is_sound(), probe).map(|probe| self.overlaps(probe)).unwrap_or_default()
    }

    /// The bodies that `shape` overlaps at `pose`.
    fn bodies_in(&self, shape: &Shape, pose: Pose, filter: QueryFilter) -> Bodies {
        let probe = Probe { shape: Some(shape), pose, motion: Vec2::ZERO, filter };
        screen("bodies_in", probe.is_sound(), probe).map(|probe| self.overlaps(probe)).unwrap_or_default()
    }

    /// Moves a kinematic body by as much of `motion` as it can, sliding along what is in the way. It
    /// arrives during the next step.
    ///
    /// Call it once a step, with gravity included in `motion`. A capsule or circle moves as itself, and
    /// any other shape as the upright box around it.
    fn move_character(&mut self, body: BodyId, motion: Vec2, settings: &CharacterSettings) -> CharacterMove {
        let sound = check::is_place(motion) && settings.is_sound();
        screen("move_character", sound, (motion, settings))
            .filter(|_| is_kinematic(self, "move_character", body))
            .map(|request| self.slide(body, request))
            .unwrap_or_default()
    }

    /// Adds a joint. The error names what is wrong with it.
    fn add_joint(&mut self, joint: Joint) -> Result<JointId> {
        let exist = joint.other.iter().chain([&joint.body]).all(|body| self.state(*body).is_some());
        let checked = if exist { joint.check() } else { Err(NO_BODY.into()) };
        let added = checked.and_then(|()| self.insert_joint(Checked(joint)));
        added.map_err(|fault| format!("physics.add_joint: {fault}").into())
    }

    /// Removes a joint.
    fn remove_joint(&mut self, joint: JointId) {
        edit_joint(self, "remove_joint", joint, JointEdit::Remove);
    }

    /// Sets the [`Motor`] of a hinge or slider. A strength of 0 lets it run free.
    fn set_motor(&mut self, joint: JointId, speed: f32, strength: f32) {
        edit_joint(self, "set_motor", joint, JointEdit::Motor(Motor { speed, strength }));
    }

    /// Moves the target of a [`Joint::drag`].
    fn drag_to(&mut self, joint: JointId, target: Vec2) {
        edit_joint(self, "drag_to", joint, JointEdit::DragTo(target));
    }

    /// *Optional.* The force that a joint bore in the latest step, or `None` once it is broken or removed.
    fn joint_force(&self, joint: JointId) -> Option<f32> {
        None
    }

    /// Changes gravity, and wakes every body.
    fn set_gravity(&mut self, gravity: Vec2) {
        if let Some(gravity) = screen("set_gravity", check::is_vector(gravity), gravity) {
            self.replace_gravity(gravity);
        }
    }

    /// *Optional.* Calls `line` with the two ends of each debugging line in or near `area`, with bodies
    /// at their blended poses. [`draw_outlines`](super::draw_outlines) draws them.
    fn outlines(&self, area: Rect, blend: f32, line: &mut dyn FnMut(OutlineKind, Vec2, Vec2)) {}

    /// For implementations: adds a body, unless it needs something that is not supported.
    #[doc(hidden)]
    fn insert(&mut self, body: Checked<&Body>) -> Result<BodyId>;

    /// For implementations: changes a body, and says whether it exists.
    #[doc(hidden)]
    fn edit(&mut self, body: BodyId, edit: Checked<BodyEdit>) -> bool;

    /// *Optional*, for implementations: changes the shape of a body that exists.
    #[doc(hidden)]
    fn reshape(&mut self, body: BodyId, shape: Checked<&Shape>) -> Result {
        Err(UNSUPPORTED.into())
    }

    /// *Optional*, for implementations: replaces patches of a body that exists and is not dynamic.
    #[doc(hidden)]
    fn patch(&mut self, body: BodyId, patches: Checked<&TerrainPatches>) -> Result {
        Err(UNSUPPORTED.into())
    }

    /// *Optional*, for implementations: moves the origin. By default it teleports every body.
    #[doc(hidden)]
    fn shift_origin(&mut self, origin: Checked<Vec2>) {
        for body in self.body_ids() {
            if let Some(position) = self.position(body) {
                self.teleport(body, position - *origin);
            }
        }
    }

    /// *Optional*, for implementations: changes gravity.
    #[doc(hidden)]
    fn replace_gravity(&mut self, gravity: Checked<Vec2>) {
        refuse("set_gravity", UNSUPPORTED);
    }

    /// *Optional*, for implementations: casts a point or a shape.
    #[doc(hidden)]
    fn first_hit(&self, probe: Checked<Probe>) -> Option<Hit> {
        refuse(if probe.shape.is_some() { "cast_shape" } else { "cast_ray" }, UNSUPPORTED);
        None
    }

    /// *Optional*, for implementations: finds the bodies at a point or in a shape.
    #[doc(hidden)]
    fn overlaps(&self, probe: Checked<Probe>) -> Bodies {
        refuse(if probe.shape.is_some() { "bodies_in" } else { "bodies_at" }, UNSUPPORTED);
        Bodies::new()
    }

    /// *Optional*, for implementations: moves a kinematic body that exists, as a character.
    #[doc(hidden)]
    fn slide(&mut self, body: BodyId, request: Checked<(Vec2, &CharacterSettings)>) -> CharacterMove {
        refuse("move_character", UNSUPPORTED);
        CharacterMove::default()
    }

    /// *Optional*, for implementations: joins bodies that exist.
    #[doc(hidden)]
    fn insert_joint(&mut self, joint: Checked<Joint>) -> Result<JointId> {
        Err(UNSUPPORTED.into())
    }

    /// *Optional*, for implementations: changes a joint, and says whether it exists and is of that kind.
    #[doc(hidden)]
    fn edit_joint(&mut self, joint: JointId, edit: Checked<JointEdit>) -> bool {
        false
    }
}

fn edit(physics: &mut (impl Physics + ?Sized), call: &'static str, body: BodyId, edit: BodyEdit) {
    if screen(call, edit.is_sound(), edit).is_some_and(|edit| !physics.edit(body, edit)) {
        refuse(call, NO_BODY);
    }
}

fn edit_joint(physics: &mut (impl Physics + ?Sized), call: &'static str, joint: JointId, edit: JointEdit) {
    if screen(call, edit.is_sound(), edit).is_some_and(|edit| !physics.edit_joint(joint, edit)) {
        refuse(call, "the joint does not exist, or is of another kind");
    }
}

fn is_kinematic(physics: &(impl Physics + ?Sized), call: &'static str, body: BodyId) -> bool {
    match physics.state(body) {
        Some(state) if state.kind == BodyKind::Kinematic => return true,
        Some(_) => refuse(call, "the body is not kinematic"),
        None => refuse(call, NO_BODY),
    }
    false
}
