//! A saved world: a signature, the format, a checksum of the rest, and [`World`] as CBOR.

use std::collections::BTreeMap;
use std::hash::Hasher;

use engine_core::assets::Origin;
use engine_core::audio::{Loop, Soundscape};
use engine_core::state::cbor;
use engine_core::timeline::Slot;
use engine_core::{Engine, Random, Result, StateHasher};
use serde::{Deserialize, Serialize};
use serde_bytes::{ByteArray, ByteBuf};

const SIGNATURE: &[u8; 8] = b"TAKTWRLD";
/// Raise it with any change that a serde default cannot cover, keep reading the old one, and add a fixture.
const FORMAT_VERSION: u32 = 1;
/// As for any save.
pub const MAX_BYTES: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
pub struct World {
    pub game: String,
    pub physics_hz: u32,
    pub steps: u64,
    pub random: Random,
    /// What the game declares, by name, each as CBOR.
    pub parts: BTreeMap<String, ByteBuf>,
    /// Each asset id in the parts, with what it names.
    pub assets: Vec<(ByteArray<16>, Origin)>,
    pub soundscape: Soundscape,
    pub loops: Vec<Loop>,
    /// The physics world in the engine's own terms.
    pub physics: ByteBuf,
    /// The solver's caches, which only the build that wrote them uses.
    pub exact: Option<ByteBuf>,
    /// Only a world that is handed to new code has this, and the slots.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    /// Each a saved world, the one that was used last at the end.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub slots: Vec<(Slot, ByteBuf)>,
}

/// How fast time passes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Clock {
    is_paused: bool,
    scale: f32,
}

impl Clock {
    pub fn of(engine: &Engine) -> Self {
        Self { is_paused: engine.time().is_paused(), scale: engine.time().scale() }
    }

    pub fn set(self, engine: &mut Engine) {
        engine.time_mut().set_paused(self.is_paused);
        engine.time_mut().set_scale(self.scale);
    }
}

impl World {
    pub fn to_file(&self) -> Result<Vec<u8>> {
        let body = cbor::encode(self)?;
        let file = [&SIGNATURE[..], &FORMAT_VERSION.to_le_bytes(), &checksum(&body), &body].concat();
        if file.len() > MAX_BYTES {
            return Err(format!("the world is over the limit of {} MiB", MAX_BYTES >> 20).into());
        }
        Ok(file)
    }

    pub fn from_file(file: &[u8]) -> Result<Self> {
        const DAMAGED: &str = "it is damaged or cut short";
        let rest = file.strip_prefix(SIGNATURE).ok_or("it is not a saved world")?;
        let (format, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
        if let newer @ 2.. = u32::from_le_bytes(*format) {
            return Err(format!(
                "it has format {newer}, from a newer version; this one reads {FORMAT_VERSION}"
            )
            .into());
        }
        let (_, body) =
            rest.split_first_chunk().filter(|(sum, body)| **sum == checksum(body)).ok_or(DAMAGED)?;
        cbor::decode("", body)
    }
}

fn checksum(body: &[u8]) -> [u8; 8] {
    let mut hasher = StateHasher::default();
    hasher.write(body);
    hasher.finish().to_le_bytes()
}
