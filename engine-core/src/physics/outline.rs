use crate::View;
use crate::canvas::{Canvas, Color};

/// What a debugging line belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutlineKind {
    /// The edge of a solid body.
    Collider,
    /// The edge of a sensor.
    Sensor,
    /// From a body to its joint, or along a rope or spring.
    Joint,
    /// The normal at a point of contact.
    Contact,
}

/// Draws the colliders, joints and contacts that are in view, through the canvas's present camera.
pub fn draw_outlines(canvas: &mut Canvas, view: &View) {
    let width = canvas.camera().map_or(1.0, |camera| camera.zoom.recip());
    view.physics.outlines(canvas.visible_rect(), view.time.blend(), &mut |kind, from, to| {
        let color = match kind {
            OutlineKind::Collider => Color::hex(0x7ee787),
            OutlineKind::Sensor => Color::hex(0xffd75f),
            OutlineKind::Joint => Color::hex(0x79c0ff),
            OutlineKind::Contact => Color::hex(0xff7b72),
        };
        canvas.line(from, to, width, color);
    });
}
