use engine_core::math::cells;
use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::NavGrid;
use super::bits::Bits;
use super::lattice::{Lattice, cell_of};
use crate::refuse::accept;

/// Fog of war: which cells of a [`NavGrid`] have ever been seen.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// # fn example(nav: &NavGrid, hero: Vec2, canvas: &mut Canvas) {
/// let mut fog = Fog::new(nav, 120.0); // once
/// fog.update(nav, [hero]);            // in each step
/// fog.draw(canvas, Color::BLACK);     // over the world, with its camera
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fog {
    radius: f32,
    pub(super) lattice: Lattice,
    pub(super) seen: Tracked<Bits>,
    /// The cell of each eye, and the grid's digest, when it last looked.
    looked: Vec<(IVec2, u64)>,
}

impl Fog {
    /// Nothing seen yet, by eyes that see as far as `radius`.
    pub fn new(grid: &NavGrid, radius: f32) -> Self {
        let radius =
            if accept!(radius >= 0.0, "Fog::new: refused the radius {radius}") { radius } else { 0.0 };
        Self { radius, lattice: grid.lattice, seen: Bits::new(grid.open.size()).into(), looked: Vec::new() }
    }

    /// Uncovers the floor in sight of each eye, and the walls beside it. An eye that stays in its cell costs nothing.
    pub fn update(&mut self, grid: &NavGrid, eyes: impl IntoIterator<Item = Vec2>) {
        for (number, eye) in eyes.into_iter().enumerate() {
            let now = (cell_of(self.lattice.to_cells(eye)), grid.digest);
            match self.looked.get_mut(number) {
                Some(before) if *before == now => continue,
                Some(before) => *before = now,
                None => self.looked.push(now),
            }
            self.look(grid, now.0);
        }
    }

    fn look(&mut self, grid: &NavGrid, eye: IVec2) {
        let Some(ray) = self.lattice.body(0.0) else { return };
        let reach = cell_of(self.radius / self.lattice.cell_size);
        for cell in cells((eye - reach).max(IVec2::ZERO), (eye + reach).min(self.seen.size() - 1)) {
            let is_near = ((cell - eye).as_vec2() * self.lattice.cell_size).length() <= self.radius;
            let is_known = || self.seen.all(cell - 1, cell + 1);
            if is_near
                && grid.open.get(cell)
                && !is_known()
                && grid.sweeps(ray.center(eye), ray.center(cell), ray)
            {
                for other in
                    cells(cell - 1, cell + 1).filter(|other| *other == cell || !grid.open.get(*other))
                {
                    if !self.seen.get(other) {
                        self.seen.set(other, true);
                    }
                }
            }
        }
    }

    /// Whether the cell under a point has been seen.
    pub fn has_seen(&self, point: Vec2) -> bool {
        self.seen.get(cell_of(self.lattice.to_cells(point)))
    }

    /// Covers what has not been seen with `color`, which fades out across the cells beside it.
    pub fn draw(&self, canvas: &mut Canvas, color: Color) {
        let view = canvas.visible_rect();
        let [first, last] = [view.min, view.max].map(|corner| cell_of(self.lattice.to_cells(corner)));
        let [first, last] = [first, last].map(|cell| cell.clamp(IVec2::NEG_ONE, self.seen.size()));
        let is_clear = |corner: IVec2| self.seen.all(corner - 1, corner);
        let vertex = |corner: IVec2| {
            // Beyond the grid, the rim's cells stretch to the edges of the view.
            let point = self.lattice.to_world(corner.as_vec2());
            let point = Vec2::select(corner.cmplt(IVec2::ZERO), point.min(view.min), point);
            let point = Vec2::select(corner.cmpgt(self.seen.size()), point.max(view.max), point);
            Vertex::new(point, Vec2::ZERO, if is_clear(corner) { Color { a: 0, ..color } } else { color })
        };
        for y in first.y..=last.y {
            let edge = |x| [y, y + 1].map(|y| is_clear(ivec2(x, y)));
            let mut left = first.x;
            for right in first.x + 1..=last.x + 1 {
                let goes_on = right <= last.x && edge(left) == edge(right) && edge(right) == edge(right + 1);
                if !goes_on {
                    if [edge(left), edge(right)] != [[true; 2]; 2] {
                        let corners =
                            [ivec2(left, y), ivec2(right, y), ivec2(left, y + 1), ivec2(right, y + 1)];
                        canvas.strip(&corners.map(vertex));
                    }
                    left = right;
                }
            }
        }
    }
}
