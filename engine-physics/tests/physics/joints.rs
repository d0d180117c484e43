use engine_core::prelude::*;

use crate::scene::*;

#[test]
fn hinge_swings_to_its_limit_about_its_pivot() {
    for side in SIDES {
        let mut scene = Scene::new();
        let arm = scene.put(Body::dynamic(Shape::rect(100.0, 8.0)), 50.0 * side, 0.0);
        scene.add_joint(Joint::hinge(arm, None, Vec2::ZERO).limits(-0.2, 0.5)).unwrap();
        scene.run(240);
        near(scene.angle(arm), if side > 0.0 { 0.5 } else { -0.2 }, 0.01);
        near(scene.at(arm).length(), 50.0, 0.1);
    }
}

#[test]
fn motor_drives_the_first_body_as_far_as_its_strength_allows() {
    for side in SIDES {
        let mut scene = Scene::weightless();
        let wheel = scene.put(ball(16.0), 0.0, 0.0);
        let hinge =
            scene.add_joint(Joint::hinge(wheel, None, Vec2::ZERO).motor(3.0 * side, f32::INFINITY)).unwrap();
        let cart = scene.put(block(32.0).angle(1.0), 0.0, 200.0);
        scene
            .add_joint(Joint::slider(cart, None, vec2(3.0 * side, 4.0)).motor(500.0, 100.0).limits(0.0, 80.0))
            .unwrap();
        scene.run(120);
        near(scene.state(wheel).unwrap().spin, 3.0 * side, 0.01);
        near_point(scene.velocity(cart).unwrap(), vec2(60.0 * side, 80.0), 0.5);
        scene.set_motor(hinge, -side, f32::INFINITY);
        scene.run(120);
        near(scene.state(wheel).unwrap().spin, -side, 0.01);
        near_point(scene.at(cart), vec2(48.0 * side, 264.0), 0.3);
        near(scene.angle(cart), 1.0, 1e-3);
    }
}

#[test]
fn rope_is_slack_until_its_length_and_then_bears_the_weight() {
    let mut scene = Scene::new();
    let weight = scene.put(block(32.0).mass(2.0), 0.0, 20.0);
    let rope = scene.add_joint(Joint::rope(weight, None, vec2(0.0, 20.0), Vec2::ZERO).length(100.0)).unwrap();
    scene.run(20);
    assert_eq!(scene.joint_force(rope), Some(0.0));
    scene.run(60);
    near(scene.at(weight).y, 100.0, 0.3);
    near(scene.joint_force(rope).unwrap(), 2.0 * GRAVITY, 20.0);
}

#[test]
fn spring_swings_at_its_frequency_whatever_the_mass() {
    for mass in [0.1, 50.0] {
        let mut scene = Scene::weightless();
        let weight = scene.put(ball(8.0).mass(mass), 120.0, 0.0);
        scene
            .add_joint(Joint::spring(weight, None, vec2(120.0, 0.0), Vec2::ZERO, 1.0, 0.0).length(100.0))
            .unwrap();
        for expected in [100.0, 80.0, 100.0, 120.0] {
            scene.run(30);
            near(scene.at(weight).x, expected, 1.5);
        }
    }
}

#[test]
fn welded_bodies_move_as_one_and_collide_again_when_parted() {
    let mut scene = Scene::weightless();
    let [a, b] = [0.0, 20.0].map(|x| scene.put(block(32.0), x, 0.0));
    let weld = scene.add_joint(Joint::weld(a, b)).unwrap();
    scene.apply_impulse(a, vec2(0.0, 40.0));
    assert_eq!(scene.run(120), []);
    near(scene.at(a).distance(scene.at(b)), 20.0, 0.05);
    near(scene.angle(a), scene.angle(b), 1e-3);
    scene.remove_joint(weld);
    assert!(scene.run(2)[0].began);
}

