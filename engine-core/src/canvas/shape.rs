use super::records::{BoxQuad, Demand, bits};
use super::{Canvas, Color};
use crate::math::{Rect, Vec2, vec2};

/// A rectangle, circle or line that can still be adjusted. It is drawn at the end of the statement.
pub struct ShapeBuilder<'a> {
    canvas: &'a mut Canvas,
    call: &'static str,
    center: Vec2,
    size: Vec2,
    direction: Vec2,
    radius: f32,
    outline: Option<f32>,
    color: Color,
}

impl ShapeBuilder<'_> {
    /// Rounds the corners.
    #[inline]
    pub fn rounded(&mut self, radius: f32) -> &mut Self {
        self.radius = radius;
        self
    }

    /// Paints only a band of this width, inside the edge.
    #[inline]
    pub fn outline(&mut self, width: f32) -> &mut Self {
        self.outline = Some(width);
        self
    }

    /// Turns it clockwise about its centre.
    #[inline]
    pub fn rotation(&mut self, radians: f32) -> &mut Self {
        self.direction = Vec2::from_angle(radians).rotate(self.direction);
        self
    }
}

impl Drop for ShapeBuilder<'_> {
    #[cfg_attr(not(debug_assertions), inline)]
    fn drop(&mut self) {
        let Self { call, center, size, direction, radius, color, .. } = *self;
        let thickness = self.outline.unwrap_or(size.min_element());
        let half = (direction.abs() * size.x + direction.perp().abs() * size.y) / 2.0;
        // The product is 0, or NaN for values that have to be refused.
        let reach = half + (radius + thickness) * 0.0;
        if self.canvas.sees(call, center, reach) && size.min_element().min(thickness) > 0.0 {
            let radius = radius.max(0.0).min(size.min_element() / 2.0);
            let bits = bits::BOX | self.canvas.state.bits;
            let quad = BoxQuad { center, size, radius, thickness, color, bits, direction, unused: [0; 2] };
            self.canvas.expect_quads(Demand::Shapes, center.y + half.y);
            self.canvas.records.quads.push(bytemuck::cast(quad));
        }
    }
}

impl Canvas {
    /// Draws a rectangle: `canvas.rect(rect, color).rounded(4.0).outline(1.0);`
    #[inline]
    pub fn rect(&mut self, rect: Rect, color: Color) -> ShapeBuilder<'_> {
        self.shape("rect", rect.center(), rect.size().abs(), color)
    }

    /// Draws a disc, or with [`outline`](ShapeBuilder::outline) a ring.
    #[inline]
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> ShapeBuilder<'_> {
        let mut shape = self.shape("circle", center, Vec2::splat(2.0 * radius), color);
        shape.radius = radius;
        shape
    }

    /// Draws a line that ends square at both points.
    #[inline]
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) -> ShapeBuilder<'_> {
        let mut shape = self.shape("line", from.midpoint(to), vec2(from.distance(to), width), color);
        shape.direction = (to - from).normalize_or(Vec2::X);
        shape
    }

    #[inline]
    fn shape(&mut self, call: &'static str, center: Vec2, size: Vec2, color: Color) -> ShapeBuilder<'_> {
        ShapeBuilder {
            canvas: self,
            call,
            center,
            size,
            direction: Vec2::X,
            radius: 0.0,
            outline: None,
            color,
        }
    }
}
