use serde::{Deserialize, Serialize};

use super::{BodyId, check};
use crate::Result;
use crate::math::Vec2;

crate::state::handle::id_type! {
    /// Names a joint. Once it is removed or broken, or loses a body, it reads as `None`.
    JointId: Joint
}

/// How a joint lets two bodies move. Points and directions are in the world, as the bodies lie when
/// the joint is added.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum JointKind {
    /// They turn about this point.
    Hinge(Vec2),
    /// They slide along this direction.
    Slider(Vec2),
    /// They move as one.
    Weld,
    /// Their anchors are at most its length apart.
    Rope,
    /// Their anchors are pulled or pushed to its length.
    Spring {
        /// Swings a second, whatever the masses.
        frequency: f32,
        /// 0 swings for long, and 1 settles without overshoot.
        damping: f32,
    },
    /// This point of the body follows a target.
    Drag(Vec2),
}

/// Drives a hinge or a slider.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motor {
    /// Of the first body against the second: radians or pixels a second.
    pub speed: f32,
    /// The most torque or force that it uses. It may be infinite.
    pub strength: f32,
}

impl Motor {
    fn is_sound(self) -> bool {
        check::is_amount(self.speed) && self.strength >= 0.0
    }
}

/// The description of a joint, for [`Physics::add_joint`](super::Physics::add_joint).
///
/// Where a constructor takes a second body, `None` is the world itself.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Joint {
    /// How it lets them move.
    pub kind: JointKind,
    /// The first body.
    pub body: BodyId,
    /// The second body, or the world.
    pub other: Option<BodyId>,
    /// Where a rope or spring is tied to each.
    pub anchors: [Vec2; 2],
    /// The length of a rope or spring. By default, the distance between its anchors.
    pub length: Option<f32>,
    /// How far a hinge turns or a slider slides, either way from where it starts.
    pub limits: Option<[f32; 2]>,
    /// What drives a hinge or slider.
    pub motor: Option<Motor>,
    /// The force above which it breaks.
    pub break_force: Option<f32>,
    /// Whether the two bodies still collide: by default, only on a rope or spring.
    pub collide: bool,
}

impl Joint {
    fn new(kind: JointKind, body: BodyId, other: Option<BodyId>) -> Self {
        let (anchors, collide) = ([Vec2::ZERO; 2], false);
        Self {
            kind,
            body,
            other,
            anchors,
            length: None,
            limits: None,
            motor: None,
            break_force: None,
            collide,
        }
    }

    /// `body` turns about `pivot`.
    pub fn hinge(body: BodyId, other: impl Into<Option<BodyId>>, pivot: Vec2) -> Self {
        Self::new(JointKind::Hinge(pivot), body, other.into())
    }

    /// `body` slides along `direction`, without turning.
    pub fn slider(body: BodyId, other: impl Into<Option<BodyId>>, direction: Vec2) -> Self {
        Self::new(JointKind::Slider(direction), body, other.into())
    }

    /// The two move as one.
    pub fn weld(body: BodyId, other: impl Into<Option<BodyId>>) -> Self {
        Self::new(JointKind::Weld, body, other.into())
    }

    /// A rope from the point `from` of `body` to the point `to` of `other`.
    pub fn rope(body: BodyId, other: impl Into<Option<BodyId>>, from: Vec2, to: Vec2) -> Self {
        Self { anchors: [from, to], collide: true, ..Self::new(JointKind::Rope, body, other.into()) }
    }

    /// A spring between the same points as a rope, with the `frequency` and `damping` of
    /// [`JointKind::Spring`].
    pub fn spring(
        body: BodyId,
        other: impl Into<Option<BodyId>>,
        from: Vec2,
        to: Vec2,
        frequency: f32,
        damping: f32,
    ) -> Self {
        Self { kind: JointKind::Spring { frequency, damping }, ..Self::rope(body, other, from, to) }
    }

    /// Holds `body` by the point `grip`, which follows [`Physics::drag_to`](super::Physics::drag_to).
    pub fn drag(body: BodyId, grip: Vec2) -> Self {
        Self::new(JointKind::Drag(grip), body, None)
    }

    /// Sets the length of a rope or spring.
    pub fn length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// Keeps a hinge's angle or a slider's travel between `least` and `most`.
    pub fn limits(self, least: f32, most: f32) -> Self {
        Self { limits: Some([least, most]), ..self }
    }

    /// Gives a hinge or slider a [`Motor`].
    pub fn motor(self, speed: f32, strength: f32) -> Self {
        Self { motor: Some(Motor { speed, strength }), ..self }
    }

    /// Makes it break when it bears more than `force`.
    pub fn breaks_at(self, force: f32) -> Self {
        Self { break_force: Some(force), ..self }
    }

    pub(super) fn check(&self) -> Result {
        let has_axis = matches!(self.kind, JointKind::Hinge(_) | JointKind::Slider(_));
        let has_length = matches!(self.kind, JointKind::Rope | JointKind::Spring { .. });
        if self.other == Some(self.body) {
            return Err("a joint cannot join a body to itself".into());
        } else if !has_axis && (self.limits.is_some() || self.motor.is_some()) {
            return Err("only a hinge or a slider can have limits or a motor".into());
        } else if !has_length && self.length.is_some() {
            return Err("only a rope or a spring has a length".into());
        } else if let Some(motor) = self.motor.filter(|motor| !motor.is_sound()) {
            return Err(format!("{motor:?} needs a finite speed and a strength of 0 or more").into());
        }
        match self.kind {
            JointKind::Hinge(point) | JointKind::Drag(point) => check::place("the joint's point", point)?,
            JointKind::Slider(way) => check::positive("the length of the slider's direction", way.length())?,
            JointKind::Spring { frequency, damping } => {
                check::positive("the spring's frequency", frequency)?;
                check::not_negative("the spring's damping", damping)?;
            }
            JointKind::Rope => {
                let span = self.anchors[0].distance(self.anchors[1]);
                check::positive("the rope's length", self.length.unwrap_or(span))?;
            }
            JointKind::Weld => {}
        }
        if let Some([least, most]) = self.limits {
            check::amount("the lower limit", least)?;
            check::not_negative("the upper limit less the lower", most - least)?;
        }
        self.anchors.iter().try_for_each(|anchor| check::place("an anchor", *anchor))?;
        self.length.map_or(Ok(()), |length| check::not_negative("the length", length))?;
        self.break_force.map_or(Ok(()), |force| check::not_negative("the break force", force))
    }
}

/// One change to a joint, as an implementation receives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JointEdit {
    /// Remove it.
    Remove,
    /// Drive a hinge or slider.
    Motor(Motor),
    /// Move the target of a drag.
    DragTo(Vec2),
}

impl JointEdit {
    pub(super) fn is_sound(self) -> bool {
        match self {
            Self::Remove => true,
            Self::Motor(motor) => motor.is_sound(),
            Self::DragTo(target) => check::is_place(target),
        }
    }
}
