use std::f32::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use super::{Layers, Shape, check};
use crate::Result;
use crate::math::Vec2;

crate::state::handle::id_type! {
    /// Names a body. Once the body is removed it reads as `None`, and never reaches another.
    BodyId: Body
}

/// Where a body is and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// In pixels.
    pub position: Vec2,
    /// In radians, clockwise on screen.
    pub angle: f32,
}

impl Pose {
    /// From a position and an angle.
    pub const fn new(position: Vec2, angle: f32) -> Self {
        Self { position, angle }
    }

    /// Where a point on the body is in the world.
    pub fn to_world(self, local: Vec2) -> Vec2 {
        self.position + Vec2::from_angle(self.angle).rotate(local)
    }

    /// The pose `blend` of the way to `other`, turning the short way round.
    #[must_use]
    pub fn lerp(self, other: Self, blend: f32) -> Self {
        let turn = other.angle - self.angle;
        let turn = if turn.abs() > PI { turn - TAU.copysign(turn) } else { turn };
        // Not `Vec2::lerp`, whose rounding makes a body at rest quiver.
        Self::new(self.position + (other.position - self.position) * blend, self.angle + turn * blend)
    }

    pub(super) fn is_sound(self) -> bool {
        check::is_place(self.position) && check::is_amount(self.angle)
    }
}

impl From<Vec2> for Pose {
    fn from(position: Vec2) -> Self {
        Self { position, angle: 0.0 }
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BodyKind {
    /// Gravity, forces and collisions.
    Dynamic,
    /// The game alone. It pushes dynamic bodies, and nothing pushes it.
    Kinematic,
    /// Nothing.
    Fixed,
}

/// The description of a body, for [`Physics::add`](super::Physics::add).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// Its form.
    pub shape: Shape,
    /// Where it starts.
    pub pose: Pose,
    /// In pixels a second.
    pub velocity: Vec2,
    /// In radians a second.
    pub spin: f32,
    /// 0 is ice, 1 is rubber, and the default is 0.5. Two bodies use their geometric mean.
    pub friction: f32,
    /// The share of speed kept in a bounce, 0 by default. Two bodies use the larger.
    pub bounce: f32,
    /// Mass per square metre, 1 by default.
    pub density: f32,
    /// A mass that overrides the density.
    pub mass: Option<f32>,
    /// The rate at which velocity fades, per second.
    pub damping: f32,
    /// The rate at which spin fades, per second.
    pub spin_damping: f32,
    /// Multiplies gravity for this body.
    pub gravity_scale: f32,
    /// Whether collisions and torques leave its angle alone.
    pub lock_rotation: bool,
    /// Whether it only reports contacts, and stops nothing.
    pub sensor: bool,
    /// Whether it stops only what lands on its top.
    pub one_way: bool,
    /// Whether it is simulated even while at rest.
    pub never_sleep: bool,
    /// The layers that it is on.
    pub layers: Layers,
    /// The layers that it meets. Two bodies touch only if each meets a layer of the other.
    pub collides_with: Layers,
    /// Any number of the game's. Contacts and hits carry it.
    pub tag: u64,
}

impl Body {
    /// A body that falls, bounces and is pushed.
    pub fn dynamic(shape: Shape) -> Self {
        Self {
            kind: BodyKind::Dynamic,
            shape,
            pose: Pose::default(),
            velocity: Vec2::ZERO,
            spin: 0.0,
            friction: 0.5,
            bounce: 0.0,
            density: 1.0,
            mass: None,
            damping: 0.0,
            spin_damping: 0.0,
            gravity_scale: 1.0,
            lock_rotation: false,
            sensor: false,
            one_way: false,
            never_sleep: false,
            layers: Layers::DEFAULT,
            collides_with: Layers::ALL,
            tag: 0,
        }
    }

    /// A body that the game moves: a lift, a door, a character.
    pub fn kinematic(shape: Shape) -> Self {
        Self { kind: BodyKind::Kinematic, ..Self::dynamic(shape) }
    }

