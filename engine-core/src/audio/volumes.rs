use serde::{Deserialize, Serialize};

use crate::Result;

/// One of the two mixes that have a volume, a low-pass filter and a reverb of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    /// The music.
    Music,
    /// Every sound.
    Effects,
}

/// The player's volume settings. Each is from 0 to 1, and multiplies the samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volumes {
    /// Everything.
    pub master: f32,
    /// Music alone.
    pub music: f32,
    /// Sounds alone.
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, music: 1.0, effects: 1.0 }
    }
}

impl Volumes {
    /// Refuses a volume outside 0 to 1, naming it.
    pub fn check(self) -> Result {
        for (name, volume) in [("master", self.master), ("music", self.music), ("effects", self.effects)] {
            if !(0.0..=1.0).contains(&volume) {
                return Err(format!("volumes.{name} is {volume}, but must be 0 to 1").into());
            }
        }
        Ok(())
    }
}
