//! Exact casts of a character against the convex pieces around it.
//!
//! A character is an upright box with a radius around it, which covers capsules and circles too. Unlike a
//! general shape cast, these return a face's own normal, cannot tell left from right, and do not catch on
//! the seam between two flush pieces.

use std::ops::Range;

use engine_core::math::{Vec2, vec2};

/// Motion this nearly parallel to a surface never meets it.
const PARALLEL: f32 = 1.0e-4;
/// Flat faces take two or three; only a graze of something round takes more.
const MAX_ADVANCES: usize = 16;

/// The shape of a character, about its centre.
#[derive(Clone, Copy)]
pub struct Hull {
    /// Half the size of the box inside the radius.
    pub half: Vec2,
    pub radius: f32,
    /// An overlap no deeper than this is rounding error, in pixels.
    pub slop: f32,
}

/// A point of a piece, and the outward normal of the edge that starts there.
#[derive(Clone, Copy)]
pub struct Corner {
    pub point: Vec2,
    pub normal: Vec2,
}

/// A point, an edge or a convex polygon, with a radius around it.
#[derive(Clone)]
pub struct Convex {
    /// Its part of a list of corners that all pieces share.
    pub corners: Range<usize>,
    pub radius: f32,
    min: Vec2,
    max: Vec2,
}

impl Convex {
    /// Appends `points`, which run clockwise, to `corners`.
    pub fn new(points: impl Iterator<Item = Vec2>, radius: f32, corners: &mut Vec<Corner>) -> Self {
        let first = corners.len();
        corners.extend(points.map(|point| Corner { point, normal: Vec2::ZERO }));
        let own = &mut corners[first..];
        let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
        for index in 0..own.len() {
            let (point, next) = (own[index].point, own[(index + 1) % own.len()].point);
            // Any direction is a fair test of a lone point.
            own[index].normal = (point - next).perp().normalize_or(Vec2::X);
            (min, max) = (min.min(point), max.max(point));
        }
        Self { corners: first..corners.len(), radius, min, max }
    }
}

impl Hull {
    /// The distance from `piece` to the hull centred `at`, negative in an overlap, and the direction in
    /// which that distance grows fastest.
    pub fn gap(&self, at: Vec2, piece: &Convex, corners: &[Corner]) -> (f32, Vec2) {
        let corners = &corners[piece.corners.clone()];
        let (before, after) = (piece.min - at - self.half, at - self.half - piece.max);
        let mut best = (before.y, Vec2::NEG_Y);
        let mut consider = |gap: f32, normal: Vec2| {
            if gap > best.0 {
                best = (gap, normal);
            }
        };
        consider(after.y, Vec2::Y);
        consider(before.x, Vec2::NEG_X);
        consider(after.x, Vec2::X);
        let beyond = |point: Vec2, normal: Vec2| normal.dot(at - point) - normal.abs().dot(self.half);
        corners.iter().for_each(|corner| consider(beyond(corner.point, corner.normal), corner.normal));

        let radius = self.radius + piece.radius;
        if radius > 0.0 {
            let outside =
                |corner: &Corner| at - corner.point - (at - corner.point).clamp(-self.half, self.half);
            let nearest =
                corners.iter().map(outside).min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            if let Some(normal) = nearest.and_then(Vec2::try_normalize) {
                consider(
                    corners.iter().map(|corner| beyond(corner.point, normal)).fold(f32::MAX, f32::min),
                    normal,
                );
            }
        }
        (best.0 - radius, best.1)
    }

    /// How far the hull goes along `direction` before it touches `piece`, and the normal there.
    ///
    /// The gap is convex along a line, so Newton's method closes on it from outside. It aims one slop
    /// deep: a path that never gets that deep only brushes the piece, as at a seam, and is no hit.
    pub fn cast(
        &self,
        from: Vec2,
        direction: Vec2,
        within: f32,
        piece: &Convex,
        corners: &[Corner],
    ) -> Option<(f32, Vec2)> {
        let mut travel = 0.0;
        for _ in 0..MAX_ADVANCES {
            let (gap, normal) = self.gap(from + direction * travel, piece, corners);
            let closing = -normal.dot(direction);
            let touch = travel + gap / closing;
            if closing < PARALLEL || touch > within {
                return None;
            } else if gap <= -0.9 * self.slop {
                return Some((touch.max(0.0), normal));
            }
            travel += (gap + self.slop) / closing;
        }
        None
    }

    /// Where the hull centred `at` touches `piece` along `normal`. Where two faces meet, that is as near
    /// to the hull's middle as they allow.
    pub fn touch_point(&self, at: Vec2, normal: Vec2, piece: &Convex, corners: &[Corner]) -> Vec2 {
        let points = corners[piece.corners.clone()].iter().map(|corner| corner.point - at);
        let front = points.clone().map(|point| point.dot(normal)).fold(f32::MIN, f32::max);
        let facing = points.filter(|point| point.dot(normal) >= front - self.slop);
        let (min, max) =
            facing.fold((Vec2::MAX, Vec2::MIN), |(min, max), point| (min.min(point), max.max(point)));
        let middle = Vec2::ZERO.max(min).min(max).clamp(-self.half, self.half);
        let side = |axis: usize| {
            if normal[axis].abs() > 1.0e-3 { -self.half[axis].copysign(normal[axis]) } else { middle[axis] }
        };
        at + vec2(side(0), side(1)) - normal * self.radius
    }
}
