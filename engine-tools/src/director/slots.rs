use std::collections::BTreeMap;
use std::rc::Rc;

use engine_core::timeline::Slot;
use engine_core::{Footprint, Snapshot, warn_once};

use super::ledger::Ledger;

/// The snapshots that the game has asked for, within a budget.
#[derive(Default)]
pub struct Slots {
    /// Shared with the inspector's keyframes until it changes.
    filled: Rc<BTreeMap<Slot, Filled>>,
    ledger: Ledger,
    uses: u64,
}

#[derive(Clone)]
struct Filled {
    snapshot: Rc<Snapshot>,
    footprint: Rc<Footprint>,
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
        let filled = Filled { snapshot: snapshot.into(), footprint: footprint.into(), last_use: self.uses };
        Rc::make_mut(&mut self.filled).insert(slot, filled);
    }

    pub fn get(&mut self, slot: Slot) -> Option<&Snapshot> {
        let filled = Rc::make_mut(&mut self.filled).get_mut(&slot)?;
        self.uses += 1;
        filled.last_use = self.uses;
        Some(&filled.snapshot)
    }

    pub fn by_last_use(&self) -> Vec<(Slot, &Snapshot)> {
        let mut all: Vec<_> = self.filled.iter().collect();
        all.sort_by_key(|(_, filled)| std::cmp::Reverse(filled.last_use));
        all.into_iter().map(|(slot, filled)| (*slot, &*filled.snapshot)).collect()
    }

    pub fn free(&mut self, slot: Slot) {
        if let Some(filled) = Rc::make_mut(&mut self.filled).remove(&slot) {
            self.ledger.remove(&filled.footprint);
        }
    }
}

/// What the slots held at one time.
#[cfg(feature = "inspector")]
#[derive(Clone, Default)]
pub struct Contents(Rc<BTreeMap<Slot, Filled>>);

#[cfg(feature = "inspector")]
impl Slots {
    pub fn contents(&self) -> Contents {
        Contents(self.filled.clone())
    }

    pub fn refill(&mut self, Contents(filled): &Contents) {
        if !Rc::ptr_eq(&self.filled, filled) {
            (self.filled, self.ledger) = (filled.clone(), Ledger::default());
            filled.values().for_each(|filled| _ = self.ledger.add(&filled.footprint));
        }
    }
}

#[cfg(feature = "inspector")]
impl Contents {
    /// Adds the list itself. Its snapshots were within `slot_budget`, and share most of their memory.
    pub fn measure(&self, footprint: &mut Footprint) {
        footprint.share(&*self.0, self.0.len() * size_of::<(Slot, Filled)>());
    }
}
