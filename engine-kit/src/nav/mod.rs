//! Finding the way on a tile layer: routes, flow fields, and what has been seen.

mod bits;
mod flow_field;
mod fog;
mod jump_search;
mod lattice;
mod minimap;
mod route;

use std::collections::BTreeMap;
use std::sync::Arc;

use engine_core::assets::{Orientation, Tiles};
use engine_core::math::cells;
use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

use self::bits::{Bits, MOST_SIDE};
pub use self::flow_field::FlowField;
pub use self::fog::Fog;
use self::lattice::{Footprint, Lattice, cell_of};
pub use self::minimap::Minimap;
pub use self::route::Route;
use crate::refuse::accept;
use crate::tile_colliders::Source;

/// In cells: how far from its own a tile's collision shapes still block.
const MOST_REACH: i32 = 16;

/// Where a tile layer leaves room to walk, seen from above. Bodies are upright squares, given by their width.
///
/// A cell is blocked if a solid tile or one of its collision shapes reaches into it, as
/// [`TileColliders`](crate::TileColliders) reads them, and so is all beyond the map's bounds. A clone allocates
/// nothing.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// # fn example(map: &Map, mut guard: Vec2, gate: Vec2) -> Result {
/// let nav = NavGrid::new(map, "Walls")?;
/// if let Some(mut route) = nav.route(guard, gate, 12.0) {
///     guard = route.walk(&nav, guard, 0.5);
/// }
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NavGrid {
    layer: Arc<str>,
    source: Source,
    bounds: Rect,
    lattice: Lattice,
    open: Tracked<Bits>,
    /// `open` with x and y swapped, so that a search reads columns 64 cells at a time too.
    transposed: Tracked<Bits>,
    /// Of `open`. By it, routes and fields notice a change.
    digest: u64,
}

impl NavGrid {
    /// Reads the tile layer named `layer`.
    ///
    /// # Errors
    /// If there is none, the map is not orthogonal, or it is over 4,096 cells a side.
    pub fn new(map: &Map, layer: &str) -> Result<Self> {
        let index = map.layer_index(layer)?;
        let source = Source::new(map, index, true).filter(|source| source.tiles().is_some());
        let source = source.ok_or_else(|| format!("NavGrid: {layer:?} is not a tile layer"))?;
        if map.grid.orientation != Orientation::Orthogonal {
            return Err("NavGrid: the map is not orthogonal".into());
        }
        let size = (map.bounds.size() / map.grid.cell_size).round().as_ivec2();
        if !bits::is_within_limit(size) {
            return Err(format!(
                "NavGrid: the map is {}x{} cells, not 1 to {MOST_SIDE} a side",
                size.x, size.y
            )
            .into());
        }
        let mut grid = Self {
            layer: layer.into(),
            source,
            bounds: map.bounds,
            lattice: Lattice {
                origin: map.bounds.min + map.layers[index].offset,
                cell_size: map.grid.cell_size,
            },
            open: Bits::new(size).into(),
            transposed: Bits::new(ivec2(size.y, size.x)).into(),
            digest: 0,
        };
        grid.read(map, &[[IVec2::ZERO, size - 1]]);
        Ok(grid)
    }

    /// Follows the changes to `map` since the last call, or a reload. It costs next to nothing when there are none.
    pub fn update(&mut self, map: &Map) -> Result {
        let source =
            Source::new(map, map.layer_index(&self.layer)?, true).filter(|_| map.bounds == self.bounds);
        let (first, reach) = (first_cell(map), reach(map));
        let around =
            |cell: IVec2| [-reach, reach].map(|step| cell.saturating_sub(first).saturating_add(step));
        let tiles = source.as_ref().and_then(|source| source.tiles_beside(&self.source));
        let changed: Option<Vec<_>> = tiles.map(|[now, before]| now.changes(before).map(around).collect());
        match source.zip(changed) {
            Some((source, changed)) => {
                self.source = source;
                if !changed.is_empty() {
                    self.read(map, &changed);
                }
            }
            None => *self = Self::new(map, &self.layer)?,
        }
        Ok(())
    }

