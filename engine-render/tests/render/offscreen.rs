//! Pictures that last for a frame, masks, and the images that shaders are given.

use engine_core::canvas::StaticShader;
use engine_core::prelude::*;

use crate::stage::{Stage, area, assert_near, extent};

static QUARTER: StaticShader = StaticShader {
    name: "quarter",
    source: "fn fragment(in: Fragment) -> vec4f { return vec4f(in.color.rgb / 4.0, 1.0); }",
};

fn scene(canvas: &mut Canvas) {
    canvas.set_layer(1);
    canvas.circle(vec2(101.0, 3.0), 4.0, Color::RED);
    canvas.set_layer(0);
    canvas.rect(Rect::new(95.0, -2.0, 9.0, 6.0), Color::BLUE);
}

#[test]
fn a_view_put_back_looks_like_drawing_directly_at_any_size_and_under_any_camera() {
    let Some(mut stage) = Stage::new(1, 1) else { return };
    let camera =
        Camera::at(vec2(100.0, 0.0)).zoom(1.5).rotation(0.3).viewport(Rect::new(4.0, 2.0, 14.0, 16.0));
    for size in [uvec2(64, 40), uvec2(41, 90), uvec2(64, 40)] {
        stage.screen = Screen::new(size, 1.0).fitted(Resolution::Letterbox(uvec2(20, 20)), true);
        let direct = stage.draw(|canvas| {
            canvas.set_camera(camera);
            scene(canvas);
        });
        let indirect = stage.draw(|canvas| {
            canvas.set_camera(camera);
            let picture = canvas.offscreen(Offscreen::VIEW, scene);
            canvas.cover(picture, Color::WHITE);
        });
        assert!(area(&direct) > 100.0);
        crate::stage::pixels(&direct).for_each(|(at, color)| assert_near(indirect.pixel(at.x, at.y), color));
    }
}

#[test]
fn an_hdr_picture_holds_more_than_white() {
    let Some(mut stage) = Stage::new(8, 8) else { return };
    for (kind, wanted) in [(Offscreen::VIEW, 64), (Offscreen::VIEW.hdr().shrunk(3), 191)] {
        let picture = stage.draw(|canvas| {
            let sum = canvas.offscreen(kind, |canvas| {
                canvas.clear(Color::RED);
                canvas.set_blend(Blend::Additive);
                (0..2).for_each(|_| drop(canvas.rect(Rect::new(-4.0, -4.0, 16.0, 16.0), Color::RED)));
            });
            canvas.set_shader(&QUARTER, &[]);
            canvas.cover(sum, Color::WHITE);
        });
        assert_near(picture.pixel(4, 4), Color::rgb(wanted, 0, 0));
    }
}

#[test]
fn a_mask_has_any_shape_and_layers_sort_around_one_inside_another() {
    let Some(mut stage) = Stage::new(32, 32) else { return };
    let all = stage.screen.rect();
    let picture = stage.draw(|canvas| {
        canvas.masked(
            |canvas| drop(canvas.circle(vec2(16.0, 16.0), 10.0, Color::BLUE)),
            |canvas| {
                canvas.set_layer(1);
                canvas.rect(Rect::new(0.0, 0.0, 32.0, 16.0), Color::GREEN);
                canvas.set_layer(0);
                canvas.masked(
                    |canvas| drop(canvas.rect(Rect::new(0.0, 0.0, 16.0, 32.0), Color::WHITE)),
                    |canvas| drop(canvas.rect(all, Color::RED)),
                );
            },
        );
    });
    assert!((area(&picture) - 25.0 * std::f32::consts::PI).abs() < 1.0, "a quarter of the disc");
    assert_eq!([picture.pixel(20, 12), picture.pixel(1, 1)], [Color::GREEN, Color::BLACK]);
}

#[test]
fn lighten_keeps_the_greater_and_erase_cuts_a_hole() {
    let Some(mut stage) = Stage::new(3, 1) else { return };
    let cell = |x| Rect::new(x, 0.0, 1.0, 1.0);
    let picture = stage.draw(|canvas| {
        canvas.clear(Color::BLUE);
        let fog = canvas.offscreen(Offscreen::VIEW, |canvas| {
            canvas.clear(Color::rgb(200, 10, 0));
            canvas.set_blend(Blend::Lighten);
            canvas.rect(cell(0.0), Color::rgb(100, 90, 0));
            canvas.set_blend(Blend::Erase);
            canvas.rect(cell(1.0), Color::WHITE);
        });
        canvas.cover(fog, Color::WHITE);
        canvas.set_blend(Blend::Erase);
        canvas.rect(cell(2.0), Color::WHITE);
    });
    assert_eq!([0, 1, 2].map(|x| picture.pixel(x, 0)), [Color::rgb(200, 90, 0), Color::BLUE, Color::BLACK]);
}

