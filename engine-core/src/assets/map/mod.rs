//! A map from Tiled or LDtk as plain data. Everything is in pixels, y down, and in the file's order.

mod grid;
mod layer;
mod making;
mod object;
mod properties;
mod stacked;
mod terrain;
mod tile;
mod tiles;
mod world;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use grid::{Grid, Orientation, RenderOrder, Stagger};
pub use layer::{ImageLayer, LayerContent, MapLayer};
pub use object::{MapObject, ObjectShape, ObjectText};
pub use properties::{Properties, Property};
pub use stacked::{StackedTile, StackedTiles};
pub use terrain::{TerrainSet, TerrainTile};
pub use tile::{Tile, TileInfo};
pub use tiles::Tiles;
pub use world::{MapWorld, WorldLevel};

use super::Assets;
use crate::canvas::Color;
use crate::math::{Affine2, IVec2, Rect, UVec2, Vec2};
use crate::{Result, Tracked};

crate::state::handle::id_type! {
    /// Names a map file. It stays valid when the file is reloaded.
    MapId: Map
}

/// A map that the game owns and may change.
///
/// A clone allocates nothing and shares all that neither copy changes, so a map belongs in the game's
/// state. Saved worlds hold it whole: a new field needs a serde default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// The file that it came from.
    pub id: MapId,
    /// Differs after each reload.
    #[serde(skip)]
    pub version: u64,
    /// How cells are laid out.
    pub grid: Grid,
    /// Columns and rows. The tiles of an infinite map may lie anywhere.
    pub size: UVec2,
    /// The area that the cells cover; for an infinite map, those that held tiles when it was loaded.
    pub bounds: Rect,
    /// The colour that the map names for its background.
    pub background: Option<Color>,
    /// The camera position at which layers with parallax lie where the editor shows them without it.
    pub parallax_origin: Vec2,
    /// Its class.
    pub class: Arc<str>,
    /// Its custom properties.
    pub properties: Properties,
    /// Back to front. A group is followed by its members.
    pub layers: Tracked<Vec<MapLayer>>,
    /// The tiles of all its tilesets, by [`Tile::id`].
    pub tile_infos: Tracked<Vec<Option<TileInfo>>>,
    /// Holds the picture of any tile, from the top-left corner of its cell: for culling.
    pub tile_reach: Rect,
    /// The terrain sets of its tilesets.
    #[serde(default)]
    pub terrain_sets: Tracked<Vec<TerrainSet>>,
}

impl Map {
    /// Whether its file has changed since this copy was loaded. Ask in `frame_update`; if so, load the map
    /// again and build the level from it.
    pub fn was_reloaded(&self, assets: &dyn Assets) -> bool {
        assets.map_version(self.id).is_some_and(|latest| latest != self.version)
    }

    /// The index of the first layer of this name. The error lists the names that there are.
    pub fn layer_index(&self, name: &str) -> Result<usize> {
        self.layers.iter().position(|layer| layer.name == name).ok_or_else(|| {
            let names: Vec<_> = self.layers.iter().map(|layer| &layer.name).collect();
            format!("the map has no layer named {name:?}, only {names:?}").into()
        })
    }

    /// The objects of all layers, hidden ones too.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(MapLayer::objects)
    }

    /// The first object of this name.
    pub fn object(&self, name: &str) -> Option<&MapObject> {
        self.objects().find(|object| object.name == name)
    }

    /// The tile in a cell of a tile layer.
    pub fn tile(&self, layer: usize, cell: IVec2) -> Option<Tile> {
        self.layers.get(layer)?.tiles()?.get(cell)
    }

    /// Fills or empties a cell, and takes away the tiles that are stacked on it. It fails if `layer` is not a
    /// tile layer or `tile` is not of this map.
    pub fn set_tile(&mut self, layer: usize, cell: IVec2, tile: Option<Tile>) -> Result {
        if let Some(tile) = tile.filter(|tile| self.tile_info(*tile).is_none()) {
            return Err(format!("set_tile: the map's tilesets have no tile {}", tile.id()).into());
        }
        let tiles = self.layers.get(layer).and_then(MapLayer::tiles);
        let tiles = tiles.ok_or_else(|| format!("set_tile: layer {layer} is not a tile layer"))?;
        if tiles.get(cell) != tile
            && let LayerContent::Tiles(tiles) = &mut self.layers[layer].content
        {
            tiles.set(cell, tile);
        }
        let nearest = Rect::centered(self.grid.cell_rect(cell).min, self.grid.cell_size);
        if self.layers[layer].stacked.within(nearest).next().is_some() {
            self.layers[layer].stacked.remove(nearest);
        }
        Ok(())
    }

    /// Says whether the tiles of a class collide, by their property `solid`: for a ladder or water among
    /// LDtk's IntGrid values, which have no properties in the editor.
    pub fn set_solid(&mut self, class: &str, solid: bool) {
        let solid: Properties = [("solid".into(), Property::Bool(solid))].into_iter().collect();
        for info in self.tile_infos.iter_mut().flatten().filter(|info| info.class == class) {
            let all = info.properties.iter().chain(solid.iter());
            info.properties = all.map(|(name, value)| (name.to_owned(), value.clone())).collect();
        }
    }

    /// A tile's picture, class, properties and collision shapes.
    #[inline]
    pub fn tile_info(&self, tile: Tile) -> Option<&TileInfo> {
        self.tile_infos.get(tile.id() as usize)?.as_ref()
    }

    /// The first tile of this class in the map's tilesets.
    pub fn tile_of_class(&self, class: &str) -> Option<Tile> {
        let id = self.tile_infos.iter().position(|info| info.as_ref().is_some_and(|i| i.class == class))?;
        Tile::from_bits(id as u32)
    }

    /// From the pixels of a tile's picture, which its collision shapes use too, to the map, for `tile`
    /// in `cell` with its flips. The layer's offset is still to be added.
    pub fn tile_transform(&self, cell: IVec2, tile: Tile) -> Option<Affine2> {
        let in_cell = self.tile_info(tile)?.transform(tile, &self.grid);
        Some(Affine2::from_translation(self.grid.cell_rect(cell).min) * in_cell)
    }
}
