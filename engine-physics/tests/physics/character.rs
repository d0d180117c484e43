use engine_core::math::{cos, sin};
use engine_core::prelude::*;

use crate::scene::*;

/// Level until x = 50, then a slope 400 long, then level again. Returns the top of the slope.
fn hill(scene: &mut Scene, side: f32, degrees: f32, as_terrain: bool) -> Vec2 {
    let (x, y) = (50.0 + 400.0 * cos(degrees.to_radians()), -400.0 * sin(degrees.to_radians()));
    let points = [(-500.0, 0.0), (50.0, 0.0), (x, y), (2000.0, y), (2000.0, 50.0), (-500.0, 50.0)];
    let solid = Shape::polygon(points.map(|(x, y)| vec2(x * side, y)));
    scene.put(Body::fixed(if as_terrain { terrain(side, &points) } else { solid }), 0.0, 0.0);
    vec2(x * side, y)
}

#[test]
fn stays_grounded_standing_creeping_and_running_over_separate_tiles() {
    each_hero(|shape, side| {
        for speed in [0.0, 1.0, 300.0] {
            let mut scene = Scene::new();
            for tile in -1..200 {
                scene.put(wall(16.0, 16.0), tile as f32 * 16.0 * side, 8.0);
            }
            let mut hero = Hero::new(&mut scene, shape.clone(), -5.0 * side, 0.0);
            for moved in hero.walk(&mut scene, speed * side, 1200) {
                assert!(moved.floor.is_some() && moved.wall.is_none(), "{moved:?}");
                near(moved.motion.y, 0.0, 0.04);
            }
            near_point(hero.feet(&scene), vec2((speed * 10.0 - 5.0) * side, 0.0), 0.05);
        }
    });
}

#[test]
fn is_never_grounded_in_free_fall_even_against_a_tiled_wall() {
    each_hero(|shape, side| {
        let mut scene = Scene::new();
        for tile in -2..40 {
            scene.put(wall(16.0, 16.0), 16.0 * side, tile as f32 * 16.0);
        }
        let mut hero = Hero::new(&mut scene, shape, 0.0, 0.0);
        for moved in hero.walk(&mut scene, 100.0 * side, 120) {
            assert!(moved.floor.is_none() && moved.wall.is_some() && !moved.sliding, "{moved:?}");
        }
        near_point(hero.feet(&scene), vec2(0.0, 494.08), 0.1);
    });
}

#[test]
fn climbs_rests_on_and_descends_slopes_up_to_the_limit() {
    each_hero(|shape, side| {
        for (degrees, speed, as_terrain) in
            [(30.0, 120.0, true), (30.0, 600.0, false), (45.0, 300.0, true), (2.0, 30.0, true)]
        {
            let mut scene = Scene::new();
            let top = hill(&mut scene, side, degrees, as_terrain);
            let mut hero = Hero::new(&mut scene, shape.clone(), 0.0, 0.0);
            let steps = |distance: f32| (distance / speed / STEP).round() as usize;
            let floor = hero.walk_grounded(&mut scene, speed * side, steps(200.0)).floor.unwrap();
            near_point(
                floor.normal,
                vec2(-sin(degrees.to_radians()) * side, -cos(degrees.to_radians())),
                1e-3,
            );
            let halfway = hero.feet(&scene);
            hero.walk_grounded(&mut scene, 0.0, 240);
            near_point(hero.feet(&scene), halfway, 0.01);
            hero.walk_grounded(&mut scene, speed * side, steps(400.0));
            near_point(hero.feet(&scene), vec2(600.0 * side, top.y), 0.3);
            hero.walk_grounded(&mut scene, -speed * side, steps(600.0));
            near_point(hero.feet(&scene), Vec2::ZERO, 0.3);
        }
    });
}