#[test]
fn a_shader_reads_its_own_images_and_too_many_or_a_freed_one_draw_nothing() {
    let Some(mut stage) = Stage::new(4, 1) else { return };
    let indices = stage.image(4, 1, |at| Color::rgb(if at.x < 2 { 255 } else { 0 }, 0, 0));
    let palette = stage.image(2, 1, |at| [Color::GREEN, Color::RED][at.x as usize]);
    let stripes = stage.image(2, 1, |at| [Color::BLACK, Color::BLUE][at.x as usize]);
    let shader = stage.shader(
        "fn fragment(in: Fragment) -> vec4f {
            let stripe = sample_image_repeating(1, in.target_uv * in.size / sample_image_size(1));
            return sample_image(0, in.color.rg) + stripe + sample_image(2, in.uv);
        }",
    );
    let draw = |stage: &mut Stage, images: &[ImageId]| {
        stage.draw(|canvas| {
            canvas.set_shader_with(shader, &[], images);
            canvas.cover(indices, Color::WHITE);
        })
    };
    let picture = draw(&mut stage, &[palette, stripes]);
    assert_eq!(
        [0, 1, 2, 3].map(|x| picture.pixel(x, 0)),
        [0xff0000, 0xff00ff, 0x00ff00, 0x00ffff].map(Color::hex)
    );

    let nothing = Some(stage.screen.rect());
    assert_eq!(extent(&draw(&mut stage, &[palette; 5]), Color::BLACK), nothing);
    stage.assets.images.remove(stripes);
    stage.assets.revision += 1;
    assert_eq!(extent(&draw(&mut stage, &[palette, stripes]), Color::BLACK), nothing);
}

#[test]
fn a_shader_reads_single_texels_and_stays_inside_their_image() {
    let Some(mut stage) = Stage::new(4, 1) else { return };
    let [_, pair, _] = [Color::BLUE, Color::RED, Color::BLUE]
        .map(|second| stage.image(2, 1, |at| [Color::GREEN, second][at.x as usize]));
    let shader = stage.shader(
        "fn fragment(in: Fragment) -> vec4f { return image_texel(0, vec2i(in.position) - 1) + image_texel(1, vec2i()); }",
    );
    let picture = stage.draw(|canvas| {
        canvas.set_shader_with(shader, &[], &[pair]);
        canvas.rect(Rect::new(0.0, 0.0, 4.0, 1.0), Color::WHITE);
    });
    assert_eq!(
        [0, 1, 2, 3].map(|x| picture.pixel(x, 0)),
        [Color::GREEN, Color::GREEN, Color::RED, Color::RED]
    );
}

#[test]
fn a_view_that_a_shader_copies_into_a_smaller_one_is_blended() {
    let Some(mut stage) = Stage::new(4, 2) else { return };
    let stripes = stage.image(4, 2, |at| [Color::BLACK, Color::rgb(200, 0, 0)][at.x as usize % 2]);
    let shader = stage.shader("fn fragment(in: Fragment) -> vec4f { return in.color; }");
    let picture = stage.draw(|canvas| {
        let half = canvas.offscreen(Offscreen::VIEW.shrunk(2), |canvas| {
            canvas.set_shader(shader, &[]);
            canvas.cover(stripes, Color::WHITE);
        });
        canvas.cover(half, Color::WHITE);
    });
    assert!(picture.pixel(1, 0).r.abs_diff(100) <= 2, "{:?}", picture.pixel(1, 0));
}

#[test]
fn a_picture_of_an_earlier_frame_draws_nothing() {
    let Some(mut stage) = Stage::new(2, 2) else { return };
    let mut old = ImageId::default();
    for _ in 0..2 {
        let picture = stage.draw(|canvas| {
            let new = canvas.offscreen(Offscreen::sized(uvec2(5, 5)), |canvas| canvas.clear(Color::RED));
            canvas.cover(std::mem::replace(&mut old, new), Color::WHITE);
        });
        assert_eq!(area(&picture), 0.0);
    }
}
