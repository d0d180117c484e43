//! Terrain has an inside, and its patches have no joins.

use engine_core::math::ivec2;
use engine_core::physics::TerrainPatches;
use engine_core::prelude::*;

use crate::scene::*;

/// Runs `test` with [`slab`] as one outline, and in patches.
fn each_slab(adjust: fn(Body) -> Body, test: impl Fn(Scene, BodyId)) {
    for patched in [false, true] {
        println!("patched: {patched}");
        let mut scene = Scene::new();
        let ground = scene.put(adjust(Body::fixed(Shape::Terrain(slab().patches[0].1.clone()))), 0.0, 0.0);
        if patched {
            scene.set_patches(ground, &slab()).unwrap();
        }
        test(scene, ground);
    }
}

fn beginnings(contacts: &[Contact]) -> Vec<bool> {
    contacts.iter().map(|contact| contact.began).collect()
}

#[test]
fn a_passage_through_terrain_with_a_sensor_has_one_beginning_and_one_end() {
    let passes = |mut scene: Scene, ground: BodyId, sensor: bool| {
        for (kind, speed) in
            [(Body::kinematic as fn(_) -> _, 100.0), (Body::dynamic, 100.0), (Body::dynamic, 9000.0)]
        {
            let body = kind(Shape::rect(12.0, 22.0)).gravity_scale(0.0).velocity(vec2(0.3, 1.0) * speed);
            let diver = scene.put(Body { sensor, ..body }, 0.0, -30.0);
            let mut contacts = Vec::new();
            while scene.at(diver).y < 500.0 {
                contacts.extend(scene.run(1));
                assert!(!(20.0..280.0).contains(&scene.at(diver).y) || scene.touching(diver)[..] == [ground]);
            }
            assert_eq!(beginnings(&contacts), [true, false], "at {speed} px/s");
            assert!(contacts.iter().all(|contact| contact.sensor));
            scene.remove(diver);
        }
    };
    each_slab(Body::sensor, |scene, ground| passes(scene, ground, false));
    each_slab(|body| body, |scene, ground| passes(scene, ground, true));
}

#[test]
fn contacts_follow_what_appears_in_water_and_water_that_goes() {
    each_slab(Body::sensor, |mut scene, water| {
        let fish = scene.put(ball(4.0).gravity_scale(0.0), 30.0, 100.0);
        scene.put(ball(4.0).gravity_scale(0.0).collides_with(Layers::NONE), 60.0, 100.0);
        scene.put(wall(4.0, 4.0), 90.0, 100.0);
        assert_eq!(beginnings(&scene.run(100)), [true]);
        assert_eq!(scene.reopened(false).run(10), []);
        for (y, began) in [(-100.0, false), (100.0, true)] {
            scene.teleport(fish, vec2(30.0, y));
            assert_eq!(beginnings(&scene.run(100)), [began]);
        }
        for (y, began) in [(200.0, false), (0.0, true)] {
            scene.teleport(water, vec2(0.0, y));
            assert_eq!(beginnings(&scene.run(100)), [began]);
        }
        scene.set_patches(water, &slab()).unwrap();
        assert_eq!(scene.run(100), []);
        let drained = TerrainPatches { patches: vec![(ivec2(0, 2), Default::default())], ..slab() };
        scene.set_patches(water, &drained).unwrap();
        assert_eq!(beginnings(&scene.run(100)), [false]);
    });
}

#[test]
fn rising_water_reaches_what_sleeps() {
    each_slab(
        |body| Body::kinematic(body.shape).sensor().velocity(Vec2::NEG_Y * 200.0),
        |mut scene, _| {
            scene.put(ball(4.0).gravity_scale(0.0), 30.0, -200.0);
            assert_eq!(beginnings(&scene.run(240)), [true]);
            assert_eq!(beginnings(&scene.run(240)), [false]);
        },
    );
}

#[test]
fn bodies_cross_the_joins_without_a_bump_or_a_new_contact() {
    for side in SIDES {
        for (body, speed) in
            [(block(14.0), 300.0), (ball(7.0), 300.0), (block(14.0), 2500.0), (ball(7.0), 2500.0)]
        {
            each_slab(
                |body| body.friction(0.0),
                |mut scene, _| {
                    let slider = scene.put(body.clone(), -side * 380.0, -7.0);
                    assert_eq!(scene.run(30).len(), 1);
                    scene.set_velocity(slider, Vec2::X * side * speed);
                    while scene.at(slider).x * side < 350.0 {
                        assert_eq!(scene.run(1), []);
                        near(scene.at(slider).y, -7.0, 0.2);
                        near_point(scene.velocity(slider).unwrap(), Vec2::X * side * speed, 1.0);
                    }
                },
            );
        }
    }
}

