use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::{NavGrid, jump_search};
use crate::refuse::accept;

/// A path for one body, from [`NavGrid::route`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// The last is the next to reach.
    corners: Vec<Vec2>,
    goal: Vec2,
    width: f32,
    /// The digest of the grid that it was found on.
    found_on: u64,
    is_blocked: bool,
}

impl Route {
    pub(super) fn find(grid: &NavGrid, from: Vec2, to: Vec2, width: f32) -> Option<Self> {
        let is_finite =
            accept!((from + to).is_finite(), "NavGrid::route: refused the way from {from} to {to}");
        let (lattice, body) = (grid.lattice, grid.lattice.body(width).filter(|_| is_finite)?);
        let (start, goal) = (lattice.to_cells(from), lattice.to_cells(to));
        let mut corners = vec![to];
        if !grid.sweeps(start, goal, body) {
            let turns =
                jump_search::search(grid, body, grid.node_at(start, body)?, grid.node_at(goal, body)?)?;
            let end = grid.sweeps(goal, goal, body).then_some(goal);
            let mut places: Vec<_> =
                end.into_iter().chain(turns.iter().map(|node| body.center(*node))).collect();
            places.push(start);
            // Leaves out each turn whose neighbours see each other. That can free the turn before it too.
            let mut taut: Vec<Vec2> = Vec::new();
            for place in places {
                while let [.., before, _] = taut[..]
                    && grid.sweeps(before, place, body)
                {
                    taut.pop();
                }
                taut.push(place);
            }
            taut.pop();
            corners =
                taut.iter().map(|place| if *place == goal { to } else { lattice.to_world(*place) }).collect();
        }
        Some(Self { corners, goal: to, width, found_on: grid.digest, is_blocked: false })
    }

    /// The points that are still to reach, in order. The last is the end.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = Vec2> + ExactSizeIterator {
        self.corners.iter().rev().copied()
    }

    /// Where a body at `from` is after going `distance` along it. If tiles have changed, it finds the way again.
    pub fn walk(&mut self, grid: &NavGrid, mut from: Vec2, mut distance: f32) -> Vec2 {
        if !accept!(from.is_finite() && distance >= 0.0, "Route::walk: refused {distance} from {from}") {
            return from;
        }
        if self.found_on != grid.digest && !self.is_finished() {
            let blocked = || Self { corners: Vec::new(), found_on: grid.digest, is_blocked: true, ..*self };
            *self = Self::find(grid, from, self.goal, self.width).unwrap_or_else(blocked);
        }
        while let Some(&next) = self.corners.last() {
            let gap = from.distance(next);
            if gap > distance {
                return from + (next - from) * (distance / gap);
            }
            (from, distance) = (next, distance - gap);
            self.corners.pop();
        }
        from
    }

    /// Whether it has been walked to its end.
    pub fn is_finished(&self) -> bool {
        self.corners.is_empty() && !self.is_blocked
    }

    /// Whether changed tiles have cut the goal off. The body then waits until they change again.
    pub fn is_blocked(&self) -> bool {
        self.is_blocked
    }
}
