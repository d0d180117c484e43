use engine_core::prelude::*;
use engine_core::testing::logs::warnings;

use crate::scene::*;

/// Makes a call twice, and expects one warning and an unchanged world.
#[track_caller]
fn assert_refused(scene: &mut Scene, call: &str, reason: &str, make: impl Fn(&mut Scene)) {
    let before = scene.hash();
    let notes = warnings(|| (0..2).for_each(|_| make(scene))).join("\n");
    assert!(
        notes.lines().count() == 1 && notes.contains(&format!(".{call} ")) && notes.contains(reason),
        "{notes}"
    );
    assert_eq!(scene.hash(), before);
}

fn polygon(points: &[(i32, i32)]) -> Shape {
    Shape::polygon(points.iter().map(|(x, y)| vec2(*x as f32, *y as f32)))
}

#[test]
fn unusable_body_is_an_error_that_names_the_cause() {
    let line = Shape::chain([Vec2::ZERO, Vec2::X]);
    let round = Shape::polygon((0..2000).map(|index| Vec2::from_angle(index as f32 / 320.0) * 900.0));
    let cases = [
        (wall(0.0, 5.0), "width is 0"),
        (wall(5.0, -1.0), "height is -1"),
        (ball(f32::NAN), "radius is NaN"),
        (ball(1e30), "at most 1e7"),
        (Body::fixed(polygon(&[(0, 0), (5, 5), (0, 0)])), "2 distinct points"),
        (Body::fixed(polygon(&[(0, 0), (5, 5), (9, 9)])), "one line"),
        (Body::fixed(polygon(&[(0, 0), (9, 9), (9, 0), (0, 9)])), "crosses itself"),
        (Body::fixed(polygon(&[(0, 0), (9, 0), (5, 0), (5, 9)])), "crosses itself"),
        (Body::fixed(round), "at most 1024"),
        (Body::fixed(Shape::chain([Vec2::X, Vec2::X])), "1 distinct points"),
        (Body::fixed(Shape::compound([])), "no parts"),
        (Body::fixed(Shape::compound([line.clone()])), "part of a compound"),
        (Body::dynamic(line), "cannot be dynamic"),
        (ball(1.0).at(Vec2::INFINITY), "position"),
        (ball(1.0).mass(0.0), "mass is 0"),
        (ball(1.0).friction(-1.0), "friction is -1"),
    ];
    let mut scene = Scene::new();
    for (body, cause) in cases {
        let message = scene.add(body).unwrap_err().to_string();
        assert!(message.starts_with("physics.add: ") && message.contains(cause), "{message}");
    }
    assert_eq!(scene.body_count(), 0);
}

#[test]
fn unusable_joint_is_an_error_that_names_the_cause() {
    let mut scene = Scene::new();
    let [body, gone] = [0.0, 50.0].map(|x| scene.put(ball(8.0), x, 0.0));
    scene.remove(gone);
    let cases = [
        (Joint::weld(body, body), "to itself"),
        (Joint::weld(body, gone), "does not exist"),
        (Joint::weld(body, None).motor(1.0, 1.0), "only a hinge or a slider"),
        (Joint::slider(body, None, Vec2::ZERO), "direction is 0"),
        (Joint::hinge(body, None, Vec2::NAN), "NaN"),
        (Joint::hinge(body, None, Vec2::ZERO).limits(1.0, -1.0), "upper limit"),
        (Joint::rope(body, None, Vec2::ZERO, Vec2::ZERO), "length is 0"),
    ];
    for (joint, cause) in cases {
        let message = scene.add_joint(joint).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn bad_value_or_stale_id_warns_once_by_name_and_changes_nothing() {
    let scene = &mut Scene::new();
    let [body, gone] = [0.0, 50.0].map(|x| scene.put(ball(8.0), x, 0.0));
    let hero = scene.put(Body::kinematic(Shape::circle(8.0)), 100.0, 0.0);
    let [weld, lost] = [body, gone].map(|id| scene.add_joint(Joint::weld(id, None)).unwrap());
    scene.remove(gone);
    let settings = CharacterSettings::default();

    assert_refused(scene, "set_velocity", "NaN", |scene| scene.set_velocity(body, Vec2::NAN));
    assert_refused(scene, "apply_torque", "NaN", |scene| scene.apply_torque(body, f32::INFINITY));
    assert_refused(scene, "apply_impulse_at", "NaN", |scene| {
        scene.apply_impulse_at(body, Vec2::X, Vec2::NAN)
    });
    assert_refused(scene, "teleport", "NaN", |scene| scene.teleport(body, Vec2::splat(1e30)));
    assert_refused(scene, "set_gravity", "NaN", |scene| scene.set_gravity(Vec2::NAN));
    assert_refused(scene, "cast_ray", "NaN", |scene| {
        assert!(scene.cast_ray(Vec2::ZERO, Vec2::NAN, QueryFilter::ALL).is_none())
    });
    assert_refused(scene, "move_character", "NaN", |scene| {
        _ = scene.move_character(hero, Vec2::NAN, &settings)
    });
    assert_refused(scene, "move_character", "not kinematic", |scene| {
        _ = scene.move_character(body, Vec2::X, &settings)
    });
    assert_refused(scene, "apply_force", "does not exist", |scene| scene.apply_force(gone, Vec2::X));
    assert_refused(scene, "remove", "does not exist", |scene| scene.remove(gone));
    assert_refused(scene, "remove_joint", "does not exist", |scene| scene.remove_joint(lost));
    assert_refused(scene, "set_motor", "another kind", |scene| scene.set_motor(weld, 1.0, 1.0));
    assert_eq!((scene.state(gone), scene.joint_force(lost)), (None, None));
}

#[test]
fn the_most_extreme_values_that_are_accepted_leave_every_pose_finite() {
    for size in [1e-6, 0.01, 1e7] {
        let (mut scene, _) = Scene::with_floor();
        let bodies = [
            ball(size),
            block(size).density(1e-6),
            block(8.0).mass(1e7).bounce(1e12),
            block(8.0).gravity_scale(1e12),
        ];
        let ids = bodies.map(|body| scene.put(body, 0.0, -4.0));
        let hero = scene.put(Body::kinematic(Shape::rect(size, size)), 0.0, -4.0);
        scene.add_joint(Joint::spring(ids[0], ids[2], Vec2::ZERO, Vec2::ZERO, 1e7, 0.0)).unwrap();
        for _ in 0..20 {
            ids.iter().for_each(|id| scene.apply_impulse_at(*id, Vec2::splat(1e12), Vec2::splat(-1e7)));
            scene.move_character(hero, vec2(1e7, 3.0), &CharacterSettings::default());
            scene.cast_shape(&Shape::circle(size), Pose::default(), Vec2::splat(1e12), QueryFilter::ALL);
            scene.run(1);
        }
        assert!(scene.body_ids().iter().all(|id| scene.at(*id).is_finite()));
    }
}
