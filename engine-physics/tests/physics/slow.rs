//! Slow motion is kept: nothing falls asleep on its way, or loses its way to rounding.

use engine_core::prelude::*;

use crate::scene::*;

const TEN_SECONDS: usize = 1200;

#[test]
fn slow_motors_keep_going() {
    let mut scene = Scene::weightless();
    let [wheel, late, piston] = [0.0, 100.0, 200.0].map(|y| scene.put(ball(8.0), 0.0, y));
    scene.add_joint(Joint::hinge(wheel, None, Vec2::ZERO).motor(0.1, 1.0e6)).unwrap();
    scene.add_joint(Joint::slider(piston, None, Vec2::X).motor(1.0, 1.0e6)).unwrap();
    let hinge = scene.add_joint(Joint::hinge(late, None, vec2(0.0, 100.0))).unwrap();
    scene.run(TEN_SECONDS / 2);
    scene.set_motor(hinge, -0.1, 1.0e6);
    scene.run(TEN_SECONDS / 2);
    near(scene.angle(wheel), 1.0, 0.01);
    near(scene.angle(late), -0.5, 0.01);
    near(scene.at(piston).x, 10.0, 0.1);
}

#[test]
fn what_coasts_keeps_going() {
    let (mut scene, _) = Scene::with_floor();
    let free = |body: Body| body.gravity_scale(0.0);
    let drifting = scene.put(free(ball(8.0)).velocity(Vec2::X * 3.0), 0.0, -100.0);
    let in_water = scene.put(free(ball(8.0)).velocity(Vec2::X * 0.2), 0.0, -200.0);
    scene.put(wall(100.0, 40.0).sensor(), 0.0, -200.0);
    let turning = scene.put(free(block(8.0)).spin(0.1), 0.0, -300.0);
    let sinking = scene.put(ball(8.0).gravity_scale(0.001), 0.0, -500.0);
    let on_ice = scene.put(block(8.0).friction(0.0).velocity(Vec2::X * 2.0), 0.0, -4.0);
    scene.run(TEN_SECONDS);
    near(scene.at(drifting).x, 30.0, 0.1);
    near(scene.at(in_water).x, 2.0, 0.02);
    near(scene.angle(turning), 1.0, 0.01);
    near(scene.at(sinking).y, -451.0, 0.5);
    near(scene.at(on_ice).x, 20.0, 0.2);
}

#[test]
fn a_slow_lift_carries_its_load() {
    let mut scene = Scene::new();
    scene.put(Body::kinematic(Shape::rect(60.0, 8.0)).velocity(vec2(1.0, 1.0)), 0.0, 4.0);
    let load = scene.put(block(8.0), 0.0, -4.0);
    scene.run(TEN_SECONDS);
    near_point(scene.at(load), vec2(10.0, 6.0), 0.3);
}

#[test]
fn what_has_come_to_rest_sleeps_near_and_far() {
    for far in [0.0, 5000.0, 150_000.0] {
        let mut scene = Scene::new();
        scene.put(wall(400.0, 40.0), far, far + 20.0);
        let mut bodies: Vec<_> =
            (0..6).map(|level| scene.put(block(32.0), far, far - 16.0 - 32.0 * level as f32)).collect();
        bodies.push(scene.put(
            ball(8.0).gravity_scale(0.0).damping(3.0).velocity(Vec2::X * 50.0),
            far,
            far - 400.0,
        ));
        bodies.push(scene.put(block(8.0), far + 100.0, far - 50.0));
        scene.add_joint(Joint::hinge(bodies[7], None, vec2(far + 100.0, far - 90.0))).unwrap();
        scene.run(TEN_SECONDS);
        let before = scene.hash();
        scene.run(10);
        assert_eq!(scene.hash(), before, "at {far}");
        near_point(scene.at(bodies[5]) - far, vec2(0.0, -176.0), 1.5);
    }
}

#[test]
fn speeds_are_true_far_from_the_origin() {
    for far in [1500.0, 5000.0, 70_000.0, -140_000.0, 199_000.0] {
        for speed in [2.0, 5.0, -20.0, 100.0] {
            let mut scene = Scene::weightless();
            let velocity = Vec2::splat(speed);
            let bodies = [
                ball(8.0).velocity(velocity),
                Body::kinematic(Shape::circle(8.0)).velocity(velocity),
                Body::kinematic(Shape::circle(8.0)),
            ];
            let bodies = bodies.map(|body| scene.put(body.collides_with(Layers::NONE), far, far));
            for _ in 0..TEN_SECONDS {
                scene.move_character(bodies[2], velocity * STEP, &CharacterSettings::TOP_DOWN);
                scene.run(1);
            }
            println!("{speed} px/s at {far}");
            bodies
                .iter()
                .for_each(|body| near_point((scene.at(*body) - far) / (10.0 * speed), Vec2::ONE, 0.02));
        }
    }
}

#[test]
fn a_new_origin_changes_nothing_but_the_numbers() {
    let origin = vec2(4096.0, -1024.0);
    let [stayed, moved] = [Vec2::ZERO, origin].map(|origin| {
        let (mut scene, _) = Scene::with_floor();
        let [resting, swinging, dragged] =
            [(0.0, -8.0), (100.0, -100.0), (300.0, -100.0)].map(|(x, y)| scene.put(block(16.0), x, y));
        scene.add_joint(Joint::hinge(swinging, None, vec2(150.0, -100.0))).unwrap();
        let drag = scene.add_joint(Joint::drag(dragged, vec2(300.0, -100.0))).unwrap();
        let lift = scene.put(Body::kinematic(Shape::rect(60.0, 8.0)), -200.0, -96.0);
        let mut hero = Hero::new(&mut scene, Shape::rect(16.0, 24.0), -200.0, -100.0);
        hero.walk(&mut scene, 0.0, 30);
        scene.drag_to(drag, vec2(320.0, -120.0));
        scene.move_to(lift, vec2(-198.0, -96.0));
        hero.go(&mut scene, 0.0);
        let drawn = scene.blended_pose(swinging, 0.5).unwrap().position;
        if origin != Vec2::ZERO {
            scene.move_origin(origin);
        }
        near_point(scene.blended_pose(swinging, 0.5).unwrap().position + origin, drawn, 0.01);
        assert_eq!(scene.bodies_at(scene.at(resting), QueryFilter::ALL)[..], [resting]);
        assert_eq!(scene.run(40), []);
        [resting, swinging, dragged, lift, hero.body].map(|body| scene.at(body) + origin)
    });
    stayed.into_iter().zip(moved).for_each(|(stayed, moved)| near_point(moved, stayed, 0.1));
}
