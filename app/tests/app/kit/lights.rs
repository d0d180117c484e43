//! Lights and the other effects over the screen, judged by the pixels of a real device.

use std::f32::consts::{FRAC_PI_2, PI};

use engine_core::assets::{Grid, LayerContent, MapLayer, Tile, TileInfo};
use engine_core::math::ivec2;
use engine_core::prelude::*;
use engine_core::testing::skip;
use engine_kit::prelude::*;

type Draw = Box<dyn Fn(&mut Canvas, &View)>;

struct Easel(Draw);

impl GameLogic for Easel {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self(Box::new(|_, _| {})))
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.0(canvas, view);
    }
}

struct Studio(app::Harness<Easel>);

impl Studio {
    fn new() -> Option<Self> {
        Self::with(|_| {})
    }

    fn with(change: fn(&mut Config)) -> Option<Self> {
        let started = app::Harness::with(|config| {
            (config.offscreen, config.size) = (true, uvec2(200, 200));
            change(config);
        });
        if started.as_ref().is_err_and(|error| error.to_string().contains("no usable GPU driver")) {
            skip("a GPU driver");
            return None;
        }
        Some(Self(started.unwrap()))
    }

    fn context(&mut self) -> Context<'_> {
        self.0.parts_mut().0.frame_context()
    }

    fn draw(&mut self, draw: impl Fn(&mut Canvas, &View) + 'static) -> Image {
        self.0.parts_mut().1.0 = Box::new(draw);
        self.0.advance(1).unwrap();
        self.0.screenshot().unwrap()
    }

    /// A white floor in the dark, with these lights and walls.
    fn light(&mut self, lights: Vec<Light>, walls: Occluders) -> Image {
        self.draw(move |canvas, _| {
            Lighting::new(Color::BLACK, &lights).shadows(&[&walls]).draw(canvas, floor)
        })
    }
}

fn floor(canvas: &mut Canvas) {
    canvas.clear(Color::WHITE);
}

fn block(x: f32, y: f32, width: f32, height: f32) -> Occluders {
    let rect = Rect::new(x, y, width, height);
    Occluders::from_shapes([(&Shape::Rect(rect.size()), rect.center().into())])
}

fn red(picture: &Image, x: u32, y: u32) -> f32 {
    f32::from(picture.pixel(x, y).r) / 255.0
}

/// So far-reaching that it does not fade within the picture.
fn sun(x: f32, y: f32) -> Light {
    Light::point(vec2(x, y), 4000.0).softness(0.0)
}

#[test]
fn a_shadow_ends_on_the_lines_from_the_light_through_the_corners() {
    let Some(mut studio) = Studio::new() else { return };
    let picture = studio.light(vec![sun(20.0, 100.0)], block(60.0, 90.0, 20.0, 30.0));
    // At x = 180.5 the corners (60, 90) and (60, 120) are thrown 160.5 / 40 times as far from y = 100.
    let lit = |rows: std::ops::Range<u32>| rows.map(|y| red(&picture, 180, y)).sum::<f32>();
    assert!((lit(0..100) - 59.9).abs() < 0.8, "{}", lit(0..100));
    assert!((lit(100..200) - (200.0 - 180.25)).abs() < 0.8, "{}", lit(100..200));
    assert!(red(&picture, 57, 100) > 0.99 && red(&picture, 63, 100) == 0.0);
}

#[test]
fn a_soft_shadow_blurs_between_the_lines_from_the_two_sides_of_the_bulb() {
    let Some(mut studio) = Studio::new() else { return };
    let lamp = Light::point(vec2(20.0, 100.0), 600.0).softness(4.0);
    let open = studio.light(vec![lamp], Occluders::default());
    let shaded = studio.light(vec![lamp], block(60.0, 100.0, 1.0, 90.0));
    let seen = |x, y| red(&shaded, x, y) / red(&open, x, y);
    // The bulb reaches 4 to each side and is 40 before the corner, so 120 behind it the blur reaches 12.
    assert!(seen(180, 86) > 0.99 && seen(180, 113) < 0.01);
    assert!((0.8..0.9).contains(&seen(180, 93)) && (0.1..0.2).contains(&seen(180, 106)));
    assert!((seen(180, 99) + seen(180, 100) - 1.0).abs() < 0.06);
    assert!(seen(80, 97) > 0.99 && seen(80, 102) < 0.01, "it is sharper near the wall");
}

