use engine_core::assets::{AssetId, AssetSystem, Sheet, Turn};
use engine_core::prelude::*;

use crate::folder::{Folder, GREEN, assert_refused, png};
use crate::heap::largest_allocation;

/// Each has three frames of "walk" out of order, and a door that is trimmed and turned.
pub const ATLASES: [&str; 5] = [
    include_str!("atlas/hash.json"),
    include_str!("atlas/phaser.json"),
    include_str!("atlas/sparrow.xml"),
    include_str!("atlas/old.atlas"),
    include_str!("atlas/new.atlas"),
];
const HASH: &str = ATLASES[0];
const PHASER: &str = ATLASES[1];
const SPARROW: &str = ATLASES[2];
const OLD_GDX: &str = ATLASES[3];

pub fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("more.png", png(8, 8, GREEN));
    folder
}

fn load_in(folder: &mut Folder, text: &str) -> Result<Sheet> {
    folder.write("pack", text);
    let id = folder.assets.load_sheet("pack")?;
    Ok(folder.assets.sheet(id).unwrap().clone())
}

fn load(text: &str) -> Result<Sheet> {
    load_in(&mut folder(), text)
}

/// Where each frame of a tag is along its image; -1 for a blank.
fn lefts(sheet: &Sheet, tag: &str) -> Vec<f32> {
    let regions = sheet.tag(tag).unwrap().one_loop().map(|frame| sheet.frames[frame].region);
    regions.map(|region| if region.size() == Vec2::ZERO { -1.0 } else { region.min.x }).collect()
}

#[test]
fn every_format_gives_frames_by_name_and_animations_by_number() {
    let (right, left) = (Turn::Clockwise, Turn::Anticlockwise);
    for (text, turn) in ATLASES.into_iter().zip([right, right, right, left, left]) {
        let sheet = load(text).unwrap();
        let door = sheet.frames[sheet.frame("door").unwrap()];
        assert_eq!((door.region, door.turn), (Rect::new(16.0, 0.0, 6.0, 2.0), turn), "{text}");
        assert_eq!((door.offset, door.size, sheet.size), (vec2(1.0, 3.0), vec2(12.0, 10.0), uvec2(12, 10)));
        assert_eq!(lefts(&sheet, "walk"), [0.0, 8.0, 24.0], "{text}");
        assert_eq!((sheet.names.len(), sheet.frame("doo"), sheet.frame("walk")), (4, None, None));
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    for text in ATLASES {
        for saved in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text.replace('\n', " \r")] {
            assert_eq!(load(&saved).unwrap(), load(text).unwrap());
        }
    }
}

#[test]
fn listed_animation_may_repeat_frames_and_a_pivot_is_kept() {
    let sheet = load(HASH).unwrap();
    assert_eq!(lefts(&sheet, "knock"), [16.0, 0.0, 16.0]);
    assert_eq!(sheet.frames[sheet.frame("door.png").unwrap()].pivot, Some(vec2(0.5, 1.0)));
}

#[test]
fn nine_patch_is_a_slice_of_its_frames_name() {
    for (text, name) in [(HASH, "walk_1.png"), (PHASER, "walk_1.png"), (OLD_GDX, "walk_1")] {
        let sheet = load(text).unwrap();
        let key = sheet.slice(name, sheet.frame(name).unwrap()).unwrap();
        assert_eq!(key.center, Some(Rect::new(1.0, 2.0, 4.0, 2.0)));
    }
}

#[test]
fn second_page_is_an_image_that_another_run_can_load() {
    let packs = r#"{"frames": {"walk_2": {"frame": {"w": 8, "h": 8}}},
        "meta": {"image": "tiles.png", "related_multi_packs": ["pack", "other.json"]}}"#;
    for text in [PHASER, OLD_GDX, packs] {
        let mut folder = folder();
        folder.write("other.json", packs.replace("walk_2", "walk_1").replace("tiles", "more"));
        let sheet = load_in(&mut folder, text).unwrap();
        let page = sheet.frames[sheet.frame("walk_1").unwrap()].image;
        let origin = folder.assets.origin(AssetId::Image(page)).unwrap();
        folder.restart();
        let Ok(AssetId::Image(page)) = folder.assets.load_origin(&origin) else { panic!("{origin:?}") };
        assert_eq!(folder.first_pixel(page), GREEN);
    }
}

