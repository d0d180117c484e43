//! Each call does what its name says, with any other and in either order.

use engine_core::physics::{BodyKind, BodyState};
use engine_core::prelude::*;

use crate::scene::*;

/// A call, and the parts of a body's motion that it sets outright. Of two that set the same, the later wins.
struct Call {
    name: &'static str,
    sets: &'static [Part],
    make: fn(&mut Scene, BodyId),
}

#[derive(PartialEq)]
enum Part {
    Place,
    Travel,
    Spin,
}

const PLACE: Vec2 = vec2(40.0, -30.0);

const CALLS: [Call; 11] = {
    use Part::*;
    [
        Call { name: "teleport", sets: &[Place], make: |scene, body| scene.teleport(body, PLACE) },
        Call { name: "move_to", sets: &[Place, Travel], make: |scene, body| scene.move_to(body, -PLACE) },
        Call {
            name: "set_velocity",
            sets: &[Travel],
            make: |scene, body| scene.set_velocity(body, Vec2::X * 60.0),
        },
        Call { name: "set_spin", sets: &[Spin], make: |scene, body| scene.set_spin(body, 1.0) },
        Call {
            name: "move_character",
            sets: &[Place, Travel],
            make: |scene, body| _ = scene.move_character(body, Vec2::Y * 3.0, &CharacterSettings::TOP_DOWN),
        },
        Call {
            name: "apply_force",
            sets: &[],
            make: |scene, body| scene.apply_force(body, Vec2::Y * 1200.0),
        },
        Call { name: "apply_torque", sets: &[], make: |scene, body| scene.apply_torque(body, 6000.0) },
        Call {
            name: "apply_impulse",
            sets: &[Travel],
            make: |scene, body| scene.apply_impulse(body, Vec2::Y * 9.0),
        },
        Call {
            name: "set_shape",
            sets: &[],
            make: |scene, body| scene.set_shape(body, Shape::capsule(10.0, 30.0)).unwrap(),
        },
        Call { name: "set_gravity", sets: &[], make: |scene, _| scene.set_gravity(Vec2::X * 20.0) },
        Call { name: "saving", sets: &[], make: |scene, _| *scene = scene.reopened(false) },
    ]
};

/// The body's state a second after `calls`, which come when it has lain for `rest` steps.
fn after(body: &Body, rest: usize, calls: &[&Call]) -> BodyState {
    let mut scene = Scene::weightless();
    let id = scene.add(body.clone()).unwrap();
    scene.run(rest);
    calls.iter().for_each(|call| (call.make)(&mut scene, id));
    scene.run(120);
    scene.state(id).unwrap()
}

#[test]
fn calls_that_set_different_things_agree_in_either_order_awake_or_asleep() {
    for kind in [BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Fixed] {
        for shape in [Shape::rect(16.0, 8.0), Shape::circle(6.0).at(vec2(20.0, 0.0))] {
            let body = Body { kind, ..Body::dynamic(shape).mass(2.0) };
            for (index, one) in CALLS.iter().enumerate() {
                for other in
                    CALLS[..index].iter().filter(|other| !one.sets.iter().any(|set| other.sets.contains(set)))
                {
                    println!("{} and {} on {body:?}", one.name, other.name);
                    let expected = after(&body, 0, &[one, other]);
                    for found in [
                        after(&body, 0, &[other, one]),
                        after(&body, 100, &[one, other]),
                        after(&body, 100, &[other, one]),
                    ] {
                        near_point(found.pose.position, expected.pose.position, 0.01);
                        near(found.pose.angle, expected.pose.angle, 0.001);
                        near_point(found.velocity, expected.velocity, 0.01);
                        near(found.spin, expected.spin, 0.001);
                    }
                }
            }
        }
    }
}

#[test]
fn of_two_ways_to_move_a_kinematic_body_the_later_wins() {
    let [teleport, move_to, set_velocity, _, walk, ..] = &CALLS;
    let cases = [
        ([teleport, move_to], -PLACE),
        ([move_to, teleport], PLACE),
        ([move_to, set_velocity], Vec2::X * 60.0),
        ([set_velocity, move_to], -PLACE),
        ([walk, set_velocity], Vec2::X * 60.0),
        ([set_velocity, walk], Vec2::Y * 3.0),
        ([walk, teleport], PLACE),
        ([teleport, walk], PLACE + Vec2::Y * 3.0),
        ([walk, move_to], -PLACE),
    ];
    for (calls, expected) in cases {
        println!("{}, then {}", calls[0].name, calls[1].name);
        near_point(after(&Body::kinematic(Shape::circle(4.0)), 100, &calls).pose.position, expected, 0.01);
    }
}

#[test]
fn a_saw_follows_its_path_and_spins_about_its_position() {
    for shape in [Shape::rect(64.0, 8.0), Shape::rect(64.0, 8.0).at(vec2(32.0, 0.0))] {
        for way in ["built spinning", "spin first", "spin last", "spin after the path", "by velocity"] {
            println!("{way}");
            let mut scene = Scene::new();
            let saw =
                scene.put(Body::kinematic(shape.clone()).spin(f32::from(way.starts_with('b'))), 0.0, 0.0);
            for step in 1..=240 {
                if way == "spin first" {
                    scene.set_spin(saw, 1.0);
                }
                match way {
                    "by velocity" => scene.set_velocity(saw, Vec2::X * 100.0),
                    _ => scene.move_to(saw, vec2(step as f32 / 1.2, 0.0)),
                }
                if way == "spin last" {
                    scene.set_spin(saw, 1.0);
                }
                scene.run(1);
            }
            if way == "spin after the path" {
                scene.set_spin(saw, 1.0);
                scene.run(240);
            }
            near_point(scene.at(saw), vec2(200.0, 0.0), 0.01);
            near(scene.angle(saw), 2.0, 0.001);
        }
    }
}

