use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use slotmap::KeyData;
use xxhash_rust::xxh3::xxh3_64;

use super::{FieldNames, SaveStore, StoredSave};
use crate::state::{Handle, cbor, field_names};
use crate::{Error, Result, warn_once};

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
        cbor::decode("", &self.0.bytes)
    }
}

/// What this run knows of a slot's contents, by their digest.
#[derive(Clone, Copy, PartialEq)]
enum Known {
    Written(u64),
    Unreadable(u64),
}

/// Says whether a save's new bytes have a place for all that is in its old ones.
pub type Covers = Box<dyn Fn(&[u8], &[u8]) -> bool>;

/// A save that waits for its step to be certain.
struct Held {
    step: u64,
    name: String,
    save: StoredSave,
    covers: Covers,
}

/// Stores any serde value between runs. Every failure is logged as well as returned, so a game may
/// carry on with a default.
pub struct Saves {
    store: Rc<dyn SaveStore>,
    known: BTreeMap<String, Known>,
    /// The step of a match that is running.
    online_step: Option<u64>,
    held: Vec<Held>,
    pub(crate) muted: bool,
    pub(crate) uses: u64,
}

impl Saves {
    /// Saves that live in `store`.
    pub fn new(store: Rc<dyn SaveStore>) -> Self {
        Self { store, known: BTreeMap::new(), online_step: None, held: Vec::new(), muted: false, uses: 0 }
    }

    /// Whether `slot` holds something that is neither damaged nor newer: for a menu's "Continue".
    pub fn has(&mut self, slot: SaveSlot) -> bool {
        matches!(self.read(slot), Ok(Some(_)))
    }

    /// The value in `slot`, or `None` if nothing was stored. One that is damaged, of another version
    /// or of another type is an error, and stays as it is.
    pub fn load<T: DeserializeOwned>(&mut self, slot: SaveSlot) -> Result<Option<T>> {
        self.load_or_migrate(slot, |old| Err(format!("no migration from version {}", old.version()).into()))
    }

    /// Like [`load`](Self::load), but a value of an earlier version goes through `migrate`.
    pub fn load_or_migrate<T: DeserializeOwned>(
        &mut self,
        slot: SaveSlot,
        migrate: impl FnOnce(OldSave) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(save) = self.read(slot)? else { return Ok(None) };
        let mut old = OldSave(save.clone());
        if self.known(slot) != Some(Known::Written(xxh3_64(&save.bytes))) {
            Handle::replace_all(&mut old.0.bytes, |handle| {
                if handle.key != KeyData::default() {
                    let advice = "`timeline.store_world` keeps what they name";
                    warn_once!(
                        "save \"{}\" holds ids of another run, which name nothing now; {advice}",
                        slot.name
                    );
                }
                KeyData::default()
            });
        }
        let value = if old.version() == slot.version { old.read() } else { migrate(old) };
        value.map(Some).map_err(|cause| self.unreadable(slot, &save.bytes, cause))
    }

    /// For tools: the slot's contents as they are.
    #[doc(hidden)]
    pub fn read(&mut self, slot: SaveSlot) -> Result<Option<StoredSave>> {
        if self.online_step.is_some() {
            warn_once!(
                "online, a step finds every save empty, as each machine has its own: load in `frame_update`"
            );
            return Ok(None);
        }
        self.uses += 1;
        logged(self.store.load(slot.name, slot.version))
    }

    /// For tools: notes that these contents must be kept, and returns the error to show.
    #[doc(hidden)]
    pub fn unreadable(&mut self, slot: SaveSlot, bytes: &[u8], cause: Error) -> Error {
        self.known.insert(slot.name.to_lowercase(), Known::Unreadable(xxh3_64(bytes)));
        let error = format!("save \"{}\" cannot be read: {cause}", slot.name);
        log::warn!("{error}");
        error.into()
    }

    /// Writes `value` to `slot` at once. If that fails or is killed, the old save stays whole. If this
    /// build could not have read all of the old one, a copy of it is kept.
    pub fn store<T: Serialize>(&mut self, slot: SaveSlot, value: &T) -> Result {
        if self.muted {
            return Ok(());
        }
        let encoded = cbor::encode(value).and_then(|bytes| cbor::check_depth(&bytes).map(|()| bytes));
        let bytes = logged(
            encoded.map_err(|cause| format!("save \"{}\" cannot be stored: {cause}", slot.name).into()),
        )?;
        // What this run wrote itself is not looked into again.
        let is_own = matches!(self.known(slot), Some(Known::Written(_)));
        let names = if is_own { FieldNames::default() } else { field_names(value) };
        self.write(slot, bytes, Box::new(move |new, old| !is_own && names.cover(new, old)))
    }

    /// For tools: stores bytes as they are.
    #[doc(hidden)]
    pub fn write(&mut self, slot: SaveSlot, bytes: Vec<u8>, covers: Covers) -> Result {
        let (save, known) = (StoredSave { version: slot.version, bytes }, self.known(slot));
        if let Some(step) = self.online_step {
            self.held.push(Held { step, name: slot.name.into(), save, covers });
            return Ok(());
        }
        self.uses += 1;
        let may_go = |old: &StoredSave| {
            let digest = xxh3_64(&old.bytes);
            let is_readable = old.version == save.version && known != Some(Known::Unreadable(digest));
            is_readable && (known == Some(Known::Written(digest)) || covers(&save.bytes, &old.bytes))
        };
        logged(self.store.replace(slot.name, &save, &may_go))?;
        self.known.insert(slot.name.to_lowercase(), Known::Written(xxh3_64(&save.bytes)));
        Ok(())
    }

    /// For tools: from now on, what is stored waits for this step of a match to be certain.
    #[doc(hidden)]
    pub fn hold_for(&mut self, step: Option<u64>) {
        self.online_step = step;
    }

    /// For tools: forgets what the steps from this one on stored.
    #[doc(hidden)]
    pub fn drop_held_from(&mut self, step: u64) {
        self.held.retain(|held| held.step < step);
    }

    /// For tools: writes what the steps before this one stored. A failure is logged.
    #[doc(hidden)]
    pub fn write_held_before(&mut self, step: u64) {
        for Held { name, save, covers, .. } in
            self.held.extract_if(.., |held| held.step < step).collect::<Vec<_>>()
        {
            let _ = self.write(SaveSlot { name: &name, version: save.version }, save.bytes, covers);
        }
    }

    fn known(&self, slot: SaveSlot) -> Option<Known> {
        self.known.get(&slot.name.to_lowercase()).copied()
    }
}

fn logged<T>(result: Result<T>) -> Result<T> {
    result.inspect_err(|error| log::warn!("{error}"))
}
