//! Polygons and polylines, as patches that fade out over one pixel at the edge.

use super::outline::{direction, miter, signed_area, triangulate};
use super::records::{Demand, PatchQuad, bits};
use super::{Canvas, Color, NOT_FINITE};
use crate::math::Vec2;

/// Buffers kept between calls, so that a steady frame allocates nothing.
#[derive(Default)]
pub(super) struct Scratch {
    points: Vec<Vec2>,
    insets: Vec<Vec2>,
    ring: Vec<usize>,
}

/// A polygon that can still be adjusted. It is drawn at the end of the statement.
pub struct PolygonBuilder<'a> {
    canvas: &'a mut Canvas,
    points: &'a [Vec2],
    outline: Option<f32>,
    color: Color,
}

impl PolygonBuilder<'_> {
    /// Paints only a line of this width, centred on the edge.
    pub fn outline(&mut self, width: f32) -> &mut Self {
        self.outline = Some(width);
        self
    }
}

impl Drop for PolygonBuilder<'_> {
    fn drop(&mut self) {
        let path = self.outline.map_or(Path::Filled, |width| Path::Stroked { width, closed: true });
        self.canvas.path("polygon", self.points, path, self.color);
    }
}

#[derive(Clone, Copy)]
enum Path {
    Filled,
    Stroked { width: f32, closed: bool },
}

impl Canvas {
    /// Draws a polygon, convex or not, whose edges do not cross. The points may run either way round.
    pub fn polygon<'a>(&'a mut self, points: &'a [Vec2], color: Color) -> PolygonBuilder<'a> {
        PolygonBuilder { canvas: self, points, outline: None, color }
    }

    /// Draws one line through all the points, with mitred joints.
    pub fn polyline(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.path("polyline", points, Path::Stroked { width, closed: false }, color);
    }

    fn path(&mut self, call: &'static str, points: &[Vec2], path: Path, color: Color) {
        let (width, closed) = match path {
            Path::Filled => (0.0, true),
            Path::Stroked { width, closed } => (width, closed),
        };
        if !points.iter().all(|point| point.is_finite()) {
            return self.refuse(call, NOT_FINITE);
        }
        let Some(&first) = points.first() else { return };
        let (min, max) = points.iter().fold((first, first), |(min, max), &at| (min.min(at), max.max(at)));
        if !self.admit(call, min.midpoint(max), (max - min) / 2.0 + 2.0 * width, max.y) {
            return;
        }
        self.demand(Demand::Shapes);

        let mut scratch = std::mem::take(&mut self.polygon_scratch);
        scratch.points.clear();
        scratch.points.extend_from_slice(points);
        scratch.points.dedup();
        if closed && scratch.points.last() == Some(&first) {
            scratch.points.pop();
        }
        match path {
            Path::Filled if scratch.points.len() >= 3 => self.fill(&mut scratch, color),
            Path::Stroked { .. } if scratch.points.len() >= 2 && width > 0.0 => {
                self.stroke(&scratch.points, width, closed, color);
            }
            _ => {}
        }
        self.polygon_scratch = scratch;
    }

    fn fill(&mut self, Scratch { points, insets, ring }: &mut Scratch, color: Color) {
        let area = signed_area(points);
        if area == 0.0 {
            return;
        } else if area < 0.0 {
            points.reverse();
        }
        let (count, half_pixel) = (points.len(), 0.5 / self.state.material.scale());
        insets.clear();
        insets.extend((0..count).map(|index| {
            let (before, after) = (direction(points, index + count - 1), direction(points, index));
            let along_spike = (after - before) * before.perp_dot(after).signum();
            miter(before, after).unwrap_or(along_spike) * half_pixel
        }));
        let (inner, outer) = (|at: usize| points[at] + insets[at], |at: usize| points[at] - insets[at]);
        triangulate(points, ring, |[a, b, c]| self.patch([a, b, c, c].map(inner), 0.0, 0, color));
        for (from, to) in (0..count).map(|index| (index, (index + 1) % count)) {
            self.patch([inner(from), inner(to), outer(from), outer(to)], 0.0, bits::FADES, color);
        }
    }

    fn stroke(&mut self, points: &[Vec2], width: f32, closed: bool, color: Color) {
        let (count, half_pixel) = (points.len(), 0.5 / self.state.material.scale());
        let reach = width / 2.0 + half_pixel;
        for segment in 0..if closed { count } else { count - 1 } {
            let along = direction(points, segment);
            let ends = [(segment, -along), (segment + 1, along)];
            let [[a, b], [c, d]] = ends.map(|(index, outwards)| {
                let point = points[index % count];
                let joint = (closed || (1..count - 1).contains(&index))
                    .then(|| miter(direction(points, index + count - 1), direction(points, index)));
                if let Some(miter) = joint.flatten() {
                    return [point - miter * reach, point + miter * reach];
                }
                let (side, fade) = (along.perp() * reach, outwards * half_pixel);
                let [inner, outer] = [point - fade, point + fade].map(|end| [end - side, end + side]);
                self.patch([inner[0], inner[1], outer[0], outer[1]], width, bits::FADES, color);
                inner
            });
            self.patch([a, b, c, d], width, 0, color);
        }
    }

    fn patch(&mut self, [a, b, c, last_corner]: [Vec2; 4], stroke: f32, bits: u32, color: Color) {
        let bits = bits | bits::PATCH | self.state.bits;
        let quad = PatchQuad { corners: [a, b, c], color, bits, last_corner, stroke, unused: 0 };
        self.records.quads.push(bytemuck::cast(quad));
    }
}
