//! Snapshots, rewind and saved worlds, as games ask for them.

use std::collections::{BTreeMap, VecDeque};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::saves::SaveSlot;
use crate::state::cbor;
use crate::{Error, Result};

/// Where a snapshot is kept. The game picks the number: a constant for a checkpoint, a count of
/// moves for undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot(pub u32);

/// One run of a step. Effects carry it, so that each happens once however often its step runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepRun {
    /// The step's number, as [`Time::steps`](crate::time::Time::steps) gives it.
    pub step: u64,
    /// Whether it has run before.
    pub again: bool,
}

/// The game's parts in a world that an earlier version of it saved.
pub struct OldWorld {
    /// The slot's version then.
    pub version: u32,
    /// Each part by name, as CBOR.
    pub parts: BTreeMap<String, Vec<u8>>,
}

impl OldWorld {
    /// Takes a part out, as the type that it had then.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        cbor::decode(name, &self.parts.remove(name).ok_or_else(|| format!("it has no part `{name}`"))?)
    }

    /// Puts a part in, as the game declares it now.
    pub fn put<T: Serialize>(&mut self, name: &str, value: &T) -> Result {
        cbor::encode(value).map(|bytes| drop(self.parts.insert(name.into(), bytes)))
    }
}

/// Brings an old world's parts up to date.
pub type Migration = fn(&mut OldWorld) -> Result;

/// One call to a [`Timeline`].
#[derive(Clone, Debug)]
pub enum Request {
    /// See [`Timeline::save`].
    Save(Slot),
    /// See [`Timeline::restore`].
    Restore(Slot),
    /// See [`Timeline::free`].
    Free(Slot),
    /// See [`Timeline::rewind`].
    Rewind(u32),
    /// See [`Timeline::forget`].
    Forget,
    /// See [`Timeline::store_world`]. It holds the slot's name and version.
    StoreWorld(String, u32),
    /// See [`Timeline::load_world_or_migrate`].
    LoadWorld(String, u32, Migration),
}

/// Moves the simulation through time. Calls are served in order once the present step, or
/// `frame_update`, has ended: never under a running hook.
#[derive(Debug, Default)]
pub struct Timeline {
    pub(crate) requests: VecDeque<Request>,
    pub(crate) resimulating: bool,
    /// In a step of a match, any run of which may be the one that counts.
    pub(crate) online: bool,
    /// In a step that the inspector runs with old input, for a new outcome.
    pub(crate) anew: bool,
    pub(crate) world_error: Option<Error>,
}

impl Timeline {
    /// Keeps the whole simulation in `slot`, in place of what was there.
    pub fn save(&mut self, slot: Slot) {
        self.ask(Request::Save(slot));
    }

    /// Returns to what `slot` holds, and continues bit for bit from there. Kept parts stay as they are.
    pub fn restore(&mut self, slot: Slot) {
        self.ask(Request::Restore(slot));
    }

    /// Empties `slot`, and frees its memory.
    pub fn free(&mut self, slot: Slot) {
        self.ask(Request::Free(slot));
    }

    /// Undoes `steps` steps, or as many as are remembered. The step that asks counts as one, and if it
    /// asks in `before_physics_update`, it ends with that hook.
    pub fn rewind(&mut self, steps: u32) {
        self.ask(Request::Rewind(steps));
    }

    /// Forgets the past, so that no rewind goes back beyond now: at the start of a level, say. Slots stay.
    pub fn forget(&mut self) {
        self.ask(Request::Forget);
    }

    /// Stores the whole simulation in a save slot, from which a later run can go on.
    pub fn store_world(&mut self, slot: SaveSlot) {
        self.ask(Request::StoreWorld(slot.name.into(), slot.version));
    }

    /// Goes on from the world in a save slot, kept parts and all. If that fails, nothing changes.
    pub fn load_world(&mut self, slot: SaveSlot) {
        self.load_world_or_migrate(slot, |old| {
            Err(format!("no migration from version {}", old.version).into())
        });
    }

    /// Like [`load_world`](Self::load_world), but a world of an earlier version goes through `migrate`.
    pub fn load_world_or_migrate(&mut self, slot: SaveSlot, migrate: Migration) {
        self.ask(Request::LoadWorld(slot.name.into(), slot.version, migrate));
    }

    /// Why the latest world was not stored or loaded. It has been logged too.
    pub fn world_error(&self) -> Option<&Error> {
        self.world_error.as_ref()
    }

    /// Whether this step has run before. Ask before changing anything that the game does not declare as
    /// its state.
    pub fn is_resimulating(&self) -> bool {
        self.resimulating
    }

    fn ask(&mut self, request: Request) {
        if !self.resimulating || self.online || self.anew {
            self.requests.push_back(request);
        }
    }
}
