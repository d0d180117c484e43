//! Physics in a saved world.

use ciborium::Value;
use engine_core::physics::PhysicsSystem;
use engine_core::prelude::*;

use crate::scene::*;

/// Written by [`fairground`] in the first release that saved worlds.
const FORMAT_1: &[u8] = include_bytes!("format-1.cbor");

/// One of each kind of body, shape and joint, with edits pending. The bodies' tags count from 1.
fn fairground() -> Scene {
    let mut scene = Scene::new();
    let ground = scene.put(wall(1.0, 1.0).tag(1), 0.0, 0.0);
    scene.set_patches(ground, &slab()).unwrap();
    scene.put(block(16.0).tag(2), -300.0, -8.0);
    scene.put(wall(60.0, 4.0).one_way().tag(3), -200.0, -50.0);
    scene.put(
        Body::dynamic(Shape::polygon([vec2(-8.0, 8.0), vec2(0.0, -8.0), vec2(8.0, 8.0)])).tag(4),
        -200.0,
        -60.0,
    );
    let wheel = scene.put(ball(10.0).tag(5), -100.0, -100.0);
    scene.add_joint(Joint::hinge(wheel, None, vec2(-100.0, -100.0)).motor(1.0, f32::INFINITY)).unwrap();
    let lamp = scene.put(
        Body::dynamic(Shape::compound([Shape::circle(4.0), Shape::rect(2.0, 9.0).at(Vec2::Y)])).tag(6),
        0.0,
        -100.0,
    );
    scene.add_joint(Joint::rope(lamp, None, vec2(0.0, -100.0), vec2(0.0, -150.0)).breaks_at(1.0e5)).unwrap();
    let lift = scene.put(Body::kinematic(Shape::rect(40.0, 4.0)).spin(0.5).tag(7), 100.0, -100.0);
    scene.put(Body::fixed(Shape::chain([Vec2::ZERO, Vec2::X * 50.0])).sensor().tag(8), 180.0, -12.0);
    let hero = scene.put(Body::kinematic(Shape::capsule(16.0, 24.0)).tag(9), 200.0, -12.0);
    let (doomed, kicked) = (
        scene.put(ball(8.0), 300.0, -8.0),
        scene.put(ball(8.0).mass(1.0).gravity_scale(0.0).tag(10), 0.0, -300.0),
    );
    for _ in 0..120 {
        scene.run(1);
        scene.move_character(hero, Vec2::Y, &CharacterSettings::SIDE_VIEW);
    }
    scene.remove(doomed);
    scene.move_to(lift, vec2(110.0, -100.0));
    scene.apply_force(kicked, vec2(1200.0, 0.0));
    scene
}

fn open(described: &[u8]) -> Result<Scene> {
    let mut scene = Scene::weightless();
    let saved = scene.rebuild(described, None)?;
    scene.restore(&saved)?;
    Ok(scene)
}

#[test]
fn a_stored_description_opens_and_goes_on_as_its_world_would_have() {
    for described in [&fairground().describe().unwrap(), FORMAT_1] {
        let (mut original, mut opened) = (fairground(), open(described).unwrap());
        assert_eq!(opened.body_ids(), original.body_ids());
        assert!(opened.is_forced());
        assert_eq!(opened.put(ball(1.0), 900.0, 0.0), original.put(ball(1.0), 900.0, 0.0));
        let contacts = opened.run(120);
        assert!(contacts.len() == 1 && contacts == original.run(120), "{contacts:?}");
        for id in original.body_ids() {
            let (found, expected) = (opened.state(id).unwrap(), original.state(id).unwrap());
            println!("tag {}", expected.tag);
            near_point(found.pose.position, expected.pose.position, 0.1);
            near(found.pose.angle, expected.pose.angle, 0.01);
            assert_eq!(
                (found.tag, found.mass, opened.touching(id)),
                (expected.tag, expected.mass, original.touching(id))
            );
        }
    }
}

