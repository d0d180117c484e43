use std::time::Duration;

use engine_core::assets::{Property, Sheet, SheetPart};
use engine_core::prelude::*;

use crate::aseprite_writer::*;
use crate::folder::{BLUE, CLEAR, Folder, GREEN, RED, assert_refused, png};
use crate::heap::largest_allocation;

/// The sheet in a file, and the pixels of each of its frames.
fn load(bytes: impl AsRef<[u8]>) -> Result<(Sheet, Vec<Vec<[u8; 4]>>)> {
    let mut folder = Folder::new();
    folder.write("hero.ase", bytes);
    let id = folder.assets.load_sheet("hero.ase")?;
    let sheet = folder.assets.sheet(id).unwrap().clone();
    let image = folder.assets.image(sheet.image).unwrap();
    let frames = sheet.frames.iter().map(|frame| {
        let pixels = (0..).zip(image.rgba.as_chunks().0);
        let inside = pixels
            .filter(|(i, _)| frame.region.contains(uvec2(i % image.size.x, i / image.size.x).as_vec2()));
        inside.map(|(_, pixel)| *pixel).collect()
    });
    Ok((sheet.clone(), frames.collect()))
}

fn one_pixel(flags: u16, chunks: &[Vec<u8>]) -> [u8; 4] {
    load(file([1, 1], RGBA, flags, &[chunks])).unwrap().1[0][0]
}

/// Three frames, with every kind of chunk.
pub fn sample() -> Vec<u8> {
    let directions = [("f", [0, 2], 0, 0), ("r", [0, 2], 1, 1), ("p", [0, 2], 2, 2), ("q", [0, 2], 3, 0)];
    let keys = [[0, 0, 0, 2, 2, 1, 1, 1, 1, 0, 1], [2, 1, 0, 3, 2, 1, 1, 1, 1, 2, 2]];
    let first = [
        tileset(&[[CLEAR; 4], [RED, GREEN, BLUE, CLEAR]]),
        layer(VISIBLE, 1, 0, 0, 255),
        layer(VISIBLE, 0, 1, 1, 255),
        layer(VISIBLE, 2, 0, 0, 255),
        tags(&directions),
        user_data("first tag", &[0; 4]),
        user_data("second tag", b"\x01\0\0\0\x03\0hit\x11\0\x02\0\0\0\x04\0\xff\xff\x07\0"),
        slice("hit", &keys),
        cel(1, 0, 0, 1, &RED),
    ];
    file(
        [4, 2],
        RGBA,
        3,
        &[&first, &[linked_cel(1, 0), user_data("footstep", &[0; 4])], &[tile_cel(2, &[1, 0])]],
    )
}

pub const EXPORT: &str = include_str!("export.json");

#[test]
fn tags_play_in_all_four_directions_and_stop_after_their_repeats() {
    let (sheet, _) = load(sample()).unwrap();
    let played = |name| -> String {
        let frame = |tick: u64| sheet.frame_at(sheet.tag(name).unwrap(), Duration::from_millis(tick * 10));
        (0..13).map(|tick| frame(tick).to_string()).collect()
    };
    assert_eq!(
        ["f", "r", "p", "q"].map(played),
        ["0112220112220", "2221100000000", "0112221100000", "2221101122211"]
    );
    assert_eq!(sheet.length(sheet.tag("p").unwrap()), Some(Duration::from_millis(90)));
    assert_eq!(sheet.length(sheet.tag("q").unwrap()), None);
}

#[test]
fn slice_holds_until_its_next_key() {
    let (sheet, _) = load(sample()).unwrap();
    let [early, late] = [1, 2].map(|frame| *sheet.slice("hit", frame).unwrap());
    assert_eq!((early.bounds, late.bounds), (Rect::new(0.0, 0.0, 2.0, 2.0), Rect::new(1.0, 0.0, 3.0, 2.0)));
    assert_eq!((late.center, late.pivot), (Some(Rect::new(1.0, 1.0, 1.0, 1.0)), Some(vec2(2.0, 2.0))));
}

#[test]
fn cels_are_clipped_to_the_canvas_and_links_are_followed() {
    let wide = cel(0, -1, 0, 4, [RED, GREEN, BLUE, RED].as_flattened());
    let (_, frames) = load(file([2, 1], RGBA, 1, &[&[plain_layer(), wide], &[]])).unwrap();
    assert_eq!(frames, [[GREEN, BLUE], [CLEAR, CLEAR]]);
    assert_eq!(load(sample()).unwrap().1[1][0], RED);
}

#[test]
fn hidden_groups_and_reference_layers_are_left_out() {
    let layers =
        [plain_layer(), layer(0, 1, 0, 0, 255), layer(VISIBLE, 0, 1, 0, 255), layer(65, 0, 0, 0, 255)];
    let cels = [cel(0, 0, 0, 1, &RED), cel(2, 0, 0, 1, &GREEN), cel(3, 0, 0, 1, &BLUE)];
    assert_eq!(one_pixel(1, &[layers.concat(), cels.concat()]), RED);
}