#[test]
fn shadows_fall_the_same_under_a_turned_camera_with_a_viewport_in_pixel_art() {
    let Some(mut studio) = Studio::with(|config| {
        (config.resolution, config.pixel_art) = (Resolution::Integer(uvec2(90, 60)), true);
    }) else {
        return;
    };
    let camera =
        Camera::at(vec2(1e3, 0.0)).zoom(0.5).rotation(1.0).viewport(Rect::new(30.0, 0.0, 60.0, 60.0));
    let walls = block(990.0, -10.0, 20.0, 20.0);
    let sight = walls.clone();
    let picture = studio.draw(move |canvas, _| {
        canvas.set_camera(camera);
        Lighting::new(Color::GRAY, &[sun(960.0, 5.0)]).shadows(&[&walls]).draw(canvas, floor);
    });
    let screen = studio.context().window.screen();
    let mut counts = [0; 2];
    for (x, y) in (72..188).flat_map(|x| (42..158).map(move |y| (x, y))) {
        let point = camera.to_world(screen.point_at(uvec2(x, y).as_vec2() + 0.5), screen);
        let around = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
            .map(|step| sight.blocks(vec2(960.0, 5.0), point + step * 2.5));
        if around == [around[0]; 4] {
            assert_eq!(picture.pixel(x, y).r == 128, around[0], "at {point}");
            counts[usize::from(around[0])] += 1;
        }
    }
    assert!(counts.iter().all(|count| *count > 1500), "{counts:?}");
    assert_eq!(picture.pixel(60, 100), Color::BLACK, "outside the viewport");
}

#[test]
fn lights_add_up_past_white_and_keep_their_hue() {
    let Some(mut studio) = Studio::new() else { return };
    let orange = sun(100.0, 100.0).color(Color::rgb(200, 100, 0));
    let mut on = |ground: Color, count: usize| {
        let lights = vec![orange; count];
        let scene = move |canvas: &mut Canvas| canvas.clear(ground);
        studio.draw(move |canvas, _| Lighting::new(Color::BLACK, &lights).draw(canvas, scene)).pixel(100, 100)
    };
    let dark = on(Color::rgb(20, 20, 20), 11);
    assert!(dark.r.abs_diff(173) <= 2 && dark.g.abs_diff(86) <= 1, "{dark:?}");
    let [three, six] = [3, 6].map(|count| on(Color::WHITE, count));
    assert!(three.r == 255 && three.b < three.g && three.g < six.g && six.g < 230, "{three:?} {six:?}");
}

#[test]
fn a_cone_lights_only_its_angle_and_a_light_ends_at_its_radius() {
    let Some(mut studio) = Studio::new() else { return };
    let picture =
        studio.light(vec![Light::cone(vec2(100.0, 100.0), 80.0, FRAC_PI_2, FRAC_PI_2)], Occluders::default());
    // Half way out, (1 - 1/4)².
    assert!((red(&picture, 100, 140) - 0.555).abs() < 0.01);
    assert!(red(&picture, 120, 130) > 0.3);
    assert_eq!([(131, 130), (100, 60), (100, 181)].map(|(x, y)| red(&picture, x, y)), [0.0; 3]);
}

#[test]
fn a_normal_map_turns_with_its_sprite_and_a_glow_needs_no_light() {
    let Some(mut studio) = Studio::new() else { return };
    let facing_right = Image::from_fn(uvec2(20, 20), |_| Color::rgb(255, 128, 128));
    let facing_up = Image::from_fn(uvec2(20, 20), |_| Color::rgb(128, 255, 128));
    let [right, up] =
        [facing_right, facing_up].map(|image| studio.context().assets.add_image(image).unwrap());
    let picture = studio.draw(move |canvas, _| {
        let at = |image, place: f32| Sprite::new(image, vec2(20.0, 20.0 + 30.0 * place));
        let normals = |canvas: &mut Canvas| {
            canvas.sprite(at(right, 0.0));
            canvas.sprite(at(right, 1.0).flip_x(true));
            canvas.sprite(at(up, 2.0).rotation(FRAC_PI_2));
            canvas.sprite(at(up, 3.0).rotation(-FRAC_PI_2));
        };
        let glow = |canvas: &mut Canvas| drop(canvas.circle(vec2(20.0, 110.0), 3.0, Color::rgb(0, 100, 0)));
        let lights = [Light { height: 1000.0, ..sun(1000.0, 60.0).intensity(0.5) }];
        Lighting::new(Color::BLACK, &lights).normals(&normals).glow(2.0, &glow).draw(canvas, floor);
    });
    let brightness = [20, 50, 80, 110].map(|y| red(&picture, 20, y) / red(&picture, 40, y));
    assert!(brightness.iter().zip([1.0, 0.0, 1.0, 0.0]).all(|(a, b)| (a - b).abs() < 0.05), "{brightness:?}");
    assert!(picture.pixel(20, 110).g.abs_diff(200) <= 2);
}

