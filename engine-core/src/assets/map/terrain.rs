use serde::{Deserialize, Serialize};

use super::Tile;

/// One of Tiled's terrain sets: which tiles fit beside which.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TerrainSet {
    /// The names of its terrains. A tile counts them from 1.
    pub terrains: Vec<String>,
    /// Its tiles, in each flip that the tileset allows.
    pub tiles: Vec<TerrainTile>,
}

/// A tile of a [`TerrainSet`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TerrainTile {
    /// The tile, with its flips.
    pub tile: Tile,
    /// The terrain at each side and corner, clockwise from the top; 0 is none.
    pub around: [u8; 8],
    /// Its weight among the tiles that fit as well.
    pub probability: f32,
}
