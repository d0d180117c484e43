use std::f32::consts::FRAC_PI_2;

use engine_core::prelude::*;

use crate::scene::*;

#[test]
fn queries_see_a_body_as_soon_as_it_is_added_moved_or_removed() {
    let (mut scene, _) = Scene::with_floor();
    let ray = |scene: &Scene, y| {
        scene.cast_ray(vec2(0.0, y), vec2(200.0, y), QueryFilter::SOLID).map(|hit| hit.body)
    };
    for steps in [0, 1] {
        let body = scene.put(wall(20.0, 20.0), 100.0, -50.0);
        assert_eq!(ray(&scene, -50.0), Some(body));
        scene.run(steps);
        scene.teleport(body, vec2(100.0, -150.0));
        assert_eq!([ray(&scene, -50.0), ray(&scene, -150.0)], [None, Some(body)]);
        scene.run(steps);
        scene.remove(body);
        assert_eq!(ray(&scene, -150.0), None);
    }
}

#[test]
fn casts_report_the_nearest_point_and_normal_of_a_turned_body() {
    for side in SIDES {
        let mut scene = Scene::new();
        scene.put(wall(20.0, 100.0), 160.0 * side, 0.0);
        let nearest = scene.put(wall(100.0, 20.0).angle(FRAC_PI_2).tag(9), 110.0 * side, 0.0);
        let (from, to) = (vec2(0.0, 5.0), vec2(300.0 * side, 5.0));
        let diamond = Shape::polygon([Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|corner| corner * 10.0));
        let hits = [
            (scene.cast_ray(from, to, QueryFilter::SOLID), 100.0),
            (scene.cast_shape(&Shape::circle(10.0), from.into(), to, QueryFilter::SOLID), 90.0),
            (scene.cast_shape(&diamond, from.into(), to, QueryFilter::SOLID), 90.0),
        ];
        for (hit, distance) in hits {
            let hit = hit.unwrap();
            assert_eq!((hit.body, hit.tag), (nearest, 9));
            near(hit.distance, distance, 0.01);
            near_point(hit.point, vec2(100.0 * side, 5.0), 0.1);
            near_point(hit.normal, vec2(-side, 0.0), 0.01);
        }
        assert_eq!(scene.cast_ray(from, vec2(99.0 * side, 5.0), QueryFilter::SOLID), None);
    }
}

#[test]
fn shape_that_rests_on_the_floor_can_be_cast_away_from_it() {
    let (scene, floor) = Scene::with_floor();
    let cast =
        |to| scene.cast_shape(&Shape::rect(16.0, 16.0), vec2(0.0, -7.99).into(), to, QueryFilter::SOLID);
    assert_eq!(cast(vec2(0.0, -50.0)), None);
    assert_eq!(cast(vec2(0.0, 50.0)).map(|hit| (hit.body, hit.distance)), Some((floor, 0.0)));
}

#[test]
fn filter_chooses_layers_sensors_and_an_exception() {
    const ENEMIES: Layers = Layers::nth(3);
    let mut scene = Scene::new();
    let [plain, enemy, zone] =
        [ball(8.0), ball(8.0).layers(ENEMIES), ball(8.0).sensor()].map(|body| scene.put(body, 0.0, 0.0));
    let found = |filter| scene.bodies_at(Vec2::X, filter).to_vec();
    assert_eq!(found(QueryFilter::ALL), [plain, enemy, zone]);
    assert_eq!(found(QueryFilter::SOLID), [plain, enemy]);
    assert_eq!(found(QueryFilter::ALL.on(ENEMIES)), [enemy]);
    assert_eq!(found(QueryFilter::SOLID.except(plain)), [enemy]);
}

#[test]
fn terrain_is_solid_inside_and_hollow_in_its_caves() {
    let mut scene = Scene::new();
    let square = |half: f32| vec![vec2(-half, -half), vec2(half, -half), vec2(half, half), vec2(-half, half)];
    let cave = square(20.0).into_iter().rev().collect();
    let ground = scene.put(Body::fixed(Shape::Terrain([square(100.0), cave].into())), 0.0, 0.0);
    for (point, solid) in [
        ((0.0, 0.0), false),
        ((0.0, 60.0), true),
        ((20.0, 60.0), true),
        ((-60.0, 0.0), true),
        ((0.0, 120.0), false),
    ] {
        let expected = Vec::from_iter(solid.then_some(ground));
        assert_eq!(scene.bodies_at(point.into(), QueryFilter::SOLID)[..], expected);
        assert_eq!(
            scene.bodies_in(&Shape::circle(5.0), Vec2::from(point).into(), QueryFilter::SOLID)[..],
            expected
        );
    }
    let from_cave = scene.cast_ray(Vec2::ZERO, vec2(50.0, 0.0), QueryFilter::SOLID).unwrap();
    assert_eq!((from_cave.distance, from_cave.normal), (20.0, Vec2::NEG_X));
    let from_rock = scene.cast_ray(vec2(50.0, 0.0), vec2(60.0, 0.0), QueryFilter::SOLID).unwrap();
    assert_eq!((from_rock.distance, from_rock.normal), (0.0, Vec2::ZERO));
}
