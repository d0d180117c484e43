use std::hash::{Hash, Hasher};
use std::ops::Range;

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

    /// True with the given probability, from 0 to 1.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.rand_float() < probability
    }
}

impl Hash for Random {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.state().hash(hasher);
    }
}
