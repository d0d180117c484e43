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
