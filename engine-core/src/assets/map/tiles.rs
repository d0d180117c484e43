use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Tile;
use crate::Tracked;
use crate::math::{IVec2, ivec2};

const SIDE: i32 = Tiles::CHUNK_SIDE;
const CELLS: usize = (SIDE * SIDE) as usize;
/// A chunk's row, then its column.
type ChunkKey = (i32, i32);

/// The cells of a tile layer, without bounds. Clones share the chunks that neither has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tiles {
    /// None is empty, so equal tiles are equal values.
    chunks: Tracked<BTreeMap<ChunkKey, Tracked<Chunk>>>,
}

/// To serde, the bits of each cell as four little-endian bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Chunk([Option<Tile>; CELLS]);

impl Serialize for Chunk {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.map(|tile| tile.map_or(0, Tile::bits).to_le_bytes()).as_flattened())
    }
}

impl<'de> Deserialize<'de> for Chunk {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes: [u8; CELLS * 4] = serde_bytes::deserialize(deserializer)?;
        let cells = bytes.as_chunks().0;
        Ok(Self(std::array::from_fn(|index| Tile::from_bits(u32::from_le_bytes(cells[index])))))
    }
}

#[inline]
fn locate(cell: IVec2) -> (ChunkKey, usize) {
    let (chunk, within) = (cell.div_euclid(IVec2::splat(SIDE)), cell & (SIDE - 1));
    ((chunk.y, chunk.x), (within.y * SIDE + within.x) as usize)
}

#[inline]
fn cell_of((row, column): ChunkKey, index: usize) -> IVec2 {
    ivec2(column, row) * SIDE + ivec2(index as i32 % SIDE, index as i32 / SIDE)
}

impl Tiles {
    /// Cells are stored, and copied when changed, in squares of this side.
    pub const CHUNK_SIDE: i32 = 32;

    /// The tile in a cell.
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        let (key, index) = locate(cell);
        self.chunks.get(&key)?.0[index]
    }

    /// A [`get`](Self::get) that is quicker for a run of nearby cells.
    #[inline]
    pub fn cursor(&self) -> impl FnMut(IVec2) -> Option<Tile> {
        let mut last = ((0, 0), self.chunks.get(&(0, 0)));
        move |cell| {
            let (key, index) = locate(cell);
            if key != last.0 {
                last = (key, self.chunks.get(&key));
            }
            last.1?.0[index]
        }
    }

    /// Fills or empties a cell.
    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) {
        self.set_row(cell, &[tile]);
    }

    /// Fills or empties the cells from `start` rightwards.
    pub fn set_row(&mut self, start: IVec2, mut tiles: &[Option<Tile>]) {
        let (chunks, mut cell) = (&mut *self.chunks, start);
        while !tiles.is_empty() {
            let (key, index) = locate(cell);
            let room = SIDE as usize - index % SIDE as usize;
            let (part, rest) = tiles.split_at(room.min(tiles.len()));
            let erases = part.iter().all(Option::is_none);
            if !erases || chunks.contains_key(&key) {
                let chunk = &mut chunks.entry(key).or_insert_with(|| Tracked::new(Chunk([None; _]))).0;
                chunk[index..][..part.len()].copy_from_slice(part);
                if erases && chunk.iter().all(Option::is_none) {
                    chunks.remove(&key);
                }
            }
            (cell.x, tiles) = (cell.x.wrapping_add(room as i32), rest);
        }
    }

    /// Every filled cell, in an order that depends only on which cells are filled.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.chunks.iter().flat_map(|(key, chunk)| {
            chunk.0.iter().enumerate().filter_map(|(index, tile)| Some((cell_of(*key, index), (*tile)?)))
        })
    }

    /// The filled cells of row `y` within `columns`, from the left. Empty stretches cost nothing.
    #[inline]
    pub fn row(
        &self,
        y: i32,
        columns: RangeInclusive<i32>,
    ) -> impl DoubleEndedIterator<Item = (IVec2, Tile)> {
        let (left, right) = columns.into_inner();
        let (first, last) = (locate(ivec2(left, y)).0, locate(ivec2(right.max(left), y)).0);
        self.chunks.range(first..=last).flat_map(move |(&(_, column), chunk)| {
            let xs = left.max(column * SIDE)..=right.min(column * SIDE + (SIDE - 1));
            xs.filter_map(move |x| Some((ivec2(x, y), chunk.0[locate(ivec2(x, y)).1]?)))
        })
    }

    /// The first and last row that may hold a tile.
    pub fn rows(&self) -> Option<RangeInclusive<i32>> {
        let (first, last) = (self.chunks.first_key_value()?.0, self.chunks.last_key_value()?.0);
        Some(first.0 * SIDE..=last.0 * SIDE + (SIDE - 1))
    }

    /// How many chunks hold a tile.
    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// The cells that differ from `other`, in a repeatable order. Between clones it costs nothing when
    /// neither has changed, and otherwise looks inside only the chunks that did.
    pub fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = IVec2> + 'a {
        static EMPTY: [Option<Tile>; CELLS] = [None; _];
        let chunk = |tiles: &'a Self, key| tiles.chunks.get(key).map_or(&EMPTY, |chunk| &chunk.0);
        let only_in_other = other.chunks.keys().filter(|key| !self.chunks.contains_key(key));
        let keys =
            (!Tracked::ptr_eq(&self.chunks, &other.chunks)).then(|| self.chunks.keys().chain(only_in_other));
        keys.into_iter().flatten().flat_map(move |key| {
            let (ours, theirs) = (chunk(self, key), chunk(other, key));
            let cells = if std::ptr::eq(ours, theirs) { 0 } else { ours.len() };
            (0..cells)
                .filter(move |&index| ours[index] != theirs[index])
                .map(move |index| cell_of(*key, index))
        })
    }
}

impl FromIterator<(IVec2, Tile)> for Tiles {
    fn from_iter<I: IntoIterator<Item = (IVec2, Tile)>>(cells: I) -> Self {
        let mut tiles = Self::default();
        cells.into_iter().for_each(|(cell, tile)| tiles.set(cell, Some(tile)));
        tiles
    }
}
