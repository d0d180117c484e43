use std::collections::hash_map::Entry;

use engine_core::Footprint;
use rustc_hash::FxHashMap;

/// The memory that some snapshots hold together. What they share counts once.
#[derive(Default)]
pub struct Ledger {
    /// How many of them hold the part at each address.
    holders: FxHashMap<usize, u32>,
    pub bytes: usize,
}

impl Ledger {
    /// Returns how many of its bytes were held already.
    pub fn add(&mut self, footprint: &Footprint) -> usize {
        let before = self.bytes;
        self.bytes += footprint.own;
        for &[address, bytes] in &footprint.shared {
            let holders = self.holders.entry(address).or_default();
            self.bytes += if *holders == 0 { bytes } else { 0 };
            *holders += 1;
        }
        footprint.bytes() - (self.bytes - before)
    }

    pub fn remove(&mut self, footprint: &Footprint) {
        self.bytes -= footprint.own;
        for &[address, bytes] in &footprint.shared {
            if let Entry::Occupied(mut holders) = self.holders.entry(address) {
                *holders.get_mut() -= 1;
                if *holders.get() == 0 {
                    holders.remove();
                    self.bytes -= bytes;
                }
            }
        }
    }
}