    /// A body that stays put.
    pub fn fixed(shape: Shape) -> Self {
        Self { kind: BodyKind::Fixed, ..Self::dynamic(shape) }
    }

    /// Sets where it starts.
    pub fn at(self, position: Vec2) -> Self {
        Self { pose: Pose { position, ..self.pose }, ..self }
    }

    /// Sets how it is turned at the start.
    pub fn angle(self, angle: f32) -> Self {
        Self { pose: Pose { angle, ..self.pose }, ..self }
    }

    /// Sets the mass, whatever the size.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// Says what [`Physics::add`](super::Physics::add) would refuse it for.
    pub fn check(&self) -> Result {
        check_shape(self.kind, &self.shape)?;
        check::place("the position", self.pose.position)?;
        check::amount("the angle", self.pose.angle)?;
        check::amount("the velocity's x", self.velocity.x)?;
        check::amount("the velocity's y", self.velocity.y)?;
        check::amount("the spin", self.spin)?;
        check::amount("the gravity scale", self.gravity_scale)?;
        check::not_negative("the friction", self.friction)?;
        check::not_negative("the bounce", self.bounce)?;
        check::not_negative("the damping", self.damping)?;
        check::not_negative("the spin damping", self.spin_damping)?;
        check::positive("the density", self.density)?;
        self.mass.map_or(Ok(()), |mass| check::positive("the mass", mass))
    }
}

pub(super) fn check_shape(kind: BodyKind, shape: &Shape) -> Result {
    if kind == BodyKind::Dynamic && shape.is_outline() {
        return Err("a chain or terrain has no mass, so its body cannot be dynamic".into());
    }
    shape.check()
}

macro_rules! setters {
    ($($field:ident: $type:ty),+; $($flag:ident),+) => {
        impl Body {
            $(
                #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
                pub fn $field(self, $field: $type) -> Self {
                    Self { $field, ..self }
                }
            )+
            $(
                #[doc = concat!("Turns on [`", stringify!($flag), "`](field@Self::", stringify!($flag), ").")]
                pub fn $flag(self) -> Self {
                    Self { $flag: true, ..self }
                }
            )+
        }
    };
}
setters!(
    velocity: Vec2, spin: f32, friction: f32, bounce: f32, density: f32, damping: f32, spin_damping: f32,
    gravity_scale: f32, layers: Layers, collides_with: Layers, tag: u64;
    lock_rotation, sensor, one_way, never_sleep
);

/// A body as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodyState {
    /// What moves it.
    pub kind: BodyKind,
    /// Where it is.
    pub pose: Pose,
    /// Where the latest step moved it from. After a spawn or a teleport, the same as `pose`.
    pub previous: Pose,
    /// In pixels a second.
    pub velocity: Vec2,
    /// In radians a second.
    pub spin: f32,
    /// Its mass.
    pub mass: f32,
    /// The game's number for it.
    pub tag: u64,
}

/// One change to a body, as an implementation receives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BodyEdit {
    /// Remove it and its joints, and end its contacts in the next step.
    Remove,
    /// Put it here at once, with no pose in between.
    Teleport(Pose),
    /// Make a kinematic body arrive here during the next step, and then stand still.
    MoveTo(Vec2),
    /// Set its velocity.
    Velocity(Vec2),
    /// Set its spin.
    Spin(f32),
    /// Add a force for the next step, at a point in the world or at the centre of mass.
    Force(Vec2, Option<Vec2>),
    /// Add a torque for the next step.
    Torque(f32),
    /// Change its momentum at once, at a point in the world or at the centre of mass.
    Impulse(Vec2, Option<Vec2>),
}

impl BodyEdit {
    pub(super) fn is_sound(self) -> bool {
        match self {
            Self::Remove => true,
            Self::Teleport(pose) => pose.is_sound(),
            Self::MoveTo(position) => check::is_place(position),
            Self::Velocity(velocity) => check::is_vector(velocity),
            Self::Spin(amount) | Self::Torque(amount) => check::is_amount(amount),
            Self::Force(push, at) | Self::Impulse(push, at) => {
                check::is_vector(push) && at.is_none_or(check::is_place)
            }
        }
    }
}
