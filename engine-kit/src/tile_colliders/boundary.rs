//! The outline of many polygons, kept up to date as they come and go.

use engine_core::math::{Vec2, vec2};

/// Points are rounded to this many parts of a pixel, so that edges which should coincide do so exactly.
pub const SUBPIXELS: f32 = 16.0;
/// Fewer marks than this are not worth summing early.
const FEW_MARKS: usize = 1024;
/// As many as a hexagon has, and a few more.
const RECENT_MARKS: usize = 16;

pub type Point = [i32; 2];
pub type Edge = (Point, Point);
/// A direction in lowest terms, and a number that tells parallel lines apart, packed to be compared quickly.
type Line = u128;

/// Where, along each line, the number of edges running forwards changes, and by how much.
///
/// An edge that two polygons share runs both ways and cancels, also in part, and edges that continue each
/// other join up. So once the marks are summed, only the corners of the outline are left.
#[derive(Default)]
pub struct Boundary {
    marks: Vec<(Line, Point, i32)>,
    summed: usize,
}

pub fn cross(a: Point, b: Point) -> i64 {
    i64::from(a[0]) * i64::from(b[1]) - i64::from(a[1]) * i64::from(b[0])
}

pub fn between(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

fn gcd(a: i32, b: i32) -> i32 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

fn edges_of(ring: &[Vec2]) -> impl Iterator<Item = Edge> + Clone {
    // The clamp only keeps the sums in range: physics refuses a shape that reaches so far.
    let round = |point: &Vec2| {
        (point * SUBPIXELS).round().as_ivec2().to_array().map(|at| at.clamp(-1 << 28, 1 << 28))
    };
    let edges = ring.iter().zip(ring.iter().cycle().skip(1)).filter(|(from, to)| from != to);
    edges.map(move |(from, to)| (round(from), round(to)))
}

impl Boundary {
    /// Adds a polygon of either winding with a `weight` of 1, or takes it away again with -1.
    pub fn add(&mut self, polygon: &[Vec2], weight: i32) {
        let edges = edges_of(polygon);
        let winding =
            edges.clone().map(|(from, to)| i128::from(cross(from, to))).sum::<i128>().signum() as i32;
        edges.for_each(|edge| self.add_edge(edge, weight * winding));
    }

    /// Adds what [`loops`] made of another boundary.
    pub fn add_loops(&mut self, loops: &[Vec<Vec2>]) {
        loops.iter().flat_map(|ring| edges_of(ring)).for_each(|edge| self.add_edge(edge, 1));
    }

    pub fn add_edge(&mut self, (from, to): Edge, weight: i32) {
        let direction = match between(from.min(to), from.max(to)) {
            [0, 0] => return,
            [_, 0] => [1, 0],
            [0, _] => [0, 1],
            along => along.map(|part| part / gcd(along[0], along[1])),
        };
        let [x, y] = direction.map(|part| u128::from(part.cast_unsigned()));
        let line = x << 96 | y << 64 | u128::from(cross(direction, from).cast_unsigned());
        for (point, change) in [(from, weight), (to, -weight)] {
            // Most marks of a cell cancel those of the cell before, and so need never be sorted.
            let recent = self.marks.len().saturating_sub(RECENT_MARKS);
            match self.marks[recent..].iter().rposition(|mark| *mark == (line, point, -change)) {
                Some(index) => _ = self.marks.remove(recent + index),
                None => self.marks.push((line, point, change)),
            }
        }
        if self.marks.len() > 2 * self.summed + FEW_MARKS {
            self.sum();
        }
    }

    fn sum(&mut self) {
        self.marks.sort_by_key(|&(line, [x, y], _)| (line, (i64::from(x) << 32) + i64::from(y)));
        self.marks.dedup_by(|mark, kept| {
            let is_same = (mark.0, mark.1) == (kept.0, kept.1);
            kept.2 += if is_same { mark.2 } else { 0 };
            is_same
        });
        self.marks.retain(|(.., change)| *change != 0);
        self.summed = self.marks.len();
    }

    /// In order. They run clockwise around what is filled.
    pub fn edges(mut self) -> Vec<Edge> {
        self.sum();
        let (mut edges, mut forwards, mut previous) = (Vec::new(), 0_i32, [0; 2]);
        for (_, point, change) in self.marks {
            let edge = if forwards > 0 { (previous, point) } else { (point, previous) };
            edges.extend(std::iter::repeat_n(edge, forwards.unsigned_abs() as usize));
            (forwards, previous) = (forwards + change, point);
        }
        edges.sort_unstable();
        edges
    }
}

/// Joins the edges of a boundary into closed loops.
pub fn loops(edges: &[Edge]) -> Vec<Vec<Vec2>> {
    let mut used = vec![false; edges.len()];
    let mut loops = Vec::new();
    for first in 0..edges.len() {
        let (mut ring, mut next) = (Vec::new(), Some(first).filter(|first| !used[*first]));
        while let Some(index) = next {
            let (from, to) = edges[index];
            used[index] = true;
            ring.push(vec2(from[0] as f32, from[1] as f32) / SUBPIXELS);
            let onward =
                (edges.partition_point(|edge| edge.0 < to)..edges.len()).take_while(|at| edges[*at].0 == to);
            // Where two corners touch, the turn to the right stays with this piece of ground.
            let turn = |index: &usize| cross(between(from, to), between(to, edges[*index].1)).signum();
            next = onward.filter(|index| !used[*index] && to != edges[first].0).max_by_key(turn);
        }
        if ring.len() >= 3 {
            ring.shrink_to_fit();
            loops.push(ring);
        }
    }
    loops
}
