use serde::{Deserialize, Serialize};

use super::Tile;
use crate::Tracked;
use crate::math::{Rect, Vec2};

/// Tiles are culled in runs of this many. An editor lists them row by row, so a run is a narrow strip.
const RUN: usize = 64;

/// A tile that has no cell to itself: it lies over another, between cells, or is translucent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StackedTile {
    /// The tile, with its flips.
    pub tile: Tile,
    /// It is drawn as if in a cell with this top-left corner. The layer's offset is still to be added.
    pub corner: Vec2,
    /// From 0 to 1.
    pub opacity: f32,
}

/// What is drawn over the cells of a tile layer, back to front. It does not collide. Clones share it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StackedTiles(Option<Tracked<Vec<Run>>>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Run {
    /// Holds the corner of each tile.
    corners: Rect,
    tiles: Tracked<Vec<StackedTile>>,
}

impl StackedTiles {
    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = &StackedTile> {
        self.runs().flat_map(|run| run.tiles.iter())
    }

    /// Those whose corner is in `area`.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = &StackedTile> {
        self.runs().flat_map(move |run| run.within(area))
    }

    pub(super) fn remove(&mut self, area: Rect) {
        for run in self.0.iter_mut().flat_map(|runs| runs.iter_mut()) {
            if run.within(area).next().is_some() {
                run.tiles.retain(|tile| !area.contains(tile.corner));
            }
        }
    }

    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.0.iter().flat_map(|runs| runs.iter())
    }
}

impl Run {
    fn within(&self, area: Rect) -> impl Iterator<Item = &StackedTile> {
        let tiles = if self.corners.overlaps(area) { &self.tiles[..] } else { &[] };
        tiles.iter().filter(move |tile| area.contains(tile.corner))
    }
}

impl FromIterator<StackedTile> for StackedTiles {
    fn from_iter<I: IntoIterator<Item = StackedTile>>(tiles: I) -> Self {
        let run = |tiles: &[StackedTile]| {
            let corners = || tiles.iter().map(|tile| tile.corner);
            let (min, max) = (corners().fold(Vec2::MAX, Vec2::min), corners().fold(Vec2::MIN, Vec2::max));
            Run { corners: Rect { min, max: max + 1.0 }, tiles: tiles.to_vec().into() }
        };
        let tiles: Vec<_> = tiles.into_iter().collect();
        Self((!tiles.is_empty()).then(|| tiles.chunks(RUN).map(run).collect()))
    }
}
