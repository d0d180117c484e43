use std::f32::consts::FRAC_PI_2;

use engine_core::canvas::records::Demand;
use engine_core::prelude::*;

use crate::stage::{MAGENTA, Stage, area, assert_near, extent, pixels};

const QUARTERS: [Color; 4] = [Color::RED, Color::GREEN, Color::BLUE, Color::YELLOW];

fn quartered(stage: &mut Stage) -> ImageId {
    stage.image(8, 8, |at| QUARTERS[(at.y / 4 * 2 + at.x / 4) as usize])
}

/// Which of `QUARTERS` each quarter of an 8×8 picture shows.
fn quarters(picture: &Image) -> [usize; 4] {
    [(1, 1), (6, 1), (1, 6), (6, 6)]
        .map(|(x, y)| QUARTERS.iter().position(|&c| c == picture.pixel(x, y)).unwrap())
}

#[test]
fn tiles_from_an_unpadded_sheet_show_no_seam_or_neighbour() {
    let Some(mut stage) = Stage::new(48, 48) else { return };
    let tile = Rect::new(7.0, 7.0, 7.0, 7.0);
    let sheet = stage.image(21, 21, |at| if tile.contains(at.as_vec2()) { Color::GREEN } else { MAGENTA });
    for (filter, pixel_art) in [(Filter::Nearest, false), (Filter::Linear, false), (Filter::Nearest, true)] {
        stage.assets.set_filter(sheet, filter);
        stage.screen = stage.screen.fitted(Resolution::Window, pixel_art);
        for (zoom, step) in
            [1.0, 1.37, 4.0].into_iter().flat_map(|zoom| (0..64).map(move |step| (zoom, step)))
        {
            let picture = stage.draw(|canvas| {
                canvas.set_camera(Camera::at(Vec2::splat(1000.0 + step as f32 / 64.0)).zoom(zoom));
                for cell in 0..100 {
                    let rect =
                        Rect::new((138 + cell % 10) as f32 * 7.0, (138 + cell / 10) as f32 * 7.0, 7.0, 7.0);
                    let sprite = Sprite::stretched(sheet, rect).region(tile);
                    canvas.sprite(
                        sprite.flip_x(cell & 1 != 0).flip_y(cell & 2 != 0).flip_diagonal(cell & 4 != 0),
                    );
                }
            });
            let wrong = pixels(&picture).find(|(_, color)| *color != Color::GREEN);
            assert_eq!(wrong, None, "{filter:?}, pixel art {pixel_art}, zoom {zoom}, step {step}");
        }
    }
}

#[test]
fn a_scaled_and_turned_disc_has_no_dark_fringe() {
    let Some(mut stage) = Stage::new(96, 96) else { return };
    let inside = |at: UVec2| at.as_vec2().distance(Vec2::splat(9.5)) < 8.0;
    let disc = stage.image(20, 20, |at| if inside(at) { Color::WHITE } else { Color::TRANSPARENT });
    let mut over = |background| {
        stage.draw(|canvas| {
            canvas.clear(background);
            canvas.sprite(Sprite::new(disc, vec2(48.0, 48.0)).scale(3.3).rotation(0.6));
        })
    };
    assert!(over(Color::WHITE).rgba.iter().all(|&byte| byte >= 254));
    assert!(pixels(&over(Color::BLACK)).any(|(_, color)| (50..200).contains(&color.r)), "the edge is soft");
}

#[test]
fn a_smooth_sprite_drawn_small_neither_shimmers_nor_bleeds() {
    let Some(mut stage) = Stage::new(24, 4) else { return };
    let inner = Rect::new(4.0, 4.0, 40.0, 40.0);
    let stripe = |at: UVec2| Color::rgb(if [13, 22, 33].contains(&at.x) { 255 } else { 0 }, 0, 0);
    let sheet = stage.image(48, 48, |at| if inner.contains(at.as_vec2()) { stripe(at) } else { Color::BLUE });
    for (scale, step) in [0.5, 0.3, 0.125].into_iter().flat_map(|scale| (0..8).map(move |step| (scale, step)))
    {
        let sprite = Sprite::new(sheet, vec2(12.0 + step as f32 / 8.0, 2.0)).scale(scale);
        let picture = stage.draw(|canvas| canvas.sprite(sprite.region(inner)));
        assert!(pixels(&picture).all(|(_, color)| color.b == 0));
        let stripes = area(&picture) / 4.0 / scale;
        assert!((stripes - 3.0).abs() < 0.3, "{stripes} at {scale}, step {step}");
    }
}

