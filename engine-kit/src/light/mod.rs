//! Lights, their shadows, and what can be seen from a point.

mod lighting;
mod occluders;
mod shadow_map;
mod sight;

use std::f32::consts::TAU;

use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::lighting::Lighting;
pub use self::occluders::Occluders;

/// A lamp, for [`Lighting`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Light {
    /// Where it is.
    pub position: Vec2,
    /// Where it has faded to nothing.
    pub radius: f32,
    /// Its colour. The alpha dims it.
    pub color: Color,
    /// How bright it is at its centre. At 1, white light shows things in their own colours.
    pub intensity: f32,
    /// Where its cone points, in radians clockwise from the right.
    pub direction: f32,
    /// How wide its cone is, in radians. A full turn is a point light.
    pub spread: f32,
    /// The radius of the flame or bulb. The larger it is, the softer the shadows.
    pub softness: f32,
    /// How far it is above the picture, for normal maps.
    pub height: f32,
    /// Whether [`Occluders`] block it.
    pub has_shadows: bool,
}

impl Light {
    /// White light, all round.
    pub const fn point(position: Vec2, radius: f32) -> Self {
        Self {
            position,
            radius,
            color: Color::WHITE,
            intensity: 1.0,
            direction: 0.0,
            spread: TAU,
            softness: 3.0,
            height: radius / 4.0,
            has_shadows: true,
        }
    }

    /// A beam that is `spread` radians wide.
    pub const fn cone(position: Vec2, radius: f32, direction: f32, spread: f32) -> Self {
        Self { direction, spread, ..Self::point(position, radius) }
    }

    /// Sets its colour.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets how bright it is.
    pub const fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Sets the radius of the flame or bulb. At 0, shadows are sharp.
    pub const fn softness(self, softness: f32) -> Self {
        Self { softness, ..self }
    }

    /// Lets it shine through everything.
    pub const fn without_shadows(self) -> Self {
        Self { has_shadows: false, ..self }
    }

    fn bounds(&self) -> Rect {
        Rect { min: self.position - self.radius, max: self.position + self.radius }
    }
}

/// A number that grows with the angle of `vector`: 0 straight up, 1 right, 2 down, 3 left, towards 4. Unlike
/// the angle it takes one division. `bearing` in bearing.wgsl is the same.
fn bearing(vector: Vec2) -> f32 {
    let slope = vector.y / vector.abs().element_sum();
    if vector.x >= 0.0 { 1.0 + slope } else { 3.0 - slope }
}
