use std::num::NonZeroU32;
use std::time::Duration;

use glam::{Mat2, Vec2Swizzles};
use serde::{Deserialize, Serialize};

use super::{Grid, MapObject, Orientation, Properties};
use crate::assets::ImageId;
use crate::assets::sheet::looping;
use crate::canvas::Color;
use crate::math::{Affine2, Rect, Vec2, vec2};

/// A tile of one of a map's tilesets, and how it is flipped: Tiled's global tile id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tile(NonZeroU32);

impl Tile {
    /// The bit that mirrors left and right.
    pub const FLIP_X: u32 = 1 << 31;
    /// The bit that mirrors top and bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// The bit that swaps x and y before the other flips. On a hexagonal map it turns by 60°.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    /// The bit that turns by 120° on a hexagonal map.
    pub const TURN_120: u32 = 1 << 28;
    const ID: u32 = Self::TURN_120 - 1;

    /// From an id and any of the flip bits. Id 0 is an empty cell.
    #[inline]
    pub fn from_bits(bits: u32) -> Option<Self> {
        NonZeroU32::new(bits).filter(|_| bits & Self::ID != 0).map(Self)
    }

    /// The id with its flip bits.
    #[inline]
    pub fn bits(self) -> u32 {
        self.0.get()
    }

    /// The id without flips.
    #[inline]
    pub fn id(self) -> u32 {
        self.bits() & Self::ID
    }

    /// Whether one of the flip bits is set.
    #[inline]
    pub fn has(self, flip: u32) -> bool {
        self.bits() & flip != 0
    }

    /// -1 along each axis that is mirrored, else 1.
    #[inline]
    pub fn mirror(self) -> Vec2 {
        let sign = |flip| if self.has(flip) { -1.0 } else { 1.0 };
        vec2(sign(Self::FLIP_X), sign(Self::FLIP_Y))
    }

    /// Whether its x and y are swapped before it is mirrored.
    #[inline]
    pub fn is_transposed(self, grid: &Grid) -> bool {
        self.has(Self::FLIP_DIAGONAL) && !matches!(grid.orientation, Orientation::Hexagonal(_))
    }

    /// Radians clockwise about its middle, after it is mirrored; 0 unless the grid is hexagonal.
    #[inline]
    pub fn turn(self, grid: &Grid) -> f32 {
        let Orientation::Hexagonal(_) = grid.orientation else { return 0.0 };
        let sixths = u8::from(self.has(Self::FLIP_DIAGONAL)) + 2 * u8::from(self.has(Self::TURN_120));
        f32::from(sixths) * std::f32::consts::FRAC_PI_3
    }
}

/// What a tileset says about one tile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TileInfo {
    /// The image that holds its picture.
    pub image: ImageId,
    /// Where in that image.
    pub region: Rect,
    /// The plain colour that it has in place of an image, as an IntGrid value of LDtk does.
    pub fill: Option<Color>,
    /// The size that it is drawn at in a cell: the region's, unless the tileset fits tiles to the grid.
    pub size: Vec2,
    /// How far it is drawn from the bottom-left corner of its cell.
    pub offset: Vec2,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its collision shapes, from the top-left corner of its picture.
    pub shapes: Vec<MapObject>,
    /// The tiles that it shows in turn, and for how long; empty if it is still.
    pub animation: Vec<(Tile, Duration)>,
}

impl TileInfo {
    /// The tile that its animation shows at `elapsed`.
    pub fn frame_at(&self, elapsed: Duration) -> Option<Tile> {
        looping(self.animation.iter().copied(), elapsed)
    }

    /// Where `tile` is drawn, from the top-left corner of its cell's box, before any turn.
    #[inline]
    pub fn rect(&self, tile: Tile, grid: &Grid) -> Rect {
        let size = if tile.is_transposed(grid) { self.size.yx() } else { self.size };
        let min = self.offset + vec2(0.0, grid.cell_size.y - size.y);
        Rect { min, max: min + size }
    }

    /// Holds its picture however it is flipped, from the top-left corner of its cell.
    pub fn reach(&self, grid: &Grid) -> Rect {
        // A flipped tile may lie on its side, and one in a hexagon may turn about its middle.
        let longest = self.size.max_element();
        let slack = if matches!(grid.orientation, Orientation::Hexagonal(_)) { longest } else { 0.0 };
        let foot = self.offset + vec2(0.0, grid.cell_size.y);
        Rect { min: foot - vec2(0.0, longest), max: foot + vec2(longest, 0.0) }.grow(slack)
    }

    /// From the pixels of its picture to its cell's box, with the flips of `tile`.
    pub fn transform(&self, tile: Tile, grid: &Grid) -> Affine2 {
        let swap = if tile.is_transposed(grid) { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        let turn = Mat2::from_scale_angle(tile.mirror(), tile.turn(grid)) * swap;
        let matrix = turn * Mat2::from_diagonal(self.size / self.region.size());
        Affine2::from_mat2_translation(matrix, self.rect(tile, grid).center() - turn * self.size / 2.0)
    }
}
