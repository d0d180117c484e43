//! One-way, moving and dynamic floors, for characters and for rigid bodies.

use engine_core::math::sin;
use engine_core::prelude::*;

use crate::scene::*;

/// One-way platforms 100 wide with their top at y = 0: a thin box, a thick one, terrain and a chain.
fn one_way_bodies(side: f32) -> [Body; 4] {
    let shapes = [
        Shape::rect(100.0, 2.0).at(vec2(0.0, 1.0)),
        Shape::rect(100.0, 16.0).at(vec2(0.0, 8.0)),
        terrain(side, &[(-50.0, 0.0), (50.0, 0.0), (50.0, 16.0), (-50.0, 16.0)]),
        Shape::chain([vec2(-50.0 * side, 0.0), vec2(50.0 * side, 0.0)]),
    ];
    shapes.map(|shape| Body::fixed(shape).one_way())
}

fn speed_to_rise(height: f32) -> f32 {
    (2.0 * GRAVITY * height).sqrt()
}

#[test]
fn character_lands_on_a_one_way_platform_only_if_its_feet_clear_it() {
    each_hero(|shape, side| {
        for (platform, jump) in one_way_bodies(side)
            .into_iter()
            .flat_map(|body| [70.0, 59.0, 50.0].map(|jump| (body.clone(), jump)))
        {
            let (mut scene, _) = Scene::with_floor();
            scene.put(platform, 0.0, -60.0);
            let mut hero = Hero::new(&mut scene, shape.clone(), 0.0, 0.0);
            hero.fall = -speed_to_rise(jump);
            let moves = hero.walk(&mut scene, 10.0 * side, 120);
            let risen: f32 = moves.iter().map(|moved| -moved.motion.y.min(0.0)).sum();
            near(risen, jump - 1.4, 0.3);
            near(hero.feet(&scene).y, if jump > 60.0 { -60.0 } else { 0.0 }, 0.05);
        }
    });
}

#[test]
fn character_drops_through_one_platform_only_and_walks_through_its_side() {
    each_hero(|shape, side| {
        let mut scene = Scene::new();
        let ledge = |y: f32| vec![vec2(-50.0, y), vec2(50.0, y), vec2(50.0, y + 2.0), vec2(-50.0, y + 2.0)];
        scene.put(
            Body::fixed(Shape::Terrain([ledge(0.0), ledge(6.0), ledge(14.0)].into())).one_way(),
            0.0,
            0.0,
        );
        scene.put(wall(400.0, 10.0), 0.0, 25.0);
        let mut hero = Hero::new(&mut scene, shape, 0.0, 0.0);
        for expected in [0.0, 6.0, 14.0, 20.0, 20.0] {
            hero.walk(&mut scene, 0.0, 40);
            near(hero.feet(&scene).y, expected, 0.05);
            hero.settings.drop_through = true;
        }
        hero.walk_grounded(&mut scene, 100.0 * side, 120);
        hero.walk_grounded(&mut scene, -100.0 * side, 120);
        near_point(hero.feet(&scene), vec2(0.0, 20.0), 0.05);
    });
}

#[test]
fn character_lands_on_and_drops_through_moving_one_way_platforms() {
    each_hero(|shape, side| {
        for speed in [-300.0, -40.0, 100.0] {
            let mut scene = Scene::new();
            let lift = Body::kinematic(Shape::rect(100.0, 4.0)).one_way().velocity(vec2(20.0 * side, speed));
            let lift = scene.put(lift, 0.0, 31.0);
            let mut hero = Hero::new(&mut scene, shape.clone(), 0.0, 0.0);
            hero.walk(&mut scene, 0.0, 80);
            hero.walk_grounded(&mut scene, 0.0, 20);
            hero.settings.drop_through = true;
            assert!(hero.walk(&mut scene, 0.0, 60).iter().all(|moved| moved.floor.is_none()));
            assert!(hero.feet(&scene).y > scene.at(lift).y + 30.0);
        }
    });
}

#[test]
fn rigid_body_passes_a_one_way_platform_from_below_and_lands_on_it() {
    for (index, platform) in one_way_bodies(1.0).into_iter().enumerate() {
        for (body, jump) in [ball(8.0), block(16.0)]
            .into_iter()
            .flat_map(|body| [4000.0, 70.0, 57.0].map(|jump| (body.clone(), jump)))
        {
            // rapier orders a pair by age, so try both.
            for platform_first in [true, false] {
                let (mut scene, _) = Scene::with_floor();
                let early = platform_first.then(|| scene.put(platform.clone(), 0.0, -60.0));
                let body = scene.put(body.clone().velocity(vec2(0.0, -speed_to_rise(jump))), 0.0, -8.0);
                early.unwrap_or_else(|| scene.put(platform.clone(), 0.0, -60.0));
                let height = |_| {
                    scene.run(1);
                    -8.0 - scene.at(body).y
                };
                println!("platform {index}, jump {jump}");
                near((0..900).map(height).fold(0.0, f32::max), jump, 0.5 + jump / 1000.0);
                near(scene.at(body).y, if jump > 60.0 { -68.0 } else { -8.0 }, 0.3);
            }
        }
    }
}

