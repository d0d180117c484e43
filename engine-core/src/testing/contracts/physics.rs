use std::hash::Hasher;

use crate::math::{Vec2, vec2};
use crate::physics::{Body, BodyId, Contact, PhysicsSystem, Shape};
use crate::{Config, Saved, StateHasher};

const STEP: f32 = 1.0 / 120.0;

/// The contract of [`PhysicsSystem`]. It needs only circles, and none of the optional methods.
/// A physics that describes its world is held to the promises of saved worlds too.
pub fn physics(start: impl Fn(&Config) -> Box<dyn PhysicsSystem>) {
    let config = Config { gravity: vec2(0.0, 100.0), physics_hz: 120, ..Config::default() };
    let promises: [fn(&mut dyn PhysicsSystem); 10] = [
        each_kind_of_body_moves_as_it_should,
        a_force_lasts_one_step,
        an_impulse_acts_at_once,
        poses_blend_between_steps_but_never_across_a_teleport,
        solid_bodies_stop_each_other,
        a_sensor_reports_a_passage_and_stops_nothing,
        removal_ends_contacts_and_retires_the_id,
        bad_values_leave_the_world_unharmed,
        a_restored_world_continues_exactly,
        moving_the_origin_moves_everything_alike,
    ];
    for promise in promises {
        promise(&mut *start(&config));
    }
    if start(&config).describe().is_ok() {
        a_saved_world_opens_elsewhere(&mut *start(&config), &|| start(&Config::default()));
    }
}

fn ball() -> Body {
    Body::dynamic(Shape::circle(10.0))
}

fn post() -> Body {
    Body::fixed(Shape::circle(10.0))
}

fn add(physics: &mut dyn PhysicsSystem, body: Body) -> BodyId {
    physics.add(body).expect("a circle is accepted")
}

fn run(physics: &mut dyn PhysicsSystem, steps: u32) -> Vec<Contact> {
    let mut contacts = Vec::new();
    (0..steps).for_each(|_| physics.step(STEP, &mut contacts));
    contacts
}

fn hash(physics: &dyn PhysicsSystem) -> u64 {
    let mut hasher = StateHasher::default();
    physics.hash_state(&mut hasher);
    hasher.finish()
}

#[track_caller]
fn assert_near(actual: Option<Vec2>, expected: Vec2, tolerance: f32) {
    assert!(
        actual.is_some_and(|actual| actual.distance(expected) <= tolerance),
        "{actual:?} is not {expected}"
    );
}

fn each_kind_of_body_moves_as_it_should(physics: &mut dyn PhysicsSystem) {
    let falling = add(physics, ball().tag(7));
    let fixed = add(physics, post().at(vec2(100.0, 0.0)));
    let driven = add(physics, Body::kinematic(Shape::circle(10.0)).at(vec2(200.0, 0.0)).velocity(Vec2::X));
    run(physics, 120);
    assert_near(physics.velocity(falling), vec2(0.0, 100.0), 0.01);
    assert_near(physics.position(falling), vec2(0.0, 50.0), 0.5);
    assert_near(physics.position(fixed), vec2(100.0, 0.0), 0.0);
    assert_near(physics.position(driven), vec2(201.0, 0.0), 0.01);
    physics.move_to(driven, vec2(210.0, 5.0));
    run(physics, 3);
    assert_near(physics.position(driven), vec2(210.0, 5.0), 0.01);
    assert_eq!((physics.tag(falling), physics.body_count(), physics.body_ids().len()), (Some(7), 3, 3));
}

fn a_force_lasts_one_step(physics: &mut dyn PhysicsSystem) {
    let body = add(physics, ball().mass(4.0).gravity_scale(0.0));
    run(physics, 240);
    for _ in 0..120 {
        physics.apply_force(body, vec2(150.0, 0.0));
        physics.apply_force(body, vec2(50.0, 0.0));
        run(physics, 1);
    }
    assert_near(physics.velocity(body), vec2(50.0, 0.0), 0.01);
    run(physics, 120);
    assert_near(physics.velocity(body), vec2(50.0, 0.0), 0.01);
}

