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

/// Where save slots live. What cannot be read is moved aside, never overwritten.
pub trait SaveStore {
    /// The slot's contents, if any. A save that is damaged or newer than `version` is an error.
    fn load(&self, slot: &str, version: u32) -> Result<Option<StoredSave>>;
    /// Replaces the slot's contents, wholly or not at all.
    fn store(&self, slot: &str, save: &StoredSave) -> Result;
    /// Empties the slot, keeps its contents elsewhere, and says where.
    fn set_aside(&self, slot: &str) -> Result<String>;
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
}