#[test]
fn a_platform_that_is_moved_and_spun_carries_its_rider_round() {
    let [steered, free] = [true, false].map(|steered| {
        let mut scene = Scene::new();
        let wheel = scene.put(Body::kinematic(Shape::circle(200.0)).spin(0.1), 0.0, 200.0);
        let mut hero = Hero::new(&mut scene, Shape::capsule(16.0, 24.0), 0.0, 0.0);
        if steered {
            scene.move_to(wheel, vec2(0.0, 200.0));
        }
        hero.walk_grounded(&mut scene, 0.0, 120);
        hero.feet(&scene)
    });
    near(free.x, 20.0, 1.0);
    near_point(steered, free, 0.1);
}

#[test]
fn an_impulse_at_a_point_goes_by_where_the_body_has_just_been_put() {
    let mut scene = Scene::weightless();
    let [teleported, reshaped] = [0.0, 500.0].map(|y| scene.put(block(16.0), 0.0, y));
    scene.teleport(teleported, vec2(300.0, 0.0));
    scene.set_shape(reshaped, Shape::circle(8.0).at(vec2(300.0, 0.0))).unwrap();
    for (body, y) in [(teleported, 0.0), (reshaped, 500.0)] {
        scene.apply_impulse_at(body, Vec2::Y, vec2(300.0, y));
        near(scene.state(body).unwrap().spin, 0.0, 0.001);
    }
}

#[test]
fn a_sleeper_notices_whatever_happens_to_what_holds_it() {
    let changes: [fn(&mut Scene, BodyId); 4] = [
        |scene, holder| scene.remove(holder),
        |scene, holder| scene.teleport(holder, vec2(0.0, 100.0)),
        |scene, holder| scene.set_velocity(holder, Vec2::Y * 100.0),
        |scene, holder| scene.move_to(holder, vec2(0.0, 100.0)),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        for (kind, hangs) in [
            (BodyKind::Kinematic, false),
            (BodyKind::Kinematic, true),
            (BodyKind::Fixed, false),
            (BodyKind::Fixed, true),
        ] {
            if kind == BodyKind::Fixed && index >= 2 {
                continue;
            }
            let mut scene = Scene::new();
            let holder = scene.put(Body { kind, ..wall(40.0, 8.0) }, 0.0, 4.0);
            let sleeper = scene.put(block(8.0), 0.0, if hangs { 50.0 } else { -4.0 });
            if hangs {
                scene.add_joint(Joint::rope(sleeper, holder, vec2(0.0, 50.0), vec2(0.0, 4.0))).unwrap();
            }
            scene.run(240);
            let before = scene.at(sleeper).y;
            change(&mut scene, holder);
            scene.run(60);
            assert!(scene.at(sleeper).y > before + 20.0, "change {index} of a {kind:?} body; hangs: {hangs}");
        }
    }
}

#[test]
fn every_joint_holds_whatever_is_done_before_its_first_step() {
    let joints: [fn(BodyId) -> Joint; 6] = [
        |body| Joint::hinge(body, None, Vec2::ZERO),
        |body| Joint::slider(body, None, Vec2::X),
        |body| Joint::weld(body, None),
        |body| Joint::rope(body, None, Vec2::ZERO, Vec2::NEG_Y * 30.0),
        |body| Joint::spring(body, None, Vec2::ZERO, Vec2::NEG_Y * 30.0, 8.0, 1.0),
        |body| Joint::drag(body, Vec2::ZERO),
    ];
    let edits: [fn(&mut Scene, BodyId); 4] = [
        |_, _| {},
        |scene, body| scene.teleport(body, Vec2::Y * 5.0),
        |scene, body| scene.set_shape(body, Shape::circle(60.0)).unwrap(),
        |scene, _| *scene = scene.reopened(false),
    ];
    for (joint, edit, rest) in joints
        .into_iter()
        .flat_map(|joint| edits.into_iter().flat_map(move |edit| [(joint, edit, 0), (joint, edit, 120)]))
    {
        let mut scene = Scene::new();
        let body = scene.put(block(8.0), 0.0, 0.0);
        let id = scene.add_joint(joint(body)).unwrap();
        scene.run(rest);
        edit(&mut scene, body);
        scene.run(240);
        near_point(scene.at(body), Vec2::ZERO, 1.0);
        scene.remove_joint(id);
        scene.run(60);
        assert!(scene.at(body).y > 100.0);
    }
}

#[test]
fn a_fast_kinematic_body_meets_a_thin_sensor_once_wherever_its_steps_fall() {
    for start in 0..50 {
        for senses in [false, true] {
            let mut scene = Scene::new();
            let line = scene.put(Body { sensor: !senses, ..wall(1.0, 100.0) }, 0.0, 0.0);
            scene.put(wall(1.0, 100.0).sensor().collides_with(Layers::NONE), 30.0, 0.0);
            let dart = Body::kinematic(Shape::rect(8.0, 8.0)).velocity(Vec2::X * 6000.0);
            let dart = scene.put(Body { sensor: senses, ..dart }, -100.3 - start as f32, 0.0);
            let seen: Vec<_> = scene.run(10).iter().map(|it| (it.began, it.sensor, it.other(dart))).collect();
            assert_eq!(seen, [(true, true, Some(line)), (false, true, Some(line))], "from {start}");
        }
    }
}