#[test]
fn rides_a_platform_for_a_minute_without_drifting() {
    each_hero(|shape, side| {
        for (reach, by_velocity) in
            [(vec2(0.0, 150.0), false), (vec2(150.0, 0.0), true), (vec2(120.0, -90.0), false)]
        {
            let mut scene = Scene::new();
            let lift = scene.put(Body::kinematic(Shape::rect(200.0, 10.0)), 0.0, 5.0);
            let mut hero = Hero::new(&mut scene, shape.clone(), 10.0 * side, 0.0);
            let offset = |scene: &Scene, hero: &Hero| hero.feet(scene) - scene.at(lift);
            for step in 1..=7200 {
                assert!(hero.go(&mut scene, 0.0).floor.is_some(), "at step {step}");
                // Back and forth at full speed, decided after the character has moved.
                let target = reach * side * (((step + 120) % 480 - 240_i32).abs() as f32 / 120.0 - 1.0)
                    + vec2(0.0, 5.0);
                if by_velocity {
                    let velocity = (target - scene.at(lift)) / STEP;
                    scene.set_velocity(lift, velocity);
                } else {
                    scene.move_to(lift, target);
                }
                scene.run(1);
                near_point(offset(&scene, &hero), vec2(10.0 * side, -5.0), 0.1);
            }
            scene.set_velocity(lift, Vec2::ZERO);
            assert_eq!(hero.walk_grounded(&mut scene, 60.0 * side, 60).floor_velocity, Vec2::ZERO);
            near_point(offset(&scene, &hero), vec2(40.0 * side, -5.0), 0.1);
        }
    });
}

#[test]
fn rides_a_crate_on_a_moving_platform() {
    each_hero(|shape, side| {
        let mut scene = Scene::new();
        let lift = scene.put(Body::kinematic(Shape::rect(200.0, 10.0)), 0.0, 5.0);
        let load = scene.put(block(32.0), 0.0, -16.0);
        let mut hero = Hero::new(&mut scene, shape, 0.0, -32.0);
        for step in 0..1200 {
            scene.set_velocity(lift, vec2(side, 0.5) * 80.0 * sin(step as f32 / 60.0));
            hero.walk_grounded(&mut scene, 0.0, 1);
            near_point(hero.feet(&scene) - scene.at(load), vec2(0.0, -16.0), 1.0);
        }
    });
}

#[test]
fn moving_wall_pushes_it_and_then_crushes_it_outside_the_rock() {
    each_hero(|shape, side| {
        let (mut scene, _) = Scene::with_floor();
        scene.put(wall(4.0, 200.0), 62.0 * side, -100.0);
        scene.put(
            Body::kinematic(Shape::rect(40.0, 100.0)).velocity(vec2(60.0 * side, 0.0)),
            -30.0 * side,
            -50.0,
        );
        let mut hero = Hero::new(&mut scene, shape, 0.0, 0.0);
        assert!(hero.walk(&mut scene, 0.0, 100).iter().all(|moved| !moved.crushed));
        near(hero.feet(&scene).x, 48.0 * side, 0.6);
        assert!(hero.walk_grounded(&mut scene, 0.0, 20).crushed);
        near(hero.feet(&scene).x, 52.0 * side, 0.05);
    });
}

#[test]
fn its_weight_tips_a_see_saw_against_a_lighter_load_only() {
    each_hero(|shape, side| {
        for (share, tilt) in [(0.0, 0.25), (0.7, 0.25), (1.4, -0.25)] {
            let mut scene = Scene::new();
            let plank = scene.put(Body::dynamic(Shape::rect(160.0, 6.0)).mass(0.2), 0.0, 3.0);
            scene.add_joint(Joint::hinge(plank, None, vec2(0.0, 3.0)).limits(-0.25, 0.25)).unwrap();
            let mut hero = Hero::new(&mut scene, shape.clone(), 60.0 * side, 0.0);
            let load = scene.state(hero.body).unwrap().mass * share + 1e-3;
            let load = scene.put(block(8.0).mass(load), -60.0 * side, -4.0);
            scene.add_joint(Joint::weld(load, plank)).unwrap();
            hero.walk_grounded(&mut scene, 0.0, 360);
            near(scene.angle(plank), tilt * side, 0.01);
            let rest = hero.feet(&scene);
            hero.walk_grounded(&mut scene, 0.0, 360);
            near_point(hero.feet(&scene), rest, 0.3);
            hero.walk_grounded(&mut scene, -60.0 * side, 220);
            near(scene.angle(plank), -0.25 * side, 0.02);
        }
    });
}

#[test]
fn hanging_platform_bears_exactly_its_weight() {
    let mut scene = Scene::new();
    let tray = scene.put(Body::dynamic(Shape::rect(60.0, 6.0)).mass(0.1).lock_rotation(), 0.0, 3.0);
    let rope = scene.add_joint(Joint::rope(tray, None, vec2(0.0, 3.0), vec2(0.0, -100.0))).unwrap();
    let mut hero = Hero::new(&mut scene, Shape::rect(16.0, 24.0), 0.0, -40.0);
    hero.walk(&mut scene, 0.0, 240);
    near(scene.joint_force(rope).unwrap(), (0.1 + 0.375) * GRAVITY, 5.0);
}
