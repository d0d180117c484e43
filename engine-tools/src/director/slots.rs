use std::collections::BTreeMap;

use engine_core::timeline::Slot;
use engine_core::{Footprint, Snapshot, warn_once};

use super::ledger::Ledger;

/// The snapshots that the game has asked for, within a budget.
#[derive(Default)]
pub struct Slots {
    filled: BTreeMap<Slot, Filled>,
    ledger: Ledger,
    uses: u64,
}

struct Filled {
    snapshot: Snapshot,
    footprint: Footprint,
    last_use: u64,
}

impl Slots {
    pub fn save(&mut self, slot: Slot, snapshot: Snapshot, budget: usize) {
        let footprint = snapshot.footprint();
        let standing = self.ledger.add(&footprint);
        self.free(slot);
        while self.ledger.bytes - standing > budget
            && let Some((&stalest, _)) = self.filled.iter().min_by_key(|(_, filled)| filled.last_use)
        {
            warn_once!(about: "", "the timeline's slots are over `slot_budget`, so the longest unused go, from {stalest:?} on");
            self.free(stalest);
        }
        self.uses += 1;
        self.filled.insert(slot, Filled { snapshot, footprint, last_use: self.uses });
    }

    pub fn get(&mut self, slot: Slot) -> Option<&Snapshot> {
        let filled = self.filled.get_mut(&slot)?;
        self.uses += 1;
        filled.last_use = self.uses;
        Some(&filled.snapshot)
    }

    pub fn by_last_use(&self) -> Vec<(Slot, &Snapshot)> {
        let mut all: Vec<_> = self.filled.iter().collect();
        all.sort_by_key(|(_, filled)| std::cmp::Reverse(filled.last_use));
        all.into_iter().map(|(slot, filled)| (*slot, &filled.snapshot)).collect()
    }

    pub fn free(&mut self, slot: Slot) {
        if let Some(filled) = self.filled.remove(&slot) {
            self.ledger.remove(&filled.footprint);
        }
    }
}
