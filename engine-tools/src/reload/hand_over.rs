//! What one process of a game leaves for the next. Only the same run of `cargo takt dev` reads it, so its form
//! may change freely.

use std::path::{Path, PathBuf};

use engine_core::Result;
use engine_core::math::UVec2;
use engine_core::state::cbor;
use engine_core::window::Placement;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

const FILE: &str = "hand-over";

#[derive(Serialize, Deserialize)]
pub struct HandOver {
    pub seed: Option<u64>,
    pub placement: Option<Placement>,
    /// As the game, its settings and the flags had it. If the new code asks for another, that counts.
    pub asked_shape: Shape,
    pub shape: Shape,
    /// How many processes the run has gone through. Each has left its input in a file.
    pub recordings: usize,
    /// The inspector's own: what is open, its sliders, and its timeline, which holds more worlds.
    pub inspector: ByteBuf,
    /// Or why the input must be replayed.
    pub worlds: std::result::Result<Worlds, String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub size: UVec2,
    pub fullscreen: bool,
}

/// Each is a saved world.
#[derive(Serialize, Deserialize)]
pub struct Worlds {
    /// As the constructor built it.
    pub start: ByteBuf,
    pub present: ByteBuf,
}

impl HandOver {
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        match std::fs::read(folder.join(FILE)) {
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Ok(None),
            bytes => cbor::decode("", &bytes?),
        }
    }

    /// Wholly or not at all. It need not outlast a power cut, and waiting for the disk would slow each reload.
    pub fn write(&self, folder: &Path) -> Result {
        let part = folder.join(FILE).with_extension("part");
        std::fs::write(&part, cbor::encode(self)?)?;
        Ok(std::fs::rename(part, folder.join(FILE))?)
    }
}

pub fn recording_path(folder: &Path, number: usize) -> PathBuf {
    folder.join(format!("{number}.takt"))
}
