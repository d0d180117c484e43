use engine_core::canvas::records::{Content, Demand, Order, Pass};
use engine_core::prelude::*;
use engine_core::testing::FakeAssets;

use crate::stage::{Stage, pixels};

#[test]
fn freed_images_make_room_so_that_a_hundred_levels_share_one_page() {
    let Some(mut stage) = Stage::new(4, 4) else { return };
    let hero = stage.image(1, 1, |_| Color::BLUE);
    // Twenty of these would fill a page.
    let pixels = Image { size: UVec2::splat(1024), rgba: [255, 0, 0, 255].repeat(1 << 20), filter: None };
    for _ in 0..100 {
        let level = stage.assets.add_image(pixels.clone()).unwrap();
        let both = |canvas: &mut Canvas| {
            [hero, level].into_iter().for_each(|image| canvas.sprite(Sprite::new(image, Vec2::ZERO)))
        };
        stage.render(both).unwrap();
        assert_eq!(stage.draw_calls(), 1);
        stage.assets.images.remove(level);
    }
}

#[test]
fn within_a_layer_the_last_of_a_sprite_a_shape_and_a_text_wins() {
    let Some(mut stage) = Stage::new(8, 8) else { return };
    let image = stage.image(8, 8, |_| Color::RED);
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].repeat(3) {
        let picture = stage.draw(|canvas| {
            for kind in order {
                match kind {
                    0 => canvas.sprite(Sprite::new(image, vec2(4.0, 4.0))),
                    1 => drop(canvas.rect(canvas.screen().rect(), Color::GREEN)),
                    _ => _ = canvas.text("x", Vec2::ZERO).color(Color::BLUE),
                }
            }
        });
        assert_eq!(picture.pixel(4, 4), [Color::RED, Color::GREEN, Color::BLUE][order[2]]);
        assert_eq!(stage.draw_calls(), 1);
    }
}

#[test]
fn a_thousand_labelled_rectangles_are_one_draw_call_in_order() {
    let Some(mut stage) = Stage::new(2004, 4) else { return };
    let picture = stage.draw(|canvas| {
        for x in (0..1000).map(|pair| pair as f32 * 2.0) {
            canvas.rect(Rect::new(x, 0.0, 4.0, 4.0), Color::RED);
            canvas.text(format_args!("{x}"), vec2(x + 1.0, 0.0)).size(1.0);
        }
    });
    assert!((0..2000).all(|x| picture.pixel(x, 0) == [Color::RED, Color::WHITE][x as usize % 2]));
    assert_eq!(stage.draw_calls(), 1);
}

#[test]
fn thousands_of_sprites_from_hundreds_of_images_are_one_draw_call_in_order() {
    let Some(mut stage) = Stage::new(80, 40) else { return };
    let shade = |index: u32| Color::rgb(index as u8, 7, 255 - index as u8);
    let images: Vec<_> =
        (0..256).map(|index| stage.image(8 + index % 23, 8 + index % 17, |_| shade(index))).collect();
    let picture = stage.draw(|canvas| {
        for (index, image) in (0..3200).zip(images.iter().cycle()) {
            canvas.sprite(Sprite::new(*image, uvec2(index % 80, index / 80).as_vec2()).pivot(Vec2::ZERO));
        }
    });
    assert!(pixels(&picture).all(|(at, color)| color == shade((at.y * 80 + at.x) % 256)));
    assert_eq!(stage.draw_calls(), 1);
}

#[test]
fn each_of_tens_of_thousands_of_shapes_is_drawn_exactly_once() {
    let Some(mut stage) = Stage::new(201, 101) else { return };
    let picture = stage.draw(|canvas| {
        canvas.clear(Color::BLUE);
        canvas.set_blend(Blend::Additive);
        for index in 0..201 * 101 {
            canvas
                .rect(Rect::new((index % 201) as f32, (index / 201) as f32, 1.0, 1.0), Color::rgb(50, 0, 0));
        }
    });
    assert!(pixels(&picture).all(|(_, color)| color == Color::rgb(50, 0, 255)));
}