/// An export of these frames of a sprite, side by side.
fn export(numbers: &[u32], tags: &[(&str, u32, u32)]) -> Sheet {
    let frames = (0..).step_by(8).zip(numbers).map(|(x, number)| {
        format!(r#"{{"filename": "hero {number}.aseprite", "frame": {{"x": {x}, "w": 8, "h": 8}}}}"#)
    });
    let tags =
        tags.iter().map(|(name, from, to)| format!(r#"{{"name": "{name}", "from": {from}, "to": {to}}}"#));
    let [frames, tags] = [Vec::from_iter(frames), Vec::from_iter(tags)].map(|items| items.join(","));
    load(&format!(r#"{{"frames": [{frames}], "meta": {{"image": "tiles.png", "frameTags": [{tags}]}}}}"#))
        .unwrap()
}

#[test]
fn tags_count_the_frames_of_the_sprite_and_not_those_that_were_exported() {
    let one_tag = export(&[2, 3], &[("idle", 0, 1), ("run", 2, 3)]);
    assert_eq!((lefts(&one_tag, "run"), one_tag.tag("idle")), (vec![0.0, 8.0], None));

    let no_empties = export(&[0, 2, 3, 4], &[("blink", 0, 2), ("run", 3, 4)]);
    assert_eq!(
        [lefts(&no_empties, "blink"), lefts(&no_empties, "run")],
        [vec![0.0, -1.0, 8.0], vec![16.0, 24.0]]
    );
    assert_eq!(lefts(&export(&[0, 1], &[("vanish", 0, 2)]), "vanish"), [0.0, 8.0, -1.0]);
    assert_eq!(lefts(&export(&[1, 2, 3], &[("from one", 0, 2)]), "from one"), [0.0, 8.0, 16.0]);
}

#[test]
fn bad_atlas_gets_one_line_with_the_file_and_the_cause() {
    let tagged = crate::aseprite::EXPORT;
    let cases = [
        ("just some words".into(), "not an Aseprite file or a JSON, XML or libGDX atlas"),
        ("<map/>".into(), "but \"map\""),
        ("<TextureAtlas imagePath=\"tiles.png\"/>".into(), "no frames"),
        (HASH[..200].into(), "bad JSON"),
        (
            HASH.replace("[\"door.png\"", "[\"gate.png\""),
            "animation \"knock\": there is no frame \"gate.png\"",
        ),
        (HASH.replace("\"rotated\": true", "\"triangles\": []"), "packed as a polygon"),
        (HASH.replace("\"w\": 12", "\"w\": 99999"), "a side must be 0 to 16384"),
        (PHASER.replace("more.png", "gone.png"), "gone.png: not found"),
        (SPARROW.replace("x=\"16\"", "x=\"27\""), "frame \"door\": it lies outside the image, which is 32x8"),
        (SPARROW.replace(" width=\"6\"", ""), "line 4: `width` is missing"),
        (OLD_GDX.replace("16, 0", "16"), "line 10: \"door\": `xy` cannot be \"16\""),
        (OLD_GDX.replace("filter", "pma: true\nfilter"), "premultiplied"),
        (OLD_GDX[..OLD_GDX.find("  rotate: true").unwrap()].into(), "\"door\": it has neither"),
        (tagged.replace("\"to\": 1", "\"to\": 4000000000"), "over the limit"),
    ];
    for (text, cause) in cases {
        let (result, largest) = largest_allocation(|| load(&text));
        assert_refused(result, &["pack", cause]);
        assert!(largest < 1 << 20, "{cause}: {largest}");
    }
    assert_refused(
        load(&format!("tiles.png\n{}", "a\nbounds:0,0,1,1\n".repeat(70_000))),
        &["over the limit"],
    );
}
