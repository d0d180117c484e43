//! The geometry of a chain of points: its joints, and the triangles inside it.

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

/// Cuts a clockwise polygon into triangles by clipping ears, and gives their indices to `emit`.
pub(super) fn triangulate(points: &[Vec2], ring: &mut Vec<usize>, mut emit: impl FnMut([usize; 3])) {
    let turn = |[a, b, c]: [usize; 3]| (points[b] - points[a]).perp_dot(points[c] - points[b]);
    let count = points.len();
    if (0..count).all(|index| turn([index, (index + 1) % count, (index + 2) % count]) >= 0.0) {
        return (2..count).for_each(|index| emit([0, index - 1, index]));
    }

    ring.clear();
    ring.extend(0..count);
    let (mut at, mut misses) = (0, 0);
    while ring.len() >= 3 {
        let corner @ [a, b, c] = [at, at + 1, at + 2].map(|index| ring[index % ring.len()]);
        let intrudes = |&other: &usize| {
            [[a, b], [b, c], [c, a]].iter().all(|&[from, to]| turn([from, to, other]) >= 0.0)
                && corner.iter().all(|&own| points[own] != points[other])
        };
        // A polygon that crosses itself can run out of ears, and must still come to an end.
        let stuck = misses > ring.len();
        if stuck || (turn(corner) >= 0.0 && !ring.iter().any(intrudes)) {
            emit(corner);
            ring.remove((at + 1) % ring.len());
            misses = if stuck { misses } else { 0 };
        } else {
            misses += 1;
        }
        at = (at + 1) % ring.len();
    }
}
