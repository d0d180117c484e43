use engine_core::math::Affine2;
use engine_core::prelude::*;

use crate::stage::{MAGENTA, Stage, area, assert_near, extent};

const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);
const QUAD: [u32; 6] = [0, 1, 2, 2, 1, 3];

fn quad(x: f32, y: f32, width: f32, height: f32, color: Color) -> [Vertex; 4] {
    Vertex::rect(Rect::new(x, y, width, height), WHOLE, color)
}

#[test]
fn colours_run_between_vertices_and_tint_the_image() {
    let Some(mut stage) = Stage::new(4, 2) else { return };
    let image = stage.image(2, 1, |at| [Color::YELLOW, MAGENTA][at.x as usize]);
    stage.assets.set_filter(image, Filter::Nearest);
    let mut ramp = quad(0.0, 0.0, 4.0, 1.0, Color::BLACK);
    (ramp[1].color, ramp[3].color) = (Color::RED, Color::RED);
    let picture = stage.draw(|canvas| {
        canvas.triangles(&ramp, &QUAD);
        canvas.strip(&quad(0.0, 1.0, 4.0, 1.0, Color::rgb(0, 255, 255))).image(image);
    });
    for (x, red) in (0..).zip([32, 96, 159, 223]) {
        assert_near(picture.pixel(x, 0), Color::rgb(red, 0, 0));
    }
    assert_eq!([1, 2].map(|x| picture.pixel(x, 1)), [Color::GREEN, Color::BLUE]);
    assert_eq!(stage.draw_calls(), 1);
}

#[test]
fn meshes_sort_clip_and_blend_among_sprites() {
    let Some(mut stage) = Stage::new(8, 8) else { return };
    let picture = stage.draw(|canvas| {
        canvas.set_layer(2);
        canvas.strip(&quad(0.0, 0.0, 2.0, 2.0, Color::RED));
        canvas.set_layer(0);
        canvas.strip(&quad(0.0, 0.0, 8.0, 4.0, Color::BLUE));
        canvas.set_layer(1);
        canvas.rect(Rect::new(0.0, 0.0, 4.0, 2.0), Color::GREEN);
        canvas.set_y_sort(true);
        canvas.strip(&quad(0.0, 6.0, 2.0, 2.0, Color::YELLOW));
        canvas.strip(&quad(0.0, 5.0, 2.0, 2.0, Color::WHITE));
        canvas.clip(Rect::new(6.0, 0.0, 2.0, 3.0));
        canvas.set_blend(Blend::Additive);
        canvas.strip(&quad(0.0, 0.0, 8.0, 8.0, Color::RED));
    });
    for (color, rect) in [
        (Color::RED, Rect::new(0.0, 0.0, 2.0, 2.0)),
        (Color::GREEN, Rect::new(2.0, 0.0, 2.0, 2.0)),
        (MAGENTA, Rect::new(6.0, 0.0, 2.0, 3.0)),
        (Color::WHITE, Rect::new(0.0, 5.0, 2.0, 1.0)),
    ] {
        assert_eq!(extent(&picture, color), Some(rect), "{color:?}");
    }
}

#[test]
fn an_image_repeats_across_its_seam_or_is_drawn_out_and_no_neighbour_bleeds_in() {
    let Some(mut stage) = Stage::new(16, 2) else { return };
    stage.image(8, 8, |_| Color::GREEN);
    let image = stage.image(2, 2, |at| [Color::RED, Color::BLUE][at.x as usize]);
    stage.image(2, 2, |_| Color::GREEN);
    let row = |y| Vertex::rect(Rect::new(0.0, y, 16.0, 1.0), Rect::new(-2.0, -3.0, 4.0, 7.0), Color::WHITE);
    let picture = stage.draw(|canvas| {
        canvas.strip(&row(0.0)).image(image).repeat();
        canvas.strip(&row(1.0)).image(image);
    });
    for x in 0..16 {
        let [red, blue] = if x % 4 < 2 { [191, 64] } else { [64, 191] };
        assert_near(picture.pixel(x, 0), Color::rgb(red, 0, blue));
    }
    assert_eq!([0, 15].map(|x| picture.pixel(x, 1)), [Color::RED, Color::BLUE]);
}

#[test]
fn a_kept_mesh_draws_as_its_triangles_do_and_is_freed_with_its_last_clone() {
    let Some(mut stage) = Stage::new(32, 32) else { return };
    let image = stage.image(2, 2, |at| [Color::WHITE, Color::GRAY][at.y as usize]);
    let vertices = quad(0.0, 0.0, 4.0, 2.0, Color::YELLOW);
    let mesh = Mesh::new(vertices.into(), QUAD.into()).unwrap();
    let place = Affine2::from_cols(vec2(0.0, 2.0), vec2(-3.0, 0.0), vec2(104.0, 1.0));
    let camera = Camera::at(vec2(100.0, 4.0)).zoom(2.0);
    let kept = stage.draw(|canvas| {
        canvas.set_camera(camera);
        canvas.mesh(&mesh).image(image).transform(place).tint(MAGENTA);
    });
    let given = stage.draw(|canvas| {
        canvas.set_camera(camera);
        canvas.triangles(&vertices, &QUAD).image(image).transform(place).tint(MAGENTA);
    });
    assert_eq!(extent(&kept, Color::RED), Some(Rect::new(21.0, 10.0, 3.0, 16.0)));
    crate::stage::pixels(&kept).for_each(|(at, color)| assert_near(given.pixel(at.x, at.y), color));

    let triangles = mesh.downgrade();
    drop(mesh);
    assert_eq!(triangles.strong_count(), 0);
}

#[test]
fn a_shader_gets_the_uv_and_image_of_a_mesh() {
    let Some(mut stage) = Stage::new(2, 1) else { return };
    let image = stage.image(2, 1, |at| [Color::BLACK, Color::GREEN][at.x as usize]);
    let shader = stage.shader(
        "fn fragment(in: Fragment) -> vec4f { return vec4f(in.uv.x, sample(1.0 - in.uv).g, in.color.g, 1.0); }",
    );
    let picture = stage.draw(|canvas| {
        canvas.set_shader(shader, &[]);
        canvas.strip(&quad(0.0, 0.0, 2.0, 1.0, Color::WHITE)).image(image);
    });
    assert_near(picture.pixel(0, 0), Color::rgb(64, 255, 0));
    assert_near(picture.pixel(1, 0), Color::rgb(191, 0, 255));
}

#[test]
fn a_frame_with_more_vertices_than_16_bits_count_draws_them_all() {
    let Some(mut stage) = Stage::new(160, 160) else { return };
    let picture = stage.draw(|canvas| {
        for cell in 0..160 * 160 {
            canvas.strip(&quad(
                (cell % 160) as f32,
                (cell / 160) as f32,
                1.0,
                1.0,
                Color::RED.with_alpha(0.2),
            ));
        }
    });
    assert!((area(&picture) - 160.0 * 160.0 * 0.2).abs() < 4.0);
}

#[test]
fn a_mesh_that_is_not_sound_is_an_error_that_names_the_cause() {
    let error =
        |vertices: [Vertex; 4], indices: &[u32]| Mesh::new(vertices.into(), indices.into()).unwrap_err();
    let good = quad(0.0, 0.0, 1.0, 1.0, Color::RED);
    assert!(error(good, &[0, 1, 4]).to_string().contains("an index is past the last vertex"));
    assert!(error(good, &[0, 1]).to_string().contains("multiple of 3"));
    assert!(error(quad(0.0, 0.0, f32::NAN, 1.0, Color::RED), &QUAD).to_string().contains("NaN"));
}
