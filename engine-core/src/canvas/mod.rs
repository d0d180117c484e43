//! What a game draws into.

use crate::math::{UVec2, Vec2};

pub(crate) mod prelude {
    pub use super::{Canvas, Color};
}

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// The space that a game draws in, and where it lies in the window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Screen {
    window_size: UVec2,
    scale: f32,
}

impl Screen {
    /// For a window of this physical size and scale factor.
    pub fn new(window_size: UVec2, scale_factor: f32) -> Self {
        Self { window_size, scale: scale_factor }
    }

    /// Width and height in screen units.
    pub fn size(&self) -> Vec2 {
        self.window_size.as_vec2() / self.scale
    }

    /// The screen point under a physical pixel of the window.
    pub fn point_at(&self, window_pixel: Vec2) -> Vec2 {
        window_pixel / self.scale
    }
}

/// One frame's drawing, as plain records. It is reused from frame to frame.
#[derive(Default)]
pub struct Canvas {
    screen: Screen,
}

impl Canvas {
    /// Empties the canvas for a new frame.
    pub fn begin(&mut self, screen: Screen) {
        self.screen = screen;
    }
}