#[test]
fn cannot_climb_a_steep_slope_and_slides_down_it() {
    each_hero(|shape, side| {
        for as_terrain in [true, false] {
            let mut scene = Scene::new();
            hill(&mut scene, side, 60.0, as_terrain);
            let mut hero = Hero::new(&mut scene, shape.clone(), 0.0, 0.0);
            let last = hero.walk_grounded(&mut scene, 300.0 * side, 240);
            assert!(last.wall.is_some() && !last.sliding);
            near(hero.feet(&scene).y, 0.0, 0.05);

            scene.teleport(hero.body, vec2(180.0 * side, -262.0));
            let moves = hero.walk(&mut scene, 100.0 * side, 150);
            let landing = moves.iter().position(|moved| moved.floor.is_some()).unwrap();
            assert!(moves[20..landing].iter().all(|moved| moved.sliding && moved.motion.y > 0.0));
            near(hero.feet(&scene).y, 0.0, 0.05);
        }
    });
}

#[test]
fn walks_up_and_down_low_steps_but_not_high_ones() {
    each_hero(|shape, side| {
        for (height, speed) in
            [(0.3, 120.0), (4.0, 120.0), (4.0, 5.0), (4.0, 600.0), (4.5, 120.0), (4.5, 600.0)]
        {
            let (mut scene, _) = Scene::with_floor();
            scene.put(wall(100.0, height), 60.0 * side, -height / 2.0);
            let mut hero = Hero::new(&mut scene, shape.clone(), 0.0, 0.0);
            let steps = (40.0 / speed / STEP) as usize;
            let last = hero.walk_grounded(&mut scene, speed * side, steps);
            assert_eq!(last.wall.is_some(), height > 4.0, "{height} at {speed}");
            near(hero.feet(&scene).y, if height > 4.0 { 0.0 } else { -height }, 0.05);
            hero.walk_grounded(&mut scene, -speed * side, steps * 2);
            near(hero.feet(&scene).y, 0.0, 0.05);
        }
    });
}

#[test]
fn reports_the_wall_and_ceiling_that_stop_it_at_any_speed() {
    each_hero(|shape, side| {
        let (mut scene, floor) = Scene::with_floor();
        let thin = scene.put(wall(2.0, 200.0).tag(3), 101.0 * side, -100.0);
        let roof = scene.put(wall(400.0, 2.0), 0.0, -61.0);
        let mut hero = Hero::new(&mut scene, shape, 0.0, 0.0);
        let moved = hero.walk_grounded(&mut scene, 60_000.0 * side, 1);
        let hit = moved.wall.unwrap();
        assert_eq!(
            (hit.body, hit.tag, hit.normal, moved.floor.unwrap().body),
            (thin, 3, vec2(-side, 0.0), floor)
        );
        near_point(hit.point, vec2(100.0 * side, -12.0), 0.01);
        hero.fall = -60_000.0;
        let moved = hero.walk(&mut scene, 0.0, 1)[0];
        assert_eq!((moved.ceiling.map(|hit| hit.body), moved.floor), (Some(roof), None));
        near_point(hero.feet(&scene), vec2(92.0 * side, -36.0), 0.01);
    });
}

#[test]
fn fits_a_passage_of_exactly_its_height() {
    each_hero(|shape, side| {
        let (mut scene, _) = Scene::with_floor();
        scene.put(wall(100.0, 16.0), 80.0 * side, -32.0);
        let mut hero = Hero::new(&mut scene, shape, 0.0, 0.0);
        hero.walk_grounded(&mut scene, 200.0 * side, 120);
        near(hero.feet(&scene).x, 200.0 * side, 0.01);
    });
}

#[test]
fn stands_in_a_crevice_between_steep_slopes() {
    each_hero(|shape, side| {
        let mut scene = Scene::new();
        let points = [(-50.0, -100.0), (0.0, 0.0), (30.0, -100.0), (30.0, 50.0), (-50.0, 50.0)];
        scene.put(Body::fixed(terrain(side, &points)), 0.0, 0.0);
        let mut hero = Hero::new(&mut scene, shape, -15.0 * side, -100.0);
        hero.walk(&mut scene, 0.0, 120);
        hero.walk_grounded(&mut scene, 0.0, 60);
    });
}

