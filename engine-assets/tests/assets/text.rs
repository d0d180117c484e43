use std::collections::HashSet;

use engine_assets::FileAssets;
use engine_assets::limits::TEXT_CACHE_BYTES;
use engine_core::assets::{AssetSource, AssetSystem, Glyph, GlyphImage};
use engine_core::prelude::*;
use engine_core::testing::skip;

use crate::folder::{Folder, assert_refused, start, warnings};
use crate::heap::largest_allocation;

/// From Debian's `fonts-ipafont-gothic`.
const JAPANESE_FONT: &str = "/usr/share/fonts/opentype/ipafont-gothic/ipag.ttf";
/// From `fonts-liberation`. It sets 11 more tightly than other numbers.
const KERNED_DIGITS_FONT: &str = "/usr/share/fonts/truetype/liberation/LiberationSerif-Regular.ttf";
const MIXED: &str = "Score 得点 ひらがな";

fn fresh() -> FileAssets {
    start(AssetSource::None)
}

fn has_font(file: &str) -> bool {
    let found = std::fs::exists(file).unwrap_or(false);
    if !found {
        skip(file);
    }
    found
}

fn glyphs(assets: &mut FileAssets, text: &str, style: TextStyle) -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    assets.layout(text, &style, 1.0, &mut glyphs);
    glyphs
}

fn pictures(assets: &mut FileAssets, text: &str, font: Option<FontId>) -> Vec<GlyphImage> {
    // At this size a glyph has one picture wherever it stands, so two missing ones would be equal.
    let glyphs = glyphs(assets, text, TextStyle { font, size: 36.0, ..TextStyle::default() });
    glyphs.iter().map(|glyph| assets.rasterize(glyph.key).unwrap()).collect()
}

fn distinct(pictures: &[GlyphImage]) -> usize {
    pictures.iter().map(|picture| &picture.image.rgba).collect::<HashSet<_>>().len()
}

#[test]
fn japanese_comes_from_the_games_font_whatever_the_load_order() {
    if !has_font(JAPANESE_FONT) {
        return;
    }
    let mut reference = fresh();
    let japanese = reference.load_font(JAPANESE_FONT).unwrap();
    let expected = pictures(&mut reference, "得点 ひらがな", Some(japanese));
    for order in [["latin", "japanese"], ["japanese", "latin"], ["drawn", "japanese"]] {
        let (mut folder, mut latin) = (Folder::new(), None);
        folder.write("latin.ttf", epaint_default_fonts::HACK_REGULAR);
        for step in order {
            match step {
                "latin" => latin = Some(folder.assets.load_font("latin.ttf").unwrap()),
                "japanese" => _ = folder.assets.load_font(JAPANESE_FONT).unwrap(),
                _ => _ = pictures(&mut folder.assets, MIXED, None),
            }
        }
        let drawn = pictures(&mut folder.assets, MIXED, latin);
        assert!(distinct(&drawn) == 11 && drawn[5..] == expected, "{order:?}");
        assert_eq!(drawn[..5] == pictures(&mut fresh(), "Score", None), latin.is_none());
    }
}

#[test]
fn japanese_comes_from_the_system_wraps_without_spaces_and_survives_3000_kanji() {
    if !has_font(JAPANESE_FONT) {
        return;
    }
    let (mut assets, style) = (fresh(), TextStyle::default());
    let before = pictures(&mut assets, MIXED, None);
    assert_eq!(distinct(&before), 11);
    let line = assets.measure("a", &style).y;
    let wrapped = assets.measure("ひらがなひらがな", &TextStyle { wrap: Some(50.0), ..style });
    assert!(wrapped.x <= 50.0 && (wrapped.y - line * 3.0).abs() < 0.01, "{wrapped}");

    let font = Some(assets.load_font(JAPANESE_FONT).unwrap());
    let before = pictures(&mut assets, MIXED, None);
    let face = cosmic_text::skrifa::FontRef::new(std::fs::read(JAPANESE_FONT).unwrap().leak()).unwrap();
    let characters = cosmic_text::skrifa::MetadataProvider::charmap(&face);
    let kanji: String = ('\u{4e00}'..).filter(|c| characters.map(*c).is_some()).take(3000).collect();
    assert_eq!(distinct(&pictures(&mut assets, &kanji, font)), 3000);
    assert_eq!(pictures(&mut assets, MIXED, None), before);
}

#[test]
fn unchanged_text_is_shaped_once_and_then_allocates_nothing() {
    let (mut assets, style, mut glyphs) = (fresh(), TextStyle::default(), Vec::new());
    assets.layout("Score ten", &style, 1.0, &mut glyphs);
    let frames = || {
        for frame in 0..1000 {
            assets.update();
            glyphs.clear();
            assets.measure("Score ten", &style);
            assets.layout("Score ten", &style, 1.0 + frame as f32 / 100.0, &mut glyphs);
        }
    };
    assert_eq!((largest_allocation(frames).1, assets.text_stats().shaped), (0, 1));
}

