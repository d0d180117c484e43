use serde::{Deserialize, Serialize};

use super::Screen;
use crate::math::{Affine2, Rect, Vec2};

/// Which part of the world is shown, and where on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Camera {
    /// The world point in the middle of the viewport.
    pub position: Vec2,
    /// Screen units per world unit. Above 0.
    pub zoom: f32,
    /// Radians clockwise. The world appears to turn the other way.
    pub rotation: f32,
    /// The part of the screen to draw in, in screen units. `None` is all of it.
    pub viewport: Option<Rect>,
}

impl Camera {
    /// A camera that centres on `position`.
    pub const fn at(position: Vec2) -> Self {
        Self { position, zoom: 1.0, rotation: 0.0, viewport: None }
    }

    /// Magnifies by `zoom`.
    pub const fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// Turns the camera clockwise.
    pub const fn rotation(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    /// Draws in one part of the screen only, as for split screen or a minimap.
    pub const fn viewport(self, viewport: Rect) -> Self {
        Self { viewport: Some(viewport), ..self }
    }

    /// The world point that is drawn at a screen point, such as the cursor's.
    pub fn to_world(&self, screen_point: Vec2, screen: Screen) -> Vec2 {
        self.to_pixels(&screen).inverse().transform_point2(screen.pixel_at(screen_point))
    }

    /// The screen point at which a world point is drawn.
    pub fn to_screen(&self, world_point: Vec2, screen: Screen) -> Vec2 {
        screen.point_at(self.to_pixels(&screen).transform_point2(world_point))
    }

    pub(super) fn is_valid(&self) -> bool {
        let viewport = self.viewport.unwrap_or_default();
        let sum = self.position + viewport.min + viewport.max + self.zoom + self.rotation;
        sum.is_finite() && self.zoom > 0.0
    }

    /// From world units to physical pixels.
    pub(super) fn to_pixels(self, screen: &Screen) -> Affine2 {
        let scale = Vec2::splat(screen.scale() * self.zoom);
        let linear = Affine2::from_scale_angle_translation(scale, -self.rotation, Vec2::ZERO);
        let center = screen.pixel_at(self.viewport.unwrap_or(screen.rect()).center());
        let position = linear.transform_vector2(self.position);
        // Moving by whole physical pixels shifts the picture without changing it. The position is rounded
        // as a sprite's is, so that a sprite which the camera follows stands still.
        let translation =
            if screen.is_pixel_art() { center.round() - (position + 0.5).floor() } else { center - position };
        Affine2 { translation, ..linear }
    }
}