#[test]
fn gets_out_of_a_wall_that_it_starts_in() {
    each_hero(|shape, side| {
        let slab = [(-300.0, 0.0), (300.0, 0.0), (300.0, 300.0), (-300.0, 300.0)];
        for (kind, depth) in
            [0, 1, 2].into_iter().flat_map(|kind| [3.0, 20.0, 70.0].map(|depth| (kind, depth)))
        {
            let mut scene = Scene::new();
            match kind {
                0 => _ = scene.put(wall(600.0, 300.0), 0.0, 150.0),
                1 => _ = scene.put(Body::fixed(terrain(side, &slab)), 0.0, 0.0),
                _ => (0..400).for_each(|tile| {
                    _ = scene.put(
                        wall(16.0, 16.0),
                        (tile % 20 - 10) as f32 * 16.0,
                        (tile / 20) as f32 * 16.0 + 8.0,
                    )
                }),
            }
            let mut hero = Hero::new(&mut scene, shape.clone(), 5.0 * side, depth);
            assert!(!hero.walk_grounded(&mut scene, 0.0, 1).crushed);
            near(hero.feet(&scene).y, 0.0, 0.05);
        }
    });
}

#[test]
fn pushes_a_crate_smoothly_and_never_into_a_wall() {
    // How deep the crate sinks into the wall for a moment depends on where its last step before it ends.
    for tenths in 0..14 {
        push_a_crate_to_a_wall_at(200.0 + tenths as f32 / 10.0);
    }
}

fn push_a_crate_to_a_wall_at(face: f32) {
    each_hero(|shape, side| {
        let (mut scene, _) = Scene::with_floor();
        scene.put(wall(20.0, 200.0), (face + 10.0) * side, -100.0);
        let load = scene.put(block(32.0), 30.0 * side, -16.0);
        let mut hero = Hero::new(&mut scene, shape, 0.0, 0.0);
        hero.walk(&mut scene, 80.0 * side, 60);
        for moved in hero.walk(&mut scene, 80.0 * side, 120) {
            assert!(moved.pushing && moved.floor.is_some());
            near(moved.motion.x / STEP, 78.0 * side, 4.0);
        }
        hero.walk_grounded(&mut scene, 80.0 * side, 360);
        near_point(scene.at(load), vec2((face - 16.0) * side, -16.0), 0.3);
        near(hero.feet(&scene).x, (face - 40.0) * side, 0.3);
    });
}

#[test]
fn cannot_push_what_is_too_heavy() {
    each_hero(|shape, side| {
        let (mut scene, _) = Scene::with_floor();
        let load = scene.put(block(32.0).mass(10.0), 30.0 * side, -16.0);
        Hero::new(&mut scene, shape, 0.0, 0.0).walk_grounded(&mut scene, 80.0 * side, 240);
        near(scene.at(load).x, 30.0 * side, 0.3);
    });
}

#[test]
fn passes_sensors_and_other_layers_and_triggers_the_sensors() {
    each_hero(|shape, side| {
        let (mut scene, _) = Scene::with_floor();
        let coin = scene.put(wall(8.0, 8.0).sensor(), 40.0 * side, -12.0);
        scene.put(wall(8.0, 80.0).collides_with(Layers::NONE), 20.0 * side, -12.0);
        let mut hero = Hero::new(&mut scene, shape, 0.0, 0.0);
        hero.walk_grounded(&mut scene, 120.0 * side, 40);
        assert!(scene.touching(hero.body).contains(&coin));
    });
}

#[test]
fn two_characters_meet_without_overlapping() {
    each_hero(|shape, side| {
        let (mut scene, _) = Scene::with_floor();
        let [mut a, mut b] = [-50.3, 50.0].map(|x| Hero::new(&mut scene, shape.clone(), x * side, 0.0));
        for _ in 0..60 {
            a.go(&mut scene, 300.0 * side);
            b.walk_grounded(&mut scene, -300.0 * side, 1);
            assert!((b.feet(&scene) - a.feet(&scene)).x * side > 15.9);
        }
        assert_eq!(a.go(&mut scene, 300.0 * side).wall.map(|hit| hit.body), Some(b.body));
    });
}