#[test]
fn z_index_lifts_a_cel_over_higher_layers() {
    let cels = |z| [plain_layer(), plain_layer(), cel(0, 0, z, 1, &RED), cel(1, 0, 0, 1, &GREEN)];
    assert_eq!([one_pixel(1, &cels(0)), one_pixel(1, &cels(1))], [GREEN, RED]);
}

#[test]
fn group_opacity_counts_only_in_files_that_compose_groups() {
    let chunks = [layer(VISIBLE, 1, 0, 0, 51), layer(VISIBLE, 0, 1, 0, 255), cel(1, 0, 0, 1, &RED)];
    assert_eq!([one_pixel(1, &chunks), one_pixel(3, &chunks)], [RED, [255, 0, 0, 51]]);
}

#[test]
fn layers_blend_by_their_mode_and_opacity() {
    let blended = |mode, opacity| {
        let cels = [cel(0, 0, 0, 1, &[204, 102, 0, 255]), cel(1, 0, 0, 1, &[51, 51, 51, 255])].concat();
        one_pixel(1, &[plain_layer(), layer(VISIBLE, 0, 0, mode, opacity), cels])
    };
    assert_eq!(blended(0, 85), [153, 85, 17, 255], "a third of normal");
    assert_eq!(blended(1, 255), [41, 20, 0, 255], "multiply");
    assert_eq!(blended(2, 255), [214, 133, 51, 255], "screen");
    assert_eq!(blended(13, 255), [121, 121, 121, 255], "the saturation of grey");
    assert_eq!(blended(16, 255), [255, 153, 51, 255], "addition");
}

/// The values follow from Aseprite's sorting of channels, as the source of the asefile crate records it.
#[test]
fn hue_and_saturation_treat_tied_channels_as_aseprite_does() {
    let blended = |mode, under: [u8; 4], top: [u8; 4]| {
        let cels = [cel(0, 0, 0, 1, &under), cel(1, 0, 0, 1, &top)].concat();
        one_pixel(1, &[plain_layer(), layer(VISIBLE, 0, 0, mode, 255), cels])
    };
    let (hue, saturation, orange) = (12, 13, [150, 100, 50, 255]);
    let found = [
        blended(hue, orange, [60, 60, 200, 255]),
        blended(hue, orange, [200, 60, 60, 255]),
        blended(saturation, [90, 90, 90, 255], orange),
    ];
    let expected: [[u8; 4]; 3] = [[140, 80, 180, 255], [144, 104, 44, 255], [153, 63, 63, 255]];
    let close = found.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1);
    assert!(close, "{found:?}");
}

#[test]
fn user_data_goes_to_the_part_that_it_follows() {
    let (sheet, _) = load(sample()).unwrap();
    let parts = [
        SheetPart::Tag("f".into()),
        SheetPart::Tag("r".into()),
        SheetPart::Cel { layer: "layer".into(), frame: 1 },
    ];
    assert_eq!(
        parts.each_ref().map(|part| &*sheet.user_data[part].text),
        ["first tag", "second tag", "footstep"]
    );
    let second = &sheet.user_data[&parts[1]];
    assert_eq!((second.color, sheet.user_data.len()), (Some(Color::RED), 3));
    assert_eq!(
        second.properties.get("hit"),
        Some(&Property::List(vec![Property::Int(-1), Property::Int(7)]))
    );

    let layers = r##""layers": [{"name": "layer", "cels": [{"frame": 1, "data": "footstep", "color": "#ff0000ff"}]}],"##;
    let (export, _) = load(EXPORT.replace("\"frameTags", &format!("{layers} \"frameTags"))).unwrap();
    assert_eq!(export.user_data[&parts[2]], sheet.user_data[&parts[2]]);
}

#[test]
fn wide_pixels_are_as_wide_as_the_editor_shows_them() {
    let mut bytes = file([2, 1], RGBA, 1, &[&[plain_layer(), cel(0, 0, 0, 2, [RED, GREEN].as_flattened())]]);
    bytes[34..36].copy_from_slice(&[2, 1]);
    let (sheet, frames) = load(bytes).unwrap();
    assert_eq!((sheet.size, &frames[0][..]), (uvec2(4, 1), &[RED, RED, GREEN, GREEN][..]));
}

#[test]
fn indexed_frames_use_their_own_palette_and_grey_keeps_alpha() {
    let first = [palette(2, 0, &[BLUE, RED]), plain_layer(), cel(0, 0, 0, 2, &[0, 1])];
    let (_, frames) =
        load(file([2, 1], 8, 1, &[&first, &[palette(2, 1, &[GREEN]), linked_cel(0, 0)]])).unwrap();
    assert_eq!(frames, [[CLEAR, RED], [CLEAR, GREEN]]);
    let (_, grey) = load(file([1, 1], 16, 1, &[&[plain_layer(), cel(0, 0, 0, 1, &[9, 80])]])).unwrap();
    assert_eq!(grey, [[[9, 9, 9, 80]]]);
}