#[test]
fn all_eight_flips_match_tiled() {
    let Some(mut stage) = Stage::new(8, 8) else { return };
    let image = quartered(&mut stage);
    // Counting up through horizontal, vertical and diagonal.
    let wanted = [
        [0, 1, 2, 3],
        [1, 0, 3, 2],
        [2, 3, 0, 1],
        [3, 2, 1, 0],
        [0, 2, 1, 3],
        [2, 0, 3, 1],
        [1, 3, 0, 2],
        [3, 1, 2, 0],
    ];
    for (flips, wanted) in wanted.into_iter().enumerate() {
        let sprite = Sprite::stretched(image, stage.screen.rect());
        let sprite = sprite.flip_x(flips & 1 != 0).flip_y(flips & 2 != 0).flip_diagonal(flips & 4 != 0);
        assert_eq!(quarters(&stage.draw(|canvas| canvas.sprite(sprite))), wanted, "flips {flips}");
    }
    let turned = Sprite::new(image, vec2(4.0, 4.0)).rotation(FRAC_PI_2);
    assert_eq!(quarters(&stage.draw(|canvas| canvas.sprite(turned))), [2, 0, 3, 1], "rotation is clockwise");
}

#[test]
fn a_sprite_scales_flips_and_turns_about_its_pivot() {
    let Some(mut stage) = Stage::new(40, 40) else { return };
    let image = stage.image(4, 2, |_| Color::RED);
    let sprite = Sprite::new(image, vec2(20.0, 20.0)).pivot(vec2(-0.5, 0.0));
    for (sprite, wanted) in [
        (sprite, Rect::new(22.0, 20.0, 4.0, 2.0)),
        (sprite.scale(2.0), Rect::new(24.0, 20.0, 8.0, 4.0)),
        (sprite.flip_x(true), Rect::new(14.0, 20.0, 4.0, 2.0)),
        (sprite.flip_diagonal(true), Rect::new(21.0, 20.0, 2.0, 4.0)),
        (sprite.rotation(FRAC_PI_2), Rect::new(18.0, 22.0, 2.0, 4.0)),
    ] {
        assert_eq!(extent(&stage.draw(|canvas| canvas.sprite(sprite)), Color::RED), Some(wanted));
    }
}

#[test]
fn tint_flash_and_blend_modes_give_the_colours_of_a_paint_program() {
    let Some(mut stage) = Stage::new(2, 2) else { return };
    let solid = Sprite::stretched(stage.image(1, 1, |_| Color::rgb(200, 100, 50)), stage.screen.rect());
    let sheer = Sprite::stretched(stage.image(1, 1, |_| Color::rgba(200, 100, 50, 128)), stage.screen.rect());
    for (sprite, blend, wanted) in [
        (solid.tint(Color::rgb(128, 255, 0)), Blend::Alpha, Color::rgb(100, 100, 0)),
        (solid.tint(Color::WHITE.with_alpha(0.5)), Blend::Alpha, Color::rgb(120, 90, 85)),
        (sheer, Blend::Alpha, Color::rgb(120, 90, 85)),
        (solid.flash(Color::WHITE.with_alpha(0.5)), Blend::Alpha, Color::rgb(228, 178, 153)),
        (sheer.flash(Color::WHITE), Blend::Alpha, Color::rgb(148, 168, 188)),
        (solid, Blend::Additive, Color::rgb(240, 180, 170)),
        (sheer.flash(Color::BLUE), Blend::Additive, Color::rgb(40, 80, 248)),
        (solid, Blend::Multiply, Color::rgb(31, 31, 24)),
        (sheer, Blend::Multiply, Color::rgb(36, 56, 72)),
    ] {
        let picture = stage.draw(|canvas| {
            canvas.clear(Color::rgb(40, 80, 120));
            canvas.set_blend(blend);
            canvas.sprite(sprite);
        });
        assert_near(picture.pixel(1, 1), wanted);
    }
}

#[test]
fn each_image_keeps_its_filter_within_one_draw_call() {
    let Some(mut stage) = Stage::new(32, 2) else { return };
    let [hard, smooth] =
        [(); 2].map(|()| stage.image(2, 1, |at| [Color::BLACK, Color::WHITE][at.x as usize]));
    stage.assets.set_filter(hard, Filter::Nearest);
    let picture = stage.draw(|canvas| {
        canvas.sprite(Sprite::stretched(hard, Rect::new(0.0, 0.0, 32.0, 1.0)));
        canvas.sprite(Sprite::stretched(smooth, Rect::new(0.0, 1.0, 32.0, 1.0)));
    });
    assert_eq!([picture.pixel(15, 0), picture.pixel(16, 0)], [Color::BLACK, Color::WHITE]);
    assert_near(picture.pixel(15, 1), Color::rgb(120, 120, 120));
    assert_eq!(stage.draw_calls(), 1);
}

#[test]
fn a_hard_sprite_halfway_between_pixels_shows_each_texel_once() {
    let Some(mut stage) = Stage::new(40, 4) else { return };
    let ramp = stage.image(31, 4, |at| Color::rgb(at.x as u8 * 8 + 8, 0, 0));
    stage.assets.set_filter(ramp, Filter::Nearest);
    for flip in [false, true] {
        let picture = stage.draw(|canvas| canvas.sprite(Sprite::new(ramp, vec2(20.0, 2.0)).flip_x(flip)));
        let mut reds: Vec<_> = (0..40).map(|x| picture.pixel(x, 1).r).filter(|&red| red != 0).collect();
        reds.sort_unstable();
        assert_eq!(reds, (1..=31).map(|texel| texel * 8).collect::<Vec<u8>>());
    }
}

