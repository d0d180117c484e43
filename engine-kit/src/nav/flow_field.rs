use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::NavGrid;
use super::lattice::{Footprint, Lattice, cell_of};
use crate::refuse::accept;

/// The straight steps come first, so they win ties.
const STEPS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(0, 1),
    ivec2(-1, 0),
    ivec2(0, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
    ivec2(-1, -1),
    ivec2(1, -1),
];
/// The costs of steps: small, so that a ring of eight lists serves as the queue.
const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;

/// A node's way is this, or 1 more than the index of its step, or `IN_SIGHT` more than the index of its goal.
const NO_WAY: u16 = 0;
const IN_SIGHT: u16 = 9;
const MOST_GOALS: usize = (u16::MAX - IN_SIGHT) as usize;

/// The way to the nearest goal from everywhere, for a crowd of any number. Asking costs one look-up.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// # fn step(nav: &NavGrid, hero: Vec2, rats: &mut [Vec2]) {
/// let mut field = FlowField::new(10.0); // once
///
/// field.update(nav, [hero]);
/// for rat in rats {
///     *rat = nav.slide(*rat, field.direction(*rat).unwrap_or_default() * 0.5, 10.0);
/// }
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlowField {
    width: f32,
    range: Option<f32>,
    goals: Vec<Goal>,
    lattice: Lattice,
    /// The digest of the grid that it was worked out on.
    found_on: u64,
    ways: Tracked<Ways>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Goal {
    node: IVec2,
    position: Vec2,
}

/// A block of nodes, with a rim that has no way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Ways {
    first: IVec2,
    columns: u16,
    rows: Vec<u16>,
}

impl Ways {
    #[inline]
    fn get(&self, node: IVec2) -> u16 {
        let [x, y] = node.wrapping_sub(self.first).to_array().map(|at| u64::from(at.cast_unsigned()));
        let index = usize::try_from(y * u64::from(self.columns) + x).ok().filter(|_| x < self.columns.into());
        index.and_then(|index| self.rows.get(index)).copied().unwrap_or(NO_WAY)
    }
}

impl FlowField {
    /// A field without goals, for bodies of this width.
    pub fn new(width: f32) -> Self {
        Self {
            width,
            range: None,
            goals: Vec::new(),
            lattice: Lattice::default(),
            found_on: 0,
            ways: Tracked::default(),
        }
    }

    /// Leaves out what is a longer walk than this from every goal. The map's size then adds nothing to its cost.
    #[must_use]
    pub fn range(self, distance: f32) -> Self {
        let is_sound = accept!(distance >= 0.0, "FlowField::range: refused {distance}");
        Self { range: is_sound.then_some(distance), found_on: 0, ..self }
    }

    /// Sets the goals. It works the field out again only if one has come into another cell, or tiles have changed.
    pub fn update(&mut self, grid: &NavGrid, goals: impl IntoIterator<Item = Vec2>) {
        let Some(body) = grid.lattice.body(self.width) else { return };
        let mut is_stale = (self.found_on, self.lattice) != (grid.digest, grid.lattice);
        let mut count = 0;
        for position in goals.into_iter().take(MOST_GOALS) {
            accept!(position.is_finite(), "FlowField::update: left out the goal {position}");
            let Some(node) = grid.node_at(grid.lattice.to_cells(position), body) else { continue };
            is_stale |= self.goals.get(count).is_none_or(|old| old.node != node);
            match self.goals.get_mut(count) {
                Some(goal) => *goal = Goal { node, position },
                None => self.goals.push(Goal { node, position }),
            }
            count += 1;
        }
        if is_stale || count != self.goals.len() {
            self.goals.truncate(count);
            (self.found_on, self.lattice) = (grid.digest, grid.lattice);
            self.ways = self.flood(grid, body).unwrap_or_default().into();
        }
    }

    /// Which way to go from `position`, with a length of 1, or 0 on a goal. `None` if no goal can be reached.
    #[inline]
    pub fn direction(&self, position: Vec2) -> Option<Vec2> {
        self.goals.first()?;
        let body = self.lattice.body(self.width)?;
        let node = body.node_at(self.lattice.to_cells(position), |node| self.ways.get(node) != NO_WAY)?;
        let target = match self.ways.get(node) {
            way @ IN_SIGHT.. => self.goals.get(usize::from(way - IN_SIGHT))?.position,
            way => self.lattice.to_world(body.center(node + STEPS[usize::from(way - 1)])),
        };
        Some((target - position).normalize_or_zero())
    }

