use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Pose, check};
use crate::Result;
use crate::math::{Vec2, vec2};

/// The form of a body, about the body's position. Cloning is cheap. It is checked when it is used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// A box of this width and height.
    Rect(Vec2),
    /// A disc of this radius.
    Circle(f32),
    /// A box of this width and height whose two shorter sides are fully rounded.
    Capsule(Vec2),
    /// A filled outline, convex or concave, in either winding.
    Polygon(Arc<[Vec2]>),
    /// A line through these points, solid from both sides. Not for dynamic bodies.
    Chain(Arc<[Vec2]>),
    /// Closed loops without seams: clockwise on screen around solid ground, and anticlockwise around
    /// caves. Not for dynamic bodies.
    Terrain(Arc<[Vec<Vec2>]>),
    /// Several shapes as one. None of them may be a chain or terrain.
    Compound(Arc<[Shape]>),
    /// A shape away from the body's position.
    Placed(Pose, Arc<Shape>),
}

impl Shape {
    /// The most points of one polygon.
    pub const MAX_POLYGON_POINTS: usize = 1024;

    /// A box.
    pub const fn rect(width: f32, height: f32) -> Self {
        Self::Rect(vec2(width, height))
    }

    /// A disc.
    pub const fn circle(radius: f32) -> Self {
        Self::Circle(radius)
    }

    /// A pill of this overall size, upright if it is taller than wide.
    pub const fn capsule(width: f32, height: f32) -> Self {
        Self::Capsule(vec2(width, height))
    }

    /// A filled outline. Repeated points are dropped, as is a last point that closes it.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut points: Vec<_> = points.into_iter().collect();
        points.dedup();
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        Self::Polygon(points.into())
    }

    /// A line through `points`. Repeat the first at the end to close it.
    pub fn chain(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut points: Vec<_> = points.into_iter().collect();
        points.dedup();
        Self::Chain(points.into())
    }

    /// Several shapes as one, each put in place with [`Shape::at`].
    pub fn compound(parts: impl IntoIterator<Item = Shape>) -> Self {
        Self::Compound(parts.into_iter().collect())
    }

    /// This shape, moved to a position or a pose on its body.
    #[must_use]
    pub fn at(self, place: impl Into<Pose>) -> Self {
        Self::Placed(place.into(), Arc::new(self))
    }

    /// Calls `visit` with each part that is neither a compound nor placed, and where it lies when the
    /// whole is at `pose`.
    pub fn each_part<'a>(&'a self, pose: Pose, visit: &mut dyn FnMut(Pose, &'a Shape)) {
        match self {
            Self::Compound(parts) => parts.iter().for_each(|part| part.each_part(pose, visit)),
            Self::Placed(place, part) => {
                let position = pose.to_world(place.position);
                part.each_part(Pose { position, angle: pose.angle + place.angle }, visit);
            }
            part => visit(pose, part),
        }
    }

    /// Whether it is a chain or terrain, which have no mass.
    pub(super) fn is_outline(&self) -> bool {
        match self {
            Self::Placed(_, part) => part.is_outline(),
            part => matches!(part, Self::Chain(_) | Self::Terrain(_)),
        }
    }

    pub(super) fn check(&self) -> Result {
        match self {
            Self::Rect(size) | Self::Capsule(size) => {
                check::positive("the shape's width", size.x)?;
                check::positive("the shape's height", size.y)
            }
            Self::Circle(radius) => check::positive("the circle's radius", *radius),
            Self::Polygon(points) => check_polygon(points),
            Self::Chain(points) => check_points("chain", points, 2),
            Self::Terrain(loops) if loops.is_empty() => Err("the terrain has no loops".into()),
            Self::Terrain(loops) => loops.iter().try_for_each(|ring| check_points("terrain loop", ring, 3)),
            Self::Compound(parts) if parts.is_empty() => Err("the compound shape has no parts".into()),
            Self::Compound(parts) if parts.iter().any(Self::is_outline) => {
                Err("a chain or terrain cannot be part of a compound shape".into())
            }
            Self::Compound(parts) => parts.iter().try_for_each(Self::check),
            Self::Placed(place, part) => {
                check::place("the shape's offset", place.position)?;
                check::amount("the shape's angle", place.angle)?;
                part.check()
            }
        }
    }
}

fn check_points(what: &str, points: &[Vec2], least: usize) -> Result {
    if points.len() < least {
        return Err(format!("the {what} has {} distinct points, but needs {least}", points.len()).into());
    }
    points.iter().try_for_each(|point| check::place("a point of the shape", *point))?;
    match points.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(format!("the {what} repeats the point {}", pair[0]).into()),
        None => Ok(()),
    }
}

fn check_polygon(points: &[Vec2]) -> Result {
    let (count, most) = (points.len(), Shape::MAX_POLYGON_POINTS);
    if count > most {
        return Err(format!("the polygon has {count} points, but may have at most {most}").into());
    }
    check_points("polygon", points, 3)?;
    // Flat means thinner than a millionth of its length.
    let offsets = || points.iter().map(|point| *point - points[0]);
    let longest = offsets().fold(Vec2::ZERO, |a, b| if b.length() > a.length() { b } else { a });
    if offsets().all(|offset| longest.perp_dot(offset).abs() <= longest.length_squared() * 1.0e-6) {
        return Err("the polygon has no area: its points lie on one line".into());
    }
    let edge = |index: usize| [points[index], points[(index + 1) % count]];
    for first in 0..count {
        // Neighbouring edges share a point, and the last edge neighbours the first.
        let mut others = first + 2..count - usize::from(first == 0);
        if let Some(second) = others.find(|second| edges_meet(edge(first), edge(*second))) {
            return Err(format!("the polygon crosses itself: edges {first} and {second} meet").into());
        }
    }
    Ok(())
}

fn edges_meet(first: [Vec2; 2], second: [Vec2; 2]) -> bool {
    let straddles = |[from, to]: [Vec2; 2], [a, b]: [Vec2; 2]| {
        let side = |point: Vec2| (to - from).as_dvec2().perp_dot((point - from).as_dvec2());
        side(a) * side(b) <= 0.0 && from.min(to).cmple(a.max(b)).all()
    };
    straddles(first, second) && straddles(second, first)
}
