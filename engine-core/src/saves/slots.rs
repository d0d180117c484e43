use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{SaveStore, StoredSave};
use crate::Result;

/// Names a save, and the version of its value that this game writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SaveSlot<'a> {
    /// Up to 48 letters, digits, spaces, `-` and `_`. Letter case does not matter.
    pub name: &'a str,
    /// Raise it when old values no longer fit the type, and load with [`Saves::load_or_migrate`].
    pub version: u32,
}

/// A save from an earlier version of the game.
pub struct OldSave(StoredSave);

impl OldSave {
    /// The version that it was stored with.
    pub fn version(&self) -> u32 {
        self.0.version
    }

    /// Reads it as the type that it had then.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(ciborium::from_reader(&self.0.bytes[..])?)
    }
}

/// Stores any serde value between runs. Every failure is logged as well as returned, so a game may
/// carry on with a default.
pub struct Saves {
    store: Rc<dyn SaveStore>,
    pub(crate) muted: bool,
    pub(crate) uses: u64,
}

impl Saves {
    /// Saves that live in `store`.
    pub fn new(store: Rc<dyn SaveStore>) -> Self {
        Self { store, muted: false, uses: 0 }
    }

    /// The value in `slot`, or `None` if nothing was stored. One that is damaged, of another version
    /// or of another type is kept aside, and the error says where.
    pub fn load<T: DeserializeOwned>(&mut self, slot: SaveSlot) -> Result<Option<T>> {
        self.load_or_migrate(slot, |old| Err(format!("no migration from version {}", old.version()).into()))
    }

    /// Like [`load`](Self::load), but a value of an earlier version goes through `migrate`.
    pub fn load_or_migrate<T: DeserializeOwned>(
        &mut self,
        slot: SaveSlot,
        migrate: impl FnOnce(OldSave) -> Result<T>,
    ) -> Result<Option<T>> {
        self.uses += 1;
        let Some(save) = logged(self.store.load(slot.name, slot.version))?.map(OldSave) else {
            return Ok(None);
        };
        let value = if save.version() == slot.version { save.read() } else { migrate(save) };
        logged(value.map(Some).or_else(|cause| {
            let place = self.store.set_aside(slot.name)?;
            Err(format!("save \"{}\" cannot be read ({cause}); it was kept as {place}", slot.name).into())
        }))
    }

    /// Writes `value` to `slot` at once. If that fails or is killed, the old save stays whole.
    pub fn store<T: Serialize>(&mut self, slot: SaveSlot, value: &T) -> Result {
        if self.muted {
            return Ok(());
        }
        self.uses += 1;
        let mut save = StoredSave { version: slot.version, bytes: Vec::new() };
        let encoded = ciborium::into_writer(value, &mut save.bytes).map_err(Into::into);
        logged(encoded.and_then(|()| self.store.store(slot.name, &save)))
    }
}

fn logged<T>(result: Result<T>) -> Result<T> {
    result.inspect_err(|error| log::warn!("{error}"))
}
