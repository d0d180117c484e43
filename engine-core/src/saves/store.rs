use serde::{Deserialize, Serialize};

use super::Settings;
use crate::Result;

/// The contents of one save slot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredSave {
    /// The game's own version of the value.
    pub version: u32,
    /// The value, as CBOR.
    pub bytes: Vec<u8>,
}

/// Where save slots live.
pub trait SaveStore {
    /// The slot's contents, if any. A save that is damaged or newer than `version` is an error. It
    /// changes nothing.
    fn load(&self, slot: &str, version: u32) -> Result<Option<StoredSave>>;
    /// Replaces the slot's contents, wholly or not at all.
    fn store(&self, slot: &str, save: &StoredSave) -> Result;

    /// Like `store`, but first keeps the old contents elsewhere, unless they are readable and `may_go`.
    fn replace(&self, slot: &str, save: &StoredSave, may_go: &dyn Fn(&StoredSave) -> bool) -> Result {
        if !self.load(slot, u32::MAX).is_ok_and(|old| old.as_ref().is_none_or(may_go)) {
            log::warn!("the earlier save \"{slot}\" was kept as {}", self.set_aside(slot)?);
        }
        self.store(slot, save)
    }

    /// Keeps the slot's contents elsewhere, and says where. Only the `replace` above needs it.
    fn set_aside(&self, slot: &str) -> Result<String> {
        Err(format!("save \"{slot}\" cannot be set aside").into())
    }
}

/// All that a game keeps on the player's machine.
pub trait PlayerData: SaveStore {
    /// Lays the stored settings over `settings`. Returns the mistakes that it passed over, each
    /// with its line.
    fn load_settings(&self, settings: &mut Settings) -> Vec<String>;
    /// Stores only what differs from `before`, so that flags and the game's defaults never stick.
    fn store_settings(&self, before: &Settings, now: &Settings) -> Result;
    /// Keeps the message and recording of a run that failed, and says where the recording is, or
    /// without one the message.
    fn keep_crash(&self, message: &str, recording: Option<&[u8]>) -> Result<String>;
    /// *Optional.* Keeps a file for the game's maker, and says where.
    fn keep_file(&self, name: &str, _bytes: &[u8]) -> Result<String> {
        Err(format!("there is nowhere to keep {name}").into())
    }
}
