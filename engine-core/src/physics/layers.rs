use std::ops::{BitOr, Not};

use serde::{Deserialize, Serialize};

/// A set of up to 32 collision layers. A game names its own as constants.
///
/// ```
/// # use engine_core::prelude::*;
/// const HERO: Layers = Layers::nth(1);
/// const SHOTS: Layers = Layers::nth(2);
///
/// let shot = Body::dynamic(Shape::circle(2.0)).layers(SHOTS).collides_with(!(HERO | SHOTS));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layers(pub u32);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Layer 0, which bodies are on unless they say otherwise.
    pub const DEFAULT: Self = Self::nth(0);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// One layer, from 0 to 31.
    ///
    /// # Panics
    /// Above 31, which in a constant is an error at compile time.
    pub const fn nth(index: u32) -> Self {
        Self(1u32.checked_shl(index).expect("layers are numbered 0 to 31"))
    }

    /// Whether the two sets share a layer.
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Layers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
