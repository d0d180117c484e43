//! What [`Occluders`] hide from an eye. It gives the same bits everywhere, so a step may use it.

use std::f32::consts::TAU;

use engine_core::prelude::*;

use super::{Occluders, bearing};
use crate::refuse::accept;

/// The corners of a field of view that nothing cuts short.
const RIM_POINTS: usize = 64;
/// In radians: how far beside a corner a ray passes, to find what lies behind it.
const BESIDE: f32 = 1e-4;

impl Occluders {
    /// Whether anything lies between the two points.
    pub fn blocks(&self, eye: Vec2, target: Vec2) -> bool {
        let mut is_blocked = false;
        self.each_near(Rect { min: eye.min(target), max: eye.max(target) }, &mut |edge| {
            is_blocked |=
                edge.facing(eye).and_then(|ends| hit(ends, target - eye)).is_some_and(|at| at < 1.0);
        });
        is_blocked
    }

    /// All that can be seen from `eye` within `radius`, as a clockwise polygon.
    pub fn field_of_view(&self, eye: Vec2, radius: f32) -> Vec<Vec2> {
        let is_sound = eye.is_finite() && radius.is_finite() && radius > 0.0;
        if !accept!(is_sound, "Occluders::field_of_view: refused {eye} with the radius {radius}") {
            return Vec::new();
        }
        let mut edges = Vec::new();
        self.each_near(Rect { min: eye - radius, max: eye + radius }, &mut |edge| {
            edges.extend(edge.facing(eye).and_then(|ends| within(ends, radius)));
        });
        let beside =
            |end: &Vec2| [-BESIDE, BESIDE].map(|turn| (end + end.perp() * turn).normalize_or(Vec2::X));
        let rim = (0..RIM_POINTS).map(|at| Vec2::from_angle(TAU * at as f32 / RIM_POINTS as f32));
        let directions = edges.as_flattened().iter().flat_map(beside).chain(rim);
        let mut rays: Vec<_> = directions.map(|direction| (bearing(direction), direction, radius)).collect();
        rays.sort_by(|a, b| a.0.total_cmp(&b.0));
        rays.dedup();

        for ends in edges {
            let [first, last] = ends.map(|end| rays.partition_point(|ray| ray.0 < bearing(end)));
            let count = (last + rays.len() - first) % rays.len();
            for index in first..first + count {
                let index = index % rays.len();
                let (_, direction, reach) = &mut rays[index];
                *reach = hit(ends, *direction).map_or(*reach, |at| at.min(*reach));
            }
        }
        rays.into_iter().map(|(_, direction, reach)| eye + direction * reach).collect()
    }
}

/// How many times `ray` goes from the eye until it meets an edge, whose ends are in clockwise order.
fn hit([first, last]: [Vec2; 2], ray: Vec2) -> Option<f32> {
    let is_between = first.perp_dot(ray) >= 0.0 && ray.perp_dot(last) >= 0.0;
    is_between.then(|| first.perp_dot(last) / ray.perp_dot(last - first))
}

/// The part of an edge that is within `radius` of the eye.
fn within([first, last]: [Vec2; 2], radius: f32) -> Option<[Vec2; 2]> {
    let along = last - first;
    let nearest = -first.dot(along) / along.length_squared();
    let half_chord =
        ((radius * radius - (first + along * nearest).length_squared()) / along.length_squared()).sqrt();
    let (start, end) = (nearest - half_chord, nearest + half_chord);
    // An edge that misses the circle gives NaN, which fails both.
    (start < 1.0 && end > 0.0).then(|| [start.max(0.0), end.min(1.0)].map(|at| first.lerp(last, at)))
}
