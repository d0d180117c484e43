use std::f32::consts::PI;

use engine_core::prelude::*;

use crate::stage::{Stage, area, extent, pixels};

const INK: Color = Color::WHITE;
const ELL: [Vec2; 6] = [
    vec2(10.3, 10.2),
    vec2(30.3, 10.2),
    vec2(30.3, 30.2),
    vec2(50.3, 30.2),
    vec2(50.3, 50.2),
    vec2(10.3, 50.2),
];

#[test]
fn every_shape_covers_its_true_area_with_a_soft_edge() {
    let Some(mut stage) = Stage::new(128, 128) else { return };
    const CENTER: Vec2 = vec2(32.3, 31.6);
    const RECT: Rect = Rect::new(12.3, 20.6, 40.0, 20.0);
    type Case = (&'static str, f32, fn(&mut Canvas));
    let cases: [Case; 12] = [
        ("rectangle", 800.0, |canvas| drop(canvas.rect(RECT, INK))),
        ("turned", 800.0, |canvas| _ = canvas.rect(RECT, INK).rotation(0.4)),
        ("rounded", 800.0 - (4.0 - PI) * 64.0, |canvas| _ = canvas.rect(RECT, INK).rounded(8.0)),
        ("frame", 800.0 - 36.0 * 16.0, |canvas| _ = canvas.rect(RECT, INK).outline(2.0)),
        ("disc", PI * 400.0, |canvas| drop(canvas.circle(CENTER, 20.0, INK))),
        ("ring", PI * (400.0 - 289.0), |canvas| _ = canvas.circle(CENTER, 20.0, INK).outline(3.0)),
        ("line", 150.0, |canvas| drop(canvas.line(vec2(10.0, 10.0), vec2(50.0, 40.0), 3.0, INK))),
        ("hairline", 12.5, |canvas| drop(canvas.line(vec2(10.0, 10.0), vec2(50.0, 40.0), 0.25, INK))),
        ("concave", 1200.0, |canvas| drop(canvas.polygon(&ELL, INK))),
        ("anticlockwise", 400.0, |canvas| drop(canvas.polygon(&[ELL[5], ELL[4], ELL[2]], INK))),
        ("outline", 160.0 * 3.0, |canvas| _ = canvas.polygon(&ELL, INK).outline(3.0)),
        ("polyline", 60.0 * 4.0, |canvas| canvas.polyline(&ELL[..4], 4.0, INK)),
    ];
    for scale in [1.0, 2.0] {
        stage.screen = Screen::new(uvec2(128, 128), scale);
        for (name, wanted, draw) in cases {
            let picture = stage.draw(draw);
            let found = area(&picture) / (scale * scale);
            assert!((found / wanted - 1.0).abs() < 0.02, "{name} at {scale}: {found}, not {wanted}");
            assert!(pixels(&picture).any(|(_, color)| (20..235).contains(&color.r)), "{name} is jagged");
        }
    }
}

#[test]
fn a_rectangle_on_whole_pixels_is_sharp() {
    let Some(mut stage) = Stage::new(16, 16) else { return };
    let rect = Rect::new(3.0, 4.0, 7.0, 5.0);
    let filled = stage.draw(|canvas| drop(canvas.rect(rect, INK)));
    assert_eq!((extent(&filled, INK), area(&filled)), (Some(rect), 35.0));
    let frame = stage.draw(|canvas| _ = canvas.rect(rect, INK).outline(1.0));
    assert_eq!((extent(&frame, INK), area(&frame)), (Some(rect), 20.0));
}

#[test]
fn translucent_polygons_and_polylines_paint_no_pixel_twice_and_leave_no_crack() {
    let Some(mut stage) = Stage::new(64, 64) else { return };
    let sheer = INK.with_alpha(0.5);
    let star: Vec<_> =
        (0..14).map(|tip| Vec2::from_angle(tip as f32 * PI / 7.0) * [30.0, 17.0][tip % 2] + 32.0).collect();
    let filled = stage.draw(|canvas| drop(canvas.polygon(&star, sheer)));
    let stroked = stage.draw(|canvas| _ = canvas.polygon(&star, sheer).outline(4.0));
    assert!(pixels(&filled).chain(pixels(&stroked)).all(|(_, color)| color.r <= 128));
    let mut core = pixels(&filled).filter(|(at, _)| at.as_vec2().distance(Vec2::splat(31.5)) < 15.5);
    assert!(core.all(|(_, color)| color.r == 128));
}

#[test]
fn shapes_without_area_draw_nothing() {
    let Some(mut stage) = Stage::new(16, 16) else { return };
    let (a, b) = (vec2(4.0, 4.0), vec2(12.0, 12.0));
    let picture = stage.draw(|canvas| {
        for points in [&[][..], &[a], &[a, a, a], &[a, b, a.midpoint(b)]] {
            canvas.polygon(points, INK);
        }
        canvas.polyline(&[a, a], 3.0, INK);
        canvas.polyline(&[a, b], 0.0, INK);
        canvas.line(a, a, 3.0, INK);
        canvas.circle(a, -1.0, INK);
        canvas.rect(Rect::new(4.0, 4.0, 0.0, 8.0), INK);
    });
    assert_eq!(area(&picture), 0.0);
}

#[test]
fn opaque_polygons_that_share_an_edge_show_no_line_between_them() {
    let Some(mut stage) = Stage::new(64, 64) else { return };
    let (hub, rim) = (vec2(31.3, 32.6), |at: i32| Vec2::from_angle((at % 7) as f32 * PI / 3.5) * 30.0 + 32.0);
    let picture = stage.draw(|canvas| {
        for slice in 0..7 {
            canvas.set_layer(slice * 3 % 4);
            canvas.polygon(&[hub, rim(slice), rim(slice + 1)], Color::rgb(255, 30 * slice as u8, 0));
        }
    });
    let inside = pixels(&picture).filter(|(at, _)| at.as_vec2().distance(Vec2::splat(31.5)) < 25.0);
    assert_eq!(inside.map(|(_, color)| color.r).min(), Some(255));
}

#[test]
fn a_translucent_polyline_paints_once_where_it_crosses_or_doubles_back() {
    let Some(mut stage) = Stage::new(64, 64) else { return };
    let crossing = [vec2(8.0, 8.0), vec2(56.0, 56.0), vec2(56.0, 8.0), vec2(8.0, 56.0)];
    let hairpin = [vec2(8.0, 30.0), vec2(56.0, 32.0), vec2(8.0, 34.0)];
    let grazing = [vec2(8.0, 30.0), vec2(56.0, 30.0), vec2(56.0, 60.0), vec2(32.0, 60.0), vec2(32.0, 31.0)];
    for points in [&crossing[..], &hairpin, &grazing] {
        let picture = stage.draw(|canvas| canvas.polyline(points, 6.0, INK.with_alpha(0.5)));
        assert_eq!(pixels(&picture).map(|(_, color)| color.r).max(), Some(128));
        assert_eq!(picture.pixel(32, 32).r, 128);
    }
    let wave: Vec<_> =
        (0..120).map(|at| vec2(at as f32 / 2.0, 32.0 + 9.0 * (at as f32 / 12.0).sin())).collect();
    stage.draw(|canvas| canvas.polyline(&wave, 4.0, INK.with_alpha(0.5)));
    assert_eq!(stage.draw_calls(), 1, "a line that keeps clear of itself needs no pass of its own");
}

#[test]
fn holes_are_left_open() {
    let Some(mut stage) = Stage::new(64, 64) else { return };
    let square = [vec2(14.0, 14.0), vec2(24.0, 14.0), vec2(24.0, 24.0), vec2(14.0, 24.0)];
    let triangle = [vec2(20.0, 35.0), vec2(20.0, 45.0), vec2(40.0, 45.0)];
    let picture = stage.draw(|canvas| _ = canvas.polygon_with_holes(&ELL, &[&square, &[], &triangle], INK));
    assert!((area(&picture) - 1000.0).abs() < 5.0);
    assert_eq!([picture.pixel(14, 14), picture.pixel(13, 16)], [Color::BLACK, INK]);
}
