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
        } else if !path.ends_with(".private") {
            let name = path.strip_prefix(FOLDER).unwrap().to_str().unwrap();
            assert!(embedded.read(name).unwrap() == std::fs::read(&path).unwrap(), "{name} is stale");
        }
    }
    let from_disk = start(engine_core::assets!("examples/assets")).load_map("garden/garden.tmx").unwrap();
    assert_eq!(embedded.load_map("garden/garden.tmx").unwrap(), from_disk);
}

#[test]
fn hidden_file_is_not_in_the_executable() {
    let embedded = start(engine_core::embedded_assets!("examples/assets"));
    assert!(embedded.read("garden/.private").is_err());
    let secret = std::fs::read(Path::new(FOLDER).join("garden/.private")).unwrap();
    let visible = std::fs::read(Path::new(FOLDER).join("garden/tiles.tsx")).unwrap();
    let executable = std::fs::read(std::env::current_exe().unwrap()).unwrap();
    let text = String::from_utf8_lossy(&executable);
    assert_eq!([visible, secret].map(|file| text.contains(str::from_utf8(&file).unwrap())), [true, false]);
}

#[test]
fn ldtk_level_collides_by_its_int_grid() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../engine-assets/tests/assets/ldtk/game.ldtk");
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(fixtures, folder.path().join("game.ldtk")).unwrap();
    std::fs::copy(Path::new(FOLDER).join("garden/tiles.png"), folder.path().join("tiles.png")).unwrap();
    let mut map = start(AssetSource::Folder(folder.path().into())).load_map("game.ldtk#Start").unwrap();

    let solid = |map: &Map| {
        let physics: &mut dyn Physics = &mut engine_physics::RapierPhysics::new(&Config::default());
        engine_kit::prelude::TileColliders::new(physics, map, "Walls").unwrap();
        let (air, ladder, stone) = (vec2(4.0, 4.0), vec2(20.0, 4.0), vec2(12.0, 12.0));
        [air, ladder, stone]
            .map(|point| physics.bodies_at(point, QueryFilter::SOLID).into_iter().next().is_some())
    };
    assert_eq!(solid(&map), [false, true, true]);
    map.set_solid("ladder", false);
    assert_eq!(solid(&map), [false, false, true]);
}

#[test]
fn turned_and_trimmed_frames_are_drawn_upright() {
    // Red is the top-left pixel of the upright picture, and green the one to its right.
    let packings = [("0", [2, 3], [0, 0], [1, 0]), ("90", [3, 2], [0, 1], [0, 0])];
    let more = [("180", [2, 3], [1, 2], [0, 2]), ("270", [3, 2], [2, 0], [2, 1])];
    for (degrees, [width, height], red, green) in packings.into_iter().chain(more) {
        let folder = tempfile::tempdir().unwrap();
        let mut page = image::RgbaImage::from_pixel(width, height, [0, 0, 255, 255].into());
        page.put_pixel(red[0], red[1], [255, 0, 0, 255].into());
        page.put_pixel(green[0], green[1], [0, 255, 0, 255].into());
        page.save(folder.path().join("page.png")).unwrap();
        let text = format!("page.png\nflag\nbounds:0,0,2,3\noffsets:3,4,8,8\nrotate:{degrees}");
        let (atlas, shot) = (write(folder.path(), "a.atlas", &text), folder.path().join("shot.png"));
        report(example("view").arg(atlas).args(["flag", "--frames", "1", "--screenshot"]).arg(&shot));
        let shot = image::open(shot).unwrap().into_rgb8();
        let pixels = [(3, 1), (4, 1), (3, 3), (3, 4)].map(|at| shot[at].0);
        assert_eq!(pixels, [[255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]], "turned by {degrees}");
    }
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
