use std::fs;

use engine_core::assets::AssetSystem;
use engine_core::prelude::*;

use crate::folder::{BLUE, Folder, GREEN, RED, assert_refused, enter_step, map_of, png};

const ATLAS: &str = r#"{"frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 4, "h": 4}}], "meta": {"image": "hero.png"}}"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("sky.png", png(8, 8, BLUE));
    folder.write("hero.png", png(8, 8, GREEN));
    folder.write("hero.json", ATLAS);
    folder.write("level.tmx", map_of(&["tiles.png", "sky.png"]));
    folder
}

/// Does what the engine does in each frame until all is ready, and returns each progress that was shown.
fn finish(folder: &mut Folder) -> Vec<f32> {
    let mut shown = vec![folder.assets.preload_progress()];
    while shown.last() != Some(&1.0) {
        std::thread::yield_now();
        folder.assets.update();
        if let Some(count) = folder.assets.preloading_news() {
            folder.assets.show_preloaded(count);
            shown.push(folder.assets.preload_progress());
        }
    }
    shown
}

fn load_all(folder: &mut Folder) -> (ImageId, Map, engine_core::assets::Sheet) {
    let assets = &mut folder.assets;
    let (sky, map) = (assets.load_image("sky.png").unwrap(), assets.load_map("level.tmx").unwrap());
    let sheet = assets.load_sheet("hero.json").unwrap();
    (sky, map, assets.sheet(sheet).unwrap().clone())
}

#[test]
fn a_load_after_preloading_reads_no_file_and_gives_the_ids_of_one_that_did_not_wait() {
    let mut folder = folder();
    let paths = ["hero.json", "level.tmx", "sky.png"];
    paths.iter().for_each(|path| folder.assets.preload(path));
    let hasty = load_all(&mut folder);

    folder.restart();
    paths.iter().for_each(|path| folder.assets.preload(path));
    let shown = finish(&mut folder);
    assert!(shown[0] == 0.0 && shown.is_sorted_by(|a, b| a < b), "{shown:?}");
    fs::remove_dir_all(folder.path("")).unwrap();
    let (sky, map, sheet) = load_all(&mut folder);
    let tiles = map.tile_infos[1].as_ref().unwrap().image;
    assert_eq!([sky, tiles, sheet.image].map(|image| folder.first_pixel(image)), [BLUE, RED, GREEN]);
    assert!((sky, map, sheet) == hasty);
}

#[test]
fn a_bad_file_is_reported_by_its_load_and_progress_starts_again_for_the_next_lot() {
    let mut folder = folder();
    folder.write("bad.png", "no picture");
    ["bad.png", "missing.tmx", "../outside.png"].iter().for_each(|path| folder.assets.preload(path));
    finish(&mut folder);
    assert_refused(folder.assets.load_image("bad.png"), &["bad.png", "not an image"]);
    folder.assets.preload("sky.png");
    assert_eq!(finish(&mut folder), [0.0, 1.0]);
}

#[test]
fn a_step_cannot_tell_that_a_file_is_ready() {
    let mut folder = folder();
    let sky = folder.assets.load_image("sky.png").unwrap();
    folder.assets.unload("sky.png");
    folder.assets.preload("sky.png");
    finish(&mut folder);
    enter_step(&mut folder.assets, Some((1, false)));
    assert_eq!((folder.assets.preload_progress(), folder.assets.image(sky)), (0.0, None));
    assert_eq!(folder.assets.load_image("sky.png").unwrap(), sky);
    assert_eq!(folder.first_pixel(sky), BLUE);
}

#[test]
fn what_was_preloaded_still_reloads() {
    let mut folder = folder();
    ["hero.png", "level.tmx"].iter().for_each(|path| folder.assets.preload(path));
    finish(&mut folder);
    let (hero, map) =
        (folder.assets.load_image("hero.png").unwrap(), folder.assets.load_map("level.tmx").unwrap());
    let sky = folder.assets.load_image("sky.png").unwrap();
    folder.write("hero.png", png(9, 8, RED));
    folder.write("sky.png", png(8, 8, RED));
    folder.write("level.tmx", map_of(&["tiles.png"]));
    folder.run_for_a_second();
    assert_eq!([hero, sky].map(|image| folder.first_pixel(image)), [RED; 2]);
    assert!(map.was_reloaded(&folder.assets));
}

#[test]
fn a_file_that_was_read_is_reported_for_one_frame_when_it_changes() {
    let mut folder = folder();
    folder.write("data/enemies.toml", "speed = 1");
    folder.assets.read("data/./enemies.toml").unwrap();
    for contents in ["speed = 20", "speed = 300"] {
        folder.write("data/enemies.toml", contents);
        let mut reports = Vec::new();
        for _ in 0..60 {
            folder.assets.update();
            reports.extend_from_slice(folder.assets.changed_files());
        }
        assert_eq!(reports, ["data/./enemies.toml"]);
    }
}

#[test]
fn a_font_reloads_and_keeps_its_id() {
    let mut folder = folder();
    let font = |advance: u32| {
        format!(
            "info size=8\ncommon lineHeight=8 base=8 pages=1\npage id=0 file=\"sky.png\"\n\
            char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance={advance} page=0 chnl=15\n"
        )
    };
    folder.write("font.fnt", font(5));
    let style = TextStyle {
        font: Some(folder.assets.load_font("font.fnt").unwrap()),
        size: 8.0,
        ..TextStyle::default()
    };
    assert_eq!(folder.assets.measure("AA", &style).x, 10.0);
    folder.write("font.fnt", font(12));
    folder.run_for_a_second();
    assert_eq!(folder.assets.measure("AA", &style).x, 24.0);
}
