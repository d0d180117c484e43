use std::cell::Cell;

use super::Key;

/// A set of keys that can grow behind a shared reference.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeySet([Cell<u128>; 2]);

impl KeySet {
    pub(super) fn insert(&self, key: Key) {
        self.0[key as usize / 128].update(|bits| bits | 1 << (key as usize % 128));
    }

    /// Whether `key` is in it.
    pub fn contains(&self, key: Key) -> bool {
        self.0[key as usize / 128].get() >> (key as usize % 128) & 1 == 1
    }
}
