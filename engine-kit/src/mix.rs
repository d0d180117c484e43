use engine_core::canvas::Color;
use engine_core::math::Vec2;

/// A value with others in between: what a [`Tween`](crate::Tween) or [`Blended`](crate::Blended) can hold.
pub trait Mix: Copy {
    /// This at 0 and `other` at 1. An easing that overshoots asks for a little beyond them.
    fn mix(self, other: Self, fraction: f32) -> Self;

    /// False if any part is NaN or infinite.
    fn is_finite(self) -> bool {
        true
    }
}

impl Mix for f32 {
    #[inline]
    fn mix(self, other: Self, fraction: f32) -> Self {
        self + (other - self) * fraction
    }

    #[inline]
    fn is_finite(self) -> bool {
        f32::is_finite(self)
    }
}

impl Mix for f64 {
    #[inline]
    fn mix(self, other: Self, fraction: f32) -> Self {
        self + (other - self) * f64::from(fraction)
    }

    #[inline]
    fn is_finite(self) -> bool {
        f64::is_finite(self)
    }
}

impl Mix for Vec2 {
    #[inline]
    fn mix(self, other: Self, fraction: f32) -> Self {
        self + (other - self) * fraction
    }

    #[inline]
    fn is_finite(self) -> bool {
        Vec2::is_finite(self)
    }
}

impl Mix for Color {
    #[inline]
    fn mix(self, other: Self, fraction: f32) -> Self {
        self.lerp(other, fraction)
    }
}
