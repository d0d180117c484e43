//! What a web page may leave out.

use crate::Result;

/// False only on the web without the feature `more-formats`. As a constant, it lets the linker drop the decoders.
pub const HAS_MORE_FORMATS: bool = cfg!(any(feature = "more-formats", not(target_family = "wasm")));

/// False only on the web without the feature `more-letters`.
pub const HAS_MORE_LETTERS: bool = cfg!(any(feature = "more-letters", not(target_family = "wasm")));

/// For a subsystem, ahead of a decoder that the feature `more-formats` stands for.
#[inline(always)]
pub fn require_more_formats(what: &str) -> Result {
    if HAS_MORE_FORMATS { Ok(()) } else { Err(lacking(what)) }
}

fn lacking(what: &str) -> crate::Error {
    format!("on the web, {what} need the engine's feature `more-formats`").into()
}