#[test]
fn tiles_bodies_and_outlines_cast_the_same_shadow() {
    let Some(mut studio) = Studio::new() else { return };
    let rock = Tile::from_bits(1).unwrap();
    let tiles = [(ivec2(3, 4), rock), (ivec2(3, 5), rock)].into_iter().collect();
    let map = Map {
        grid: Grid { cell_size: Vec2::splat(20.0), ..Grid::default() },
        tile_infos: Tracked::new(vec![None, Some(TileInfo::default())]),
        layers: [MapLayer::new("Walls", LayerContent::Tiles(tiles))].into(),
        ..Map::default()
    };
    studio.context().physics.add(Body::fixed(Shape::rect(20.0, 40.0)).at(vec2(70.0, 100.0))).unwrap();
    studio.context().physics.add(Body::fixed(Shape::circle(9.0)).at(vec2(40.0, 60.0)).sensor()).unwrap();
    studio.0.advance(2).unwrap();
    let wanted = studio.light(vec![sun(20.0, 90.0)], block(60.0, 80.0, 20.0, 40.0));
    for walls in [
        Occluders::from_layer(&map, "Walls").unwrap(),
        Occluders::from_bodies(&studio.0.view(), Rect::new(0.0, 0.0, 200.0, 200.0)),
        Occluders::from_outlines([[
            vec2(60.0, 80.0),
            vec2(60.0, 120.0),
            vec2(80.0, 120.0),
            vec2(80.0, 80.0),
        ]]),
    ] {
        assert!(studio.light(vec![sun(20.0, 90.0)], walls) == wanted);
    }
    assert!(Occluders::from_layer(&map, "Floor").is_err());
}

#[test]
fn a_field_of_view_is_the_disc_without_what_walls_hide() {
    let area = |points: Vec<Vec2>| {
        (0..points.len()).map(|at| points[at].perp_dot(points[(at + 1) % points.len()]) / 2.0).sum::<f32>()
    };
    // The wall hides a quarter of the disc, but for the triangle before it.
    let wanted = 0.75 * PI * 1e4 + 400.0;
    for wall in [block(20.0, -20.0, 5.0, 40.0), block(-20.0, -25.0, 40.0, 5.0)] {
        assert!((area(wall.field_of_view(Vec2::ZERO, 100.0)) / wanted - 1.0).abs() < 0.003);
    }
    let squares =
        (0..400).map(|at| (Shape::rect(4.0, 4.0), Pose::from(ivec2(at % 20, at / 20).as_vec2() * 10.0)));
    let squares: Vec<_> = squares.collect();
    let grid = Occluders::from_shapes(squares.iter().map(|(shape, pose)| (shape, *pose)));
    assert!(
        !grid.blocks(vec2(-9.0, 75.0), vec2(220.0, 75.0))
            && grid.blocks(vec2(125.0, 75.0), vec2(135.0, 85.0))
    );
    assert!(grid.field_of_view(Vec2::NAN, 10.0).is_empty());
}

#[test]
fn bloom_spreads_only_what_is_bright() {
    let Some(mut studio) = Studio::new() else { return };
    let picture = studio.draw(|canvas, _| {
        Bloom { threshold: 0.5, ..Bloom::default() }.draw(canvas, |canvas| {
            canvas.rect(Rect::new(30.0, 80.0, 40.0, 40.0), Color::RED);
            canvas.rect(Rect::new(140.0, 80.0, 40.0, 40.0), Color::rgb(0, 0, 120));
        });
    });
    let halo = [72, 78, 86, 130].map(|x| picture.pixel(x, 100).r);
    assert!(halo[0] > 25 && halo.is_sorted_by(|a, b| a > b) && halo[3] == 0, "{halo:?}");
    assert_eq!([picture.pixel(160, 100).b, picture.pixel(182, 100).b], [120, 0]);
}

#[test]
fn a_trail_narrows_and_ends_with_age() {
    let Some(mut studio) = Studio::new() else { return };
    let mut trail = Trail::new(0.5, 40.0).colors(Color::RED, Color::RED);
    (0..=90).for_each(|step| trail.follow(vec2(step as f32 * 2.0, 100.0), 0.01));
    let picture = studio.draw(move |canvas, view| trail.draw(canvas, view));
    // With soft sides, a column holds half of the width.
    let width = |x| 2.0 * (0..200).map(|y| red(&picture, x, y)).sum::<f32>();
    assert!(
        (width(170) - 36.5).abs() < 1.0 && (width(105) - 10.5).abs() < 1.0,
        "{} {}",
        width(170),
        width(105)
    );
    assert_eq!([width(75), width(182)], [0.0; 2]);
}

#[test]
fn every_transition_hides_all_of_the_screen_at_its_turn_and_then_nothing() {
    let Some(mut studio) = Studio::new() else { return };
    for curtain in
        [Curtain::Fade, Curtain::Wipe(Vec2::ONE), Curtain::Iris(vec2(30.0, 150.0)), Curtain::Diamonds(20.0)]
    {
        let mut transition = Transition::default();
        transition.start(curtain, Color::RED, 1.0);
        let shares =
            [(0.0, false), (0.25, false), (0.3, true), (0.25, false), (0.3, false)].map(|(delta, turns)| {
                assert_eq!(transition.tick(delta), turns);
                let picture = studio.draw(move |canvas, _| transition.draw(canvas));
                picture.rgba.iter().step_by(4).map(|red| u32::from(*red)).sum::<u32>() as f32 / (255.0 * 4e4)
            });
        assert_eq!([shares[0], shares[2], shares[4]], [0.0, 1.0, 0.0], "{curtain:?}");
        assert!(
            (0.4..0.7).contains(&shares[1]) && (shares[1] - shares[3]).abs() < 0.01,
            "{curtain:?}: {shares:?}"
        );
    }
}
