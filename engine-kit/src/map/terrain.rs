//! Auto-tiling. The tiles are all the state there is: a cell's terrain is read back from its tile.

use std::collections::BTreeMap;

use engine_core::assets::{Orientation, TerrainSet, TerrainTile, Tile, Tiles};
use engine_core::prelude::*;

/// Clockwise from the top, so sides are at even places and corners at odd ones.
const AROUND: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
];

/// Adds Tiled's terrain brushes to a [`Map`].
///
/// ```
/// # use engine_core::{math::cells, prelude::*};
/// # use engine_kit::prelude::*;
/// # fn example(ctx: &mut Context) -> Result {
/// let mut map = ctx.assets.load_map("cave.tsx")?.with_size(uvec2(40, 30));
/// let walls = map.add_layer("Walls");
/// map.paint(walls, "rock", map.cells())?;
/// map.erase(walls, "rock", cells(ivec2(4, 4), ivec2(12, 9)))?;
/// # Ok(())
/// # }
/// ```
pub trait PaintTerrain {
    /// Fills cells of a tile layer with the terrain of this name, and fits the tiles beside them to it.
    fn paint(&mut self, layer: usize, terrain: &str, cells: impl IntoIterator<Item = IVec2>) -> Result;

    /// Empties cells, and fits the tiles of this terrain's set beside them to the gap.
    fn erase(&mut self, layer: usize, terrain: &str, cells: impl IntoIterator<Item = IVec2>) -> Result;
}

impl PaintTerrain for Map {
    fn paint(&mut self, layer: usize, terrain: &str, cells: impl IntoIterator<Item = IVec2>) -> Result {
        stroke(self, layer, terrain, true, &mut cells.into_iter())
    }

    fn erase(&mut self, layer: usize, terrain: &str, cells: impl IntoIterator<Item = IVec2>) -> Result {
        stroke(self, layer, terrain, false, &mut cells.into_iter())
    }
}

fn stroke(
    map: &mut Map,
    layer: usize,
    name: &str,
    fills: bool,
    cells: &mut dyn Iterator<Item = IVec2>,
) -> Result {
    if matches!(map.grid.orientation, Orientation::Staggered(_) | Orientation::Hexagonal(_)) {
        return Err("terrain is painted only on orthogonal and isometric maps".into());
    }
    let before = map.layers.get(layer).and_then(|layer| layer.tiles()).cloned();
    let before = before.ok_or_else(|| format!("cannot paint {name:?}: layer {layer} is not a tile layer"))?;
    let sets = map.terrain_sets.clone();
    let (set, terrain) = find(&sets, name)?;
    let mut brush = Brush::new(set, &before, if fills { terrain } else { 0 });

    // A layer serves as a set of cells, with its order and its quick look-ups.
    let mark = Tile::from_bits(1);
    let mut touched = Tiles::default();
    for cell in cells {
        brush.stroke.set(cell, mark);
        (-1..=1).for_each(|y| touched.set_row(cell.wrapping_add(ivec2(-1, y)), &[mark; 3]));
    }
    let (grid, bounds, mut fits) = (map.grid, map.bounds, BTreeMap::new());
    let is_inside = |cell| bounds.contains(grid.cell_rect(cell).center());
    for (cell, _) in touched.iter() {
        let is_painted = brush.stroke.get(cell).is_some();
        let old = before.get(cell);
        let is_of_set = brush.around(cell).is_some();
        if !(is_painted || is_of_set || old.is_none() && is_inside(cell)) {
            continue;
        }
        let wish = if brush.by_corners { brush.corners(cell) } else { brush.sides(cell, &is_inside) };
        let best: &Vec<_> = fits.entry(wish).or_insert_with(|| brush.best(wish));
        if !best.iter().any(|fit| Some(fit.tile) == old) {
            map.set_tile(layer, cell, choose(best, cell))?;
        }
    }
    Ok(())
}

fn find<'a>(sets: &'a [TerrainSet], name: &str) -> Result<(&'a TerrainSet, u8)> {
    let in_set =
        |set: &'a TerrainSet| Some((set, set.terrains.iter().zip(1..=u8::MAX).find(|it| it.0 == name)?.1));
    let (set, terrain) = sets.iter().find_map(in_set).ok_or_else(|| {
        let names: Vec<_> = sets.iter().flat_map(|set| &set.terrains).collect();
        format!("the map's tilesets have no terrain named {name:?}, only {names:?}")
    })?;
    if !set.tiles.iter().any(|tile| tile.around.contains(&terrain)) {
        return Err(format!("no tile is marked with the terrain {name:?}").into());
    }
    Ok((set, terrain))
}

/// What a cell's tile should show.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wish {
    Nothing,
    /// These terrains at its corners.
    Corners([u8; 8]),
    /// This terrain, going on through these sides and corners.
    Joined(u8, [bool; 8]),
}

