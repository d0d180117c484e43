use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

/// The most columns or rows. Up to here an `f32` tells places within a cell apart by far less than the skin.
pub const MOST_SIDE: i32 = 4096;

/// A bit for each cell of a block that begins at (0, 0). Outside it, all are off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(IVec2, Vec<u64>)")]
pub struct Bits(IVec2, Vec<u64>);

impl TryFrom<(IVec2, Vec<u64>)> for Bits {
    type Error = &'static str;

    fn try_from((size, words): (IVec2, Vec<u64>)) -> std::result::Result<Self, Self::Error> {
        let is_sound = is_within_limit(size) && words.len() == stride(size) * size.y as usize;
        is_sound.then_some(Self(size, words)).ok_or("the cells do not match their grid's size")
    }
}

pub fn is_within_limit(size: IVec2) -> bool {
    size.min_element() > 0 && size.max_element() <= MOST_SIDE
}

#[inline]
fn stride(size: IVec2) -> usize {
    (size.x as usize).div_ceil(64)
}

impl Bits {
    /// All off.
    pub fn new(size: IVec2) -> Self {
        Self(size, vec![0; stride(size) * size.y as usize])
    }

    #[inline]
    pub fn size(&self) -> IVec2 {
        self.0
    }

    #[inline]
    fn contains(&self, cell: IVec2) -> bool {
        cell.x.cast_unsigned() < self.0.x.cast_unsigned() && cell.y.cast_unsigned() < self.0.y.cast_unsigned()
    }

    #[inline]
    pub fn get(&self, cell: IVec2) -> bool {
        self.contains(cell) && self.word(cell.x >> 6, cell.y) >> (cell.x & 63) & 1 == 1
    }

    pub fn set(&mut self, cell: IVec2, on: bool) {
        if self.contains(cell) {
            let word = &mut self.1[cell.y as usize * stride(self.0) + cell.x as usize / 64];
            *word = *word & !(1 << (cell.x & 63)) | u64::from(on) << (cell.x & 63);
        }
    }

    #[inline]
    fn word(&self, column: i32, row: i32) -> u64 {
        let (column, row, stride) = (column as usize, row as usize, stride(self.0));
        if column < stride && row < self.0.y as usize { self.1[row * stride + column] } else { 0 }
    }

    /// The 64 cells from (`x`, `y`) rightwards, the first in the lowest bit.
    #[inline]
    fn run(&self, x: i32, y: i32) -> u64 {
        let pair = u128::from(self.word((x >> 6) + 1, y)) << 64 | u128::from(self.word(x >> 6, y));
        (pair >> (x & 63)) as u64
    }

    /// For the 64 cells from `first` rightwards: whether a block of `span` with its top left there is all on.
    #[inline]
    pub fn blocks(&self, first: IVec2, span: IVec2) -> u64 {
        let mut all = u64::MAX;
        for y in first.y..first.y + span.y {
            for x in first.x..first.x + span.x {
                all &= self.run(x, y);
            }
        }
        all
    }

    /// Whether all from `first` to `last` is on.
    #[inline]
    pub fn all(&self, first: IVec2, last: IVec2) -> bool {
        let row_is_on = |y| {
            (first.x..=last.x)
                .step_by(64)
                .all(|x| self.run(x, y).trailing_ones() as i32 > (last.x - x).min(63))
        };
        self.contains(first) && self.contains(last) && (first.y..=last.y).all(row_is_on)
    }

    /// A number that differs for other cells.
    pub fn digest(&self) -> u64 {
        let mix = |hash: u64, word: &u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.1.iter().fold(self.0.x as u64, mix)
    }
}
