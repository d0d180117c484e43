//! A save on disk: a signature, the format, a checksum of the rest, the game's version, the value.

use std::hash::Hasher;

use engine_core::saves::StoredSave;
use engine_core::{Result, StateHasher};

use crate::limits::SAVE_BYTES;

const SIGNATURE: &[u8; 8] = b"TAKTSAVE";
/// Raise it with any change to this layout, keep reading the old one, and add a fixture.
const FORMAT_VERSION: u32 = 1;

pub fn encode(save: &StoredSave) -> Result<Vec<u8>> {
    if save.bytes.len() > SAVE_BYTES {
        return Err(format!("a save of {} bytes is over the limit of {SAVE_BYTES}", save.bytes.len()).into());
    }
    let body = [&save.version.to_le_bytes(), &save.bytes[..]].concat();
    Ok([&SIGNATURE[..], &FORMAT_VERSION.to_le_bytes(), &checksum(&body), &body].concat())
}

/// The error continues a sentence that begins with the file's name.
pub fn decode(file: &[u8], newest_version: u32) -> std::result::Result<StoredSave, String> {
    const DAMAGED: &str = "is damaged";
    let (format, rest) = file.strip_prefix(SIGNATURE).and_then(<[u8]>::split_first_chunk).ok_or(DAMAGED)?;
    let format = u32::from_le_bytes(*format);
    if format > FORMAT_VERSION {
        return Err(format!("has format {format}, from a newer version of the game"));
    }
    let (_, body) = rest.split_first_chunk().filter(|(sum, body)| **sum == checksum(body)).ok_or(DAMAGED)?;
    let (version, bytes) = body.split_first_chunk().ok_or(DAMAGED)?;
    match u32::from_le_bytes(*version) {
        version if version <= newest_version => Ok(StoredSave { version, bytes: bytes.to_vec() }),
        newer => Err(format!("has version {newer}, from a newer game than this one with {newest_version}")),
    }
}

fn checksum(body: &[u8]) -> [u8; 8] {
    let mut hasher = StateHasher::default();
    hasher.write(body);
    hasher.finish().to_le_bytes()
}
