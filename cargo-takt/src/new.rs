//! `cargo takt new`

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use toml_writer::ToTomlValue;

use crate::say;

/// The most that crates.io takes.
const LONGEST_NAME: usize = 64;
/// Names that the game's own dependencies, Rust, Cargo's folders and Windows have a use for.
const TAKEN: &str = "takt takt_engine app serde std core alloc test proc_macro self super crate \
                     build deps examples incremental con prn aux nul";

// A folder with a `Cargo.toml` would be left out of this crate's package, and so would a hidden file.
const TEXTS: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("../template/manifest.toml")),
    (".gitignore", include_str!("../template/gitignore")),
    ("build.rs", include_str!("../template/build.rs")),
    ("src/main.rs", include_str!("../template/main.rs")),
];
const IMAGES: [(&str, &[u8]); 2] = [
    ("assets/hero.png", include_bytes!("../template/assets/hero.png")),
    ("assets/icon.png", include_bytes!("../template/assets/icon.png")),
];

pub fn run(name: &str, engine: &str) -> Result<()> {
    check_name(name)?;
    let source = engine_source(engine)?;
    // Each is replaced in the template's own text alone, whatever the other holds.
    let fill = |text: &str| {
        let pieces: Vec<_> =
            text.split("ENGINE_SOURCE").map(|piece| piece.replace("GAME_NAME", name)).collect();
        pieces.join(&source).into_bytes()
    };
    let texts = TEXTS.map(|(path, text)| (path, fill(text)));
    let files = texts.into_iter().chain(IMAGES.map(|(path, bytes)| (path, bytes.to_vec())));
    let files: Vec<_> = files.map(|(path, bytes)| (Path::new(name).join(path), bytes)).collect();

    for (path, _) in &files {
        let is_in_the_way =
            |place: &&Path| place.symlink_metadata().is_ok() && (place == path || !place.is_dir());
        if let Some(place) = path.ancestors().find(is_in_the_way) {
            bail!("{} is there already: choose another name, or move it away", place.display());
        }
    }
    for (path, bytes) in &files {
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            File::create_new(path)?.write_all(bytes)
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
    }
    say("Created", format_args!("{name}; play it with `cd {name} && cargo takt dev`"));
    Ok(())
}

fn check_name(name: &str) -> Result<()> {
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    ensure!(
        is_plain && name.len() <= LONGEST_NAME,
        "{name:?} cannot name a game: use up to {LONGEST_NAME} of a-z, A-Z, 0-9, - and _, with a letter first"
    );
    let plain = name.to_lowercase().replace('-', "_");
    let is_port =
        matches!(plain.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    let is_taken = is_port || plain.starts_with("engine_") || TAKEN.split(' ').any(|taken| taken == plain);
    ensure!(!is_taken, "{name:?} is taken by Takt, Rust or Windows: choose another name, such as my-{name}");
    Ok(())
}

/// The key of a dependency that says where the engine is.
fn engine_source(engine: &str) -> Result<String> {
    let is_url = ["https://", "http://", "ssh://", "git://", "file://"]
        .iter()
        .any(|scheme| engine.strip_prefix(scheme).is_some_and(|rest| !rest.is_empty()));
    if is_url {
        return Ok(format!("git = {}", engine.to_toml_value()));
    }
    let folder = std::path::absolute(Path::new(engine).join("takt"))?;
    ensure!(
        folder.join("Cargo.toml").is_file(),
        "{engine:?} is neither a URL nor a clone of Takt: give --engine a folder, or https://…, ssh://… or file://…"
    );
    let folder = folder.to_str().context("Cargo needs the engine's path in UTF-8: move the clone")?;
    Ok(format!("path = {}", folder.to_toml_value()))
}
