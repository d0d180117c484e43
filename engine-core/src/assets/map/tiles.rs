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
/// The chunks of one row, by column.
type Band = BTreeMap<i32, Tracked<Chunk>>;

/// The cells of a tile layer, without bounds. Clones share the chunks that neither has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tiles {
    /// By row, so that a change copies one row's list and not every chunk's. No band or chunk is empty, so equal
    /// tiles are equal values.
    bands: Tracked<BTreeMap<i32, Tracked<Band>>>,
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
    ivec2(column, row).wrapping_mul(IVec2::splat(SIDE)) + ivec2(index as i32 % SIDE, index as i32 / SIDE)
}

/// What lies at each key in either map, unless they share it.
fn unshared<'a, T>(
    ours: Option<&'a BTreeMap<i32, Tracked<T>>>,
    theirs: Option<&'a BTreeMap<i32, Tracked<T>>>,
) -> impl Iterator<Item = (i32, [Option<&'a T>; 2])> {
    let (mut ours, mut theirs) =
        (ours.into_iter().flatten().peekable(), theirs.into_iter().flatten().peekable());
    let pairs = std::iter::from_fn(move || {
        let key = [ours.peek(), theirs.peek()].into_iter().flatten().map(|(key, _)| **key).min()?;
        Some((
            key,
            [&mut ours, &mut theirs].map(|side| side.next_if(|(at, _)| **at == key).map(|(_, part)| part)),
        ))
    });
    pairs
        .filter(|(_, pair)| !matches!(pair, [Some(one), Some(other)] if Tracked::ptr_eq(one, other)))
        .map(|(key, pair)| (key, pair.map(|part| part.map(|part| &**part))))
}

impl Tiles {
    /// Cells are stored, and copied when changed, in squares of this side.
    pub const CHUNK_SIDE: i32 = 32;

    #[inline]
    fn chunk(&self, (row, column): ChunkKey) -> Option<&Chunk> {
        self.bands.get(&row)?.get(&column).map(|chunk| &**chunk)
    }

    /// The tile in a cell.
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        let (key, index) = locate(cell);
        self.chunk(key)?.0[index]
    }

    /// A [`get`](Self::get) that is quicker for a run of nearby cells.
    #[inline]
    pub fn cursor(&self) -> impl FnMut(IVec2) -> Option<Tile> {
        let mut last = ((0, 0), self.chunk((0, 0)));
        move |cell| {
            let (key, index) = locate(cell);
            if key != last.0 {
                last = (key, self.chunk(key));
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
        let mut cell = start;
        while !tiles.is_empty() {
            let (key, index) = locate(cell);
            let room = SIDE as usize - index % SIDE as usize;
            let (part, rest) = tiles.split_at(room.min(tiles.len()));
            let erases = part.iter().all(Option::is_none);
            if !erases || self.chunk(key).is_some() {
                let band = self.bands.entry(key.0).or_default();
                let chunk = &mut band.entry(key.1).or_insert_with(|| Tracked::new(Chunk([None; _]))).0;
                chunk[index..][..part.len()].copy_from_slice(part);
                if erases && chunk.iter().all(Option::is_none) {
                    band.remove(&key.1);
                }
                if band.is_empty() {
                    self.bands.remove(&key.0);
                }
            }
            (cell.x, tiles) = (cell.x.wrapping_add(room as i32), rest);
        }
    }

    /// Every filled cell, in an order that depends only on which cells are filled.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let chunks =
            self.bands.iter().flat_map(|(row, band)| band.iter().map(|(column, it)| ((*row, *column), it)));
        chunks.flat_map(|(key, chunk)| {
            chunk.0.iter().enumerate().filter_map(move |(index, tile)| Some((cell_of(key, index), (*tile)?)))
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
        let chunks = self.bands.get(&first.0).into_iter().flat_map(move |band| band.range(first.1..=last.1));
        chunks.flat_map(move |(&column, chunk)| {
            let xs = left.max(column * SIDE)..=right.min(column * SIDE + (SIDE - 1));
            xs.filter_map(move |x| Some((ivec2(x, y), chunk.0[locate(ivec2(x, y)).1]?)))
        })
    }

    /// The first and last row that may hold a tile.
    pub fn rows(&self) -> Option<RangeInclusive<i32>> {
        let (first, last) = (self.bands.first_key_value()?.0, self.bands.last_key_value()?.0);
        Some(first.wrapping_mul(SIDE)..=last.wrapping_mul(SIDE) + (SIDE - 1))
    }

    /// How many chunks hold a tile.
    pub fn chunk_count(&self) -> usize {
        self.bands.values().map(|band| band.len()).sum()
    }

    /// The cells that differ from `other`, in a repeatable order. Between clones it costs nothing when
    /// neither has changed, and otherwise looks inside only the chunks that did.
    pub fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = IVec2> + 'a {
        static EMPTY: [Option<Tile>; CELLS] = [None; _];
        let differ = !Tracked::ptr_eq(&self.bands, &other.bands);
        let bands = unshared(differ.then_some(&self.bands), differ.then_some(&other.bands));
        bands.flat_map(|(row, [ours, theirs])| {
            unshared(ours, theirs).flat_map(move |(column, chunks)| {
                let [ours, theirs] = chunks.map(|chunk| chunk.map_or(&EMPTY, |chunk| &chunk.0));
                let changed = (0..CELLS).filter(move |&index| ours[index] != theirs[index]);
                changed.map(move |index| cell_of((row, column), index))
            })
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