fn an_impulse_acts_at_once(physics: &mut dyn PhysicsSystem) {
    let body = add(physics, ball().mass(4.0));
    let revision = physics.revision();
    physics.apply_impulse(body, vec2(8.0, 0.0));
    assert_near(physics.velocity(body), vec2(2.0, 0.0), 0.001);
    assert_ne!(physics.revision(), revision, "an edit changes the revision");
}

fn poses_blend_between_steps_but_never_across_a_teleport(physics: &mut dyn PhysicsSystem) {
    let body = add(physics, ball().at(vec2(500.0, 0.0)).gravity_scale(0.0).velocity(vec2(120.0, 0.0)));
    let drawn = |physics: &dyn PhysicsSystem| physics.blended_pose(body, 0.25).map(|pose| pose.position);
    for start in [500.0, 1000.0] {
        assert_near(drawn(physics), vec2(start, 0.0), 0.0);
        run(physics, 1);
        assert_near(drawn(physics), vec2(start + 0.25, 0.0), 0.001);
        physics.teleport(body, vec2(1000.0, 0.0));
    }
}

fn solid_bodies_stop_each_other(physics: &mut dyn PhysicsSystem) {
    let (falling, below) = (add(physics, ball()), add(physics, post().at(vec2(0.0, 50.0))));
    let contacts = run(physics, 240);
    assert_near(physics.position(falling), vec2(0.0, 30.0), 0.5);
    let contact = contacts[0].seen_from(falling).expect("the contact names the ball");
    assert_eq!((contacts.len(), contact.began, contact.sensor, contact.bodies[1]), (1, true, false, below));
    assert_near(Some(contact.normal), Vec2::NEG_Y, 0.001);
    assert_near(Some(contact.point), vec2(0.0, 40.0), 1.0);
    assert_eq!(physics.touching(below)[..], [falling]);
}

fn a_sensor_reports_a_passage_and_stops_nothing(physics: &mut dyn PhysicsSystem) {
    let body = add(physics, ball().tag(1).gravity_scale(0.0).velocity(vec2(120.0, 0.0)));
    let sensor = add(physics, post().tag(2).sensor().at(vec2(50.0, 0.0)));
    let contacts = run(physics, 120);
    let seen: Vec<_> = contacts.iter().map(|it| (it.began, it.sensor, it.other(body))).collect();
    assert_eq!(seen, [(true, true, Some(sensor)), (false, true, Some(sensor))]);
    assert_eq!(contacts[0].began_between(2, 1), Some([sensor, body]));
    assert_near(physics.position(body), vec2(120.0, 0.0), 0.01);
}

fn removal_ends_contacts_and_retires_the_id(physics: &mut dyn PhysicsSystem) {
    let (old, below) = (add(physics, ball().tag(5)), add(physics, post().at(vec2(0.0, 20.0))));
    assert_eq!(run(physics, 10).len(), 1);
    physics.remove(old);
    let new = add(physics, ball().at(vec2(500.0, 0.0)).gravity_scale(0.0));
    physics.set_velocity(old, Vec2::ONE);
    physics.remove(old);
    assert_eq!((physics.state(old), physics.velocity(new)), (None, Some(Vec2::ZERO)));
    let contacts = run(physics, 10);
    let end = contacts[0].seen_from(old).expect("the end names the old body");
    assert_eq!((contacts.len(), end.began, end.bodies[1], end.tags), (1, false, below, [5, 0]));
    assert!(physics.touching(below).is_empty());
}

fn bad_values_leave_the_world_unharmed(physics: &mut dyn PhysicsSystem) {
    let body = add(physics, ball());
    let before = hash(physics);
    physics.apply_force(body, Vec2::NAN);
    physics.teleport(body, Vec2::INFINITY);
    assert!(physics.add(Body::dynamic(Shape::circle(0.0))).is_err());
    assert!(physics.restore(&Saved::new("not a world")).is_err());
    assert_eq!(hash(physics), before);
}