#[test]
fn joint_breaks_above_its_force_only() {
    for (limit, holds) in [(1.2 * GRAVITY, true), (0.8 * GRAVITY, false)] {
        let mut scene = Scene::new();
        let weight = scene.put(block(32.0), 0.0, 0.0);
        let weld = scene.add_joint(Joint::weld(weight, None).breaks_at(limit)).unwrap();
        scene.run(60);
        assert_eq!((scene.joint_force(weld).is_some(), scene.at(weight).y < 1.0), (holds, holds));
    }
}

#[test]
fn jolt_breaks_a_rope_whenever_in_a_step_it_comes() {
    for slack in 0..16 {
        let mut scene = Scene::weightless();
        let weight = scene.put(block(32.0).velocity(vec2(480.0, 0.0)), 50.0, 0.0);
        let rope = Joint::rope(weight, None, vec2(50.0, 0.0), Vec2::ZERO).length(60.0 + slack as f32 / 4.0);
        let rope = scene.add_joint(rope.breaks_at(10.0 * GRAVITY)).unwrap();
        scene.run(30);
        assert_eq!(scene.joint_force(rope), None, "with slack {slack}");
    }
}

#[test]
fn blow_breaks_a_weld_whenever_in_a_step_it_comes() {
    for (head_start, (speed, holds)) in
        (0..16).flat_map(|start| [(480.0, false), (5.0, true)].map(|case| (start, case)))
    {
        let mut scene = Scene::weightless();
        let target = scene.put(block(32.0), 0.0, 0.0);
        let weld = scene.add_joint(Joint::weld(target, None).breaks_at(10.0 * GRAVITY)).unwrap();
        scene.put(block(32.0).velocity(vec2(speed, 0.0)), -33.0 - head_start as f32 / 4.0, 0.0);
        assert!(scene.run(150)[0].began);
        assert_eq!(scene.joint_force(weld).is_some(), holds, "{speed} from {head_start}");
    }
}

#[test]
fn breakable_chain_that_holds_hangs_as_a_plain_one_does() {
    let depth = |limit: Option<f32>| {
        let (mut scene, mut last) = (Scene::new(), None);
        for link in 0..10 {
            let top = vec2(0.0, link as f32 * 20.0);
            let body = scene.put(block(16.0), 0.0, top.y + 10.0);
            scene.add_joint(Joint { break_force: limit, ..Joint::hinge(body, last, top) }).unwrap();
            last = Some(body);
        }
        scene.run(240);
        scene.at(last.unwrap()).y
    };
    near(depth(Some(5.0 * GRAVITY)), depth(None), 0.5);
}

#[test]
fn drag_brings_a_sleeper_to_the_target_but_not_through_the_floor() {
    let (mut scene, _) = Scene::with_floor();
    let body = scene.put(block(32.0), 0.0, -16.0);
    scene.run(240);
    let drag = scene.add_joint(Joint::drag(body, vec2(0.0, -16.0))).unwrap();
    scene.drag_to(drag, vec2(200.0, -150.0));
    scene.run(240);
    near_point(scene.at(body), vec2(200.0, -150.0), 1.0);
    scene.drag_to(drag, vec2(200.0, 300.0));
    scene.run(120);
    near(scene.at(body).y, -16.0, 1.0);
}

#[test]
fn rope_keeps_its_length_under_a_load_far_heavier_than_what_it_hangs_from() {
    for side in SIDES {
        let mut scene = Scene::new();
        scene.set_gravity(vec2(0.0, 2000.0));
        let beam = scene.put(Body::dynamic(Shape::rect(384.0, 8.0)).mass(1.0), 0.0, 0.0);
        scene.add_joint(Joint::hinge(beam, None, Vec2::ZERO).limits(-0.22, 0.22)).unwrap();
        let tip = vec2(192.0 * side, 0.0);
        let load = scene.put(ball(12.0).mass(8.0).damping(1.6), tip.x, 150.0);
        scene.add_joint(Joint::rope(load, beam, tip.with_y(150.0), tip)).unwrap();
        scene.run(1200);
        near(scene.at(load).distance(scene.state(beam).unwrap().pose.to_world(tip)), 150.0, 1.0);
    }
}
