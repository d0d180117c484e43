use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::math::{Rect, Vec2};

/// Where the levels of an LDtk project, or the maps of a Tiled world, lie beside each other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MapWorld {
    /// In the file's order.
    pub levels: Vec<WorldLevel>,
}

/// One map of a [`MapWorld`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorldLevel {
    /// Its name in LDtk, or that of its file without the extension.
    pub name: String,
    /// What to give to [`load_map`](crate::assets::Assets::load_map).
    pub path: String,
    /// Its place in the world. The map's own origin is at the top-left corner of this.
    pub bounds: Rect,
    /// Its storey, where levels lie above each other.
    pub depth: i32,
    /// The name of its world, in an LDtk project that has several.
    pub world: Arc<str>,
}

impl MapWorld {
    /// The first level of this name.
    pub fn level(&self, name: &str) -> Result<&WorldLevel> {
        let found = self.levels.iter().find(|level| level.name == name);
        found.ok_or_else(|| format!("the world has no level named {name:?}").into())
    }

    /// The levels that touch or overlap `level` on its storey, and those that overlap it on the next ones.
    pub fn neighbors<'a>(&'a self, level: &'a WorldLevel) -> impl Iterator<Item = &'a WorldLevel> {
        self.levels.iter().filter(move |other| {
            let (ours, theirs) = (level.bounds, other.bounds);
            let meets = match level.depth.abs_diff(other.depth) {
                0 => ours.min.cmple(theirs.max).all() && theirs.min.cmple(ours.max).all(),
                1 => ours.overlaps(theirs),
                _ => false,
            };
            meets && other.world == level.world && *other != level
        })
    }

    /// The neighbour that one enters by leaving `level` at `point` of its map, and that point on the new map.
    pub fn beyond<'a>(&'a self, level: &'a WorldLevel, point: Vec2) -> Option<(&'a WorldLevel, Vec2)> {
        let point = Some(level.bounds.min + point).filter(|point| !level.bounds.contains(*point))?;
        let next =
            self.neighbors(level).find(|next| next.depth == level.depth && next.bounds.contains(point))?;
        Some((next, point - next.bounds.min))
    }
}
