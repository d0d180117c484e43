//! The geometry of a chain of points: its joints, its area, and whether it runs over itself.

use crate::math::Vec2;

/// How far the tip of a joint may stick out, in half widths. SVG's default.
const MITER_LIMIT: f32 = 4.0;

/// The step from a corner that moves both its edges one unit sideways, given their unit directions.
/// `None` if the corner is too sharp.
pub(super) fn miter(before: Vec2, after: Vec2) -> Option<Vec2> {
    let closeness = 1.0 + before.dot(after);
    (closeness >= 2.0 / (MITER_LIMIT * MITER_LIMIT)).then(|| (before + after).perp() / closeness)
}

/// The unit direction from point `index` to the next. Indices wrap around.
pub(super) fn direction(points: &[Vec2], index: usize) -> Vec2 {
    (points[(index + 1) % points.len()] - points[index % points.len()]).normalize_or(Vec2::X)
}

/// Twice the area, positive if the points run clockwise on screen.
pub(super) fn signed_area(points: &[Vec2]) -> f32 {
    points.windows(2).map(|pair| (pair[0] - points[0]).perp_dot(pair[1] - points[0])).sum()
}

/// Whether a clockwise ring turns right at every corner.
pub(super) fn is_convex(points: &[Vec2]) -> bool {
    let edge = |index: usize| points[(index + 1) % points.len()] - points[index % points.len()];
    (0..points.len()).all(|index| edge(index).perp_dot(edge(index + 1)) >= 0.0)
}

/// A segment of a path, and how far along the path it begins.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    ends: [Vec2; 2],
    begins: f32,
    length: f32,
}

impl Segment {
    fn distance_to(&self, point: Vec2) -> f32 {
        let [from, to] = self.ends;
        let fraction = (point - from).dot(to - from) / (self.length * self.length);
        point.distance(from.lerp(to, fraction.clamp(0.0, 1.0)))
    }

    fn straddles(&self, other: &Self) -> bool {
        let [from, to] = self.ends;
        other.ends.map(|end| (to - from).perp_dot(end - from)).into_iter().product::<f32>() < 0.0
    }

    /// The ends of this one, each with how far along the path it is.
    fn stations(&self) -> [(Vec2, f32); 2] {
        [(self.ends[0], self.begins), (self.ends[1], self.begins + self.length)]
    }
}

/// Whether a stroke of this `width` covers any place twice: where it crosses or nears an earlier part, or at a
/// corner too sharp for a mitre.
pub(super) fn overlaps_itself(
    points: &[Vec2],
    width: f32,
    closed: bool,
    segments: &mut Vec<Segment>,
) -> bool {
    let count = points.len() - usize::from(!closed);
    let mut joints = 0..count - usize::from(!closed);
    if joints.any(|at| miter(direction(points, at), direction(points, at + 1)).is_none()) {
        return true;
    }
    let mut total = 0.0;
    segments.clear();
    segments.extend((0..count).map(|index| {
        let ends = [points[index], points[(index + 1) % points.len()]];
        let segment = Segment { ends, begins: total, length: ends[0].distance(ends[1]) };
        total += segment.length;
        segment
    }));

    // An end of a neighbouring segment is near too, but no nearer than the path between the two explains.
    let nears = |one: &Segment, other: &Segment| {
        one.stations().into_iter().any(|(end, along)| {
            let apart = ((along - other.begins - other.length / 2.0).abs(), other.length / 2.0);
            let by_path = if closed { apart.0.min(total - apart.0) } else { apart.0 } - apart.1;
            by_path > MITER_LIMIT / 2.0 * width && other.distance_to(end) < width
        })
    };
    let meet = |one: &Segment, other: &Segment| {
        (one.straddles(other) && other.straddles(one)) || nears(one, other) || nears(other, one)
    };
    // A sweep along the longer side compares only segments that lie beside each other.
    let size = points.iter().fold(Vec2::ZERO, |most, point| most.max((*point - points[0]).abs()));
    let axis = usize::from(size.y > size.x);
    let least = |segment: &Segment| segment.ends[0][axis].min(segment.ends[1][axis]);
    segments.sort_unstable_by(|one, other| least(one).total_cmp(&least(other)));
    segments.iter().enumerate().any(|(index, one)| {
        let reach = one.ends[0][axis].max(one.ends[1][axis]) + width;
        segments[index + 1..].iter().take_while(|other| least(other) <= reach).any(|other| meet(one, other))
    })
}