#[test]
fn a_nine_patch_keeps_its_corners_and_stretches_the_rest() {
    let Some(mut stage) = Stage::new(48, 32) else { return };
    let middle = |at: u32| (2..4).contains(&at);
    let image = stage.image(6, 6, |at| QUARTERS[usize::from(middle(at.x)) + 2 * usize::from(middle(at.y))]);
    let patch = NinePatch::new(image, Rect::new(2.0, 2.0, 2.0, 2.0)).scale(2.0);

    let picture = stage.draw(|canvas| canvas.nine_patch(patch, Rect::new(3.0, 5.0, 40.0, 20.0)));
    assert_eq!(extent(&picture, Color::RED), Some(Rect::new(3.0, 5.0, 40.0, 20.0)));
    assert_eq!(extent(&picture, Color::GREEN), Some(Rect::new(7.0, 5.0, 32.0, 20.0)));
    assert_eq!(extent(&picture, Color::YELLOW), Some(Rect::new(7.0, 9.0, 32.0, 12.0)));

    let picture = stage.draw(|canvas| canvas.nine_patch(patch, Rect::new(3.0, 5.0, 4.0, 4.0)));
    assert_eq!(extent(&picture, Color::RED), Some(Rect::new(3.0, 5.0, 4.0, 4.0)));
    assert_eq!(extent(&picture, Color::YELLOW), None);
}

#[test]
fn images_larger_than_a_page_or_than_the_device_allows_still_draw() {
    let Some(mut stage) = Stage::new(16, 3) else { return };
    let images = [2, 5000, 40_000].map(|width| {
        let image = stage.image(width, 2, |at| if at.x < width / 2 { Color::RED } else { Color::BLUE });
        stage.assets.set_filter(image, Filter::Nearest);
        image
    });
    let picture = stage.draw(|canvas| {
        for (image, y) in images.into_iter().zip([0.0, 1.0, 2.0]) {
            canvas.sprite(Sprite::stretched(image, Rect::new(0.0, y, 16.0, 1.0)));
        }
    });
    assert!(pixels(&picture).all(|(at, color)| color == if at.x < 8 { Color::RED } else { Color::BLUE }));
}

#[test]
fn a_replaced_image_shows_at_once_and_leaves_the_others_alone() {
    let Some(mut stage) = Stage::new(8, 8) else { return };
    let (changing, other) = (stage.image(2, 2, |_| Color::GRAY), quartered(&mut stage));
    for (side, color) in [(3, Color::WHITE), (700, MAGENTA), (2100, Color::GRAY), (9, Color::WHITE)] {
        stage.replace(changing, Image::from_fn(uvec2(side, side.min(700)), |_| color));
        let picture = stage.draw(|canvas| {
            canvas.sprite(Sprite::new(changing, vec2(4.0, 4.0)));
            canvas.sprite(Sprite::new(other, vec2(4.0, 4.0)));
            canvas.sprite(Sprite::stretched(changing, Rect::new(3.0, 3.0, 2.0, 2.0)));
        });
        assert_eq!((picture.pixel(4, 4), quarters(&picture)), (color, [0, 1, 2, 3]));
    }
}

#[test]
fn the_cheapest_shader_that_hard_sprites_ask_for_draws_what_the_fullest_does() {
    let Some(mut stage) = Stage::new(96, 96) else { return };
    let sheet = stage.image(12, 12, |at| Color::rgb(at.x as u8 * 20, at.y as u8 * 20, 200));
    stage.assets.set_filter(sheet, Filter::Nearest);
    let mut demands = Vec::new();
    for pixel_art in [false, true] {
        stage.screen = Screen::new(uvec2(96, 96), 1.0).fitted(Resolution::Window, pixel_art);
        // The fullest blends a pixel within 1/8192 of a texel's edge, and none of these has one.
        for (zoom, scale, angle) in [
            (1.0, 1.0, 0.0),
            (3.0, 2.0, 0.0),
            (1.0, 0.3, 0.0),
            (2.5, 1.0, 0.0),
            (1.0, 2.5, 0.0),
            (3.0, 1.0, 0.5),
        ] {
            let [fullest, cheapest] = [true, false].map(|asks_for_more| {
                stage.draw(|canvas| {
                    canvas.set_camera(Camera::at(vec2(0.3, 0.1)).zoom(zoom));
                    let sprite = Sprite::new(sheet, vec2(1.2, -0.7)).region(Rect::new(2.0, 3.0, 7.0, 8.0));
                    canvas.sprite(sprite.scale(scale).rotation(angle).flip_x(true));
                    if asks_for_more {
                        canvas.sprite(sprite.tint(Color::TRANSPARENT).flash(Color::WHITE));
                    }
                })
            });
            let unlike = pixels(&cheapest).filter(|(at, color)| *color != fullest.pixel(at.x, at.y)).count();
            assert_eq!(unlike, 0, "{pixel_art} {zoom} {scale} {angle}");
            demands.extend(stage.canvas.records().runs.last().map(|run| run.demand == Demand::WholeTexels));
        }
    }
    assert_eq!(demands, [[true; 6], [true, true, true, false, false, false]].concat());
}