#[test]
fn characters_cross_the_joins_of_a_slope() {
    each_hero(|shape, side| {
        let Shape::Terrain(loops) =
            terrain(side, &[(-400.0, 300.0), (-390.0, 260.0), (390.0, 0.0), (400.0, 300.0)])
        else {
            unreachable!()
        };
        let mut hill = slab();
        hill.patches.iter_mut().for_each(|(_, patch)| *patch = loops.clone());
        let mut scene = Scene::new();
        let ground = scene.put(wall(1.0, 1.0), 0.0, 0.0);
        scene.set_patches(ground, &hill).unwrap();
        let mut hero = Hero::new(&mut scene, shape, -side * 300.0, 220.0);
        hero.walk(&mut scene, 0.0, 40);
        for (way, end) in [(side, 300.0), (-side, -300.0)] {
            hero.walk_grounded(&mut scene, way * 200.0, 360);
            near(hero.feet(&scene).x * side, end, 0.5);
        }
    });
}

#[test]
fn queries_and_burial_know_the_inside() {
    each_slab(
        |body| body,
        |mut scene, ground| {
            let deep = vec2(30.0, 100.0);
            assert_eq!(scene.bodies_at(deep, QueryFilter::ALL)[..], [ground]);
            assert_eq!(scene.bodies_in(&Shape::circle(2.0), deep.into(), QueryFilter::ALL)[..], [ground]);
            assert!(scene.bodies_at(-deep, QueryFilter::ALL).is_empty());
            assert!(scene.bodies_at(deep, QueryFilter::ALL.except(ground)).is_empty());
            assert_eq!(scene.cast_ray(deep, -deep, QueryFilter::ALL).unwrap().distance, 0.0);
            near_point(scene.cast_ray(-deep, deep, QueryFilter::ALL).unwrap().point, Vec2::ZERO, 0.01);
            let buried = scene.put(ball(4.0), deep.x, deep.y);
            let mut hero = Hero::new(&mut scene, Shape::rect(16.0, 24.0), -100.0, 100.0);
            hero.walk(&mut scene, 0.0, 120);
            near_point(scene.at(buried), vec2(30.0, -4.0), 0.3);
            near_point(hero.feet(&scene), vec2(-100.0, 0.0), 0.3);
        },
    );
}

#[test]
fn a_sleeper_falls_when_its_patch_goes() {
    let mut scene = Scene::new();
    let ground = scene.put(Body::fixed(Shape::rect(800.0, 40.0).at(vec2(0.0, 20.0))), 0.0, 0.0);
    let [falls, stays] = [30.0, 130.0].map(|x| scene.put(block(8.0), x, -4.0));
    scene.run(120);
    scene.set_patches(ground, &slab()).unwrap();
    assert_eq!(scene.run(120), []);
    scene
        .set_patches(ground, &TerrainPatches { patches: vec![(ivec2(0, 0), Default::default())], ..slab() })
        .unwrap();
    let contacts = scene.run(20);
    assert!(contacts.len() == 1 && !contacts[0].began && contacts[0].other(ground) == Some(falls));
    assert!(scene.at(falls).y > 5.0 && scene.at(stays).y < 0.0);
}

#[test]
fn bad_patches_are_refused() {
    let mut scene = Scene::new();
    let (ground, loose) = (scene.put(wall(8.0, 8.0), 0.0, 0.0), scene.put(ball(8.0), 0.0, -50.0));
    let line = TerrainPatches { patches: vec![(ivec2(0, 0), [vec![Vec2::ZERO, Vec2::X]].into())], ..slab() };
    let flat = TerrainPatches { grid: Rect::new(0.0, 0.0, 50.0, 0.0), ..slab() };
    for (body, patches, cause) in
        [(loose, slab(), "dynamic"), (ground, line, "needs 3"), (ground, flat, "height")]
    {
        assert!(scene.set_patches(body, &patches).unwrap_err().to_string().contains(cause));
    }
    assert_eq!(scene.bodies_at(Vec2::NEG_Y, QueryFilter::ALL)[..], [ground]);
}
