use engine_core::assets::{AssetId, AssetSystem, GlyphImage};
use engine_core::math::{IVec2, ivec2};
use engine_core::prelude::*;
use image::{GrayImage, ImageFormat};

use crate::folder::{Folder, RED, assert_refused, encode, png, warnings};

/// The same font of size 10 in both forms.
pub const FONTS: [&str; 2] = [include_str!("bmfont/text.fnt"), include_str!("bmfont/xml.fnt")];

fn load(folder: &mut Folder, text: impl AsRef<[u8]>) -> Result<TextStyle> {
    folder.restart();
    folder.write("font", text);
    let font = folder.assets.load_font("font")?;
    Ok(TextStyle { font: Some(font), size: folder.assets.font_size(font).unwrap(), ..TextStyle::default() })
}

/// Each picture with its top-left corner.
fn pictures(folder: &mut Folder, text: &str, style: &TextStyle, scale: f32) -> Vec<(IVec2, Image)> {
    let mut glyphs = Vec::new();
    folder.assets.layout(text, style, scale, &mut glyphs);
    let picture = |glyph: engine_core::assets::Glyph| {
        let GlyphImage { image, offset, colored } = folder.assets.rasterize(glyph.key).unwrap();
        assert!(!colored, "it takes the colour of the text");
        (glyph.position + offset, image)
    };
    glyphs.into_iter().map(picture).collect()
}

fn solid(width: u32, height: u32) -> Image {
    Image::from_fn(uvec2(width, height), |_| Color::RED)
}

#[test]
fn glyphs_are_placed_by_their_offsets_advances_and_kerning_at_any_scale() {
    let mut folder = Folder::new();
    let latin1 = FONTS[0].bytes().map(|byte| if byte == b'T' { 0xC9 } else { byte }).collect();
    let windows = format!("\u{feff}{}", FONTS[0].replace('\n', "\r\n")).into_bytes();
    for file in [FONTS[0].into(), FONTS[1].into(), latin1, windows] {
        let style = load(&mut folder, file).unwrap();
        assert_eq!(folder.assets.measure("fi \"得", &style), vec2(24.0, 12.0));
        assert_eq!(folder.assets.measure("fi", &TextStyle { size: 30.0, ..style }), vec2(27.0, 36.0));
        let expected = [(ivec2(1, 2), solid(4, 8)), (ivec2(5, 2), solid(2, 8)), (ivec2(0, 13), solid(8, 8))];
        assert!(warnings(|| assert_eq!(pictures(&mut folder, "fi\n得", &style, 1.0), expected)).is_empty());
        assert_eq!(pictures(&mut folder, "fi", &style, 3.0)[1], (ivec2(15, 6), solid(6, 24)));
    }
}

#[test]
fn line_that_fits_exactly_does_not_wrap() {
    let mut folder = Folder::new();
    let style = load(&mut folder, FONTS[0]).unwrap();
    let wrapped = |width| folder.assets.measure("fffff fffff", &TextStyle { wrap: Some(width), ..style });
    assert_eq!([wrapped(63.0), wrapped(62.0)], [vec2(63.0, 12.0), vec2(30.0, 24.0)]);
}

#[test]
fn character_that_it_lacks_comes_from_the_built_in_font() {
    let mut folder = Folder::new();
    let style = load(&mut folder, FONTS[0]).unwrap();
    let built_in = TextStyle { font: None, ..style };
    let width = folder.assets.measure("W", &built_in).x.round();
    assert_eq!(folder.assets.measure("Wi", &style).x, width + 4.0);
    assert_eq!(
        pictures(&mut folder, "Wi", &style, 1.0)[0].1,
        pictures(&mut folder, "W", &built_in, 1.0)[0].1
    );
}

#[test]
fn grey_page_and_packed_channel_are_coverage() {
    let mut folder = Folder::new();
    let mut first_pixel = |page: Vec<u8>, font: String| {
        folder.write("tiles.png", page);
        let style = load(&mut folder, font).unwrap();
        pictures(&mut folder, "f", &style, 1.0)[0].1.pixel(0, 0)
    };
    let grey = encode(GrayImage::from_pixel(32, 8, [90].into()), ImageFormat::Png);
    assert_eq!(first_pixel(grey, FONTS[0].into()), Color::rgba(255, 255, 255, 90));
    let in_blue = FONTS[0].replace("chnl=15", "chnl=1");
    assert_eq!(first_pixel(png(32, 8, [1, 2, 3, 4]), in_blue), Color::rgba(255, 255, 255, 3));
}

#[test]
fn another_run_loads_it_from_its_origin() {
    let mut folder = Folder::new();
    let font = load(&mut folder, FONTS[1]).unwrap().font.unwrap();
    let origin = folder.assets.origin(AssetId::Font(font)).unwrap();
    folder.restart();
    let Ok(AssetId::Font(font)) = folder.assets.load_origin(&origin) else { panic!("{origin:?}") };
    assert_eq!(folder.assets.font_size(font), Some(10.0));
}

#[test]
fn bad_font_gets_one_line_with_the_file_and_the_cause() {
    let [text, xml] = FONTS;
    let cases = [
        (text[..text.find("char id=102").unwrap()].into(), "cut short: 3 glyphs are missing"),
        (text.replace("x=16", "x=30"), "line 9: '得' lies outside its page, which is 32x8"),
        (text.replace("xadvance=6", "xadvance=six"), "line 7: `xadvance` cannot be \"six\""),
        (text.replace("page id=0", "page id=1"), "there is no page 0"),
        (text.replace("tiles.png", "gone.png"), "gone.png: not found"),
        (xml[..300].into(), "bad XML"),
        (xml.replace("<pages>", "<distanceField/><pages>"), "distance fields"),
        ("<map/>".into(), "not a BMFont, but \"map\""),
        ("BMF\x03".into(), "binary BMFont"),
        (
            text.to_owned() + &"char id=1 x=0 y=0 width=1 height=1 xadvance=1\n".repeat(65_535),
            "over the limit",
        ),
    ];
    for (file, cause) in cases {
        assert_refused(load(&mut Folder::new(), file), &["font", cause]);
    }
    assert_refused(load(&mut Folder::new(), png(1, 1, RED)), &["font", "not a TTF, OTF or BMFont"]);
}