struct Brush<'a> {
    set: &'a TerrainSet,
    marks: BTreeMap<Tile, [u8; 8]>,
    /// Whether the set marks no sides. Its terrain then lies on the corners between cells, as in Tiled.
    by_corners: bool,
    before: &'a Tiles,
    stroke: Tiles,
    /// 0 erases.
    terrain: u8,
}

impl<'a> Brush<'a> {
    fn new(set: &'a TerrainSet, before: &'a Tiles, terrain: u8) -> Self {
        let marks = set.tiles.iter().map(|tile| (tile.tile, tile.around)).collect();
        let by_corners = set.tiles.iter().all(|tile| tile.around.iter().step_by(2).all(|side| *side == 0));
        Self { set, marks, by_corners, before, stroke: Tiles::default(), terrain }
    }

    /// The marks of the tile that a cell had, if that is of the set.
    fn around(&self, cell: IVec2) -> Option<[u8; 8]> {
        let tile = self.before.get(cell)?;
        self.marks.get(&tile).or_else(|| self.marks.get(&Tile::from_bits(tile.id())?)).copied()
    }

    fn corners(&self, cell: IVec2) -> Wish {
        let mut around = self.around(cell).unwrap_or_default();
        for corner in [1, 3, 5, 7] {
            let sharing = [IVec2::ZERO, AROUND[corner - 1], AROUND[corner], AROUND[(corner + 1) % 8]];
            if sharing.iter().any(|step| self.stroke.get(cell.wrapping_add(*step)).is_some()) {
                around[corner] = self.terrain;
            }
        }
        if around == [0; 8] { Wish::Nothing } else { Wish::Corners(around) }
    }

    fn sides(&self, cell: IVec2, is_inside: &dyn Fn(IVec2) -> bool) -> Wish {
        let terrain_at = |cell| match self.stroke.get(cell) {
            Some(_) => self.terrain,
            None => self.around(cell).map_or(0, owner),
        };
        let own = terrain_at(cell);
        if own == 0 {
            return Wish::Nothing;
        }
        // Terrain goes on past the map's edge, so that no rim shows there.
        let same = AROUND
            .map(|step| cell.wrapping_add(step))
            .map(|other| terrain_at(other) == own || !is_inside(other) && is_inside(cell));
        let joined = |at: usize| same[at] && (at.is_multiple_of(2) || same[at - 1] && same[(at + 1) % 8]);
        Wish::Joined(own, std::array::from_fn(joined))
    }

    /// The tiles that come nearest. A set need not have one for every case.
    fn best(&self, wish: Wish) -> Vec<TerrainTile> {
        let faults = |around: [u8; 8]| -> Option<usize> {
            match wish {
                Wish::Nothing => None,
                Wish::Corners(wanted) => {
                    // An empty corner is one that nothing was painted on, so a tile may fill it.
                    let cost = |at: usize| if wanted[at] == 0 { 1 } else { 5 };
                    Some((0..8).filter(|at| wanted[*at] != around[*at]).map(cost).sum())
                }
                Wish::Joined(own, joined) => (owner(around) == own).then(|| {
                    // One wrong side shows more than four wrong corners.
                    let cost = |at: usize| if at.is_multiple_of(2) { 5 } else { 1 };
                    (0..8).filter(|at| joined[*at] != (around[*at] == own)).map(cost).sum()
                }),
            }
        };
        let fewest = self.set.tiles.iter().filter_map(|tile| faults(tile.around)).min();
        self.set
            .tiles
            .iter()
            .filter(|tile| fewest.is_some() && faults(tile.around) == fewest)
            .copied()
            .collect()
    }
}

/// The terrain in the middle of a tile whose sides are marked. Where two meet, it is the one that runs out
/// through a side between corners of the other.
fn owner(around: [u8; 8]) -> u8 {
    let stands_out =
        |side: &usize| around[*side] != around[side + 1] || around[*side] != around[(side + 7) % 8];
    [0, 2, 4, 6].into_iter().filter(stands_out).map(|side| around[side]).max().unwrap_or(around[0])
}

/// By the cell's place alone, so that painting takes no generator and its order does not matter.
fn choose(tiles: &[TerrainTile], cell: IVec2) -> Option<Tile> {
    let place = u64::from(cell.x.cast_unsigned()) << 32 | u64::from(cell.y.cast_unsigned());
    // The generator's first numbers are alike for seeds that are alike.
    let seed = place.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let total = tiles.iter().map(|tile| tile.probability).sum();
    let mut left = Random::new(seed ^ seed >> 32).range(0.0..total);
    let chosen = tiles.iter().find(|tile| {
        left -= tile.probability;
        left < 0.0
    });
    chosen.or(tiles.first()).map(|tile| tile.tile)
}