#[test]
fn images_that_overflow_a_page_keep_their_pixels_and_order() {
    let Some(mut stage) = Stage::new(6, 1) else { return };
    let shade = |index: u32| Color::rgb(40 * index as u8, 0, 255);
    let images: Vec<_> = (0..6)
        .map(|index| {
            let size = uvec2(2048, 1400);
            let rgba = [shade(index).r, 0, 255, 255].repeat(size.element_product() as usize);
            stage.assets.add_image(Image { size, rgba, filter: None }).unwrap()
        })
        .collect();
    let picture = stage.draw(|canvas| {
        for (x, image) in images.iter().enumerate() {
            canvas.sprite(Sprite::new(*image, vec2(x as f32, 0.0)).pivot(Vec2::ZERO));
        }
    });
    assert!(pixels(&picture).all(|(at, color)| color == shade(at.x)));
    assert_eq!(stage.draw_calls(), 2);
}

#[test]
fn layers_and_y_sorting_reorder_without_further_draw_calls() {
    let Some(mut stage) = Stage::new(4, 16) else { return };
    let post = stage.image(4, 8, |_| Color::WHITE);
    let picture = stage.draw(|canvas| {
        canvas.translate(vec2(0.0, 12.0));
        canvas.set_layer(i32::MAX);
        canvas.rect(Rect::new(3.0, -12.0, 1.0, 16.0), Color::WHITE);
        canvas.set_layer(-2);
        canvas.set_y_sort(true);
        canvas.sprite(Sprite::new(post, vec2(2.0, 2.0)).pivot(vec2(0.5, 1.0)).tint(Color::RED));
        canvas.sprite(Sprite::new(post, vec2(2.0, -4.0)).pivot(vec2(0.5, 1.0)).tint(Color::GREEN));
        canvas.rect(Rect::new(0.0, -9.0, 4.0, 8.0), Color::BLUE);
        canvas.set_y_sort(false);
        canvas.rect(canvas.visible_rect(), Color::GRAY);
        canvas.set_layer(i32::MIN);
        canvas.rect(canvas.visible_rect(), Color::YELLOW);
    });
    assert_eq!(
        [1, 4, 7, 15].map(|y| picture.pixel(1, y)),
        [Color::GREEN, Color::BLUE, Color::RED, Color::GRAY]
    );
    assert_eq!(picture.pixel(3, 7), Color::WHITE);
    assert_eq!(stage.draw_calls(), 1);
}

#[test]
fn a_crowd_sorts_by_layer_then_height_then_submission() {
    let (mut canvas, mut order, mut random) = (Canvas::default(), Order::default(), Random::new(1));
    for count in [50, 5000] {
        canvas.begin(Screen::new(uvec2(600, 600), 1.0), &FakeAssets::default());
        canvas.set_camera(Camera::at(Vec2::ZERO));
        canvas.set_y_sort(true);
        let mut wanted = Vec::new();
        for index in 0..count {
            let (layer, y) = ([-70_000, 0, 3][random.below(3) as usize], random.below(2000) as i32 - 1000);
            canvas.set_layer(layer);
            canvas.text(index, vec2(0.0, y as f32 * 0.3));
            wanted.push((layer, y, index));
        }
        wanted.sort_unstable();
        order.sort(canvas.records());
        let found = order.pieces(canvas.records(), Pass::Screen).iter().map(|piece| piece.content);
        assert!(found.eq(wanted.iter().map(|&(.., index)| Content::Text(index))));
    }
}

