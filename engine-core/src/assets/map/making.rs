//! Maps made in code.

use super::{Grid, LayerContent, Map, MapLayer, Tile, TileInfo, Tiles};
use crate::Result;
use crate::math::{IVec2, UVec2, Vec2, cells};

impl Map {
    /// A map of `size` rectangular cells, without layers or tiles.
    ///
    /// ```
    /// # use engine_core::{assets::TileInfo, prelude::*};
    /// let mut map = Map::new(uvec2(20, 12), vec2(16.0, 16.0));
    /// let rock = map.add_tile(TileInfo { fill: Some(Color::GRAY), ..TileInfo::default() })?;
    /// let walls = map.add_layer("Walls");
    /// for cell in map.cells().filter(|cell| cell.y > 9) {
    ///     map.set_tile(walls, cell, Some(rock))?;
    /// }
    /// assert_eq!(map.tile(walls, ivec2(19, 11)), Some(rock));
    /// # Result::Ok(())
    /// ```
    pub fn new(size: UVec2, cell_size: Vec2) -> Self {
        Self { grid: Grid { cell_size, ..Grid::default() }, ..Self::default() }.with_size(size)
    }

    /// Sets its columns and rows, and so its bounds. No tile is taken away.
    #[must_use]
    pub fn with_size(self, size: UVec2) -> Self {
        Self { size, bounds: self.grid.cover(IVec2::ZERO, last_cell(size).max(IVec2::ZERO)), ..self }
    }

    /// Every cell within its size, row by row.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + Clone + use<> {
        cells(IVec2::ZERO, last_cell(self.size))
    }

    /// Puts an empty tile layer in front of the others, and gives its index.
    pub fn add_layer(&mut self, name: &str) -> usize {
        self.layers.push(MapLayer::new(name, LayerContent::Tiles(Tiles::default())));
        self.layers.len() - 1
    }

    /// Adds a tile to those that its cells can hold. Without a `size` it fills a cell.
    pub fn add_tile(&mut self, mut info: TileInfo) -> Result<Tile> {
        if info.fill.is_none() && !info.region.size().cmpgt(Vec2::ZERO).all() {
            return Err("add_tile: a tile needs a `fill`, or an `image` and a `region` of it".into());
        }
        if info.size == Vec2::ZERO {
            info.size = self.grid.cell_size;
        }
        // Id 0 is an empty cell.
        let id = self.tile_infos.len().max(1);
        let tile = Tile::from_bits(id as u32).ok_or("add_tile: the map has too many tiles")?;
        self.tile_reach = self.tile_reach.union(info.reach(&self.grid));
        self.tile_infos.resize(id, None);
        self.tile_infos.push(Some(info));
        Ok(tile)
    }
}

fn last_cell(size: UVec2) -> IVec2 {
    size.min(IVec2::MAX.as_uvec2()).as_ivec2() - 1
}
