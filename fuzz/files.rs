//! Gives arbitrary bytes to one of Takt's own readers. `TAKT_FUZZ` names the kind of file.
#![no_main]

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;
use std::{env, fs};

use engine_assets::{DataFolder, FileAssets};
use engine_core::Startup;
use engine_core::assets::{AssetSource, AssetSystem, Assets};
use engine_core::prelude::*;
use engine_core::saves::{PlayerData, SaveStore, Settings};
use engine_tools::{Flags, Tools};

/// It has some good files too, so that a file's references lead somewhere.
static FOLDER: LazyLock<PathBuf> =
    LazyLock::new(|| env::var("TAKT_FUZZ_FOLDER").expect("use fuzz/run").into());
static KIND: LazyLock<String> = LazyLock::new(|| env::var("TAKT_FUZZ").expect("use fuzz/run"));

// An error is a right answer. A panic, a hang or a huge allocation is what the fuzzer reports.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = read(bytes);
});

fn read(bytes: &[u8]) -> Result {
    // The title is that of the recording that the fuzzer starts from.
    let mut config = Config {
        title: "Counter".into(),
        assets: AssetSource::Folder(FOLDER.clone()),
        data_dir: Some(FOLDER.clone()),
        ..Config::default()
    };
    let write = |name: &str, bytes: &[u8]| fs::write(FOLDER.join(name), bytes).map(|()| FOLDER.join(name));
    let assets = |config| FileAssets::start(&Startup { config, surface: None });
    match KIND.as_str() {
        "map" => _ = (write("fuzzed", bytes)?, assets(config)?.load_map("fuzzed")?),
        "sheet" => _ = (write("fuzzed", bytes)?, assets(config)?.load_sheet("fuzzed")?),
        "ldtk" | "world" => _ = (write("fuzzed", bytes)?, load_world(&mut assets(config)?)?),
        "classes" => _ = (write("fuzzed.tiled-project", bytes)?, assets(config)?.load_map("full.tmx")?),
        "font" => _ = (write("fuzzed", bytes)?, draw_text(&mut assets(config)?)?),
        "script" => _ = engine_input::Script::read(&write("fuzzed", bytes)?)?,
        "settings" => _ = (write("settings.toml", bytes)?, edit_settings(&config)?),
        "save" => {
            let save = [b"TAKTSAVE\x01\0\0\0", &checksum(bytes)[..], bytes].concat();
            write("save-fuzzed.bin", &save)?;
            DataFolder::new(&config).load("fuzzed", 1)?;
        }
        "recording" => {
            config.replay = Some(write("fuzzed", &with_good_checksums(bytes))?);
            Tools::new::<Nothing>(&mut config, &Flags::default(), |c| Rc::new(DataFolder::new(c)))?;
        }
        "packet" => engine_net::parse_for_fuzzing(bytes),
        "saved-world" => {
            config.load_world = Some(write("fuzzed", &[b"TAKTWRLD\x01\0\0\0", &checksum(bytes)[..], bytes].concat())?);
            app::Harness::<Duel>::with(|settings| settings.load_world = config.load_world)?.advance(3)?;
        }
        other => panic!("there is no reader for {other}"),
    }
    Ok(())
}

/// The example's state, without its play.
struct Duel(Tracked<ciborium::Value>);

impl GameLogic for Duel {
    fn config() -> Config {
        Config { title: "Duel".into(), ..Config::default() }
    }

    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self(ciborium::Value::Null.into()))
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("duel", &mut self.0);
    }
}

fn load_world(assets: &mut FileAssets) -> Result {
    let world = assets.load_map_world("fuzzed")?;
    world.levels.iter().try_for_each(|level| assets.load_map(&level.path).map(drop))
}

fn draw_text(assets: &mut FileAssets) -> Result {
    let (font, mut glyphs) = (Some(assets.load_font("fuzzed")?), Vec::new());
    assets.layout(
        "fi\t\"W fi",
        &TextStyle { font, wrap: Some(40.0), ..TextStyle::default() },
        1.0,
        &mut glyphs,
    );
    glyphs.iter().for_each(|glyph| _ = assets.rasterize(glyph.key));
    Ok(())
}

fn edit_settings(config: &Config) -> Result {
    let (data, mut before) = (DataFolder::new(config), Settings::of(config));
    before.bindings = Bindings::new().action("jump", Key::Space);
    let defaults = before.clone();
    data.load_settings(&mut before);
    let now = Settings { vsync: !before.vsync, bindings: Bindings::new().action("jump", Key::W), ..before };
    data.store_settings(&before, &now)?;
    // That waits for the write.
    drop(data);
    remove_kept(&FOLDER.join("settings.toml"));

    let mut stored = defaults;
    DataFolder::new(config).load_settings(&mut stored);
    assert_eq!(stored.vsync, now.vsync, "a changed setting was lost");
    Ok(())
}

/// A file that cannot be read is copied, and those would pile up.
fn remove_kept(file: &Path) {
    let _ = fs::remove_file(format!("{}-1.kept", file.display()));
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mut hasher = StateHasher::default();
    hasher.write(bytes);
    hasher.finish().to_le_bytes()
}

/// Otherwise no changed block would reach the code behind its envelope.
fn with_good_checksums(recording: &[u8]) -> Vec<u8> {
    let mut bytes = recording.to_vec();
    let mut rest = bytes.get_mut(12..).unwrap_or_default();
    while let Some((envelope, after)) = rest.split_first_chunk_mut::<12>() {
        let length = u32::from_le_bytes([envelope[0], envelope[1], envelope[2], envelope[3]]);
        let Some((payload, after)) = after.split_at_mut_checked(length as usize) else { break };
        envelope[4..8].copy_from_slice(&(!length).to_le_bytes());
        envelope[8..].copy_from_slice(&checksum(payload)[..4]);
        rest = after;
    }
    bytes
}

struct Nothing;

impl GameLogic for Nothing {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }
}
