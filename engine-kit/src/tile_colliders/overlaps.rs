//! Removes the edges that lie inside other ground, where shapes were drawn overlapping. Things would catch on
//! the corners of those.

use super::boundary::{Boundary, Edge, Point, between, cross};

/// Rounding a crossing moves its edges a little, which can make new crossings.
const MOST_ROUNDS: usize = 4;

/// The outline of all that `edges` enclose.
pub fn merged(edges: &[Edge]) -> Vec<Edge> {
    let mut cut = edges.to_vec();
    if !(0..MOST_ROUNDS).any(|_| !cut_at_crossings(&mut cut)) {
        // Ground with a snag in it is better than ground with a hole.
        return edges.to_vec();
    }
    let mut outline = Boundary::default();
    for same in cut.chunk_by(|a, b| a == b) {
        let (from, to) = same[0];
        let count = same.len() as i32 - cut.iter().filter(|edge| **edge == (to, from)).count() as i32;
        // The ground is on an edge's right. `depth_beside` is on that side of one that runs backwards.
        let outside = depth_beside(same[0], &cut) - if from < to { 0 } else { count };
        if count > 0 && outside == 0 {
            outline.add_edge(same[0], 1);
        }
    }
    outline.edges()
}

/// Cuts each edge where another crosses it or ends on it, and sorts them. Says whether it cut any.
fn cut_at_crossings(edges: &mut Vec<Edge>) -> bool {
    let left = |edge: &Edge| edge.0[0].min(edge.1[0]);
    edges.sort_unstable_by_key(left);
    let mut cuts = vec![Vec::new(); edges.len()];
    for (first, &one) in edges.iter().enumerate() {
        let later = edges.iter().enumerate().skip(first + 1);
        for (second, &other) in later.take_while(|(_, other)| left(other) <= one.0[0].max(one.1[0])) {
            for (index, edge, ends) in [(first, one, other), (second, other, one)] {
                let on_edge = [ends.0, ends.1].into_iter().filter(|end| lies_on(*end, edge));
                cuts[index]
                    .extend(on_edge.chain(crossing(one, other)).filter(|at| *at != edge.0 && *at != edge.1));
            }
        }
    }
    let any = cuts.iter().any(|cuts| !cuts.is_empty());
    let pieces = edges.iter().zip(cuts).flat_map(|(&(from, to), mut points)| {
        points.sort_by_key(|point| between(from, *point).map(i32::abs));
        points.dedup();
        points.push(to);
        points.into_iter().scan(from, |last, point| Some((std::mem::replace(last, point), point)))
    });
    *edges = pieces.collect();
    edges.sort_unstable();
    any
}

fn side(point: Point, (from, to): Edge) -> i64 {
    cross(between(from, to), between(from, point))
}

fn lies_on(point: Point, edge: Edge) -> bool {
    side(point, edge) == 0 && (edge.0.min(edge.1)..=edge.0.max(edge.1)).contains(&point)
}

/// Where two edges pass through each other.
fn crossing(one: Edge, other: Edge) -> Option<Point> {
    let straddles = |edge: Edge, line: Edge| side(edge.0, line).signum() * side(edge.1, line).signum() < 0;
    (straddles(one, other) && straddles(other, one)).then(|| {
        let (before, after) = (side(one.0, other) as f64, side(one.1, other) as f64);
        let along = between(one.0, one.1);
        [0, 1].map(|axis| one.0[axis] + (f64::from(along[axis]) * before / (before - after)).round() as i32)
    })
}

/// How many shapes cover the point just above the middle of `edge`, or just to its right if it is upright.
fn depth_beside((from, to): Edge, edges: &[Edge]) -> i32 {
    // Everything is doubled, so that the middle is a whole point.
    let middle = [from[0] + to[0], from[1] + to[1]];
    let passes_above = |edge: &Edge| {
        let edge = (edge.0.map(|at| 2 * at), edge.1.map(|at| 2 * at));
        match (edge.0[0] <= middle[0], edge.1[0] <= middle[0]) {
            (true, false) if side(middle, edge) > 0 => 1,
            (false, true) if side(middle, edge) < 0 => -1,
            _ => 0,
        }
    };
    edges.iter().map(passes_above).sum()
}
