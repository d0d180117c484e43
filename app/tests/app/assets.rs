//! Embedding, and the examples that load maps and sheets.

use std::path::Path;

use engine_assets::FileAssets;
use engine_core::Startup;
use engine_core::assets::AssetSource;
use engine_core::prelude::*;

use crate::process::{example, report, write};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");

fn start(assets: AssetSource) -> FileAssets {
    FileAssets::start(&Startup { config: Config { assets, ..Config::default() }, surface: None }).unwrap()
}

#[test]
fn embedded_assets_are_those_in_the_folder_now() {
    let mut embedded = start(engine_core::embedded_assets!("examples/assets"));
    let mut paths = vec![Path::new(FOLDER).to_owned()];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let name = path.strip_prefix(FOLDER).unwrap().to_str().unwrap();
            assert!(embedded.read(name).unwrap() == std::fs::read(&path).unwrap(), "{name} is stale");
        }
    }
    let from_disk = start(engine_core::assets!("examples/assets")).load_map("garden/garden.tmx").unwrap();
    assert_eq!(embedded.load_map("garden/garden.tmx").unwrap(), from_disk);
}

#[test]
fn tilemap_example_collects_coins_from_any_working_directory() {
    let folder = tempfile::tempdir().unwrap();
    let script = write(folder.path(), "walk.txt", "0 down ArrowRight");
    let mut command = example("tilemap");
    command.current_dir(folder.path()).args(["--steps", "240", "--script"]).arg(script);
    assert_eq!(report(&mut command)["watches"]["coins"], 3);
}

#[test]
fn view_example_publishes_what_it_read() {
    let watches = |name: &str| {
        let path = Path::new(FOLDER).join("garden").join(name);
        report(example("view").arg(path).args(["--frames", "1"]))["watches"].clone()
    };
    let (map, sheet) = (watches("garden.tmx"), watches("gardener.aseprite"));
    assert_eq!([&map["tile_layers"], &map["objects"], &map["width"]], [2, 7, 480]);
    assert_eq!([&sheet["frames"], &sheet["tags"], &sheet["height"]], [5, 2, 20]);
    assert_eq!(watches("crown.png")["width"], 48);
}
