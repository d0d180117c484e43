use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// An sRGB colour with straight alpha, as a paint program shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl Color {
    /// Draws nothing.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// `#000000`.
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#808080`.
    pub const GRAY: Self = Self::hex(0x808080);
    /// `#ffffff`. As a tint, it changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#ff0000`.
    pub const RED: Self = Self::hex(0xff0000);
    /// `#00ff00`.
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// `#0000ff`.
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// `#ffff00`.
    pub const YELLOW: Self = Self::hex(0xffff00);

    /// An opaque colour.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with an opacity.
    #[inline]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// The same colour with an opacity from 0 to 1.
    #[inline]
    pub const fn with_alpha(self, alpha: f32) -> Self {
        Self { a: (alpha * 255.0 + 0.5) as u8, ..self }
    }

    /// This colour at 0, `other` at 1.
    #[inline]
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        self.combine(other, |from, to| from + (to - from) * fraction)
    }

    #[inline]
    fn combine(self, other: Self, channel: impl Fn(f32, f32) -> f32) -> Self {
        let of = |ours: u8, theirs: u8| (channel(ours.into(), theirs.into()) + 0.5) as u8;
        Self::rgba(of(self.r, other.r), of(self.g, other.g), of(self.b, other.b), of(self.a, other.a))
    }
}

/// Tints one colour by another.
impl std::ops::Mul for Color {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours * theirs / 255.0)
    }
}
