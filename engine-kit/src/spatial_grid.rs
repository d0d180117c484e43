use std::slice;

use engine_core::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::refuse::accept;

/// Finds the points near a place, for crowds that need no rigid bodies. The world may be of any size.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// let enemies = [vec2(0.0, 0.0), vec2(500.0, 0.0), vec2(503.0, 4.0)];
/// let mut grid = SpatialGrid::new(16.0);
/// grid.rebuild(enemies);
/// assert_eq!(grid.within(vec2(500.0, 0.0), 8.0).count(), 2);
/// assert_eq!(grid.nearest(vec2(20.0, 0.0), 100.0), Some((0, enemies[0])));
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpatialGrid {
    cells_per_unit: f32,
    /// The cells of the endless plane are laid row by row over a ring of slots, this many slots a row. So
    /// neighbours in a row are neighbours in memory, and far cells that share a slot are told apart by distance.
    stride: usize,
    /// Where each slot's points begin, and then where the last one's end.
    starts: Vec<u32>,
    /// By slot.
    points: Vec<(u32, Vec2)>,
    /// In the caller's order, with their slots. Empty between calls, so that a clone leaves it out.
    unsorted: Vec<(u32, Vec2)>,
}

impl SpatialGrid {
    /// An empty grid. It is fastest when `cell_size` is one to two times the usual radius of a search.
    pub fn new(cell_size: f32) -> Self {
        let valid =
            accept!(cell_size.is_normal() && cell_size > 0.0, "SpatialGrid::new: refused {cell_size}");
        let cells_per_unit = if valid { cell_size.recip() } else { 1.0 };
        Self { cells_per_unit, stride: 1, starts: vec![0; 2], points: Vec::new(), unsorted: Vec::new() }
    }

    /// Replaces all points. Searches name each by its index in `positions`.
    pub fn rebuild(&mut self, positions: impl IntoIterator<Item = Vec2>) {
        self.unsorted.extend(positions.into_iter().map(|position| (0, position)));
        self.sort();
    }

    fn sort(&mut self) {
        let slots = (2 * self.unsorted.len()).next_power_of_two();
        // Odd, so that a column of cells visits every slot before it repeats.
        self.stride = slots.isqrt() | 1;
        self.starts.clear();
        self.starts.resize(slots + 1, 0);
        let mut unsorted = std::mem::take(&mut self.unsorted);
        for (slot, position) in &mut unsorted {
            // Such a point is stored, but no distance to it passes a search's test.
            accept!(position.is_finite(), "SpatialGrid::rebuild: left out the point {position}");
            *slot = self.slot(self.cell(*position)) as u32;
            self.starts[*slot as usize] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.points.resize(unsorted.len(), (0, Vec2::ZERO));
        for (index, (slot, position)) in unsorted.drain(..).enumerate().rev() {
            let start = &mut self.starts[slot as usize];
            *start -= 1;
            self.points[*start as usize] = (index as u32, position);
        }
        self.unsorted = unsorted;
    }

    /// The index and position of each point no further than `radius` from `center`. The same points always
    /// come in the same order.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn within(&self, center: Vec2, radius: f32) -> Within<'_> {
        let limit = (radius * radius).min(f32::MAX);
        let mut search =
            Within { grid: self, center, limit, run: [].iter(), slot: 0, width: 0, rows: 0, wrapped: 0 };
        if accept!(
            center.is_finite() && radius >= 0.0,
            "SpatialGrid: refused {center} with the radius {radius}"
        ) {
            let (first, last) = (self.cell(center - radius), self.cell(center + radius));
            let [width, rows] = [0, 1].map(|axis| u64::from(last[axis].abs_diff(first[axis])) + 1);
            if width <= self.stride as u64 && rows * self.stride as u64 <= self.slots() as u64 {
                (search.slot, search.width, search.rows) = (self.slot(first), width as usize, rows as usize);
            } else {
                // Its rows would overlap on the ring.
                search.run = self.points.iter();
            }
        }
        search
    }

    /// The point nearest to `center`, if any is within `radius`.
    pub fn nearest(&self, center: Vec2, radius: f32) -> Option<(usize, Vec2)> {
        let distance = |point: &(usize, Vec2)| point.1.distance_squared(center);
        // Widening by stages spares a search in a crowd from reading all of it.
        let mut reach = self.cells_per_unit.recip();
        loop {
            let is_last = reach >= radius || radius.is_nan();
            let found = self.within(center, if is_last { radius } else { reach });
            let nearest = found.min_by(|one, other| distance(one).total_cmp(&distance(other)));
            if is_last || nearest.is_some() {
                return nearest;
            }
            reach *= 4.0;
        }
    }

    #[inline]
    fn slots(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    fn cell(&self, position: Vec2) -> [i32; 2] {
        // `floor` is a library call on the baseline x86-64.
        let floor = |value: f32| (value as i32).saturating_sub((value < 0.0).into());
        [floor(position.x * self.cells_per_unit), floor(position.y * self.cells_per_unit)]
    }

    #[inline]
    fn slot(&self, [x, y]: [i32; 2]) -> usize {
        (y as usize).wrapping_mul(self.stride).wrapping_add(x as usize) & (self.slots() - 1)
    }

    #[inline]
    fn run(&self, first_slot: usize, end_slot: usize) -> slice::Iter<'_, (u32, Vec2)> {
        self.points[self.starts[first_slot] as usize..self.starts[end_slot] as usize].iter()
    }
}

/// The points that [`SpatialGrid::within`] finds.
#[derive(Clone, Debug)]
pub struct Within<'a> {
    grid: &'a SpatialGrid,
    center: Vec2,
    /// The radius, squared.
    limit: f32,
    run: slice::Iter<'a, (u32, Vec2)>,
    /// Where the next row begins.
    slot: usize,
    width: usize,
    rows: usize,
    /// The slots of this row that lie past the end of the ring, and so at its start.
    wrapped: usize,
}

impl Iterator for Within<'_> {
    type Item = (usize, Vec2);

    // An unoptimised game is better off calling the optimised copy in this crate.
    #[cfg_attr(not(debug_assertions), inline)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            for &(index, position) in &mut self.run {
                if position.distance_squared(self.center) <= self.limit {
                    return Some((index as usize, position));
                }
            }
            if self.wrapped > 0 {
                self.run = self.grid.run(0, std::mem::take(&mut self.wrapped));
                continue;
            }
            self.rows = self.rows.checked_sub(1)?;
            let (slots, end) = (self.grid.slots(), self.slot + self.width);
            self.run = self.grid.run(self.slot, end.min(slots));
            self.wrapped = end.saturating_sub(slots);
            self.slot = (self.slot + self.grid.stride) & (slots - 1);
        }
    }
}
