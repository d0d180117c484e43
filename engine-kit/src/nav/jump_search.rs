//! Jump point search: A* that visits only the nodes at which a shortest way may turn, and finds them by reading
//! 64 cells at once. A diagonal step needs both of the straight ones to be free, so no corner is cut.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use engine_core::prelude::*;
use rustc_hash::FxHashMap;

use super::NavGrid;
use super::bits::Bits;
use super::lattice::Footprint;

/// The costs of steps. Their ratio is within 0.01% of the root of two.
const STRAIGHT: u64 = 70;
const DIAGONAL: u64 = 99;

/// The turns of a shortest way in steps of eight directions, from `goal` back to `start`.
pub fn search(grid: &NavGrid, body: Footprint, start: IVec2, goal: IVec2) -> Option<Vec<IVec2>> {
    let jumper = Jumper { grid, body, goal };
    // By node: the least cost so far, and where that came from.
    let mut reached = FxHashMap::from_iter([(start, (0, start))]);
    // The order is total, so ties end alike everywhere. Of equals, the one that has come furthest goes first.
    let mut frontier = BinaryHeap::from([(Reverse(cost(start, goal)), 0, start.to_array())]);
    while let Some((_, so_far, node)) = frontier.pop() {
        let node = IVec2::from(node);
        let (least, parent) = reached[&node];
        if node == goal {
            let before = |node: &IVec2| (*node != start).then(|| reached[node].1);
            return Some(std::iter::successors(Some(goal), before).collect());
        }
        if so_far > least {
            continue;
        }
        jumper.each_direction(node, (node - parent).signum(), |direction| {
            let Some(next) = jumper.jump(node, direction) else { return };
            let total = so_far + cost(node, next);
            let known = reached.entry(next).or_insert((u64::MAX, node));
            if total < known.0 {
                *known = (total, node);
                frontier.push((Reverse(total + cost(next, goal)), total, next.to_array()));
            }
        });
    }
    None
}

/// Of the shortest way if there were no walls.
fn cost(from: IVec2, to: IVec2) -> u64 {
    let gap = (to - from).abs();
    STRAIGHT * gap.max_element() as u64 + (DIAGONAL - STRAIGHT) * gap.min_element() as u64
}

struct Jumper<'a> {
    grid: &'a NavGrid,
    body: Footprint,
    goal: IVec2,
}

impl Jumper<'_> {
    #[inline]
    fn fits(&self, node: IVec2) -> bool {
        self.grid.fits(node, self.body)
    }

    /// The directions in which no other way is as short, for one who came to `node` along `heading`.
    fn each_direction(&self, node: IVec2, heading: IVec2, mut visit: impl FnMut(IVec2)) {
        if heading == IVec2::ZERO {
            engine_core::math::cells(IVec2::NEG_ONE, IVec2::ONE)
                .filter(|it| *it != IVec2::ZERO)
                .for_each(visit);
        } else if heading.x != 0 && heading.y != 0 {
            [heading.with_y(0), heading.with_x(0), heading].into_iter().for_each(visit);
        } else {
            visit(heading);
            for side in [heading.perp(), -heading.perp()] {
                if self.fits(node + side) && !self.fits(node + side - heading) {
                    visit(side);
                    visit(side + heading);
                }
            }
        }
    }

    /// The next node in a direction that is worth a visit.
    fn jump(&self, mut node: IVec2, direction: IVec2) -> Option<IVec2> {
        if direction.x == 0 || direction.y == 0 {
            return self.straight(node, direction);
        }
        let parts = [direction.with_y(0), direction.with_x(0)];
        while parts.iter().all(|part| self.fits(node + part)) && self.fits(node + direction) {
            node += direction;
            if node == self.goal || parts.iter().any(|part| self.straight(node, *part).is_some()) {
                return Some(node);
            }
        }
        None
    }

    #[inline]
    fn straight(&self, node: IVec2, direction: IVec2) -> Option<IVec2> {
        let swap = |it: IVec2| ivec2(it.y, it.x);
        if direction.y == 0 {
            scan(&self.grid.open, self.body.span, node, direction.x, self.goal)
        } else {
            scan(&self.grid.transposed, swap(self.body.span), swap(node), direction.y, swap(self.goal))
                .map(swap)
        }
    }
}

/// Goes along a row, to the goal or to where a wall beside it has just ended.
fn scan(open: &Bits, span: IVec2, mut node: IVec2, step: i32, goal: IVec2) -> Option<IVec2> {
    loop {
        // Bit n is the node n steps on.
        let ahead = |y| match step {
            1 => open.blocks(ivec2(node.x, y), span),
            _ => open.blocks(ivec2(node.x - 63, y), span).reverse_bits(),
        };
        let (above, line, below) = (ahead(node.y - 1), ahead(node.y), ahead(node.y + 1));
        let to_goal = (goal.x - node.x) * step;
        let goal = if goal.y == node.y && (0..64).contains(&to_goal) { 1 << to_goal } else { 0 };
        let stops = (!line | goal | above & !(above << 1) | below & !(below << 1)) & !1;
        let steps = stops.trailing_zeros().min(63);
        node.x += steps as i32 * step;
        if stops != 0 {
            return (line >> steps & 1 == 1).then_some(node);
        }
    }
}
