//! A world in the engine's own terms. This is stored data: a field keeps its name and meaning, and a new one
//! needs a default. Values that are as they usually are, such as a force of zero, are left out.

use std::sync::Arc;

use engine_core::math::Vec2;
use engine_core::physics::{BodyId, BodyKind, Contact, JointId, Pose, Shape};
use serde::{Deserialize, Serialize};

use crate::record::{Character, Coupling, Patchwork, Traits};

/// Raised only when an older release would misread a world.
pub const FORMAT: u32 = 1;
/// The largest coordinate, speed or force in a description. Bodies that fall for ever pass the limits of
/// `Physics::add`, and their world must still open.
pub const MAX_AMOUNT: f32 = 1.0e12;

fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Serialize, Deserialize)]
pub struct Description {
    pub format: u32,
    pub pixels_per_meter: f32,
    pub step_seconds: f32,
    pub gravity: Vec2,
    pub bodies: Vec<StoredBody>,
    pub joints: Vec<StoredJoint>,
    /// For the next step to report.
    pub ended_contacts: Vec<Contact>,
    /// The next ids are the first free ones from these on.
    pub next_body: BodyId,
    pub next_joint: JointId,
}

#[derive(Serialize, Deserialize)]
pub struct StoredBody {
    pub id: BodyId,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub tag: u64,
    pub kind: BodyKind,
    pub position: Vec2,
    pub angle: f32,
    pub velocity: Vec2,
    pub spin: f32,
    /// It has either a shape or patches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patchwork: Option<Arc<Patchwork>>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub traits: Traits,
    /// Where the latest step moved it from.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub previous: Option<Pose>,
    /// Where a kinematic body that does not go by its velocity will be after the next step.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub moving_to: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub remainder: Vec2,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub force: Vec2,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub torque: f32,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub asleep: bool,
    /// For how many seconds it has been slow enough to sleep.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub still_for: f32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub touching: Vec<BodyId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub character: Option<Box<Character>>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredJoint {
    pub id: JointId,
    pub coupling: Coupling,
    /// What it bore in the latest step.
    pub force: f32,
}
