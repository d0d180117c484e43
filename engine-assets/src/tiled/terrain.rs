//! Terrain sets, which Tiled's files call Wang sets.

use std::collections::BTreeMap;

use engine_core::Result;
use engine_core::assets::{TerrainSet, TerrainTile, Tile};

use crate::json::Json;
use crate::node::Node;

const X: u32 = Tile::FLIP_X;
const Y: u32 = Tile::FLIP_Y;
const DIAGONAL: u32 = Tile::FLIP_DIAGONAL;
/// What is left of a flipped tile's probability where the tileset prefers tiles as they are drawn.
const SELDOM: f32 = 1e-3;

/// The sets of a tileset. Those from before Tiled 1.5 have another form, and are left out.
pub(super) fn sets(tileset: Node, existing: &dyn Fn(u32) -> Option<Tile>) -> Result<Vec<TerrainSet>> {
    let mut sets = Vec::new();
    for set in tileset.items_of("wangsets") {
        let colors = set.list(&["wangcolor"], "colors");
        if colors.is_empty() {
            continue;
        }
        let (flips, described) = (allowed_flips(tileset)?, probabilities(tileset)?);
        let mut tiles = Vec::new();
        for entry in set.list(&["wangtile"], "wangtiles") {
            let id = entry.require("tileid")?;
            let around = around(entry).filter(|all| all.iter().all(|it| usize::from(*it) <= colors.len()));
            let around =
                around.ok_or_else(|| entry.fault("`wangid` is not 8 of its set's terrains".into()))?;
            let Some(tile) = existing(id) else { continue };
            let probability = described.get(&id).copied().unwrap_or(1.0);
            tiles.extend(flips.iter().filter_map(|&(flip, share)| {
                let tile = Tile::from_bits(tile.bits() | flip)?;
                Some(TerrainTile { tile, around: flipped(around, flip), probability: probability * share })
            }));
        }
        let terrains = colors.iter().map(|color| color.text("name").unwrap_or_default().into()).collect();
        sets.push(TerrainSet { terrains, tiles });
    }
    Ok(sets)
}

fn probabilities(tileset: Node) -> Result<BTreeMap<u32, f32>> {
    let mut all = BTreeMap::new();
    for tile in tileset.list(&["tile"], "tiles") {
        all.insert(tile.require("id")?, tile.number("probability")?.unwrap_or(1.0).max(0.0));
    }
    Ok(all)
}

fn around(entry: Node) -> Option<[u8; 8]> {
    let numbers: Option<Vec<u8>> = match entry.child("wangid") {
        Some(Node::Json(Json::Cells(numbers))) => numbers.iter().map(|it| u8::try_from(*it).ok()).collect(),
        Some(list) => list.items().into_iter().map(|item| item.content()?.parse().ok()).collect(),
        None => entry.text("wangid")?.split(',').map(|text| text.trim().parse().ok()).collect(),
    };
    numbers?.try_into().ok()
}

/// The flip bits that a tile may be given, each with what that leaves of its probability.
fn allowed_flips(tileset: Node) -> Result<Vec<(u32, f32)>> {
    let allows = |name| -> Result<bool> {
        Ok(tileset.child("transformations").map_or(Ok(None), |node| node.flag(name))?.unwrap_or(false))
    };
    let flips: &[u32] = match (allows("hflip")?, allows("vflip")?, allows("rotate")?) {
        (false, false, false) => &[],
        (true, false, false) => &[X],
        (false, true, false) => &[Y],
        (true, true, false) => &[X, Y, X | Y],
        (false, false, true) => &[DIAGONAL | X, X | Y, DIAGONAL | Y],
        (_, _, true) => &[X, Y, X | Y, DIAGONAL, DIAGONAL | X, DIAGONAL | Y, DIAGONAL | X | Y],
    };
    let share = if allows("preferuntransformed")? { SELDOM } else { 1.0 };
    Ok([(0, 1.0)].into_iter().chain(flips.iter().map(|flip| (*flip, share))).collect())
}

/// A mirror takes the place `n` to `axis - n`. The diagonal one comes first, as in drawing.
fn flipped(around: [u8; 8], flips: u32) -> [u8; 8] {
    let mirrors = [(DIAGONAL, 14), (X, 8), (Y, 12)].into_iter().filter(|(flip, _)| flips & flip != 0);
    mirrors.fold(around, |around, (_, axis)| std::array::from_fn(|place| around[(axis - place) % 8]))
}