    /// Dijkstra's algorithm, outwards from all the goals.
    fn flood(&self, grid: &NavGrid, body: Footprint) -> Option<Ways> {
        let range = self.range.unwrap_or(f32::MAX) / grid.lattice.cell_size.min_element();
        let (most_cost, reach) = ((range * STRAIGHT as f32) as u32, cell_of(Vec2::splat(range)));
        let nodes = || self.goals.iter().map(|goal| goal.node);
        let first = (nodes().reduce(IVec2::min)? - reach).max(IVec2::ZERO) - 1;
        let size = (nodes().reduce(IVec2::max)? + reach).min(grid.open.size() - 1) + 2 - first;
        let offset = |step: IVec2| (step.y * size.x + step.x) as isize;
        let index_of = |node: IVec2| offset(node - first) as usize;

        // 0 where the body does not fit, so that nothing improves on it. Costs count from 1.
        let mut costs = vec![0; size.element_product() as usize];
        for (row, y) in costs.chunks_mut(size.x as usize).zip(first.y..).take(size.y as usize - 1).skip(1) {
            for (run, x) in row[1..size.x as usize - 1].chunks_mut(64).zip((first.x + 1..).step_by(64)) {
                let open = grid.open.blocks(ivec2(x, y), body.span);
                run.iter_mut().zip(0..).for_each(|(cost, bit)| *cost = u32::MAX * (open >> bit & 1) as u32);
            }
        }
        let mut ways = vec![NO_WAY; costs.len()];
        // Like `ways`, but beside walls too.
        let mut in_sight = ways.clone();
        let mut queue = <[Vec<(IVec2, u16)>; 8]>::default();
        for (node, goal) in nodes().zip(0..) {
            if std::mem::replace(&mut costs[index_of(node)], 1) != 1 {
                ways[index_of(node)] = IN_SIGHT + goal;
                queue[1].push((node, goal));
            }
        }

        let mut cost = 1;
        while queue.iter().any(|list| !list.is_empty()) {
            while let Some((node, goal)) = queue[cost as usize % 8].pop() {
                let index = index_of(node);
                if costs[index] != cost {
                    continue;
                }
                let beside = |step| index.wrapping_add_signed(offset(step));
                let open = [0, 1, 2, 3].map(|side| costs[beside(STEPS[side])] != 0);

                // If both steps that lead straight for the goal have it in sight, no wall lies between.
                let gap = self.goals[usize::from(goal)].node - node;
                let slanting = gap.signum();
                let straight = (gap - slanting * gap.abs().min_element()).signum();
                let sees = |step| step == IVec2::ZERO || in_sight[beside(step)] == IN_SIGHT + goal;
                let has_room =
                    costs[beside(slanting.with_x(0))] != 0 && costs[beside(slanting.with_y(0))] != 0;
                if has_room && sees(slanting) && sees(straight) {
                    in_sight[index] = IN_SIGHT + goal;
                    // Beside a wall, a body that is off its node's middle would catch on it.
                    if STEPS.iter().all(|step| costs[beside(*step)] != 0) {
                        ways[index] = IN_SIGHT + goal;
                    }
                }

                for (number, step) in STEPS.into_iter().enumerate() {
                    let total = cost + if number < 4 { STRAIGHT } else { DIAGONAL };
                    let cuts_corner = number >= 4 && !(open[number % 4] && open[(number + 1) % 4]);
                    if total < costs[beside(step)] && total - 1 <= most_cost && !cuts_corner {
                        // The opposite step is two further round, among its own four.
                        (costs[beside(step)], ways[beside(step)]) = (total, 1 + (number ^ 2) as u16);
                        queue[total as usize % 8].push((node + step, goal));
                    }
                }
            }
            cost += 1;
        }
        Some(Ways { first, columns: size.x as u16, rows: ways })
    }
}