#[test]
fn a_solver_state_that_is_damaged_or_of_another_moment_is_ignored() {
    let mut scene = fairground();
    let (described, mut damaged) = (scene.describe().unwrap(), scene.solver_state().unwrap());
    let middle = damaged.len() / 2;
    damaged[middle] ^= 1;
    scene.run(1);
    let later = scene.solver_state().unwrap();
    let [without, others @ ..] =
        [None, Some(&damaged[..]), Some(&later[..]), Some(&[][..])].map(|solver_state| {
            let saved = scene.rebuild(&described, solver_state).unwrap();
            scene.restore(&saved).unwrap();
            (scene.run(50), scene.hash())
        });
    assert!(others.iter().all(|other| *other == without));
}

#[test]
fn a_body_that_has_fallen_for_ever_comes_back() {
    let mut scene = Scene::new();
    let lost = scene.put(ball(4.0).velocity(Vec2::Y * 90_000.0), 0.0, 9_999_000.0);
    let nested = (0..400).fold(Shape::circle(1.0), |shape, _| shape.at(Vec2::X));
    let deep = scene.put(Body::fixed(nested), 0.0, 0.0);
    scene.run(120);
    let opened = scene.reopened(false);
    assert!(opened.at(lost).y > 1.0e7 && opened.at(lost) == scene.at(lost));
    assert_eq!(opened.bodies_at(vec2(400.0, 0.0), QueryFilter::ALL)[..], [deep]);
}

fn field<'a>(value: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('.').fold(value, |value, name| match value {
        Value::Array(items) => &mut items[name.parse::<usize>().unwrap()],
        Value::Map(fields) => &mut fields.iter_mut().find(|(key, _)| key.as_text() == Some(name)).unwrap().1,
        _ => panic!("{path} leads nowhere"),
    })
}

fn encode(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).unwrap();
    bytes
}

#[test]
fn a_faulty_description_is_refused_by_its_cause() {
    let mut good: Value = ciborium::from_reader(FORMAT_1).unwrap();
    let (first_id, stray) = (field(&mut good, "bodies.0.id").clone(), field(&mut good, "next_body").clone());
    let faults = [
        ("format", 2.into(), "format 2"),
        ("pixels_per_meter", 0.0.into(), "`pixels_per_meter` is 0"),
        ("bodies.1.position.0", f64::NAN.into(), "`bodies[1]`: `position` is NaN"),
        ("bodies.1.shape.Rect.0", (-1.0).into(), "`bodies[1]`: the shape's width is -1"),
        ("bodies.1.touching", Value::Array(Vec::new()), "does not touch it"),
        ("bodies.4.id", first_id, "`bodies[4]`: its id is taken"),
        ("bodies.4.id", stray.clone(), "`bodies[4]`: its id has not been issued"),
        ("joints.0.coupling.body", stray, "`joints[0]`: its body does not exist"),
        ("bodies.0.kind", "Liquid".into(), "`bodies[0].kind`: unknown variant `Liquid`"),
    ];
    for (path, value, cause) in faults {
        let mut faulty = good.clone();
        *field(&mut faulty, path) = value;
        let error = open(&encode(&faulty)).err().expect(path).to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(open(&FORMAT_1[..900]).err().unwrap().to_string().contains("cut short"));
}

#[test]
fn a_mutated_description_is_refused_or_runs() {
    let (mut random, mut opened) = (Random::new(1), 0);
    for round in 0..1500 {
        let mut bytes = FORMAT_1.to_vec();
        // Most of the bytes are the patches of the first body, so every other round aims behind them.
        let range = if round % 2 == 0 { bytes.len() } else { 3000 };
        for _ in 0..=random.below(2) {
            let at = bytes.len() - 1 - random.below(range as u32) as usize;
            bytes[at] = random.below(256) as u8;
        }
        if let Ok(mut scene) = open(&bytes) {
            scene.run(3);
            scene.reopened(false).clear();
            opened += 1;
        }
    }
    assert!((100..1400).contains(&opened), "{opened}");
}

#[test]
fn the_sign_of_zero_is_not_in_the_hash() {
    let [plus, minus] = [0.0, -0.0].map(|zero| {
        let mut scene = Scene::new();
        scene.put(ball(4.0).velocity(Vec2::splat(zero)).spin(zero), zero, 1.0);
        (scene.hash(), scene.describe().unwrap())
    });
    assert_eq!(plus, minus);
}
