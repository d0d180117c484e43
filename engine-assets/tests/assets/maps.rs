use std::io::Write;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use engine_core::assets::{LayerContent, ObjectShape, Property, Tile};
use engine_core::math::ivec2;
use engine_core::prelude::*;

use crate::aseprite_writer::dwords;
use crate::folder::{CLEAR, Folder, RED, png, zlib};
use crate::heap::largest_allocation;

pub const TILESET: &str =
    r#"<tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>"#;

/// A map of 2 by 2 cells of 8 pixels. `attributes` may choose another orientation.
pub fn xml(attributes: &str, body: &str) -> String {
    let orientation = if attributes.contains("orientation") { "" } else { r#"orientation="orthogonal""# };
    format!(
        r#"<map {orientation} {attributes} width="2" height="2" tilewidth="8" tileheight="8">{body}</map>"#
    )
}

pub fn with_data(attributes: &str, data: &str) -> String {
    xml(
        "",
        &format!(
            r#"{TILESET}<layer name="ground" width="2" height="2"><data {attributes}>{data}</data></layer>"#
        ),
    )
}

pub fn packed(compression: &str, bytes: &[u8]) -> String {
    with_data(&format!(r#"encoding="base64" compression="{compression}""#), &BASE64_STANDARD.encode(bytes))
}

/// One map with most features, in both forms.
pub const FILES: [(&str, &str); 6] = [
    ("full.tmx", include_str!("tiled/full.tmx")),
    ("parts/set.tsx", include_str!("tiled/set.tsx")),
    ("parts/chest.tx", include_str!("tiled/chest.tx")),
    ("full.tmj", include_str!("tiled/full.tmj")),
    ("parts/set.tsj", include_str!("tiled/set.tsj")),
    ("parts/chest.tj", include_str!("tiled/chest.tj")),
];

fn full(name: &str, save: impl Fn(&str) -> String) -> Map {
    let mut folder = Folder::new();
    FILES.iter().for_each(|(name, text)| folder.write(name, save(text)));
    folder.assets.load_map(name).unwrap()
}

fn full_map() -> Map {
    full("full.tmx", str::to_owned)
}

fn cells(map: &Map, layer: usize) -> Vec<(i32, i32, u32)> {
    map.layers[layer].tiles().unwrap().iter().map(|(cell, tile)| (cell.x, cell.y, tile.bits())).collect()
}

pub fn zstd(bytes: &[u8]) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let raw = dwords(&[1, 0, 4, 0xF000_0002]);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&raw).unwrap();
    let forms = [
        with_data(r#"encoding="csv""#, "\r\n1,0,\r\n4, 4026531842\r\n"),
        with_data("", r#"<tile gid="1"/><tile/><tile gid="4"/><tile gid="4026531842"/>"#),
        packed("", &raw),
        packed("zlib", &zlib(&raw)),
        packed("gzip", &gzip.finish().unwrap()),
        packed("zstd", &zstd(&raw)),
    ];
    for form in forms {
        assert_eq!(cells(&Folder::new().map(&form).unwrap(), 0), [(0, 0, 1), (0, 1, 4), (1, 1, 0xF000_0002)]);
    }
}

#[test]
fn json_and_files_saved_on_windows_give_the_same_map() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(full("full.tmj", str::to_owned), full_map());
    assert_eq!(full("full.tmx", windows), full_map());
    assert_eq!(full("full.tmj", windows), full_map());
}

#[test]
fn infinite_map_has_cells_on_both_sides_of_zero() {
    let map = full_map();
    assert_eq!(cells(&map, 1), [(-2, -1, 1), (-1, -1, 2), (40, 0, 4)]);
    assert_eq!(map.bounds, Rect::new(-16.0, -8.0, 344.0, 16.0));
}

#[test]
fn layer_takes_on_its_groups_settings() {
    let map = full_map();
    let ground = &map.layers[map.layer_index("ground").unwrap()];
    assert_eq!((ground.group, ground.offset, ground.parallax), (Some(0), vec2(11.0, 20.0), vec2(0.25, 1.0)));
    assert_eq!((ground.tint, ground.visible), (Color::rgba(255, 128, 0, 51), false));
    assert!(
        matches!(map.layers[3].content, LayerContent::Image(Some(image)) if image.repeat_x && !image.repeat_y)
    );
}

#[test]
fn tint_without_its_hash_sign_is_ignored_as_in_tiled() {
    let map = Folder::new().map(xml("", r#"<imagelayer tintcolor="123456"/>"#)).unwrap();
    assert_eq!(map.layers[0].tint, Color::WHITE);
}

#[test]
fn properties_keep_their_types() {
    let properties = full_map().properties;
    let members = [("hp".to_owned(), Property::Int(3))].into_iter().collect();
    assert!(properties.flag("dark"));
    assert_eq!((properties.int("lives"), properties.number("wind")), (Some(-2), Some(0.5)));
    assert_eq!((properties.text("story"), properties.text("next")), (Some("one\n二"), Some("parts/two.tmx")));
    assert_eq!(properties.get("fog"), Some(&Property::Color(Some(Color::rgba(0x11, 0x22, 0x33, 0x80)))));
    assert_eq!(properties.get("goal"), Some(&Property::Object(2)));
    assert_eq!(properties.get("boss"), Some(&Property::Class(members)));
    assert_eq!(properties.get("waves"), Some(&Property::List(vec![Property::Int(4)])));
}

#[test]
fn object_inherits_from_its_template_and_tile_and_is_placed_by_its_corner() {
    let map = full_map();
    let chest = map.object("chest").unwrap();
    assert_eq!(
        (chest.class.as_str(), &chest.shape),
        ("loot", &ObjectShape::Tile(Tile::from_bits(2).unwrap()))
    );
    assert_eq!((chest.position, chest.size), (vec2(101.0, 42.0), vec2(16.0, 8.0)));
    let inherited = ["gold", "locked", "weight"].map(|name| chest.properties.int(name));
    assert_eq!(inherited, [Some(9), Some(1), Some(5)]);

    let shapes: Vec<_> = map.objects().skip(1).map(|object| object.shape.clone()).collect();
    let corners = vec![Vec2::ZERO, vec2(4.0, 0.0), vec2(0.0, -2.5)];
    assert_eq!(shapes[..3], [ObjectShape::Polygon(corners), ObjectShape::Ellipse, ObjectShape::Point]);
    assert!(
        matches!(&shapes[3], ObjectShape::Text(text) if text.text == "Hi" && text.align == Align::Center)
    );
    assert!(matches!(&map.layers[2].content, LayerContent::Objects { drawn, .. } if **drawn == [4, 0]));
}

#[test]
fn tile_has_its_animation_and_shapes_that_follow_flips() {
    let map = full_map();
    let loot = map.tile_of_class("loot").unwrap();
    let info = map.tile_info(loot).unwrap();
    let shown = [0, 99, 100, 150].map(|ms| info.frame_at(Duration::from_millis(ms)).unwrap().id());
    assert_eq!(shown, [2, 2, 3, 2]);
    let corner = |flips| {
        let tile = Tile::from_bits(loot.bits() | flips).unwrap();
        map.tile_transform(ivec2(1, 0), tile).unwrap().transform_point2(info.shapes[0].position)
    };
    let flips = [0, Tile::FLIP_X, Tile::FLIP_Y, Tile::FLIP_DIAGONAL, Tile::FLIP_DIAGONAL | Tile::FLIP_X];
    assert_eq!(
        flips.map(corner),
        [(9.0, 2.0), (15.0, 2.0), (9.0, 6.0), (10.0, 1.0), (14.0, 1.0)].map(Vec2::from)
    );
}

#[test]
fn tileset_is_cut_by_margin_and_spacing_and_a_collection_by_its_rectangles() {
    let mut folder = Folder::new();
    folder.write("padded.png", png(19, 19, RED));
    let tilesets = r#"<tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" spacing="2">
        <image source="padded.png" trans="ff0000"/></tileset>
        <tileset firstgid="10"><tile id="7" x="4" width="6" height="3"><image source="tiles.png"/></tile></tileset>"#;
    let map = folder.map(xml("", tilesets)).unwrap();
    let info = |id| map.tile_info(Tile::from_bits(id).unwrap());
    let regions = [4, 5, 17].map(|id| info(id).map(|info| info.region));
    assert_eq!(regions, [Some(Rect::new(11.0, 11.0, 8.0, 8.0)), None, Some(Rect::new(4.0, 0.0, 6.0, 3.0))]);
    assert_eq!(folder.first_pixel(info(1).unwrap().image), CLEAR);
}

#[test]
fn tileset_that_has_grown_into_the_next_does_not_change_its_tiles() {
    let mut folder = Folder::new();
    folder.write("next.png", png(8, 8, CLEAR));
    let next = TILESET.replace("\"1\"", "\"3\"").replace("tiles.png", "next.png");
    let map = with_data(r#"encoding="csv""#, "2,3,0,0").replace("<layer", &format!("{next}<layer"));
    let map = folder.map(map).unwrap();
    let image = |x| map.tile_info(map.tile(0, ivec2(x, 0)).unwrap()).unwrap().image;
    assert_eq!([0, 1].map(|x| folder.first_pixel(image(x))), [RED, CLEAR]);
}

#[test]
fn each_orientation_places_cells_as_tiled_does_and_finds_them_again() {
    let hexagons = r#"orientation="hexagonal" hexsidelength="4""#;
    let cases = [
        (String::new(), (8.0, 8.0), (16.0, 16.0)),
        (r#"orientation="isometric""#.into(), (4.0, 8.0), (16.0, 16.0)),
        (r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#.into(), (12.0, 4.0), (20.0, 12.0)),
        (r#"orientation="staggered" staggeraxis="x" staggerindex="even""#.into(), (4.0, 8.0), (12.0, 20.0)),
        (format!(r#"{hexagons} staggeraxis="y" staggerindex="even""#), (8.0, 6.0), (20.0, 14.0)),
        (format!(r#"{hexagons} staggeraxis="x" staggerindex="odd""#), (6.0, 12.0), (14.0, 20.0)),
    ];
    for (attributes, corner, size) in cases {
        let Map { grid, bounds, .. } = Folder::new().map(xml(&attributes, "")).unwrap();
        assert_eq!(grid.cell_rect(ivec2(1, 1)).min, corner.into(), "{attributes}");
        assert_eq!(bounds, Rect { min: Vec2::ZERO, max: size.into() }, "{attributes}");
        for cell in (0..25).map(|index| ivec2(index % 5, index / 5) - 2) {
            for nudge in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                assert_eq!(grid.cell_at(grid.cell_rect(cell).center() + nudge * 3.5), cell, "{attributes}");
            }
        }
    }
}

#[test]
fn isometric_rectangle_becomes_its_diamond() {
    let objects = r#"<objectgroup><object x="8" y="0" width="8" height="8"/></objectgroup>"#;
    let map = Folder::new()
        .map(xml(r#"orientation="isometric""#, objects).replace("width=\"8\" tile", "width=\"16\" tile"))
        .unwrap();
    let object = map.objects().next().unwrap();
    let diamond = vec![Vec2::ZERO, vec2(8.0, 4.0), vec2(0.0, 8.0), vec2(-8.0, 4.0)];
    assert_eq!((object.position, &object.shape), (vec2(24.0, 4.0), &ObjectShape::Polygon(diamond)));
}

#[test]
fn clone_is_free_and_tells_which_cells_changed() {
    let mut map = full_map();
    let (saved, allocated) = largest_allocation(|| map.clone());
    assert_eq!(allocated, 0);
    let changes = |a: &Map, b: &Map| {
        a.layers[1].tiles().unwrap().changes(b.layers[1].tiles().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(changes(&map, &saved), []);

    map.set_tile(1, ivec2(40, 0), None).unwrap();
    map.set_tile(1, ivec2(-500, 7), Tile::from_bits(3)).unwrap();
    assert_eq!(changes(&map, &saved), [ivec2(-500, 7), ivec2(40, 0)]);
    assert_eq!(saved, full_map());
    map.set_tile(1, ivec2(40, 0), Tile::from_bits(4)).unwrap();
    map.set_tile(1, ivec2(-500, 7), None).unwrap();
    assert_eq!(map, saved);
    assert!(
        map.set_tile(0, ivec2(0, 0), None).is_err()
            && map.set_tile(1, ivec2(0, 0), Tile::from_bits(99)).is_err()
    );
}