#[test]
fn crowds_of_sprites_sort_among_texts_and_keep_their_own_state() {
    let (mut canvas, mut order, mut random) = (Canvas::default(), Order::default(), Random::new(1));
    let mut assets = FakeAssets::default();
    let image = assets.add_image(Image { size: UVec2::ONE, rgba: vec![255; 4], filter: None }).unwrap();
    for count in [50, 5000] {
        canvas.begin(Screen::new(uvec2(600, 600), 1.0), &assets);
        canvas.set_y_sort(true);
        let (mut wanted, mut blend) = (Vec::new(), Blend::Alpha);
        let [mut sprites, mut texts] = [0, 0];
        for _ in 0..count {
            if random.below(10) == 0 {
                blend = [Blend::Alpha, Blend::Multiply][random.below(2) as usize];
                canvas.set_blend(blend);
            }
            let y = random.below(40);
            if random.below(8) == 0 {
                canvas.text("x", vec2(0.0, y as f32));
                wanted.push((y, ("text", texts), blend));
                texts += 1;
            } else {
                canvas.sprite(Sprite::new(image, vec2(0.0, y as f32)));
                wanted.push((y, ("sprite", sprites), blend));
                sprites += 1;
            }
        }
        wanted.sort_by_key(|(y, ..)| *y);
        let records = canvas.records();
        order.sort(records);
        let found = order.pieces(records, Pass::Screen).iter().flat_map(|piece| {
            let blend = records.runs[piece.run as usize].material.blend;
            match piece.content {
                Content::Text(text) => vec![(("text", text), blend)],
                Content::Crowd { start, end } => {
                    let sprites = &order.crowd()[start as usize..end as usize];
                    sprites.iter().map(|&sprite| (("sprite", sprite), blend)).collect()
                }
                other => panic!("{other:?} was not drawn"),
            }
        });
        assert!(found.eq(wanted.iter().map(|&(_, content, blend)| (content, blend))));
    }
}

#[test]
fn small_things_under_translations_share_a_draw_call_and_look_the_same() {
    let Some(mut stage) = Stage::new(200, 200) else { return };
    let image = stage.image(4, 4, |at| Color::rgb(at.x as u8 * 60, at.y as u8 * 60, 255));
    for camera in
        [Camera::at(vec2(50.0, 50.0)).zoom(2.0), Camera::at(vec2(50.0, 50.0)).zoom(2.0).rotation(0.4)]
    {
        let scene = |canvas: &mut Canvas, is_split: bool| {
            canvas.set_camera(camera);
            for place in 0..25 {
                canvas.scoped(|canvas| {
                    canvas.translate(uvec2(place % 5, place / 5).as_vec2() * 12.25 + 20.0);
                    // Multiplying by white changes nothing, and ends the draw call.
                    canvas.scoped(|canvas| {
                        canvas.set_blend(Blend::Multiply);
                        is_split.then(|| drop(canvas.rect(Rect::new(0.0, 0.0, 1.0, 1.0), Color::WHITE)));
                    });
                    canvas.sprite(Sprite::new(image, vec2(2.0, 2.0)));
                    canvas.circle(vec2(8.0, 2.0), 2.0, Color::GREEN);
                    canvas.polyline(&[vec2(0.0, 7.0), vec2(3.0, 9.0), vec2(5.0, 6.0)], 1.0, Color::RED);
                    canvas.text("x", vec2(7.1, 6.1)).size(3.0);
                });
            }
        };
        let apart = stage.draw(|canvas| scene(canvas, true));
        assert_eq!(stage.draw_calls(), 50);
        let joined = stage.draw(|canvas| scene(canvas, false));
        assert_eq!(stage.draw_calls(), 1);
        assert!(apart.rgba.iter().zip(&joined.rgba).all(|(one, other)| one.abs_diff(*other) <= 2));
    }
}

#[test]
fn a_shape_does_not_raise_the_demand_of_the_sprites_before_it_or_of_a_later_scope() {
    let (mut canvas, mut assets) = (Canvas::default(), FakeAssets::default());
    let hard = Image { filter: Some(Filter::Nearest), ..Image::blank(UVec2::ONE) };
    let sprite = Sprite::new(assets.add_image(hard).unwrap(), Vec2::ONE);
    canvas.begin(Screen::new(uvec2(8, 8), 1.0), &assets);
    canvas.scoped(|canvas| {
        canvas.sprite(sprite);
        canvas.circle(Vec2::ONE, 2.0, Color::RED);
    });
    canvas.sprite(sprite);
    let demands = canvas.records().runs.iter().map(|run| run.demand);
    assert!(demands.eq([Demand::WholeTexels, Demand::Shapes, Demand::WholeTexels]));
}
