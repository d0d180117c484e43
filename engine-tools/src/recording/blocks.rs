//! The envelope of a recording: a signature, then checksummed blocks, each usable without the next.

use std::hash::Hasher;

use engine_core::{Result, StateHasher};

const SIGNATURE: &[u8; 8] = b"TAKT-REC";
/// Raise it with any change to the envelope, `Header`, `Entry` or the events inside, other than a
/// variant added at the end. Keep reading the old version, and add a fixture of the new one.
const FORMAT_VERSION: u32 = 2;
/// The longest recording, in bytes: days of play.
pub const MAX_BYTES: usize = 256 << 20;

/// The first bytes of a recording.
pub fn preamble() -> Vec<u8> {
    [&SIGNATURE[..], &FORMAT_VERSION.to_le_bytes()].concat()
}

/// Appends `payload` to `out` as a block. Its length is stored twice, once inverted, so that a
/// damaged length is not mistaken for a file that was cut short.
pub fn append(payload: &[u8], out: &mut Vec<u8>) {
    let length = payload.len() as u32;
    out.extend([length, !length, checksum(payload)].into_iter().flat_map(u32::to_le_bytes));
    out.extend_from_slice(payload);
}

/// The payloads of a file's whole blocks. A last block that is incomplete is left out.
pub fn split(file: &[u8]) -> Result<Vec<&[u8]>> {
    let mut rest = file.strip_prefix(SIGNATURE).ok_or("it is not a recording")?;
    match take_u32(&mut rest) {
        None | Some(1..=FORMAT_VERSION) => {}
        Some(0) => return Err("it is not a recording".into()),
        Some(newer) => {
            return Err(format!(
                "it has format {newer}, from a newer version; this one reads {FORMAT_VERSION}"
            )
            .into());
        }
    }
    let mut payloads = Vec::new();
    // After a power cut, file systems may leave zeros where the last write would have gone.
    while rest.iter().any(|&byte| byte != 0) {
        let offset = file.len() - rest.len();
        let [Some(length), Some(inverted), Some(expected)] = [(); 3].map(|()| take_u32(&mut rest)) else {
            break;
        };
        let payload = rest.split_off(..length as usize);
        if inverted != !length || payload.is_some_and(|payload| checksum(payload) != expected) {
            return Err(format!("it is damaged at byte {offset}").into());
        }
        let Some(payload) = payload else { break };
        payloads.push(payload);
    }
    Ok(payloads)
}

fn take_u32(bytes: &mut &[u8]) -> Option<u32> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(u32::from_le_bytes(*first))
}

fn checksum(payload: &[u8]) -> u32 {
    let mut hasher = StateHasher::default();
    hasher.write(payload);
    hasher.finish() as u32
}
