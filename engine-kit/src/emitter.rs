use std::f32::consts::TAU;
use std::ops::Range;

use engine_core::assets::ImageId;
use engine_core::canvas::{Blend, Color};
use engine_core::math::Vec2;
use serde::{Deserialize, Serialize};

/// What a particle is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ParticleShape {
    /// An upright square.
    Square,
    /// A disc.
    Circle,
    /// An image, made square and tinted.
    Image(ImageId),
}

/// One kind of particle. Each takes its own value from a range, and goes from the first of a pair to the
/// second during its life.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Emitter {
    /// Seconds that a particle lives.
    pub life: Range<f32>,
    /// Units a second, at the start.
    pub speed: Range<f32>,
    /// The way they fly. Its length does not matter.
    pub direction: Vec2,
    /// The width of the fan around `direction`, in radians.
    pub spread: f32,
    /// The width and height of the box in which they start.
    pub area: Vec2,
    /// Units a second, each second.
    pub gravity: Vec2,
    /// How hard the air brakes them: at 1 they lose about two thirds of their speed in a second.
    pub drag: f32,
    /// Their width at birth and at death.
    pub size: [f32; 2],
    /// Their colour at birth and at death.
    pub color: [Color; 2],
    /// What they are drawn as.
    pub shape: ParticleShape,
    /// How they meet what is beneath them.
    pub blend: Blend,
}

impl Emitter {
    /// Small white squares that fly all ways and fade. Start a constant from it with `..Emitter::DEFAULT`.
    pub const DEFAULT: Self = Self {
        life: 0.3..0.6,
        speed: 20.0..80.0,
        direction: Vec2::NEG_Y,
        spread: TAU,
        area: Vec2::ZERO,
        gravity: Vec2::ZERO,
        drag: 0.0,
        size: [2.0, 2.0],
        color: [Color::WHITE, Color::WHITE.with_alpha(0.0)],
        shape: ParticleShape::Square,
        blend: Blend::Alpha,
    };

    pub(crate) fn is_finite(&self) -> bool {
        let Self { life, speed, size, .. } = self;
        let numbers = life.start + life.end + speed.start + speed.end + size[0] + size[1];
        (self.direction + self.area + self.gravity + self.spread + self.drag + numbers).is_finite()
    }
}

impl Default for Emitter {
    fn default() -> Self {
        Self::DEFAULT
    }
}
