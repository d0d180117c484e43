use crate::math::{Rect, UVec2, Vec2};

/// The size that a game is designed for, and how it meets a window of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Resolution {
    /// No fixed size: a screen unit is one logical pixel of the window.
    #[default]
    Window,
    /// Enlarged by the greatest whole number that fits, with black bars around it.
    Integer(UVec2),
    /// As large as fits, with black bars on two sides.
    Letterbox(UVec2),
    /// As large as fits, then made wider or taller to fill the window. In pixel-art mode the scale is whole.
    Expand(UVec2),
}

impl Resolution {
    /// The size that was declared, if any.
    pub fn size(self) -> Option<UVec2> {
        match self {
            Self::Window => None,
            Self::Integer(size) | Self::Letterbox(size) | Self::Expand(size) => Some(size),
        }
    }
}

/// The space that a game draws in, and where it lies in the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    window_size: UVec2,
    scale_factor: f32,
    origin: Vec2,
    size: Vec2,
    scale: f32,
    pixel_art: bool,
}

impl Default for Screen {
    fn default() -> Self {
        Self::new(UVec2::ONE, 1.0)
    }
}

impl Screen {
    /// The whole of a window of this physical size and scale factor, in logical pixels.
    pub fn new(window_size: UVec2, scale_factor: f32) -> Self {
        // A minimised window has no size, and nothing may come to divide by that.
        let window_size = window_size.max(UVec2::ONE);
        let size = window_size.as_vec2() / scale_factor;
        Self { window_size, scale_factor, origin: Vec2::ZERO, size, scale: scale_factor, pixel_art: false }
    }

    /// The same window under a game's [`resolution`](crate::Config::resolution) and
    /// [`pixel_art`](crate::Config::pixel_art) settings.
    #[must_use]
    pub fn fitted(self, resolution: Resolution, pixel_art: bool) -> Self {
        let Some(design) = resolution.size() else {
            return Self { pixel_art, ..self.whole_window() };
        };
        let (window, design) = (self.window_size.as_vec2(), design.as_vec2());
        let expand = matches!(resolution, Resolution::Expand(_));
        let whole = matches!(resolution, Resolution::Integer(_)) || (expand && pixel_art);
        let fit = (window / design).min_element();
        // In a window smaller than the design, shrinking is better than cutting off.
        let scale = if whole && fit >= 1.0 { fit.floor() } else { fit };
        let size = if expand { window / scale } else { design };
        let origin = ((window - (size * scale).round()) / 2.0).floor();
        Self { origin, size, scale, pixel_art, ..self }
    }

    pub(super) fn whole_window(&self) -> Self {
        Self::new(self.window_size, self.scale_factor)
    }

    /// Width and height in screen units.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// All of the screen, in screen units.
    pub fn rect(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size }
    }

    /// Physical pixels per screen unit.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Whether pixel-art mode is on.
    pub fn is_pixel_art(&self) -> bool {
        self.pixel_art
    }

    /// The window's size in physical pixels.
    pub fn window_size(&self) -> UVec2 {
        self.window_size
    }

    /// The physical pixels that the screen covers. The rest of the window is black bars.
    pub fn area(&self) -> Rect {
        Rect { min: self.origin, max: self.pixel_at(self.size).round() }
    }

    /// The screen point under a physical pixel of the window.
    pub fn point_at(&self, window_pixel: Vec2) -> Vec2 {
        (window_pixel - self.origin) / self.scale
    }

    /// The physical pixel of the window at a screen point.
    pub fn pixel_at(&self, point: Vec2) -> Vec2 {
        point * self.scale + self.origin
    }
}