#[test]
fn rgb_sprite_may_have_a_palette_of_over_256_colours() {
    assert_eq!(one_pixel(1, &[palette(300, 0, &[BLUE; 300]), plain_layer(), cel(0, 0, 0, 1, &RED)]), RED);
}

#[test]
fn tiles_flip_each_way() {
    let flipped = |bit: u32| {
        let tiles = tileset(&[[CLEAR; 4], [RED, GREEN, BLUE, CLEAR]]);
        let chunks = [tiles, layer(VISIBLE, 2, 0, 0, 255), tile_cel(0, &[1 | 1 << bit])];
        load(file([2, 2], RGBA, 1, &[&chunks])).unwrap().1.remove(0)
    };
    assert_eq!(
        [31, 30, 29].map(flipped),
        [[GREEN, RED, CLEAR, BLUE], [BLUE, CLEAR, RED, GREEN], [RED, BLUE, GREEN, CLEAR]]
    );
}

#[test]
fn damaged_sprite_is_refused_with_the_cause() {
    let with = |chunk| file([1, 1], RGBA, 1, &[&[plain_layer(), chunk]]);
    let cases = [
        (sample()[..200].to_vec(), "cut short"),
        (png(1, 1, RED), "not an Aseprite file"),
        (file([1, 1], RGBA, 1, &[]), "no frames"),
        (with(cel(5, 0, 0, 1, &RED)), "layer 5"),
        (with(cel(0, 0, 0, 2, &RED)), "does not match its size"),
        (with(cel(0, 0, 0, 1, &vec![0; 8 << 20])), "does not match its size"),
        (with(linked_cel(0, 0)), "leads nowhere"),
        (with(tags(&[("run", [0, 4], 0, 0)])), "\"run\""),
        (file([8000, 8000], RGBA, 1, &[&[], &[]]), "over the limit"),
        (EXPORT.replace("\"x\": 8", "\"x\": 30").into(), "frame 0 (\"hero 9\"): it lies outside"),
        (
            with(user_data("", &[&[1, 0, 0, 0, 0, 0][..], &[17, 0, 1, 0, 0, 0, 0, 0].repeat(9000)].concat())),
            "user data",
        ),
        (EXPORT.replace("tiles.png", "gone.png").into(), "gone.png: not found"),
    ];
    for (bytes, cause) in cases {
        let (result, largest) = largest_allocation(|| load(&bytes));
        assert_refused(result, &["hero.ase", cause]);
        assert!(largest < 1 << 20, "{cause}: {largest}");
    }
}

#[test]
fn json_hash_keeps_the_order_of_its_frames_and_equals_the_array_form() {
    let (sheet, _) = load(EXPORT).unwrap();
    let frames: Vec<_> =
        sheet.frames.iter().map(|f| (f.region.min.x, f.offset, f.duration.as_millis())).collect();
    assert_eq!((sheet.size, frames), (uvec2(8, 8), vec![(8.0, vec2(3.0, 2.0), 50), (0.0, Vec2::ZERO, 70)]));
    assert_eq!((sheet.tags[0].repeat, sheet.slice("hit", 1).unwrap().pivot), (Some(3), Some(Vec2::ONE)));
    let array = EXPORT.replace("{\n    \"hero 9\": {", r#"[{"filename": "hero 9","#).replace("70}}", "70}]");
    let array = array.replace(r#""hero 10": {"#, r#"{"filename": "hero 10","#);
    assert_eq!(load(array).unwrap().0, sheet);
}

#[test]
fn json_hash_goes_by_frame_numbers_only_where_names_are_otherwise_equal() {
    let first_duration = |names: [&str; 2]| {
        let json = EXPORT.replace("hero 9", names[0]).replace("hero 10", names[1]);
        load(json).unwrap().0.frames[0].duration.as_millis()
    };
    assert_eq!([["a 10.ase", "a 2.ase"], ["run 5", "idle 0"]].map(first_duration), [70, 50]);
}

#[test]
fn sheet_without_a_usable_image_name_takes_the_png_beside_it() {
    let cases = [
        ("art/hero.json", ""),
        ("art/hero.aseprite.json", r#""image": "sheet.png","#),
        ("art/other.json", r#""image": "C:\\Users\\me\\hero.png","#),
        ("art/other.json", r#""image": "/home/me/hero.png","#),
    ];
    for (name, image) in cases {
        let mut folder = Folder::new();
        folder.write("art/hero.png", png(16, 8, GREEN));
        folder.write(name, EXPORT.replace(r#""image": "tiles.png","#, image));
        let id = folder.assets.load_sheet(name).unwrap();
        assert_eq!(folder.first_pixel(folder.assets.sheet(id).unwrap().image), GREEN);
    }
}
