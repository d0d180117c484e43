//! Bodies, contacts, queries, joints and characters as games see them, and the traits behind them.
//!
//! Lengths are pixels with y down, angles are radians clockwise on screen, and a square one
//! [`pixels_per_meter`](crate::Config::pixels_per_meter) wide has a mass of 1.

mod body;
mod character;
mod check;
mod contact;
mod joint;
mod layers;
mod outline;
mod patches;
mod query;
mod shape;
mod system;
mod world;

pub use body::{Body, BodyEdit, BodyId, BodyKind, BodyState, Pose};
pub use character::{CharacterMove, CharacterSettings};
pub use check::{Checked, MAX_LENGTH, PRECISE_RANGE};
pub use contact::Contact;
pub use joint::{Joint, JointEdit, JointId, JointKind, Motor};
pub use layers::Layers;
pub use outline::{OutlineKind, draw_outlines};
pub use patches::TerrainPatches;
pub use query::{Bodies, Hit, Probe, QueryFilter};
pub use shape::Shape;
pub use system::PhysicsSystem;
pub use world::Physics;

pub(crate) mod prelude {
    pub use super::{
        Body, BodyId, CharacterSettings, Contact, Hit, Joint, JointId, Layers, Physics, Pose, QueryFilter,
        Shape, draw_outlines,
    };
}
