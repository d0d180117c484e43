//! A zip file with no folder at its top, which is how itch.io wants a page.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::contents::Contents;
use crate::interrupt;

/// Ctrl-C is looked at after each such piece.
const PIECE_BYTES: usize = 1 << 20;

/// Replaces `path` wholly or not at all, and returns its size.
pub fn write(path: &Path, contents: &Contents) -> Result<usize> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for file in &contents.files {
        let entry = archive.new_file(file.name.as_str()).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) =
            entry.unix_permissions(if file.is_program { 0o100755 } else { 0o100644 }).start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        for piece in file.bytes.chunks(PIECE_BYTES) {
            interrupt::check()?;
            writer.write_all(piece)?;
        }
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    let (bytes, part) = (archive.finish()?, path.with_extension("part"));
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(&part, &bytes)
        .and_then(|()| fs::rename(&part, path))
        .inspect_err(|_| _ = fs::remove_file(&part))?;
    Ok(bytes.len())
}
