use engine_core::physics::PhysicsSystem;
use engine_core::prelude::*;
use engine_physics::RapierPhysics;

use crate::scene::*;

/// A leaning stack of hinged planks, some with weak joints, among loose bodies.
fn collapsing(mut scene: Scene, loose: usize) -> Scene {
    scene.put(wall(4000.0, 40.0), 0.0, 20.0);
    let mut below = None;
    for level in 0..12 {
        let at = vec2(level as f32 * 4.0, -10.0 - level as f32 * 20.0);
        let plank = scene.put(block(20.0), at.x, at.y);
        let hinge = Joint::hinge(plank, below, at + 10.0);
        scene.add_joint(if level % 3 == 0 { hinge.breaks_at(3000.0) } else { hinge }).unwrap();
        below = Some(plank);
    }
    for index in 0..loose {
        let body = if index % 2 == 0 { ball(7.0).bounce(0.3) } else { block(14.0) };
        scene.put(
            body,
            70.0 + (index % 40) as f32 * 15.0 + (index / 40) as f32,
            -8.0 - (index / 40) as f32 * 15.0,
        );
    }
    scene
}

fn history(scene: &mut Scene, steps: usize) -> Vec<(Vec<Contact>, u64)> {
    (0..steps).map(|_| (scene.run(1), scene.hash())).collect()
}

#[test]
fn restored_collapse_repeats_every_hash_and_contact() {
    let mut scene = collapsing(Scene::new(), 20);
    scene.run(40);
    let snapshot = scene.snapshot();
    let late = scene.put(ball(8.0), 0.0, -400.0);
    let first = history(&mut scene, 1000);
    assert!(first.iter().map(|(contacts, _)| contacts.len()).sum::<usize>() > 20);

    let mut elsewhere = Scene::new();
    for scene in [&mut scene, &mut elsewhere] {
        scene.restore(&snapshot).unwrap();
        assert_eq!(scene.state(late), None);
        assert_eq!(scene.put(ball(8.0), 0.0, -400.0), late);
        assert!(history(scene, 1000) == first);
    }
}

#[test]
fn any_number_of_threads_gives_the_same_run() {
    let run = |threads| history(&mut collapsing(Scene(Scene::new().0.with_threads(threads)), 700), 60);
    let alone = run(1);
    assert!(run(2) == alone && run(3) == alone);
}

#[test]
fn stepping_leaves_the_thread_free_for_the_games_own_pools() {
    collapsing(Scene::new(), 0).run(1);
    assert_eq!(rayon::current_thread_index(), None);
}

/// Recordings verify this hash, so whatever changes it stops old recordings from replaying.
#[test]
fn fixed_scene_has_its_pinned_hash() {
    let hash = |config: Config| {
        let mut scene = collapsing(Scene(RapierPhysics::new(&config)), 40);
        let mut hero = Hero::new(&mut scene, Shape::capsule(16.0, 24.0), -100.0, -30.0);
        for _ in 0..300 {
            hero.go(&mut scene, 90.0);
            scene.step(1.0 / config.physics_hz as f32, &mut Vec::new());
        }
        scene.hash()
    };
    let pinned = 6_201_343_985_414_202_634;
    assert_eq!(hash(Config::default()), pinned);
    assert_ne!(hash(Config { physics_hz: 121, ..Config::default() }), pinned);
    assert_ne!(hash(Config { pixels_per_meter: 33.0, ..Config::default() }), pinned);
}

#[test]
fn only_edits_change_the_revision() {
    let (mut scene, floor) = Scene::with_floor();
    let hero = scene.put(Body::kinematic(Shape::circle(8.0)), 0.0, -50.0);
    let edits: [&dyn Fn(&mut Scene); 5] = [
        &|scene| _ = scene.move_character(hero, Vec2::X, &CharacterSettings::default()),
        &|scene| _ = scene.add_joint(Joint::weld(hero, floor)),
        &|scene| _ = scene.set_shape(floor, Shape::circle(3.0)),
        &|scene| scene.set_gravity(Vec2::X),
        &|scene| scene.clear(),
    ];
    for edit in edits {
        let before = scene.revision();
        scene.cast_ray(Vec2::ZERO, Vec2::ONE, QueryFilter::ALL);
        scene.run(1);
        assert_eq!(scene.revision(), before);
        edit(&mut scene);
        assert_ne!(scene.revision(), before);
    }
    assert_eq!(scene.body_count(), 0);
}
