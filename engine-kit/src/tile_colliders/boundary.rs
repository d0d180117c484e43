//! The outline of many polygons, kept up to date as they come and go.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use engine_core::math::{Vec2, vec2};

/// Points are rounded to this many parts of a pixel, so that edges which should coincide do so exactly.
const SUBPIXELS: f32 = 16.0;

type Point = [i32; 2];
/// A direction in lowest terms, and a number that tells parallel lines apart.
type Line = (Point, i64);

/// Where, along each line, the number of edges running forwards changes, and by how much.
///
/// An edge that two polygons share runs both ways and cancels, also in part, and edges that continue each
/// other join up. So only the corners of the outline are ever stored.
#[derive(Clone, Debug, Default)]
pub struct Boundary(BTreeMap<(Line, Point), i32>);

fn cross(a: Point, b: Point) -> i64 {
    i64::from(a[0]) * i64::from(b[1]) - i64::from(a[1]) * i64::from(b[0])
}

fn between(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

fn gcd(a: i32, b: i32) -> i32 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

impl Boundary {
    /// Adds a polygon of either winding with a `weight` of 1, or takes it away again with -1.
    pub fn add(&mut self, polygon: &[Vec2], weight: i32) {
        // The clamp only keeps the sums in range: physics refuses a shape that reaches so far.
        let round = |point: Vec2| (point * SUBPIXELS).round().clamp(Vec2::splat(-4e8), Vec2::splat(4e8));
        let corner = |index: usize| round(polygon[index % polygon.len()]).as_ivec2().to_array();
        let edges = || (0..polygon.len()).map(|index| (corner(index), corner(index + 1)));
        let winding = edges().map(|(from, to)| i128::from(cross(from, to))).sum::<i128>().signum() as i32;
        for (from, to) in edges().filter(|(from, to)| from != to && winding != 0) {
            let along = between(from.min(to), from.max(to));
            let direction = along.map(|part| part / gcd(along[0], along[1]));
            let line = (direction, cross(direction, from));
            for (point, change) in [(from, weight * winding), (to, -weight * winding)] {
                match self.0.entry((line, point)) {
                    Entry::Occupied(sum) if *sum.get() == -change => drop(sum.remove()),
                    entry => *entry.or_default() += change,
                }
            }
        }
    }

    /// The outline as closed loops, clockwise around what is filled.
    pub fn loops(&self) -> Vec<Vec<Vec2>> {
        let mut edges = self.edges();
        edges.sort_unstable();
        let mut used = vec![false; edges.len()];
        let mut loops = Vec::new();
        for first in 0..edges.len() {
            let (mut ring, mut next) = (Vec::new(), Some(first).filter(|first| !used[*first]));
            while let Some(index) = next {
                let (from, to) = edges[index];
                used[index] = true;
                ring.push(vec2(from[0] as f32, from[1] as f32) / SUBPIXELS);
                let onward =
                    edges.partition_point(|edge| edge.0 < to)..edges.partition_point(|edge| edge.0 <= to);
                // Where two corners touch, the turn to the right stays with this piece of ground.
                let turn = |index: &usize| cross(between(from, to), between(to, edges[*index].1)).signum();
                next = onward.filter(|index| !used[*index] && to != edges[first].0).max_by_key(turn);
            }
            if ring.len() >= 3 {
                loops.push(ring);
            }
        }
        loops
    }

    fn edges(&self) -> Vec<(Point, Point)> {
        let (mut edges, mut forwards, mut previous) = (Vec::new(), 0_i32, [0; 2]);
        for (&(_, point), change) in &self.0 {
            let edge = if forwards > 0 { (previous, point) } else { (point, previous) };
            edges.extend(std::iter::repeat_n(edge, forwards.unsigned_abs() as usize));
            (forwards, previous) = (forwards + change, point);
        }
        edges
    }
}
