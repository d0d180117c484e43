//! Damages good files at random, from a fixed seed. `TAKT_MUTATIONS` sets how often for each file.

use std::time::Duration;

use engine_assets::FileAssets;
use engine_assets::limits::FILE_BYTES;
use engine_core::assets::AssetSystem;
use engine_core::prelude::*;

use crate::aseprite_writer::{cel, dwords, file, palette, plain_layer};
use crate::folder::{Folder, RED, png, zlib};
use crate::heap::largest_allocation;
use crate::maps::{FILES, packed, zstd};

const EXTREMES: [&str; 9] =
    ["0", "-1", "1e38", "NaN", "65535", "2147483647", "-2147483648", "4294967295", ""];

fn mutate(bytes: &mut Vec<u8>, random: &mut Random) {
    let at = random.below(bytes.len() as u32) as usize;
    let end = bytes.len().min(at + 1 + random.below(8) as usize);
    let digit = bytes[at..].iter().position(u8::is_ascii_digit).filter(|_| str::from_utf8(bytes).is_ok());
    match (random.below(16), digit) {
        (0, _) => bytes.truncate(at + 1),
        (1, _) if at > 0 => _ = bytes.drain(at..end),
        (2, _) => bytes[at..end].fill([0, 255][random.below(2) as usize]),
        (4.., Some(digit)) => {
            let extreme = EXTREMES[random.below(EXTREMES.len() as u32) as usize];
            bytes.splice(at + digit..=at + digit, extreme.bytes().chain(extreme.is_empty().then_some(b'7')));
        }
        (3..10, _) => bytes[at] ^= 1 << random.below(8),
        _ => bytes[at] = random.below(256) as u8,
    }
}

/// Loads damaged copies of the file `name`, which is `original` again afterwards.
fn survives(folder: &mut Folder, name: &str, original: &[u8], load: impl Fn(&mut FileAssets) -> Result) {
    let rounds = std::env::var("TAKT_MUTATIONS").map_or(200, |rounds| rounds.parse().unwrap());
    let mut refused = 0;
    for seed in 0..rounds {
        let (mut bytes, mut random) = (original.to_vec(), Random::new(seed));
        (0..=random.below(3)).for_each(|_| mutate(&mut bytes, &mut random));
        folder.write(name, bytes);
        folder.restart();
        let work = || engine_core::catch_panic(|| load(&mut folder.assets));
        let (result, largest) = largest_allocation(work);
        assert!(largest as u64 <= FILE_BYTES, "{name}, seed {seed}: allocated {largest} bytes");
        if let Err(error) = result.map_err(|error| error.to_string()) {
            assert!(!error.starts_with("panic") && !error.contains('\n'), "{name}, seed {seed}: {error}");
            refused += 1;
        }
    }
    assert!(refused > 0, "{name} was never refused");
    folder.write(name, original);
    folder.restart();
    load(&mut folder.assets).unwrap();
}

#[test]
fn damaged_images_never_panic() {
    for (name, bytes) in [("a.png", png(9, 7, RED)), ("a.jpg", crate::images::jpeg())]
        .into_iter()
        .chain(crate::images::other_formats())
    {
        survives(&mut Folder::new(), name, &bytes, |assets| assets.load_image(name).map(drop));
    }
}

#[test]
fn damaged_sheets_never_panic() {
    let indexed = file([2, 1], 8, 1, &[&[palette(2, 0, &[RED; 2]), plain_layer(), cel(0, 0, 0, 2, &[0, 1])]]);
    let atlases = crate::atlases::ATLASES.map(Vec::from);
    for bytes in
        [crate::aseprite::sample(), indexed, crate::aseprite::EXPORT.into()].into_iter().chain(atlases)
    {
        survives(&mut crate::atlases::folder(), "hero", &bytes, |assets| {
            let id = assets.load_sheet("hero")?;
            let sheet = assets.sheet(id).unwrap();
            assert!(sheet.tags.iter().all(|tag| tag.frames.contains(&sheet.frame_at(tag, Duration::MAX))));
            Ok(())
        });
    }
}

#[test]
fn damaged_maps_never_panic() {
    let mut folder = Folder::new();
    FILES.iter().for_each(|(name, text)| folder.write(name, text));
    for (name, text) in FILES {
        let map = if name.ends_with('j') { "full.tmj" } else { "full.tmx" };
        survives(&mut folder, name, text.as_bytes(), |assets| assets.load_map(map).map(drop));
    }
}

#[test]
fn damaged_tiled_projects_and_worlds_never_panic() {
    use crate::tiled_projects::{PROJECT, WORLD};
    let mut folder = Folder::new();
    FILES.iter().for_each(|(name, text)| folder.write(name, text));
    survives(&mut folder, "a.tiled-project", PROJECT.as_bytes(), |assets| {
        assets.load_map("full.tmx").map(drop)
    });
    survives(&mut folder, "a.world", WORLD.as_bytes(), |assets| assets.load_map_world("a.world").map(drop));
}

#[test]
fn damaged_ldtk_files_never_panic() {
    use crate::ldtk::{CAVE, PROJECT, folder};
    for (name, text) in [("game.ldtk", PROJECT), ("game/Cave.ldtkl", CAVE)] {
        survives(&mut folder(PROJECT), name, text.as_bytes(), |assets| {
            let world = assets.load_map_world("game.ldtk")?;
            world.levels.iter().try_for_each(|level| assets.load_map(&level.path).map(drop))
        });
    }
}

#[test]
fn damaged_compressed_layers_never_panic() {
    let (cells, mut folder) = (dwords(&[1, 1, 1, 2].repeat(100)), Folder::new());
    let level = folder.path("level.tmx");
    for (compression, stream) in [("zlib", zlib(&cells)), ("zstd", zstd(&cells))] {
        survives(&mut folder, "stream", &stream, |assets| {
            let _ = std::fs::remove_file(&level);
            std::fs::write(&level, packed(compression, &assets.read("stream")?).replace("\"2\"", "\"20\""))?;
            assets.load_map("level.tmx").map(drop)
        });
    }
}

#[test]
fn damaged_fonts_never_panic() {
    let font = epaint_default_fonts::EGUI_ICONS;
    let face = cosmic_text::skrifa::FontRef::new(font).unwrap();
    let characters = cosmic_text::skrifa::MetadataProvider::charmap(&face);
    let text: String = characters.mappings().filter_map(|(code, _)| char::from_u32(code)).collect();
    survives(&mut Folder::new(), "font", font, |assets| draw_text(assets, &text));
    for font in crate::bitmap_fonts::FONTS {
        survives(&mut Folder::new(), "font", font.as_bytes(), |assets| draw_text(assets, "fi\t\"W 12"));
    }
}

fn draw_text(assets: &mut FileAssets, text: &str) -> Result {
    let (font, mut glyphs) = (Some(assets.load_font("font")?), Vec::new());
    assets.layout(text, &TextStyle { font, ..TextStyle::default() }, 1.0, &mut glyphs);
    glyphs.iter().for_each(|glyph| _ = assets.rasterize(glyph.key));
    Ok(())
}
