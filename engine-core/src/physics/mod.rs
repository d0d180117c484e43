//! Bodies and contacts as games see them, and the trait behind them. Pixels, y down.

use crate::math::Vec2;
use crate::{Result, Saved, StateHasher, Subsystem};

pub(crate) mod prelude {
    pub use super::{BodyId, Contact, Physics, Pose};
}

slotmap::new_key_type! {
    /// Names a body. Once the body is removed it reads as `None`, and never reaches another.
    pub struct BodyId;
}

/// Where a body is and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// In pixels.
    pub position: Vec2,
    /// In radians, clockwise on screen.
    pub angle: f32,
}

/// Two bodies began or ceased to touch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {}

/// The physics world, as a game sees it.
pub trait Physics {
    /// The pose `blend` of the way from the step before last to the last.
    fn blended_pose(&self, body: BodyId, blend: f32) -> Option<Pose>;
    /// How many bodies there are.
    fn body_count(&self) -> usize;
}

/// The physics world, as the loop drives it.
pub trait PhysicsSystem: Physics + Subsystem {
    /// Advances by `seconds`, and appends the contacts that began or ended.
    fn step(&mut self, seconds: f32, contacts: &mut Vec<Contact>);
    /// Adds the state of the world to `hasher`.
    fn hash_state(&self, hasher: &mut StateHasher);
    /// A copy of the whole world, with edits that no step has seen yet.
    fn snapshot(&self) -> Saved;
    /// Returns to a snapshot, so that the world continues bit for bit as it did from there.
    fn restore(&mut self, snapshot: &Saved) -> Result;
    /// A number that differs after any edit through [`Physics`].
    fn revision(&self) -> u64;
}
