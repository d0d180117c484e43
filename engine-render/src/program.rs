//! The choice of a shader for a batch.

use engine_core::canvas::AnyShader;
use engine_core::canvas::records::{Demand, Material, Quad, bits};
use engine_core::math::{Rect, Vec2};

/// Which shader draws a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Program {
    /// The engine's cheapest that meets the demand.
    BuiltIn(Demand),
    /// Undoes the conversion that an sRGB output is about to make.
    Decode,
    /// The game's own.
    Custom(AnyShader, Fit),
}

/// How a picture lies under a game's shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fit {
    Any,
    /// Each texel is on one pixel, so that it needs no filter.
    Exact,
    /// The same, and it replaces what is beneath it.
    Screen,
}

impl Fit {
    /// Only [`Canvas::cover`](engine_core::canvas::Canvas::cover) and its like are looked for.
    pub fn of(material: &Material, quads: &[Quad]) -> Self {
        let &[Quad { position, size, region: [0, 0, width, height], offset, rotation, flash, bits, .. }] =
            quads
        else {
            return Self::Any;
        };
        let is_exact = material.transform == Default::default()
            && (Rect { min: position, max: position + size }) == material.scissor
            && size == Vec2::new(width.into(), height.into())
            && (offset, rotation, flash.a) == (Vec2::ZERO, 0.0, 0)
            && bits & (bits::BOX | bits::PATCH | bits::TRANSPOSED) == 0;
        if is_exact { Self::Exact } else { Self::Any }
    }
}

impl Program {
    /// One that does the work of both.
    pub fn with(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::BuiltIn(ours), Self::BuiltIn(theirs)) => Some(Self::BuiltIn(ours.max(theirs))),
            _ => (self == other).then_some(self),
        }
    }
}