    /// Reads blocks of cells afresh, each from its first to its last.
    fn read(&mut self, map: &Map, blocks: &[[IVec2; 2]]) {
        let (origin, reach, cell_size) = (first_cell(map), reach(map), self.lattice.cell_size);
        let (open, transposed, source) = (&mut *self.open, &mut *self.transposed, &self.source);
        let (most, no_tiles) = (open.size() - 1, Tiles::default());
        let mut set = |cell: IVec2, is_open| {
            open.set(cell, is_open);
            transposed.set(ivec2(cell.y, cell.x), is_open);
        };
        // Half a pixel in the next cell is a slip in the editor.
        let covered = |piece: Rect| {
            let piece = piece.grow(-cell_size.min_element().min(4.0) / 8.0);
            [piece.min, piece.max].map(|corner| cell_of(corner / cell_size).clamp(-reach, reach))
        };
        let mut shapes = BTreeMap::new();
        for [first, last] in blocks {
            let (first, last) = (first.clamp(IVec2::ZERO, most), last.clamp(IVec2::ZERO, most));
            cells(first, last).for_each(|cell| set(cell, true));
            let (from, to) = (origin + first - reach, origin + last + reach);
            let tiles = source.tiles().unwrap_or(&no_tiles);
            for (cell, tile) in (from.y..=to.y).flat_map(|y| tiles.row(y, from.x..=to.x)) {
                let pieces: &Vec<_> = shapes
                    .entry(tile)
                    .or_insert_with(|| source.solid_boxes(tile).into_iter().map(covered).collect());
                for [min, max] in pieces {
                    cells(cell - origin + min, cell - origin + max).for_each(|cell| set(cell, false));
                }
            }
        }
        self.digest = self.open.digest();
    }

    /// A short way for a body from one point to another, in straight stretches; `None` if there is none.
    ///
    /// If the body has no room at `to` itself, the route ends at the nearest place from which it covers that cell.
    pub fn route(&self, from: Vec2, to: Vec2, width: f32) -> Option<Route> {
        Route::find(self, from, to, width)
    }

    /// Whether a body can go straight from one point to another. With no width, that is a line of sight.
    pub fn is_clear(&self, from: Vec2, to: Vec2, width: f32) -> bool {
        let [from, to] = [from, to].map(|point| self.lattice.to_cells(point));
        self.lattice.body(width).is_some_and(|body| self.sweeps(from, to, body))
    }

    /// Where a body gets to by `motion`, sliding along the walls: for movers without a physics body.
    #[inline]
    pub fn slide(&self, from: Vec2, motion: Vec2, width: f32) -> Vec2 {
        let is_finite = accept!((from + motion).is_finite(), "NavGrid::slide: refused {motion} from {from}");
        let Some(body) = self.lattice.body(width).filter(|_| is_finite) else { return from };
        let mut at = from;
        for axis in 0..2 {
            let place = self.lattice.to_cells(at);
            at[axis] += motion[axis];
            let (first, last) = (cell_of(place - body.half), cell_of(place + body.half));
            let (step, mut line) = if motion[axis] > 0.0 { (1, last[axis]) } else { (-1, first[axis]) };
            // One that is partly in a wall may leave it, but go no deeper.
            let is_open = |line| {
                let (mut first, mut last) = (first, last);
                (first[axis], last[axis]) = (line, line);
                self.open.all(first, last)
            };
            if first[axis] != last[axis] && !is_open(line) && is_open(first[axis] + last[axis] - line) {
                at[axis] = from[axis];
                continue;
            }
            let end = cell_of(self.lattice.to_cells(at) + body.half * step as f32)[axis];
            while (end - line) * step > 0 {
                line += step;
                if !is_open(line) {
                    let wall = Vec2::splat((line + i32::from(step < 0)) as f32);
                    at[axis] = self.lattice.to_world(wall - body.whole_half() * step as f32)[axis];
                    break;
                }
            }
        }
        at
    }

    #[inline]
    fn fits(&self, node: IVec2, body: Footprint) -> bool {
        self.open.blocks(node, body.span) & 1 == 1
    }

    fn node_at(&self, place: Vec2, body: Footprint) -> Option<IVec2> {
        body.node_at(place, |node| self.fits(node, body))
    }

    /// Whether all that a body passes over between two places is open.
    fn sweeps(&self, from: Vec2, to: Vec2, Footprint { half, .. }: Footprint) -> bool {
        let (top, bottom) = if from.y < to.y { (from, to) } else { (to, from) };
        let along = bottom - top;
        (top + bottom).is_finite()
            && (cell_of(top - half).y..=cell_of(bottom + half).y).all(|row| {
                // Where its middle is when it comes into this row, and when it leaves it.
                let x_at = |y: f32| top.x + along.x * ((y - top.y) / along.y).clamp(0.0, 1.0);
                let [one, other] = if along.y > 0.0 {
                    [row as f32 - half.y, row as f32 + 1.0 + half.y].map(x_at)
                } else {
                    [top.x, bottom.x]
                };
                let ends = cell_of(vec2(one.min(other) - half.x, one.max(other) + half.x));
                self.open.all(ivec2(ends.x, row), ivec2(ends.y, row))
            })
    }
}

/// The map's own name for the top-left cell of its bounds.
fn first_cell(map: &Map) -> IVec2 {
    cell_of(map.bounds.min / map.grid.cell_size + 0.5)
}

/// How many cells from its own a tile may block. A shape may stick out of its picture, so it is one at least.
fn reach(map: &Map) -> IVec2 {
    let pixels = map.tile_reach.min.abs().max(map.tile_reach.max.abs());
    cell_of(pixels / map.grid.cell_size).clamp(IVec2::ONE, IVec2::splat(MOST_REACH))
}
