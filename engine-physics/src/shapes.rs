//! From the engine's shapes to parry's, and back to plain points.

use engine_core::Result;
use engine_core::math::{Vec2, vec2};
use engine_core::physics::{self, Shape};
use rapier2d::parry::shape::{
    Ball, Capsule, Compound, CompoundFlags, Cuboid, Polyline, PolylineFlags, Shape as ParryShape,
    SharedShape, TriMesh, TypedShape,
};
use rapier2d::parry::transformation::hertel_mehlhorn;
use rapier2d::prelude::{Aabb, Pose};

use crate::convert::to_rapier;

/// In metres. A chain is a closed loop this far either side of its line, because only a polyline that
/// knows its outside has no seams to catch on.
const CHAIN_HALF_WIDTH: f32 = 1.0 / 2048.0;

/// One parry shape for all of `shape`, and where it lies on its body.
pub fn build(shape: &Shape, meter: f32) -> Result<(Pose, SharedShape)> {
    let mut leaves = Vec::new();
    shape.each_part(physics::Pose::default(), &mut |pose, part| leaves.push((to_rapier(pose), part)));
    let mut parts = Vec::new();
    for &(pose, leaf) in &leaves {
        let mut add = |shape| parts.push((pose, shape));
        match leaf {
            // parry hides the seams inside a compound only between polygons.
            Shape::Rect(size) if leaves.len() > 1 => add(convex(corners(*size / 2.0).to_vec())?),
            Shape::Polygon(points) => {
                for piece in convex_pieces(points)? {
                    add(convex(piece)?);
                }
            }
            Shape::Chain(points) => add(polyline(&[around(points, CHAIN_HALF_WIDTH * meter)])),
            Shape::Terrain(loops) => add(polyline(loops)),
            _ => {
                with_primitive(leaf, |shape| SharedShape(shape.clone_dyn().into())).into_iter().for_each(add)
            }
        }
    }
    if parts.len() == 1 {
        return Ok(parts.remove(0));
    }
    Ok((
        Pose::IDENTITY,
        SharedShape::new(Compound::with_flags(parts, CompoundFlags::FIX_INTERNAL_EDGES, None)),
    ))
}

/// Lends a box, circle or capsule as a parry shape, without allocating.
pub fn with_primitive<T>(shape: &Shape, lend: impl FnOnce(&dyn ParryShape) -> T) -> Option<T> {
    match *shape {
        Shape::Rect(size) => Some(lend(&Cuboid::new(size / 2.0))),
        Shape::Circle(radius) => Some(lend(&Ball::new(radius))),
        Shape::Capsule(size) if size.x == size.y => Some(lend(&Ball::new(size.x / 2.0))),
        Shape::Capsule(size) => {
            let radius = size.min_element() / 2.0;
            let end = size / 2.0 - radius;
            Some(lend(&Capsule::new(-end, end, radius)))
        }
        _ => None,
    }
}

/// Clockwise on screen, as parry wants every outline.
fn corners(half: Vec2) -> [Vec2; 4] {
    [-half, vec2(half.x, -half.y), half, vec2(-half.x, half.y)]
}

fn convex(points: Vec<Vec2>) -> Result<SharedShape> {
    SharedShape::convex_polyline_unmodified(points).ok_or_else(|| "an edge of the shape has no length".into())
}

/// How the outline bends at each of its points; above 0 is clockwise.
fn turns(points: &[Vec2]) -> impl Iterator<Item = (Vec2, f32)> {
    (0..points.len()).map(|index| {
        let [before, at, after] = [0, 1, 2].map(|ahead| points[(index + ahead) % points.len()]);
        (at, (at - before).perp_dot(after - at))
    })
}

fn convex_pieces(points: &[Vec2]) -> Result<Vec<Vec<Vec2>>> {
    let bends = |points: &[Vec2]| turns(points).filter(|(_, turn)| *turn != 0.0).map(|(at, _)| at).collect();
    let mut outline: Vec<Vec2> = bends(points);
    let area: f32 =
        outline.windows(2).map(|edge| (edge[0] - outline[0]).perp_dot(edge[1] - outline[0])).sum();
    if area < 0.0 {
        outline.reverse();
    }
    if turns(&outline).all(|(_, turn)| turn > 0.0) {
        return Ok(vec![outline]);
    }
    let mesh = TriMesh::from_polygon(outline).ok_or("the polygon is too thin to cut into convex pieces")?;
    let mut pieces = hertel_mehlhorn(mesh.vertices(), mesh.indices());
    pieces.retain(|piece| turns(piece).any(|(_, turn)| turn > 0.0));
    Ok(pieces)
}

/// A closed loop `distance` to either side of a line.
fn around(line: &[Vec2], distance: f32) -> Vec<Vec2> {
    let side = |index: usize| {
        let (before, after) = (line[index.saturating_sub(1)], line[(index + 1).min(line.len() - 1)]);
        let along = (line[index] - before).normalize_or_zero() + (after - line[index]).normalize_or_zero();
        along.normalize_or_zero().perp() * distance
    };
    let there = (0..line.len()).map(|index| line[index] - side(index));
    there.chain((0..line.len()).rev().map(|index| line[index] + side(index))).collect()
}

