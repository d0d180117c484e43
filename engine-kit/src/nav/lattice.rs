use engine_core::math::cells;
use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::refuse::accept;

/// In cells: by how much a body may overlap a wall, so that one of exactly a door's width passes it.
const SKIN: f32 = 1.0 / 256.0;
/// In cells. The cost of a search grows with the square of it.
const WIDEST_BODY: i32 = 16;

/// Where the cells lie. Inside this module, places are counted in cells from its origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lattice {
    pub origin: Vec2,
    pub cell_size: Vec2,
}

impl Lattice {
    #[inline]
    pub fn to_cells(self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.cell_size
    }

    #[inline]
    pub fn to_world(self, place: Vec2) -> Vec2 {
        place * self.cell_size + self.origin
    }

    /// A square body, unless the width is refused.
    #[inline]
    pub fn body(self, width: f32) -> Option<Footprint> {
        let size = width / self.cell_size;
        let is_sound = size.cmpge(Vec2::ZERO).all() && size.cmple(Vec2::splat(WIDEST_BODY as f32)).all();
        accept!(is_sound, "NavGrid: refused a body {width} wide; the most is {WIDEST_BODY} cells").then(
            || {
                let half = (size / 2.0 - SKIN).max(Vec2::splat(SKIN));
                Footprint { half, span: cell_of(half * 2.0) + 1 }
            },
        )
    }
}

/// The cell that holds a place. What is far outside stays outside, and small enough to add to.
#[inline]
pub fn cell_of(place: Vec2) -> IVec2 {
    // Quicker than `floor`, which the portable maths library does in software. A NaN becomes the least.
    let floor = |at: f32| {
        let at = if at > -1e6 { at.min(1e6) } else { -1e6 };
        at as i32 - i32::from(at < (at as i32) as f32)
    };
    ivec2(floor(place.x), floor(place.y))
}

/// A body's size. A search moves it between nodes: blocks of `span` cells, named by their top-left cell.
#[derive(Clone, Copy)]
pub struct Footprint {
    /// Half its size, less the skin.
    pub half: Vec2,
    pub span: IVec2,
}

impl Footprint {
    /// Half its size.
    #[inline]
    pub fn whole_half(self) -> Vec2 {
        self.half + SKIN
    }

    #[inline]
    pub fn center(self, node: IVec2) -> Vec2 {
        node.as_vec2() + self.span.as_vec2() / 2.0
    }

    /// The nearest node that holds `place` and passes the test. A body that touches no wall can go straight there.
    #[inline]
    pub fn node_at(self, place: Vec2, passes: impl Fn(IVec2) -> bool) -> Option<IVec2> {
        let nearest = cell_of(place - self.span.as_vec2() / 2.0 + 0.5);
        if passes(nearest) {
            return Some(nearest);
        }
        let distance = |node: &IVec2| self.center(*node).distance_squared(place);
        let holders = cells(cell_of(place) - self.span + 1, cell_of(place));
        holders.filter(|node| passes(*node)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
