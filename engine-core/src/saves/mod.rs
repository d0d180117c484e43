//! What a player keeps between runs, and the traits that store it.

mod coverage;
mod settings;
mod slots;
mod store;

pub(crate) use coverage::FieldNames;
pub use settings::Settings;
pub use slots::{Covers, OldSave, SaveSlot, Saves};
pub use store::{PlayerData, SaveStore, StoredSave};
