use engine_core::prelude::*;

use crate::stage::{Stage, area, extent, pixels};

const EVERYWHERE: Rect = Rect::new(-1000.0, -1000.0, 2000.0, 2000.0);

#[test]
fn pixel_art_keeps_gaps_and_texel_sizes_under_a_slow_pan() {
    let Some(mut stage) = Stage::new(1, 1) else { return };
    let stripes = stage.image(31, 31, |at| [Color::RED, Color::BLUE][at.x as usize % 2]);
    let tile = stage.image(8, 8, |_| Color::GREEN);
    for scale in [1, 3, 4] {
        let design = uvec2(64, 40);
        stage.screen = Screen::new(design * scale, 1.0).fitted(Resolution::Integer(design), true);
        let (mut gaps, mut lefts) = (Vec::new(), Vec::new());
        for step in 0..=32 {
            let picture = stage.draw(|canvas| {
                canvas.set_camera(Camera::at(vec2(step as f32 / 32.0, 0.3)));
                canvas.sprite(Sprite::new(stripes, vec2(0.5, 0.5)));
                canvas.sprite(Sprite::stretched(tile, Rect::new(20.0, -4.0, 8.0, 8.0)));
            });
            let [sprite, tile] = [Color::RED, Color::GREEN].map(|color| extent(&picture, color).unwrap());
            let row: Vec<_> =
                (sprite.min.x as u32..sprite.max.x as u32).map(|x| picture.pixel(x, 20 * scale)).collect();
            let widths: Vec<_> = row.chunk_by(PartialEq::eq).map(<[_]>::len).collect();
            assert_eq!(widths, [scale as usize; 31]);
            gaps.push(tile.min - sprite.max);
            lefts.push(tile.min.x);
        }
        gaps.dedup();
        lefts.dedup();
        assert_eq!(gaps.len(), 1, "{gaps:?}");
        assert_eq!(lefts.len() as u32, scale + 1, "the camera moves by physical pixels, not by texels");
    }
}

#[test]
fn a_pixel_art_sprite_that_the_camera_follows_stands_still() {
    let Some(mut stage) = Stage::new(63, 63) else { return };
    stage.screen = stage.screen.fitted(Resolution::Integer(uvec2(21, 21)), true);
    let hero = stage.image(5, 7, |_| Color::RED);
    let frames = (0..50).map(|step| {
        let position = vec2(100.0, -40.0) + step as f32 * 0.125;
        stage.draw(|canvas| {
            canvas.set_camera(Camera::at(position));
            canvas.sprite(Sprite::new(hero, position));
        })
    });
    let mut places: Vec<_> = frames.map(|picture| extent(&picture, Color::RED).unwrap()).collect();
    places.dedup();
    assert_eq!(places.len(), 1, "{places:?}");
}

#[test]
fn pixel_art_texels_weigh_the_same_at_a_fractional_zoom() {
    let Some(mut stage) = Stage::new(16, 4) else { return };
    stage.screen = stage.screen.fitted(Resolution::Window, true);
    let line = stage.image(5, 5, |at| if at.x == 2 { Color::RED } else { Color::BLACK });
    for step in 0..8 {
        let picture = stage.draw(|canvas| {
            canvas.set_camera(Camera::at(Vec2::ZERO).zoom(2.5));
            canvas.sprite(Sprite::new(line, vec2(step as f32 / 8.0, 0.0)));
        });
        assert!((area(&picture) / 4.0 - 2.5).abs() < 0.06, "{}", area(&picture));
    }
}

#[test]
fn the_cursor_over_a_marker_maps_to_the_marker() {
    let Some(mut stage) = Stage::new(1, 1) else { return };
    let (design, marker) = (uvec2(100, 60), vec2(507.3, -196.1));
    let resolutions = [
        Resolution::Window,
        Resolution::Letterbox(design),
        Resolution::Integer(design),
        Resolution::Expand(design),
    ];
    let plain = Camera::at(vec2(500.2, -200.7));
    let cameras =
        [plain, plain.zoom(1.7).rotation(0.8), plain.zoom(2.0).viewport(Rect::new(30.0, 5.0, 60.0, 50.0))];
    for (factor, resolution) in
        [1.0, 1.25, 2.0].into_iter().flat_map(|factor| resolutions.map(|r| (factor, r)))
    {
        for (camera, pixel_art) in cameras.into_iter().flat_map(|camera| [(camera, false), (camera, true)]) {
            let screen =
                Screen::new((vec2(170.0, 130.0) * factor).as_uvec2(), factor).fitted(resolution, pixel_art);
            stage.screen = screen;
            let picture = stage.draw(|canvas| {
                canvas.set_camera(camera);
                canvas.circle(marker, 2.0, Color::RED);
            });
            let weighted =
                pixels(&picture).map(|(at, color)| (at.as_vec2() + 0.5) * f32::from(color.r) / 255.0);
            let cursor = screen.point_at(weighted.sum::<Vec2>() / area(&picture));
            let miss = (camera.to_world(cursor, screen) - marker) * camera.zoom * screen.scale();
            assert!(miss.abs().max_element() <= 0.5, "{miss} pixels off with {screen:?} and {camera:?}");
            assert!(camera.to_screen(camera.to_world(cursor, screen), screen).distance(cursor) < 0.01);
        }
    }
}