#[test]
fn seen_from_above_it_slides_along_walls_and_stops_in_corners() {
    each_hero(|shape, side| {
        let (mut scene, _) = Scene::with_floor();
        scene.put(wall(20.0, 200.0), 110.0 * side, -100.0);
        let hero = scene.put(Body::kinematic(shape), 0.0, -20.0);
        for expected in [vec2(60.0 * side, -12.0), vec2(92.0 * side, -12.0)] {
            for _ in 0..60 {
                assert_eq!(
                    scene.move_character(hero, vec2(side, 1.0), &CharacterSettings::TOP_DOWN).floor,
                    None
                );
                scene.run(1);
            }
            near_point(scene.at(hero), expected, 0.01);
        }
    });
}

#[test]
fn random_play_in_a_jagged_cave_never_ends_in_rock_and_mirrors() {
    for (seed, shape) in
        (0..12).zip([Shape::rect(16.0, 24.0), Shape::capsule(16.0, 24.0)].into_iter().cycle())
    {
        let play = |side: f32| {
            let (mut random, mut scene) = (Random::new(seed), Scene::new());
            let rim = |index| {
                Vec2::from_angle(index as f32 * -std::f32::consts::TAU / 40.0) * random.range(90.0..200.0)
            };
            let mut cave: Vec<_> = (0..40).map(rim).map(|point| point * vec2(side, 1.0)).collect();
            let outside =
                [(-300.0, -300.0), (300.0, -300.0), (300.0, 300.0), (-300.0, 300.0)].map(Vec2::from);
            if side < 0.0 {
                cave.reverse();
            }
            scene.put(Body::fixed(Shape::Terrain([outside.to_vec(), cave].into())), 0.0, 0.0);
            let mut hero = Hero::new(&mut scene, shape.clone(), 0.0, 0.0);
            for _ in 0..150 {
                hero.fall = if random.chance(0.3) { random.range(-900.0..0.0) } else { hero.fall };
                for moved in hero.walk(&mut scene, random.range(-400.0..400.0) * side, 15) {
                    assert!(!moved.crushed && moved.motion.length() < 25.0, "seed {seed}: {moved:?}");
                }
                let core = Shape::capsule(15.7, 23.7);
                let inside =
                    scene.bodies_in(&core, scene.at(hero.body).into(), QueryFilter::SOLID.except(hero.body));
                assert!(inside.is_empty(), "seed {seed}");
            }
            hero.feet(&scene) * vec2(side, 1.0)
        };
        near_point(play(1.0), play(-1.0), 0.5);
    }
}

#[test]
fn sliding_along_a_wall_enters_a_door_of_its_own_width() {
    for (side, start, speed) in
        SIDES.into_iter().flat_map(|side| [(side, 30.0, 0.7), (side, 41.3, 0.9), (side, 37.1, 5.0)])
    {
        for (width, enters) in [(16.0, true), (16.2, true), (15.5, false)] {
            let mut scene = Scene::weightless();
            for wing in SIDES {
                scene.put(wall(200.0, 16.0), wing * (100.0 + width / 2.0), -8.0);
            }
            let hero = scene.put(Body::kinematic(Shape::rect(16.0, 16.0)), -side * start, 8.0);
            for _ in 0..(100.0 / speed) as usize {
                scene.move_character(hero, vec2(side, -1.0) * speed, &CharacterSettings::TOP_DOWN);
                scene.run(1);
            }
            let at = scene.at(hero);
            assert!(
                if enters { at.y < -24.0 } else { at.y > 7.9 && at.x * side > 50.0 },
                "{width} wide: {at}"
            );
        }
    }
}
