//! What a game draws: four tile layers, 300 sprites, 500 particles, 20 labels and one effect over the screen.

use std::fmt::Display;

use crate::{Kind, Mover, Scene};

/// The side of a tile or a sprite, in texels.
pub const TEXELS: u16 = 16;
/// Pixels for each texel.
pub const SCALE: f32 = 3.0;
/// Cells along each side of the map.
pub const MAP_SIDE: usize = 200;
/// The tileset is one row of this many. The first half are opaque ground, and the rest are round.
pub const TILES: u8 = 16;
/// Of the ground, and of the three layers above it.
const SHARE_FILLED: [f32; 4] = [1.0, 0.4, 0.15, 0.05];
const SPRITES: usize = 300;
const PARTICLES: usize = 500;
const LABELS: usize = 20;
/// These show a new number in every frame.
const CHANGING_LABELS: usize = 4;

pub struct RealFrame {
    scene: Scene,
    /// Row by row. 0 is empty, and 1 the first tile.
    pub layers: [Vec<u8>; 4],
    frame: usize,
}

impl Default for RealFrame {
    fn default() -> Self {
        let mut random = oorandom::Rand32::new(2);
        let layers = SHARE_FILLED.map(|share| {
            let first = if share == 1.0 { 1 } else { 1 + TILES / 2 };
            let cell = |_| {
                let tile = first + random.rand_range(0..u32::from(TILES / 2)) as u8;
                if random.rand_float() < share { tile } else { 0 }
            };
            (0..MAP_SIDE * MAP_SIDE).map(cell).collect()
        });
        Self { scene: Scene::new(Kind::RealFrame, SPRITES + PARTICLES), layers, frame: 0 }
    }
}

impl RealFrame {
    pub fn advance(&mut self) {
        self.frame += 1;
        self.scene.advance();
    }

    /// The pixel of the map that is at the window's top-left corner.
    pub fn scroll(&self) -> [f32; 2] {
        [self.frame * 2, self.frame].map(|pixels| (pixels % 4000) as f32)
    }

    /// For a peer that has no maps of its own: where each tile in view is in the window, and its index in the tileset.
    pub fn visible_tiles(&self, layer: usize) -> impl Iterator<Item = ([f32; 2], u8)> {
        let (scroll, side) = (self.scroll(), f32::from(TEXELS) * SCALE);
        let [columns, rows] = [0, 1].map(|axis| {
            let end = scroll[axis] + Kind::RealFrame.window_size()[axis] as f32;
            (scroll[axis] / side) as usize..(end / side).ceil() as usize
        });
        rows.flat_map(move |y| columns.clone().map(move |x| (x, y))).filter_map(move |(x, y)| {
            let tile = self.layers[layer][y * MAP_SIDE + x].checked_sub(1)?;
            Some(([x as f32 * side - scroll[0], y as f32 * side - scroll[1]], tile))
        })
    }

    /// Each shows [`round_sprite`].
    pub fn sprites(&self) -> &[Mover] {
        &self.scene.movers[..SPRITES]
    }

    /// Each shows [`round_sprite`] at half its own size, with this opacity.
    pub fn particles(&self) -> impl Iterator<Item = (&Mover, f32)> {
        self.scene.movers[SPRITES..].iter().map(|mover| (mover, (mover.y / 100.0).fract()))
    }

    /// Where each is, whether it has changed since the last frame, and its text.
    pub fn labels(&self) -> impl Iterator<Item = ([f32; 2], bool, impl Display + use<>)> {
        (0..LABELS).map(|index| {
            let changes = index < CHANGING_LABELS;
            let number = 1_000_000 + index + if changes { self.frame } else { 0 };
            let text = std::fmt::from_fn(move |out| write!(out, "Score {number}"));
            ([40.0, 40.0 + 30.0 * index as f32], changes, text)
        })
    }
}

fn texel(tile: u8, x: u16, y: u16) -> [u8; 4] {
    let [across, down] = [x, y].map(|at| f32::from(at) - 7.5);
    let is_painted = tile < TILES / 2 || across * across + down * down < 60.0;
    let grain = ((x * 7 + y * 13) % 5) as u8 * 12;
    if is_painted { [40 + tile * 10 + grain, 150 - tile * 6 + grain, 60 + grain, 255] } else { [0; 4] }
}

/// RGBA, [`TEXELS`] high.
pub fn tileset() -> Vec<u8> {
    let row = |y| (0..TILES).flat_map(move |tile| (0..TEXELS).flat_map(move |x| texel(tile, x, y)));
    (0..TEXELS).flat_map(row).collect()
}

/// RGBA, [`TEXELS`] square, with transparent corners.
pub fn round_sprite() -> Vec<u8> {
    (0..TEXELS).flat_map(|y| (0..TEXELS).flat_map(move |x| texel(TILES + 3, x, y))).collect()
}