#[test]
fn a_virtual_resolution_fits_the_window_and_leaves_black_bars() {
    let Some(mut stage) = Stage::new(100, 50) else { return };
    let design = uvec2(32, 20);
    for (resolution, size, covered) in [
        (Resolution::Integer(design), vec2(32.0, 20.0), Rect::new(18.0, 5.0, 64.0, 40.0)),
        (Resolution::Letterbox(design), vec2(32.0, 20.0), Rect::new(10.0, 0.0, 80.0, 50.0)),
        (Resolution::Expand(design), vec2(40.0, 20.0), Rect::new(0.0, 0.0, 100.0, 50.0)),
        (Resolution::Integer(uvec2(200, 80)), vec2(200.0, 80.0), Rect::new(0.0, 5.0, 100.0, 40.0)),
    ] {
        stage.screen = Screen::new(uvec2(100, 50), 1.25).fitted(resolution, false);
        assert_eq!(stage.screen.size(), size);
        let picture = stage.draw(|canvas| {
            canvas.clear(Color::BLUE);
            canvas.rect(EVERYWHERE, Color::RED);
        });
        let wanted = |at: UVec2| if covered.contains(at.as_vec2()) { Color::RED } else { Color::BLACK };
        assert_eq!(pixels(&picture).find(|&(at, color)| color != wanted(at)), None, "{resolution:?}");
    }
}

#[test]
fn a_later_viewport_covers_an_earlier_one_whatever_their_layers() {
    let Some(mut stage) = Stage::new(40, 20) else { return };
    let inset = Rect::new(20.0, 2.0, 16.0, 8.0);
    let picture = stage.draw(|canvas| {
        canvas.set_camera(Camera::at(Vec2::ZERO));
        canvas.set_layer(9);
        canvas.rect(EVERYWHERE, Color::RED);
        canvas.set_camera(Camera::at(Vec2::ZERO).zoom(0.5).viewport(inset));
        assert_eq!(canvas.visible_rect(), Rect::new(-16.0, -8.0, 32.0, 16.0));
        canvas.set_layer(0);
        canvas.rect(EVERYWHERE, Color::GREEN);
        canvas.screen_space();
        canvas.set_layer(-1);
        canvas.rect(Rect::new(24.0, 4.0, 2.0, 2.0), Color::BLUE);
    });
    assert_eq!(extent(&picture, Color::GREEN), Some(inset));
    assert_eq!(extent(&picture, Color::BLUE), Some(Rect::new(24.0, 4.0, 2.0, 2.0)));
}

#[test]
fn clips_nest_follow_the_translation_and_end_with_their_scope() {
    let Some(mut stage) = Stage::new(32, 32) else { return };
    let picture = stage.draw(|canvas| {
        canvas.scoped(|canvas| {
            canvas.translate(vec2(4.0, 4.0));
            canvas.clip(Rect::new(0.0, 0.0, 10.0, 10.0));
            canvas.scoped(|canvas| {
                canvas.set_layer(1);
                canvas.clip(Rect::new(5.0, 5.0, 50.0, 50.0));
                canvas.rect(EVERYWHERE, Color::GREEN);
                canvas.clip(Rect::new(-90.0, 90.0, 5.0, 5.0));
                canvas.rect(EVERYWHERE, Color::YELLOW);
            });
            canvas.rect(EVERYWHERE, Color::RED);
        });
        canvas.rect(Rect::new(20.0, 20.0, 2.0, 2.0), Color::BLUE);
    });
    assert_eq!(extent(&picture, Color::RED), Some(Rect::new(4.0, 4.0, 10.0, 10.0)));
    assert_eq!(extent(&picture, Color::GREEN), Some(Rect::new(9.0, 9.0, 5.0, 5.0)));
    assert_eq!(extent(&picture, Color::BLUE), Some(Rect::new(20.0, 20.0, 2.0, 2.0)));
    assert_eq!(extent(&picture, Color::YELLOW), None);
}
