//! In the fake assets' font, every character is a solid square.

use std::f32::consts::FRAC_PI_2;

use engine_core::prelude::*;
use engine_core::render::RenderSystem;

use crate::stage::{Stage, area, extent};

#[test]
fn text_is_sharp_at_any_scale_factor_and_position() {
    let Some(mut stage) = Stage::new(1, 1) else { return };
    for (factor, side) in [(1.0, 8.0), (1.25, 10.0), (1.5, 12.0), (2.0, 16.0)] {
        stage.screen = Screen::new(uvec2(64, 32), factor);
        let picture = stage.draw(|canvas| _ = canvas.text("abc", vec2(3.3, 4.6)).size(8.0));
        assert_eq!(extent(&picture, Color::WHITE).unwrap().size(), vec2(3.0 * side, side));
        assert_eq!(area(&picture), 3.0 * side * side, "no pixel is half covered");
    }
}

#[test]
fn spans_colour_their_characters_and_text_turns_about_its_pivot() {
    let Some(mut stage) = Stage::new(32, 32) else { return };
    let picture = stage.draw(|canvas| {
        canvas.text("", Vec2::ZERO).span("earlier", Color::TRANSPARENT);
        let mut text = canvas.text("得", vec2(16.0, 16.0));
        text.span("点x", Color::RED).span(7, Color::BLUE).size(4.0).pivot(vec2(0.5, 1.0)).rotation(FRAC_PI_2);
    });
    assert_eq!(extent(&picture, Color::WHITE), Some(Rect::new(16.0, 8.0, 4.0, 4.0)));
    assert_eq!(extent(&picture, Color::RED), Some(Rect::new(16.0, 12.0, 4.0, 8.0)));
    assert_eq!(extent(&picture, Color::BLUE), Some(Rect::new(16.0, 20.0, 4.0, 4.0)));
}

#[test]
fn old_glyphs_make_room_so_that_text_and_sprites_go_on_sharing_a_page() {
    let Some(mut stage) = Stage::new(128, 128) else { return };
    let image = stage.image(8, 8, |_| Color::BLUE);
    // Together these are more than a page holds.
    let kanji: Vec<_> = ('一'..).take(3000).collect();
    let mut frame = |characters: &[char]| {
        let picture = stage.draw(|canvas| {
            for character in characters {
                canvas.text(character, Vec2::ZERO).size(80.0);
            }
            canvas.text("S", vec2(100.0, 100.0)).color(Color::RED);
            canvas.sprite(Sprite::stretched(image, Rect::new(100.0, 0.0, 8.0, 8.0)));
        });
        assert_eq!(stage.draw_calls(), 1);
        picture
    };
    let first = frame(&kanji[..1]);
    assert_eq!(extent(&first, Color::WHITE), Some(Rect::new(0.0, 0.0, 80.0, 80.0)));
    assert!(kanji.chunks(100).all(|characters| frame(characters) == first));
    assert!(frame(&kanji[..1]) == first);
}

#[test]
fn enormous_text_is_magnified_and_text_out_of_view_is_dropped() {
    let Some(mut stage) = Stage::new(16, 16) else { return };
    let picture = stage.draw(|canvas| _ = canvas.text("a", vec2(-5000.0, -5000.0)).size(1e6));
    assert_eq!(area(&picture), 256.0);
    stage.draw(|canvas| drop(canvas.text("a".repeat(1000), vec2(-800.0, 0.0))));
    assert!((1..12).contains(&stage.renderer.stats().sprites));
}

#[test]
fn an_outline_lies_under_all_glyphs_and_a_shadow_under_that() {
    let Some(mut stage) = Stage::new(40, 32) else { return };
    let picture = stage.draw(|canvas| {
        canvas
            .text("ab", vec2(8.0, 8.0))
            .size(8.0)
            .outline(2.0, Color::RED)
            .shadow(vec2(3.0, 4.0), Color::BLUE);
    });
    assert_eq!(extent(&picture, Color::WHITE), Some(Rect::new(8.0, 8.0, 16.0, 8.0)));
    assert_eq!([picture.pixel(15, 12), picture.pixel(16, 12)], [Color::WHITE; 2]);
    assert_eq!(extent(&picture, Color::RED), Some(Rect::new(6.0, 6.0, 20.0, 12.0)));
    assert_eq!(extent(&picture, Color::BLUE), Some(Rect::new(9.0, 10.0, 20.0, 12.0)));
}

#[test]
fn revealed_characters_stand_where_they_do_in_the_whole_text_and_scale_is_about_the_pivot() {
    let Some(mut stage) = Stage::new(64, 32) else { return };
    let picture = stage.draw(|canvas| {
        canvas.text("得点ab", vec2(32.0, 16.0)).size(4.0).pivot(vec2(0.5, 0.5)).scale(3.0).reveal(3);
    });
    assert_eq!(extent(&picture, Color::WHITE), Some(Rect::new(8.0, 10.0, 36.0, 12.0)));
}

#[test]
fn text_that_keeps_growing_comes_from_a_few_sizes_and_is_sharp_again_at_rest() {
    let Some(mut stage) = Stage::new(64, 64) else { return };
    let mut frame = |size: f32| {
        stage.render(|canvas| _ = canvas.text("a", vec2(4.0, 4.0)).size(size)).unwrap();
        stage.assets.rasterized
    };
    let counts: Vec<_> = (0..100).map(|at| frame(20.01 + at as f32 * 0.2)).collect();
    assert!(counts[99] <= 6, "{counts:?}");
    frame(39.81);
    assert_eq!(stage.assets.rasterized, counts[99] + 1);
}
