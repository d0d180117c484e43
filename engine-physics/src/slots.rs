//! Values named by ids that are never issued twice.
//!
//! Unlike a `SlotMap`, it remembers nothing of what was removed. So it shrinks again, and one id says all
//! about the ids to come.

use std::ops::{Index, IndexMut};

use engine_core::Result;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use slotmap::{Key, KeyData};

/// Slots are issued in laps, each with a version of its own. A lap covers twice the slots in use, and these.
const SPARE_SLOTS: usize = 64;

#[derive(Clone)]
pub struct Slots<K, V> {
    by_slot: IndexMap<u32, (K, V), FxBuildHasher>,
    /// Where the search for the next id starts.
    next: K,
}

fn split(key: impl Key) -> (u32, u32) {
    let bits = key.data().as_ffi();
    ((bits >> 32) as u32, bits as u32)
}

fn join<K: Key>(version: u32, slot: u32) -> K {
    KeyData::from_ffi(u64::from(version) << 32 | u64::from(slot)).into()
}

impl<K: Key, V> Default for Slots<K, V> {
    fn default() -> Self {
        Self::resuming_at(join(1, 1))
    }
}

impl<K: Key, V> Slots<K, V> {
    pub fn resuming_at(next: K) -> Self {
        Self { by_slot: IndexMap::default(), next }
    }

    pub fn next(&self) -> K {
        self.next
    }

    pub fn insert(&mut self, value: V) -> K {
        let (mut version, mut slot) = split(self.next);
        loop {
            if slot as usize > 2 * self.len() + SPARE_SLOTS {
                // slotmap's versions are odd.
                (version, slot) = (version.wrapping_add(2), 1);
            }
            if !self.by_slot.contains_key(&slot) {
                break;
            }
            slot += 1;
        }
        self.next = join(version, slot + 1);
        self.by_slot.insert(slot, (join(version, slot), value));
        join(version, slot)
    }

    /// Adds a value under an id that was issued before.
    pub fn put_back(&mut self, key: K, value: V) -> Result {
        if split(key) >= split(self.next) {
            return Err("its id has not been issued".into());
        }
        self.by_slot.insert(split(key).1, (key, value)).map_or(Ok(()), |_| Err("its id is taken".into()))
    }

    pub fn remove(&mut self, key: K) -> Option<V> {
        self.get(key)?;
        let (_, value) = self.by_slot.swap_remove(&split(key).1)?;
        if self.by_slot.capacity() > 8 * self.len() + SPARE_SLOTS / 4 {
            self.by_slot.shrink_to(2 * self.len());
        }
        Some(value)
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        self.by_slot.get(&split(key).1).filter(|(own, _)| *own == key).map(|(_, value)| value)
    }

    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        self.by_slot.get_mut(&split(key).1).filter(|(own, _)| *own == key).map(|(_, value)| value)
    }

    pub fn len(&self) -> usize {
        self.by_slot.len()
    }

    /// In an order that depends only on the calls so far.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (K, &V)> {
        self.by_slot.values().map(|(key, value)| (*key, value))
    }

    pub fn keys(&self) -> Vec<K> {
        self.iter().map(|(key, _)| key).collect()
    }

    /// What a clone allocates: an entry with its hash, and a place in the table.
    pub fn heap_bytes(&self) -> usize {
        self.by_slot.capacity() * (size_of::<(u64, u32, K, V)>() + 10)
    }
}

impl<K: Key, V> Index<K> for Slots<K, V> {
    type Output = V;

    fn index(&self, key: K) -> &V {
        self.get(key).expect("the id was checked")
    }
}

impl<K: Key, V> IndexMut<K> for Slots<K, V> {
    fn index_mut(&mut self, key: K) -> &mut V {
        self.get_mut(key).expect("the id was checked")
    }
}
