//! What the canvas does before any renderer sees it. These need no GPU.

use engine_core::prelude::*;
use engine_core::testing::FakeAssets;
use engine_core::testing::logs::warnings;

fn canvas_and_image() -> (Canvas, ImageId) {
    let (mut canvas, mut assets) = (Canvas::default(), FakeAssets::default());
    let image = assets.add_image(Image::blank(uvec2(10, 10))).unwrap();
    canvas.begin(Screen::new(uvec2(100, 100), 1.0), &assets);
    (canvas, image)
}

#[test]
fn a_call_with_a_nan_or_infinite_value_is_dropped_with_one_warning_that_names_it() {
    const AT: Vec2 = Vec2::splat(50.0);
    const RECT: Rect = Rect::new(1.0, 1.0, 5.0, 5.0);
    const INK: Color = Color::RED;
    type Call = (&'static str, fn(&mut Canvas, ImageId, f32));
    let calls: [Call; 29] = [
        ("sprite", |canvas, image, bad| canvas.sprite(Sprite::new(image, AT.with_y(bad)))),
        ("sprite", |canvas, image, bad| canvas.sprite(Sprite::new(image, AT).scale(bad))),
        ("sprite", |canvas, image, bad| canvas.sprite(Sprite::new(image, AT).rotation(bad))),
        ("sprite", |canvas, image, bad| canvas.sprite(Sprite::new(image, AT).pivot(AT.with_x(bad)))),
        ("sprite", |canvas, image, bad| {
            canvas.sprite(Sprite::new(image, AT).region(Rect::new(0.0, 0.0, bad, 5.0)))
        }),
        ("nine_patch", |canvas, image, bad| canvas.nine_patch(NinePatch::new(image, RECT).scale(bad), RECT)),
        ("rect", |canvas, _, bad| drop(canvas.rect(Rect::new(0.0, 0.0, bad, 5.0), INK))),
        ("rect", |canvas, _, bad| _ = canvas.rect(RECT, INK).rounded(bad)),
        ("rect", |canvas, _, bad| _ = canvas.rect(RECT, INK).outline(bad)),
        ("rect", |canvas, _, bad| _ = canvas.rect(RECT, INK).rotation(bad)),
        ("circle", |canvas, _, bad| drop(canvas.circle(AT, bad, INK))),
        ("line", |canvas, _, bad| drop(canvas.line(AT, AT.with_x(bad), 1.0, INK))),
        ("polygon", |canvas, _, bad| drop(canvas.polygon(&[AT, RECT.min, AT.with_x(bad)], INK))),
        ("polyline", |canvas, _, bad| canvas.polyline(&[AT, RECT.min], bad, INK)),
        ("text", |canvas, _, bad| _ = canvas.text("x", AT).size(bad)),
        ("text", |canvas, _, bad| _ = canvas.text("x", AT).wrap(bad)),
        ("text", |canvas, _, bad| _ = canvas.text("x", AT).scale(bad)),
        ("text", |canvas, _, bad| _ = canvas.text("x", AT).outline(bad, INK)),
        ("polygon", |canvas, _, bad| {
            _ = canvas.polygon_with_holes(&[AT, RECT.min, RECT.max], &[&[AT * bad]], INK)
        }),
        ("strip", |canvas, _, bad| {
            drop(canvas.strip(&Vertex::rect(Rect::new(0.0, 0.0, 5.0, bad), RECT, INK)))
        }),
        ("strip", |canvas, _, bad| {
            drop(canvas.strip(&Vertex::rect(RECT, Rect::new(0.0, 0.0, 5.0, bad), INK)))
        }),
        ("strip", |canvas, _, _| _ = canvas.strip(&Vertex::rect(RECT, RECT, INK)).image(ImageId::default())),
        ("triangles", |canvas, _, _| drop(canvas.triangles(&Vertex::rect(RECT, RECT, INK), &[0, 1, 4]))),
        ("post_process_with", |canvas, image, _| {
            canvas.post_process_with(ShaderId::default(), &[], &[image; 5])
        }),
        ("set_camera", |canvas, _, bad| canvas.set_camera(Camera::at(AT).zoom(bad))),
        ("set_camera", |canvas, _, _| canvas.set_camera(Camera::at(AT).zoom(0.0))),
        ("translate", |canvas, _, bad| canvas.translate(AT.with_x(bad))),
        ("clip", |canvas, _, bad| canvas.clip(Rect::new(bad, 0.0, 1.0, 1.0))),
        ("post_process", |canvas, _, bad| canvas.post_process(ShaderId::default(), &[bad])),
    ];
    for ((name, call), bad) in
        calls.into_iter().flat_map(|call| [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].map(|bad| (call, bad)))
    {
        // What has been said is remembered for each thread.
        let (canvas, warnings) = std::thread::spawn(move || {
            let (mut canvas, image) = canvas_and_image();
            let said = warnings(|| (0..3).for_each(|_| call(&mut canvas, image, bad)));
            (canvas, said)
        })
        .join()
        .unwrap();
        let records = canvas.records();
        assert!(
            matches!(&warnings[..], [only] if only.starts_with(&format!("Canvas::{name} "))),
            "{name}: {warnings:?}"
        );
        assert_eq!(
            records.quads.len() + records.meshes.len() + records.texts.len() + records.post_effects.len(),
            0,
            "{name}"
        );
        assert_eq!(canvas.visible_rect(), canvas.screen().rect(), "{name}");
    }
}

#[test]
fn what_is_out_of_view_is_dropped_and_what_reaches_into_it_is_kept() {
    let (mut canvas, image) = canvas_and_image();
    canvas.set_camera(Camera::at(vec2(1000.0, 0.0)).zoom(2.0));
    assert_eq!(canvas.visible_rect(), Rect::new(975.0, -25.0, 50.0, 50.0));
    canvas.sprite(Sprite::new(image, vec2(900.0, 0.0)));
    canvas.circle(vec2(1000.0, 40.0), 10.0, Color::RED);
    canvas.polyline(&[vec2(0.0, 0.0), vec2(10.0, 0.0)], 1.0, Color::RED);
    assert_eq!(canvas.records().quads.len(), 0);

    canvas.sprite(Sprite::new(image, vec2(900.0, 0.0)).pivot(vec2(0.5, -9.0)).rotation(-1.57));
    canvas.circle(vec2(1000.0, 40.0), 16.0, Color::RED);
    canvas.line(vec2(0.0, -1000.0), vec2(2000.0, 1000.0), 1.0, Color::RED);
    assert_eq!(canvas.records().quads.len(), 3);
}

#[test]
fn a_region_never_reaches_past_its_image() {
    let (mut canvas, image) = canvas_and_image();
    canvas.sprite(Sprite::new(image, Vec2::ZERO).region(Rect::new(-3.0, 4.0, 50.0, 50.0)));
    canvas.sprite(Sprite::new(image, Vec2::ZERO).region(Rect::new(10.0, 0.0, 5.0, 5.0)));
    assert_eq!(canvas.records().quads.iter().map(|quad| quad.region).collect::<Vec<_>>(), [[0, 4, 10, 10]]);
}

#[test]
fn a_polygon_that_crosses_itself_still_comes_to_an_end() {
    let (mut canvas, _) = canvas_and_image();
    let tangle: Vec<_> = (0..200).map(|at| Vec2::from_angle((at * at) as f32) * 40.0 + 50.0).collect();
    canvas.polygon(&tangle, Color::RED);
    assert_eq!(canvas.records().quads.len(), 85 + 200, "earcut's triangles, and a soft edge for each side");
}
