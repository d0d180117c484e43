//! Polygons and polylines, as patches that fade out over one pixel at the edge.

use earcut::Earcut;

use super::outline::{Segment, direction, is_convex, miter, overlaps_itself, signed_area};
use super::records::{Demand, PatchQuad, bits};
use super::{Blend, Canvas, Color, NOT_FINITE};
use crate::math::{Rect, Vec2};

/// Buffers kept between calls, so that a steady frame allocates nothing.
#[derive(Default)]
pub(super) struct Scratch {
    /// Those of the outer ring, then those of each hole.
    points: Vec<Vec2>,
    /// Where each hole's begin.
    holes: Vec<u32>,
    insets: Vec<Vec2>,
    earcut: Earcut<f64>,
    triangles: Vec<u32>,
    segments: Vec<Segment>,
}

impl Scratch {
    /// Appends `ring` without repeated points, and returns what was added.
    fn add(&mut self, ring: &[Vec2], closed: bool) -> &mut [Vec2] {
        let start = self.points.len();
        self.points.extend(ring.chunk_by(|a, b| a == b).map(|same| same[0]));
        if closed && ring.last() == ring.first() && !ring.is_empty() {
            self.points.pop();
        }
        &mut self.points[start..]
    }

    /// Appends `ring` so that what is filled lies on its right, and says whether it has any area.
    fn add_filled(&mut self, ring: &[Vec2], is_hole: bool) -> bool {
        let start = self.points.len();
        let ring = self.add(ring, true);
        let area = signed_area(ring);
        if (area < 0.0) != is_hole {
            ring.reverse();
        }
        if area == 0.0 {
            self.points.truncate(start);
        } else if is_hole {
            self.holes.push(start as u32);
        }
        area != 0.0
    }
}

/// A polygon that can still be adjusted. It is drawn at the end of the statement.
pub struct PolygonBuilder<'a> {
    canvas: &'a mut Canvas,
    points: &'a [Vec2],
    holes: &'a [&'a [Vec2]],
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
        let Self { points, holes, color, .. } = *self;
        match self.outline {
            None => self.canvas.fill(points, holes, color),
            Some(width) => {
                let rings = std::iter::once(&points).chain(holes);
                rings.for_each(|ring| self.canvas.path("polygon", ring, width, true, color));
            }
        }
    }
}

impl Canvas {
    /// Draws a polygon, convex or not, whose edges do not cross. The points may run either way round.
    pub fn polygon<'a>(&'a mut self, points: &'a [Vec2], color: Color) -> PolygonBuilder<'a> {
        self.polygon_with_holes(points, &[], color)
    }

    /// The same, with `holes` left open. They lie inside it and apart from each other.
    pub fn polygon_with_holes<'a>(
        &'a mut self,
        points: &'a [Vec2],
        holes: &'a [&'a [Vec2]],
        color: Color,
    ) -> PolygonBuilder<'a> {
        PolygonBuilder { canvas: self, points, holes, outline: None, color }
    }

    /// Draws one line through all the points, with mitred joints.
    pub fn polyline(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.path("polyline", points, width, false, color);
    }

    /// The rectangle around `points` with a `margin`, if they are finite and may be seen.
    fn seen_bounds(&mut self, call: &'static str, points: &[Vec2], margin: f32) -> Option<Rect> {
        if !points.iter().all(|point| point.is_finite()) {
            self.refuse(call, NOT_FINITE);
            return None;
        }
        let &first = points.first()?;
        let (min, max) = points.iter().fold((first, first), |(min, max), &at| (min.min(at), max.max(at)));
        self.sees(call, min.midpoint(max), (max - min) / 2.0 + margin).then_some(Rect { min, max })
    }

    fn path(&mut self, call: &'static str, points: &[Vec2], width: f32, closed: bool, color: Color) {
        // As far as a mitre reaches.
        let margin = 2.0 * width;
        let Some(bounds) = self.seen_bounds(call, points, margin) else { return };
        let mut scratch = std::mem::take(&mut self.polygon_scratch);
        scratch.points.clear();
        if scratch.add(points, closed).len() >= 2 && width > 0.0 {
            let Scratch { points, segments, .. } = &mut scratch;
            let stroke = |canvas: &mut Self, color| {
                canvas.expect_quads(Demand::Shapes, bounds.max.y);
                canvas.stroke(points, width, closed, color);
            };
            if !self.hides_background(color)
                && self.has_offscreen_to_spare()
                && overlaps_itself(points, width, closed, segments)
            {
                let reach = Rect { min: bounds.min - margin, max: bounds.max + margin };
                self.paint_once(reach, color, |canvas| stroke(canvas, Color::WHITE));
            } else {
                stroke(self, color);
            }
        }
        self.polygon_scratch = scratch;
    }

    fn hides_background(&self, color: Color) -> bool {
        color.a == u8::MAX && self.state.bits == 0 && self.state.material.blend == Blend::Alpha
    }

    fn fill(&mut self, outer: &[Vec2], holes: &[&[Vec2]], color: Color) {
        if !holes.iter().copied().flatten().all(|point| point.is_finite()) {
            return self.refuse("polygon", NOT_FINITE);
        }
        let Some(bounds) = self.seen_bounds("polygon", outer, 0.0) else { return };
        let mut scratch = std::mem::take(&mut self.polygon_scratch);
        scratch.points.clear();
        scratch.holes.clear();
        if scratch.add_filled(outer, false) {
            holes.iter().for_each(|hole| _ = scratch.add_filled(hole, true));
            self.expect_quads(Demand::Shapes, bounds.max.y);
            self.fill_rings(&mut scratch, color);
        }
        self.polygon_scratch = scratch;
    }

    fn fill_rings(
        &mut self,
        Scratch { points, holes, insets, earcut, triangles, .. }: &mut Scratch,
        color: Color,
    ) {
        let (half_pixel, count) = (0.5 / self.state.material.scale(), points.len() as u32);
        let (starts, ends) = (std::iter::once(&0).chain(&*holes), holes.iter().chain([&count]));
        let rings = starts.zip(ends).map(|(&start, &end)| start as usize..end as usize);
        insets.clear();
        for ring in rings.clone().map(|ring| &points[ring]) {
            insets.extend((0..ring.len()).map(|index| {
                let (before, after) = (direction(ring, index + ring.len() - 1), direction(ring, index));
                let along_spike = (after - before) * before.perp_dot(after).signum();
                miter(before, after).unwrap_or(along_spike) * half_pixel
            }));
        }
        if holes.is_empty() && is_convex(points) {
            triangles.clear();
            triangles.extend((2..count).flat_map(|index| [0, index - 1, index]));
        } else {
            earcut.earcut(points.iter().map(|point| point.as_dvec2().to_array()), holes, triangles);
        }

        let (inner, outer) = (|at: usize| points[at] + insets[at], |at: usize| points[at] - insets[at]);
        for &[a, b, c] in triangles.as_chunks().0 {
            self.patch([a, b, c, c].map(|at| inner(at as usize)), 0.0, 0, color);
        }
        let (is_opaque, seen) = (self.hides_background(color), self.visible_rect());
        for ring in rings {
            for (from, to) in ring.clone().zip(ring.cycle().skip(1)) {
                let (min, max) = (points[from].min(points[to]), points[from].max(points[to]));
                if seen.overlaps(Rect { min: min - 4.0 * half_pixel, max: max + 4.0 * half_pixel }) {
                    self.patch([inner(from), inner(to), outer(from), outer(to)], 0.0, bits::FADES, color);
                    if is_opaque {
                        self.close_seam(points[from], points[to]);
                    }
                }
            }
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
