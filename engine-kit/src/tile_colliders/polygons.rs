//! The polygons that a cell or a drawn shape stands for.

use std::f32::consts::{FRAC_PI_2, TAU};

use engine_core::assets::{Grid, MapObject, ObjectShape, Orientation};
use engine_core::math::{IVec2, Rect, Vec2, vec2};

/// The edges of a quarter of an ellipse.
const ARC_EDGES: usize = 4;
/// A line becomes a strip this many pixels thick, below it or to its right.
const LINE_THICKNESS: f32 = 1.0;

pub fn bounds(polygon: &[Vec2]) -> Rect {
    let points = || polygon.iter().copied();
    Rect { min: points().fold(Vec2::MAX, Vec2::min), max: points().fold(Vec2::MIN, Vec2::max) }
}

/// The outline of a whole cell. Points may repeat.
pub fn of_cell(grid: &Grid, cell: IVec2) -> [Vec2; 8] {
    let (rect, size) = (grid.cell_rect(cell), grid.cell_size);
    // Every kind of cell is its box with the corners cut off.
    let cut = match grid.orientation {
        Orientation::Orthogonal => Vec2::ZERO,
        Orientation::Hexagonal(stagger) if stagger.columns => (size - vec2(stagger.side, 0.0)) / 2.0,
        Orientation::Hexagonal(stagger) => (size - vec2(0.0, stagger.side)) / 2.0,
        _ => size / 2.0,
    };
    let (near, far) = (rect.min + cut, rect.max - cut);
    let (left, top, right, bottom) = (rect.min.x, rect.min.y, rect.max.x, rect.max.y);
    [
        vec2(near.x, top),
        vec2(far.x, top),
        vec2(right, near.y),
        vec2(right, far.y),
        vec2(far.x, bottom),
        vec2(near.x, bottom),
        vec2(left, far.y),
        vec2(left, near.y),
    ]
}

/// The polygons of a collision shape, in its own space.
pub fn of_shape(object: &MapObject) -> Vec<Vec<Vec2>> {
    let size = object.size;
    match &object.shape {
        ObjectShape::Rectangle => vec![vec![Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)]],
        ObjectShape::Ellipse => vec![rounded(size, size / 2.0)],
        ObjectShape::Capsule => vec![rounded(size, Vec2::splat(size.min_element() / 2.0))],
        ObjectShape::Polygon(points) => vec![points.clone()],
        ObjectShape::Polyline(points) => points.windows(2).map(|ends| strip(ends[0], ends[1])).collect(),
        ObjectShape::Point | ObjectShape::Tile(_) | ObjectShape::Text(_) => Vec::new(),
    }
}

fn rounded(size: Vec2, radius: Vec2) -> Vec<Vec2> {
    let arc = |quarter: usize| {
        let start = quarter as f32 * FRAC_PI_2;
        let center = size / 2.0 + (size / 2.0 - radius) * Vec2::from_angle(start + TAU / 8.0).signum();
        (0..=ARC_EDGES).map(move |edge| {
            center + radius * Vec2::from_angle(start + FRAC_PI_2 * edge as f32 / ARC_EDGES as f32)
        })
    };
    (0..4).flat_map(arc).collect()
}

fn strip(from: Vec2, to: Vec2) -> Vec<Vec2> {
    let span = (to - from).abs();
    let across = if span.x >= span.y { Vec2::Y } else { Vec2::X } * LINE_THICKNESS;
    vec![from, to, to + across, from + across]
}
