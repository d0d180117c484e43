use crate::folder::{Folder, RED, assert_refused, png, zlib};
use crate::heap::largest_allocation;
use crate::maps::{FILES, TILESET, packed, with_data, xml, zstd};

fn csv(data: &str) -> String {
    with_data(r#"encoding="csv""#, data)
}

fn object(attributes: &str) -> String {
    xml("", &format!("<objectgroup><object {attributes}/></objectgroup>"))
}

#[test]
fn bad_map_gets_one_line_with_the_file_and_the_cause() {
    let cases = [
        (String::new(), "empty"),
        (csv("1,2,3,4")[..120].into(), "bad XML"),
        (FILES[3].1[..120].into(), "bad JSON"),
        (TILESET.into(), "not a Tiled map, but \"tileset\""),
        (crate::aseprite::EXPORT.into(), "not a Tiled map"),
        (
            csv("2,3,4,1").replace("firstgid=\"1\"", "firstgid=\"2\""),
            "layer \"ground\": cell 1,1: tile id 1 is in none",
        ),
        (object(r#"id="4" gid="1""#), "object 4: tile id 1"),
        (csv("1,2,3"), "takes 4 cells, but it has 3"),
        (csv("1,2,3,4,1"), "takes 4 cells, but it has more"),
        (csv("1,2,\nx,4"), "\"x\" is not a tile id"),
        (packed("zlib", &zlib(&[0; 16])[..6]), "bad compressed data"),
        (packed("lzma", b"x"), "`compression` cannot be \"lzma\""),
        (object(r#"x="NaN""#), "line 1: `x` cannot be \"NaN\""),
        (xml(r#"orientation="round""#, ""), "\"round\""),
        (csv("").replace("tilewidth=\"8\"", "tilewidth=\"0\""), "`tilewidth` cannot be \"0\""),
        (csv("").replace("tiles.png", "gone.png"), "tileset \"set\": gone.png: not found"),
    ];
    for (text, cause) in cases {
        assert_refused(Folder::new().map(text), &["level.tmx", cause]);
    }
    assert_refused(Folder::new().map(png(1, 1, RED)), &["level.tmx", "not a Tiled map"]);
}

#[test]
fn file_that_refers_to_itself_is_refused() {
    let mut folder = Folder::new();
    folder.write("a.tx", r#"<template><object template="a.tx"/></template>"#);
    assert_refused(folder.map(object(r#"template="a.tx""#)), &["level.tmx", "a.tx refers to itself"]);

    let shapes = r#"<tile id="0"><objectgroup><object template="b.tx"/></objectgroup></tile></tileset>"#;
    folder.write("set.tsx", TILESET.replace("</tileset>", shapes));
    folder.write("b.tx", r#"<template><tileset firstgid="1" source="set.tsx"/><object gid="1"/></template>"#);
    assert_refused(folder.map(object(r#"template="b.tx""#)), &["b.tx refers to itself"]);
}

#[test]
fn map_past_a_limit_is_refused_before_the_memory_is_taken() {
    let nested = |open: &str, close: &str| xml("", &(open.repeat(2000) + &close.repeat(2000)));
    let sized = |size| csv("1").replace(r#""ground" width="2" height="2""#, &format!("\"ground\" {size}"));
    let bomb = vec![0; 8 << 20];
    let cases = [
        (sized(r#"width="9000" height="9000""#), "over the limit"),
        (sized(r#"width="8000" height="8000""#), "but it has 1"),
        (sized(r#"width="4000000000" height="1""#), "past the limit"),
        (packed("zlib", &zlib(&bomb)), "but it has more"),
        (packed("zstd", &zstd(&bomb)), "but it has more"),
        (csv("").replace("firstgid=\"1\"", "firstgid=\"200000000\""), "over the limit"),
        (nested("<group>", "</group>"), "nested more than"),
        (
            nested(r#"<properties><property name="a" type="class">"#, "</property></properties>"),
            "nested more than",
        ),
        (format!("{{\"layers\": {}", "[".repeat(100_000)), "bad JSON"),
        (r#"<!DOCTYPE map [<!ENTITY a "aa">]>"#.to_owned() + &csv(""), "entities"),
    ];
    for (text, cause) in cases {
        let mut folder = Folder::new();
        let (result, largest) = largest_allocation(|| folder.map(&text));
        assert_refused(result, &["level.tmx", cause]);
        assert!(largest < 1 << 20, "{cause}: {largest}");
    }
}