fn polyline(loops: &[Vec<Vec2>]) -> SharedShape {
    let (mut points, mut edges) = (Vec::new(), Vec::new());
    for ring in loops {
        let ring = ring.strip_suffix(&ring[..1]).unwrap_or(ring);
        let (first, count) = (points.len() as u32, ring.len() as u32);
        points.extend_from_slice(ring);
        edges.extend((0..count).map(|index| [first + index, first + (index + 1) % count]));
    }
    oriented(points, edges)
}

fn oriented(mut points: Vec<Vec2>, mut edges: Vec<[u32; 2]>) -> SharedShape {
    points.shrink_to_fit();
    edges.shrink_to_fit();
    SharedShape::new(Polyline::with_flags(points, Some(edges), PolylineFlags::ORIENTED))
}

/// The edges of `loops` as far as they are in `area`, if any is. A cut end has its edge's own normal, so
/// nothing catches where the next patch takes over.
pub fn clipped_polyline(loops: &[Vec<Vec2>], area: &Aabb) -> Option<SharedShape> {
    let (mut points, mut edges) = (Vec::new(), Vec::new());
    for ring in loops {
        let ring = ring.strip_suffix(&ring[..1]).unwrap_or(ring);
        let first = points.len();
        points.extend_from_slice(ring);
        for index in 0..ring.len() {
            let ends = [index, (index + 1) % ring.len()];
            let Some(cut) = clip(ring[ends[0]], ring[ends[1]], area) else { continue };
            edges.push([0, 1].map(|end| {
                if cut[end] == ring[ends[end]] {
                    return (first + ends[end]) as u32;
                }
                points.push(cut[end]);
                points.len() as u32 - 1
            }));
        }
    }
    (!edges.is_empty()).then(|| oriented(points, edges))
}

/// The part of an edge within `area`, if that has a length.
fn clip(from: Vec2, to: Vec2, area: &Aabb) -> Option<[Vec2; 2]> {
    let mut ends = [from, to];
    for axis in 0..2 {
        let (least, most) = (area.mins[axis], area.maxs[axis]);
        if ends.iter().all(|end| end[axis] < least) || ends.iter().all(|end| end[axis] >= most) {
            return None;
        }
        for end in ends.iter_mut().filter(|end| !(least..=most).contains(&end[axis])) {
            let border = end[axis].clamp(least, most);
            *end = from + (to - from) * ((border - from[axis]) / (to - from)[axis]);
            end[axis] = border;
        }
    }
    (ends[0] != ends[1]).then_some(ends)
}

/// Whether `shape` is terrain with `point` inside its solid part.
///
/// This counts the edges above the point, which stays right where loops touch or overlap.
pub fn buries(shape: &dyn ParryShape, pose: &Pose, point: Vec2) -> bool {
    let Some(terrain) = shape.as_polyline() else { return false };
    let point = pose.inverse_transform_point(point);
    let above = Aabb::new(vec2(point.x, f32::MIN), point);
    let edges = terrain.bvh().intersect_aabb(&above).map(|edge| terrain.segment(edge));
    edges.map(|edge| crossing(edge.a, edge.b, point)).sum::<i32>() != 0
}

/// 1 for an edge that passes above `point` going right, and -1 going left.
#[inline]
pub fn crossing(from: Vec2, to: Vec2, point: Vec2) -> i32 {
    let side = || (to - from).perp_dot(point - from);
    match (from.x <= point.x, to.x <= point.x) {
        (true, false) if side() > 0.0 => 1,
        (false, true) if side() < 0.0 => -1,
        _ => 0,
    }
}

/// Calls `visit` for each convex piece of `shape` that may reach `area`, with its points on the shape
/// (clockwise, or the two ends of an edge), their pose, and the radius around them.
pub fn each_piece(
    shape: &dyn ParryShape,
    pose: &Pose,
    area: &Aabb,
    visit: &mut dyn FnMut(&[Vec2], &Pose, f32),
) {
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => visit(&[Vec2::ZERO], pose, ball.radius),
        TypedShape::Capsule(capsule) => visit(&[capsule.segment.a, capsule.segment.b], pose, capsule.radius),
        TypedShape::Cuboid(cuboid) => visit(&corners(cuboid.half_extents), pose, 0.0),
        TypedShape::ConvexPolygon(polygon) => visit(polygon.points(), pose, 0.0),
        TypedShape::Polyline(polyline) => {
            for index in polyline.bvh().intersect_aabb(&area.transform_by(&pose.inverse())) {
                let edge = polyline.segment(index);
                visit(&[edge.a, edge.b], pose, 0.0);
            }
        }
        TypedShape::Compound(compound) => {
            for index in compound.bvh().intersect_aabb(&area.transform_by(&pose.inverse())) {
                let (offset, part) = &compound.shapes()[index as usize];
                each_piece(&**part, &(pose * offset), area, visit);
            }
        }
        _ => unreachable!("`build` makes no other shape"),
    }
}
