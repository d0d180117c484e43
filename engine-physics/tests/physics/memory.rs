use std::collections::VecDeque;

use engine_core::physics::PhysicsSystem;
use engine_core::prelude::*;
use engine_core::testing::{CountingHeap, HeapUse};

use crate::scene::*;

#[global_allocator]
static HEAP: CountingHeap = CountingHeap;

/// Fails if a copy of the world is much larger after 4,000 more steps of `edit` than after the first 400.
fn assert_stays_level(mut edit: impl FnMut(&mut Scene, usize)) {
    let (mut scene, _) = Scene::with_floor();
    let [early, late] = [400, 4000].map(|steps| {
        for step in 0..steps {
            edit(&mut scene, step);
            scene.run(1);
        }
        HeapUse::of(|| scene.snapshot()).1.growth
    });
    assert!(late < early + early / 10, "from {early} bytes to {late}");
}

fn place(step: usize) -> Vec2 {
    vec2((step % 20) as f32 * 30.0, -4.0)
}

#[test]
fn bodies_that_come_and_go_in_one_step_leave_nothing_behind() {
    let mut balls = VecDeque::new();
    assert_stays_level(|scene, step| {
        if balls.len() == 10 {
            scene.remove(balls.pop_front().unwrap());
        }
        balls.push_back(scene.add(ball(4.0).at(place(step))).unwrap());
    });
}

#[test]
fn levels_that_follow_each_other_leave_nothing_behind() {
    assert_stays_level(|scene, step| {
        if step % 4 == 0 {
            scene.clear();
            scene.put(wall(2000.0, 40.0), 0.0, 20.0);
            let [one, other, _] = [0, 1, 2].map(|index| scene.add(block(8.0).at(place(index))).unwrap());
            scene.add_joint(Joint::hinge(one, other, place(0))).unwrap();
            scene.add(wall(100.0, 100.0).sensor()).unwrap();
        }
    });
}

#[test]
fn teleports_new_shapes_and_passing_joints_leave_nothing_behind() {
    let (mut pair, mut joint) = (None, None);
    assert_stays_level(|scene, step| {
        let [one, other] = *pair.get_or_insert_with(|| [0.0, 9.0].map(|x| scene.put(block(8.0), x, -4.0)));
        scene.teleport(one, place(step));
        scene.teleport(other, place(step + step % 2) + vec2(8.0, 0.0));
        scene.set_shape(other, Shape::circle(3.0 + (step % 2) as f32)).unwrap();
        if let Some(old) = joint.replace(scene.add_joint(Joint::hinge(one, other, place(step))).unwrap()) {
            scene.remove_joint(old);
        }
    });
}

fn level(scene: &mut Scene, bodies: usize, body: &Body) {
    scene.clear();
    scene.put(wall(8000.0, 40.0), 0.0, 20.0);
    for index in 0..bodies {
        scene.put(body.clone(), (index % 100) as f32 * 9.0, -4.0 - (index / 100) as f32 * 8.0);
    }
    scene.run(3);
}

fn allocated_by_snapshot(scene: &Scene) -> usize {
    HeapUse::of(|| scene.snapshot()).1.growth as usize
}

#[test]
fn a_small_level_after_a_big_one_is_small_again() {
    let mut scene = Scene::new();
    let [before, big, after] = [20, 3000, 20].map(|bodies| {
        level(&mut scene, bodies, &ball(4.0));
        allocated_by_snapshot(&scene)
    });
    assert!(big > 50 * before && after < before + before / 10, "{before}, {big}, then {after} bytes");
}

#[test]
fn what_outlasts_a_big_level_goes_on_undisturbed_and_small() {
    let mut scene = Scene::new();
    level(&mut scene, 3000, &wall(4.0, 4.0).sensor());
    let level = scene.body_ids();
    let (resting, hanging) = (scene.put(block(8.0), -500.0, -4.0), scene.put(block(8.0), -600.0, -50.0));
    let joint = scene.add_joint(Joint::hinge(hanging, None, vec2(-600.0, -90.0))).unwrap();
    scene.run(10);
    let big = allocated_by_snapshot(&scene);
    level[1..].iter().for_each(|body| scene.remove(*body));
    assert_eq!(scene.run(30), []);
    assert!(allocated_by_snapshot(&scene) < big / 50);
    near_point(scene.at(resting), vec2(-500.0, -4.0), 0.2);
    near_point(scene.at(hanging), vec2(-600.0, -50.0), 0.2);
    assert!(scene.joint_force(joint).unwrap() > 0.0 && scene.touching(resting)[..] == level[..1]);
}

#[test]
fn a_snapshot_reports_what_it_allocates() {
    let mut fits = true;
    for body in [ball(4.0), block(8.0), wall(4.0, 4.0).sensor(), ball(6.0).sensor().gravity_scale(0.0)] {
        for bodies in [0, 20, 300, 1100] {
            let mut scene = Scene::new();
            level(&mut scene, bodies, &body);
            let (reported, allocated) = (scene.snapshot().footprint().own, allocated_by_snapshot(&scene));
            println!("{bodies} of {:?}: {reported} for {allocated}", body.shape);
            fits &= reported >= allocated * 9 / 10 && reported <= allocated * 5 / 4 + 8000;
        }
    }
    assert!(fits);
}

#[test]
fn a_snapshot_reports_the_shapes_that_it_keeps_alive_as_shared() {
    let jagged =
        |points: usize| (0..points).map(|index| vec2(index as f32 * 4.0, -10.0 - (index % 2) as f32));
    let ring = |points| jagged(points).chain([vec2(0.0, 500.0)]).collect::<Vec<_>>();
    let shapes: [&dyn Fn() -> Shape; 3] =
        [&|| Shape::Terrain([ring(5000)].into()), &|| Shape::chain(jagged(5000)), &|| {
            Shape::compound((0..2000).map(|index| Shape::rect(4.0, 4.0).at(vec2(index as f32 * 4.0, 0.0))))
        }];
    for shape in shapes {
        let mut scene = Scene::new();
        let held = HeapUse::of(|| scene.add(Body::fixed(shape())).unwrap()).1.growth as usize;
        let [one, other] = [0, 1].map(|_| scene.snapshot());
        let shared = &one.footprint().shared;
        assert_eq!(*shared, other.footprint().shared);
        let reported: usize = shared.iter().map(|[_, bytes]| bytes).sum();
        assert!(reported >= held * 9 / 10 && reported <= held * 3 / 2, "{reported} for {held}");
    }
}