fn a_restored_world_continues_exactly(physics: &mut dyn PhysicsSystem) {
    let (falling, doomed) = (add(physics, ball()), add(physics, ball().at(vec2(100.0, 30.0))));
    add(physics, post().at(vec2(3.0, 50.0)));
    add(physics, post().at(vec2(100.0, 50.0)));
    run(physics, 10);
    physics.apply_force(falling, vec2(50.0, 0.0));
    physics.remove(doomed);
    let (snapshot, at_snapshot) = (physics.snapshot(), hash(physics));
    let future = |physics: &mut dyn PhysicsSystem| {
        let late = add(physics, ball().at(vec2(0.0, -40.0)));
        (late, run(physics, 200), hash(physics))
    };
    let first = future(physics);
    assert_ne!(first.2, at_snapshot, "the hash follows the world");
    physics.restore(&snapshot).expect("its own snapshot is accepted");
    assert_eq!((physics.state(first.0), hash(physics)), (None, at_snapshot));
    assert_eq!(future(physics), first);
}

fn moving_the_origin_moves_everything_alike(physics: &mut dyn PhysicsSystem) {
    let (resting, below) = (add(physics, ball()), add(physics, post().at(vec2(0.0, 20.0))));
    assert_eq!(run(physics, 10).len(), 1);
    physics.move_origin(vec2(1000.0, -500.0));
    assert_eq!(run(physics, 10), []);
    assert_near(physics.position(below), vec2(-1000.0, 520.0), 0.0);
    assert_near(physics.position(resting), vec2(-1000.0, 500.0), 0.5);
}

fn a_saved_world_opens_elsewhere(
    physics: &mut dyn PhysicsSystem,
    start: &dyn Fn() -> Box<dyn PhysicsSystem>,
) {
    let (resting, doomed) = (add(physics, ball().tag(3)), add(physics, ball().at(vec2(100.0, 0.0))));
    let below = add(physics, post().at(vec2(0.0, 20.0)));
    add(physics, post().at(vec2(100.0, 20.0)));
    let pushed = add(physics, ball().mass(1.0).gravity_scale(0.0).at(vec2(300.0, 0.0)));
    run(physics, 10);
    assert!(!physics.is_forced());
    physics.apply_force(pushed, vec2(120.0, 0.0));
    assert!(physics.is_forced());
    physics.remove(doomed);
    let described = physics.describe().expect("it describes itself");
    let solver_state = physics.solver_state().expect("what is described has a solver state");
    let open = |solver_state: Option<&[u8]>| {
        let mut other = start();
        add(&mut *other, post());
        let before = hash(&*other);
        let saved = other.rebuild(&described, solver_state).expect("its own description is accepted");
        assert_eq!(hash(&*other), before, "rebuilding changes nothing");
        other.restore(&saved).expect("what it rebuilt is accepted");
        other
    };
    let future = |physics: &mut dyn PhysicsSystem| {
        (hash(physics), add(physics, ball().at(vec2(-100.0, 0.0))), run(physics, 100), hash(physics))
    };
    let expected = future(physics);
    assert_eq!(future(&mut *open(Some(&solver_state))), expected);

    let mut other = open(None);
    let found = future(&mut *other);
    assert_eq!((found.1, &found.2), (expected.1, &expected.2), "ids and contacts go on as they would have");
    assert_eq!(
        (other.tag(resting), other.tag(doomed), &other.touching(below)[..]),
        (Some(3), None, &[resting][..])
    );
    assert_near(other.velocity(pushed), Vec2::X, 0.01);
    assert_eq!(future(&mut *open(Some(b"from another build"))), found);
    assert!(physics.rebuild(&described[..described.len() / 2], None).is_err());
}
