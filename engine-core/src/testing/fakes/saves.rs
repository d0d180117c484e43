use crate::Result;
use crate::saves::{SaveStore, StoredSave};

/// A store that is always empty, and forgets what it is given.
pub struct FakeSaves;

impl SaveStore for FakeSaves {
    fn load(&self, _: &str, _: u32) -> Result<Option<StoredSave>> {
        Ok(None)
    }

    fn store(&self, _: &str, _: &StoredSave) -> Result {
        Ok(())
    }
}
