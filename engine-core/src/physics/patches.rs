use std::sync::Arc;

use super::{Shape, check};
use crate::Result;
use crate::math::{IVec2, Rect, Vec2};

/// Pieces of a large terrain, for [`Physics::set_patches`](super::Physics::set_patches).
#[derive(Clone, Debug, PartialEq)]
pub struct TerrainPatches {
    /// The patch in column 0 and row 0, about the body's position. The others tile the plane from there.
    pub grid: Rect,
    /// The column and row of each patch that changes, and its loops, as in [`Shape::Terrain`]. Only what lies
    /// within the patch counts, so where the ground goes on, let its loop go on past the border.
    pub patches: Vec<(IVec2, Arc<[Vec<Vec2>]>)>,
}

impl TerrainPatches {
    /// Says what `set_patches` would refuse them for.
    pub fn check(&self) -> Result {
        check::place("the corner of the grid", self.grid.min)?;
        check::positive("the width of a patch", self.grid.size().x)?;
        check::positive("the height of a patch", self.grid.size().y)?;
        self.patches.iter().try_for_each(|(place, loops)| {
            check::place("a patch", self.grid.min + place.as_vec2() * self.grid.size())?;
            if loops.is_empty() { Ok(()) } else { Shape::Terrain(loops.clone()).check() }
        })
    }
}
