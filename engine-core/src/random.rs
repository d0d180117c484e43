use std::hash::{Hash, Hasher};
use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

/// A seeded random generator (PCG32) that gives the same numbers on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u64, u64)", into = "(u64, u64)")]
pub struct Random(oorandom::Rand32);

impl From<(u64, u64)> for Random {
    fn from((state, increment): (u64, u64)) -> Self {
        // With an even increment the generator can stick, and `below` would never return.
        Self(oorandom::Rand32::from_state((state, increment | 1)))
    }
}

impl From<Random> for (u64, u64) {
    fn from(random: Random) -> Self {
        random.0.state()
    }
}

impl Random {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    /// A number from `range.start` up to `range.end`.
    #[inline]
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.0.rand_float()
    }

    /// A whole number under `limit`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, limit: u32) -> u32 {
        self.0.rand_range(0..limit.max(1))
    }

    /// A whole number of any type up to 64 bits, as in `int(1..=6)` or `int(0..list.len())`. An empty range
    /// gives its start.
    pub fn int<T: Copy + TryInto<i128> + TryFrom<i128>>(&mut self, range: impl IntRange<T>) -> T {
        let (start, end, includes_end) = range.ends();
        let [first, last] = [start, end].map(|number| number.try_into().unwrap_or(i128::MAX));
        let count = last.saturating_sub(first).saturating_add(includes_end.into()).clamp(1, 1 << 64);
        // By the count and not the type, so that a `usize` draws the same on the web.
        let offset = match u32::try_from(count) {
            Ok(count) => self.below(count).into(),
            Err(_) => loop {
                let bits = i128::from(self.0.rand_u32()) << 32 | i128::from(self.0.rand_u32());
                if bits < (1 << 64) / count * count {
                    break bits % count;
                }
            },
        };
        T::try_from(first + offset).unwrap_or(start)
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.int(0..items.len()))
    }

    /// Puts `items` in an order of which each is as likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.int(0..=last)));
    }

    /// True with the given probability, from 0 to 1.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.rand_float() < probability
    }
}

/// `a..b` or `a..=b`, for [`Random::int`].
pub trait IntRange<T> {
    /// Its start, its end, and whether the end is a part of it.
    fn ends(self) -> (T, T, bool);
}

impl<T> IntRange<T> for Range<T> {
    fn ends(self) -> (T, T, bool) {
        (self.start, self.end, false)
    }
}

impl<T> IntRange<T> for RangeInclusive<T> {
    fn ends(self) -> (T, T, bool) {
        let (start, end) = self.into_inner();
        (start, end, true)
    }
}

impl Hash for Random {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.state().hash(hasher);
    }
}