#[test]
fn a_counting_score_is_no_longer_shaped_once_each_digit_was_seen() {
    let (mut assets, style, mut glyphs) = (fresh(), TextStyle::default(), Vec::new());
    let labels: Vec<_> = (1000..3000).map(|score| format!("Score {score}")).collect();
    let mut draw = |labels: &[String]| {
        for label in labels {
            glyphs.clear();
            assets.layout(label, &style, 1.0, &mut glyphs);
        }
        assets.text_stats()
    };
    let warm = draw(&labels[..10]);
    assert_eq!(largest_allocation(|| draw(&labels)), (warm, 0));
}

#[test]
fn numbers_are_set_as_the_shaper_sets_them() {
    if !has_font(KERNED_DIGITS_FONT) {
        return;
    }
    // In a text this long, digits get no special treatment.
    let blank_lines = "\n".repeat(300);
    for file in [None, Some(KERNED_DIGITS_FONT)] {
        let mut assets = fresh();
        let font = file.map(|file| assets.load_font(file).unwrap());
        for (number, wrap) in (0..130).zip([None, Some(70.0)].into_iter().cycle()) {
            let (style, other) = (TextStyle { font, wrap, ..TextStyle::default() }, number * 7 % 10);
            let texts = [
                format!("Score {number}"),
                format!("A{number}.{other}T x{other} {other}/{number}"),
                format!("{other}\u{301} {number}\n\u{5d0}{number}:{other}"),
            ];
            for text in texts {
                let expected = glyphs(&mut assets, &format!("{text}{blank_lines}"), style);
                assert_eq!(glyphs(&mut assets, &text, style), expected, "{text:?} in {file:?}");
            }
        }
    }
}

#[test]
fn cache_is_bounded_keeps_what_is_in_use_and_empties_when_idle() {
    let (mut assets, style) = (fresh(), TextStyle::default());
    let (filler, mut most) = ("0123456789".repeat(100), 0);
    for frame in 0..40 {
        assets.measure("title", &style);
        for number in 0..10 {
            assets.measure(&format!("{frame} {number} {filler}"), &style);
            most = most.max(assets.text_stats().cached_bytes);
        }
        assets.update();
    }
    assert!((TEXT_CACHE_BYTES / 2..=TEXT_CACHE_BYTES).contains(&most), "{most}");
    assert_eq!(assets.text_stats().shaped, 401);
    (0..600).for_each(|_| assets.update());
    assert_eq!(assets.text_stats().cached_bytes, 0);
}

#[test]
fn lines_align_within_the_longest_or_the_wrap_width() {
    let mut assets = fresh();
    let [short, long] = ["i", "wide"].map(|text| assets.measure(text, &TextStyle::default()).x);
    let cases = [
        (Align::Left, None, 0.0),
        (Align::Right, None, long - short),
        (Align::Center, Some(200.0), 100.0 - short / 2.0),
    ];
    for (align, wrap, start) in cases {
        let first = glyphs(&mut assets, "i\nwide", TextStyle { align, wrap, ..TextStyle::default() })[0];
        assert_eq!(first.position.x, start.round() as i32, "{align:?}");
    }
}

#[test]
fn every_line_ending_is_one_break_and_glyphs_know_their_bytes() {
    let (mut assets, style) = (fresh(), TextStyle::default());
    let plain = assets.measure("é\n\nb", &style);
    for ending in ["\r\n", "\r", "\u{2029}"] {
        let text = format!("é{ending}{ending}b");
        assert_eq!(assets.measure(&text, &style), plain);
        assert_eq!(glyphs(&mut assets, &text, style)[1].byte as usize, text.len() - 1);
    }
    assert_eq!(assets.measure("a\u{1c}א", &style).y, assets.measure("a\nb", &style).y);
}

#[test]
fn unusable_size_is_refused_with_one_warning() {
    let mut assets = fresh();
    let warned = warnings(|| {
        for size in [f32::NAN, f32::INFINITY, 1e9, 0.0, -4.0] {
            assert_eq!(glyphs(&mut assets, "a", TextStyle { size, ..TextStyle::default() }), []);
        }
    });
    assert!(warned.len() == 1 && warned[0].starts_with("text: "), "{warned:?}");
}

#[test]
fn cut_font_is_refused() {
    let mut folder = Folder::new();
    folder.write("cut.ttf", &epaint_default_fonts::HACK_REGULAR[..200_000]);
    assert_refused(folder.assets.load_font("cut.ttf"), &["cut.ttf", "cut short"]);
}

#[test]
fn every_character_has_a_box_on_its_line() {
    let assets = crate::folder::start(Default::default());
    let text = "office é\n\nwrapped words";
    let style = TextStyle { wrap: Some(80.0), align: Align::Right, ..TextStyle::default() };
    let (rects, size) = (assets.character_rects(text, &style), assets.measure(text, &style));
    let lines: Vec<_> = rects.iter().map(|rect| (rect.min.y / size.y * 4.0).round() as u8).collect();
    assert_eq!(lines, [&[0; 9][..], &[1], &[2; 8], &[3; 5]].concat());
    assert!(
        rects[..8]
            .windows(2)
            .all(|pair| pair[0].size().x > 1.0 && (pair[0].max.x - pair[1].min.x).abs() < 0.01)
    );
    assert!([7, 8, 9, 16, 22].iter().all(|last| (rects[*last].max.x - 80.0).abs() < 0.01), "{rects:?}");
}
