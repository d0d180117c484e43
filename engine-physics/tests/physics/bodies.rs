use engine_core::math::Rect;
use engine_core::physics::OutlineKind;
use engine_core::prelude::*;

use crate::scene::*;

#[test]
fn bullet_keeps_its_speed_and_never_passes_a_thin_wall() {
    let walls: [fn(Shape) -> Body; 5] = [
        Body::fixed,
        Body::kinematic,
        |shape| Body::dynamic(shape).mass(1e4),
        |_| Body::fixed(terrain(1.0, &[(-1.0, -100.0), (1.0, -100.0), (1.0, 100.0), (-1.0, 100.0)])),
        |_| Body::kinematic(Shape::chain([vec2(0.0, -100.0), vec2(0.0, 100.0)])),
    ];
    for (make, side) in walls.into_iter().flat_map(|make| SIDES.map(|side| (make, side))) {
        for start in 0..25 {
            let mut scene = Scene::weightless();
            scene.put(make(Shape::rect(2.0, 200.0)), 400.0 * side, 0.0);
            let bullet = scene.put(ball(2.0).velocity(vec2(3000.0 * side, 0.0)), start as f32 * side, 0.0);
            scene.run(12);
            near(scene.at(bullet).x, (300.0 + start as f32) * side, 0.01);
            assert!(scene.run(30)[0].began);
            assert!(scene.at(bullet).x * side < 399.0, "from {start}: {}", scene.at(bullet));
        }
    }
}

#[test]
fn speed_is_not_capped_at_a_small_scale() {
    let config = Config { pixels_per_meter: 4.0, ..Config::default() };
    let mut scene = Scene(engine_physics::RapierPhysics::new(&config));
    let bullet = scene.put(ball(1.0), 0.0, 0.0);
    scene.set_velocity(bullet, vec2(3000.0, 0.0));
    scene.run(120);
    near(scene.at(bullet).x, 3000.0, 0.1);
}

#[test]
fn bullet_through_a_sensor_begins_and_ends() {
    let mut scene = Scene::weightless();
    scene.put(wall(2.0, 100.0).sensor(), 112.0, 0.0);
    scene.put(ball(2.0).velocity(vec2(3000.0, 0.0)), 0.0, 0.0);
    assert_eq!(scene.run(10).iter().map(|it| it.began).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn kinematic_body_touches_fixed_sensors_and_other_kinematic_bodies() {
    for side in SIDES {
        let mut scene = Scene::new();
        let player =
            scene.put(Body::kinematic(Shape::rect(16.0, 24.0)).velocity(vec2(120.0 * side, 0.0)), 0.0, 0.0);
        let coin = scene.put(wall(8.0, 8.0).sensor(), 30.0 * side, 0.0);
        let enemy = scene.put(Body::kinematic(Shape::circle(8.0)), 90.0 * side, 0.0);
        let seen: Vec<_> = scene.run(90).iter().map(|it| (it.other(player), it.began, it.sensor)).collect();
        assert_eq!(seen, [(Some(coin), true, true), (Some(coin), false, true), (Some(enemy), true, false)]);
        assert_eq!(scene.touching(player)[..], [enemy]);
    }
}

#[test]
fn contact_has_the_point_normal_and_impulse_of_fast_and_slow_impacts() {
    for (speed, side) in [(400.0, 1.0), (400.0, -1.0), (10.0, 1.0), (10.0, -1.0)] {
        let mut scene = Scene::weightless();
        scene.put(wall(20.0, 200.0), 30.0 * side, 0.0);
        let thrown = scene.put(block(16.0).mass(2.0).velocity(vec2(speed * side, 0.0)), 0.0, 7.0);
        let contact = scene.run(200)[0].seen_from(thrown).unwrap();
        near_point(contact.normal, vec2(-side, 0.0), 1e-3);
        near_point(contact.point, vec2(20.0 * side, 7.0), 2.0);
        near(contact.impulse / (2.0 * speed), 1.0, 0.15);
    }
}

#[test]
fn force_wakes_a_sleeper_and_none_is_stored_up() {
    let mut scene = Scene::weightless();
    let body = scene.put(block(32.0), 0.0, 0.0);
    scene.run(240);
    scene.apply_force(body, vec2(1200.0, 0.0));
    scene.apply_torque(body, 1000.0);
    scene.run(1);
    let once = scene.state(body).unwrap();
    near(once.velocity.x, 10.0, 1e-3);
    near(once.spin, 1000.0 * STEP / (32.0 * 32.0 / 6.0), 1e-4);
    scene.run(60);
    assert_eq!((scene.velocity(body), scene.state(body).unwrap().spin), (Some(once.velocity), once.spin));
}

#[test]
fn material_settings_take_effect() {
    let (mut scene, _) = Scene::with_floor();
    let bouncy = scene.put(ball(8.0).bounce(0.5).velocity(vec2(0.0, 400.0)).gravity_scale(0.0), 0.0, -40.0);
    let icy = scene.put(block(16.0).friction(0.0).velocity(vec2(100.0, 0.0)), 100.0, -8.0);
    let rough = scene.put(block(16.0).velocity(vec2(100.0, 0.0)), 400.0, -8.0);
    let damped = scene.put(
        ball(8.0).damping(1.0).spin(1.0).spin_damping(2.0).velocity(Vec2::X * 100.0).gravity_scale(0.0),
        0.0,
        -900.0,
    );
    let upright = scene.put(block(32.0).density(3.0).lock_rotation().angle(0.3), -200.0, -40.0);
    scene.run(120);
    near(scene.velocity(bouncy).unwrap().y, -200.0, 2.0);
    near(scene.velocity(icy).unwrap().x, 100.0, 0.01);
    near(scene.at(rough).x, 400.0 + 100.0 * 100.0 / GRAVITY, 0.5);
    near(scene.velocity(damped).unwrap().x, 36.8, 0.5);
    near(scene.state(damped).unwrap().spin, 0.135, 0.01);
    near(scene.angle(upright), 0.3, 1e-5);
    near(scene.state(upright).unwrap().mass, 3.0, 1e-4);
}

#[test]
fn bodies_meet_only_if_each_accepts_a_layer_of_the_other() {
    const GHOSTS: Layers = Layers::nth(31);
    let mut scene = Scene::new();
    scene.put(wall(400.0, 10.0).collides_with(!GHOSTS), 0.0, 5.0);
    let bodies = [ball(8.0), ball(8.0).layers(GHOSTS), ball(8.0).collides_with(GHOSTS)];
    let mut x = -100.0;
    let ids = bodies.map(|body| {
        x += 50.0;
        scene.put(body, x, -20.0)
    });
    scene.run(60);
    assert_eq!(ids.map(|id| scene.at(id).y < 0.0), [true, false, false]);
}

#[test]
fn concave_polygon_in_either_winding_holds_a_ball_in_its_hollow() {
    let cup =
        [(-40, -40), (-30, -40), (-30, -10), (0, -10), (30, -10), (30, -40), (40, -40), (40, 0), (-40, 0)];
    for side in SIDES {
        let (mut scene, _) = Scene::with_floor();
        let cup = scene.put(
            Body::dynamic(Shape::polygon(cup.map(|(x, y)| vec2(x as f32 * side, y as f32)))),
            0.0,
            0.0,
        );
        let inside = scene.put(ball(8.0), 0.0, -60.0);
        scene.run(120);
        near(scene.at(inside).y, -18.0, 0.3);
        near(scene.state(cup).unwrap().mass, 1400.0 / 1024.0, 1e-3);
    }
}

#[test]
fn any_simple_polygon_has_the_mass_of_its_area() {
    let (mut scene, mut random) = (Scene::new(), Random::new(0));
    for count in (3..60).chain([1024]) {
        // Whole pixels, so that many points lie in line.
        let radius = if count > 60 { 9000.0 } else { 60.0 };
        let corner = |index| {
            Vec2::from_angle(index as f32 / count as f32 * std::f32::consts::TAU)
                * radius
                * (1 + random.below(3)) as f32
        };
        let points: Vec<_> = (0..count).map(corner).map(Vec2::round).collect();
        let area: f32 =
            (0..count).map(|index| points[index].perp_dot(points[(index + 1) % count]) / 2.0).sum();
        let body = scene.put(Body::dynamic(Shape::polygon(points)), 0.0, 0.0);
        near(scene.state(body).unwrap().mass * 1024.0 / area, 1.0, 1e-3);
    }
}

#[test]
fn compound_body_begins_one_contact_however_many_parts_touch() {
    let (mut scene, floor) = Scene::with_floor();
    let parts = [
        Shape::rect(60.0, 6.0),
        Shape::circle(8.0).at(vec2(-24.0, 8.0)),
        Shape::capsule(20.0, 16.0).at(vec2(24.0, 8.0)),
    ];
    let cart = scene.put(Body::dynamic(Shape::compound(parts)), 0.0, -18.0);
    let contacts = scene.run(120);
    assert_eq!((contacts.len(), contacts[0].other(cart)), (1, Some(floor)));
    near(scene.at(cart).y, -16.0, 0.3);
}

#[test]
fn chain_is_solid_from_both_sides_and_has_no_seams() {
    for (side, gravity) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let mut scene = Scene::new();
        scene.put(
            Body::fixed(Shape::chain((-5..60).map(|index| vec2(index as f32 * 16.0 * side, 0.0)))),
            0.0,
            0.0,
        );
        let body = block(16.0).friction(0.0).gravity_scale(gravity).velocity(vec2(200.0 * side, 0.0));
        let body = scene.put(body, 0.0, -8.0 * gravity);
        for _ in 0..480 {
            scene.run(1);
            near(scene.at(body).y, -8.0 * gravity, 0.1);
        }
        near(scene.at(body).x, 800.0 * side, 0.5);
    }
}

#[test]
fn sleeper_falls_when_its_support_or_its_gravity_changes() {
    let changes: [fn(&mut Scene, BodyId); 5] = [
        |scene, floor| scene.remove(floor),
        |scene, floor| scene.teleport(floor, vec2(0.0, 500.0)),
        |scene, floor| scene.set_shape(floor, Shape::rect(10.0, 10.0).at(vec2(500.0, 0.0))).unwrap(),
        |scene, floor| scene.set_shape(floor, Shape::rect(8000.0, 2.0)).unwrap(),
        |scene, _| scene.set_gravity(vec2(0.0, -GRAVITY)),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let (mut scene, floor) = Scene::with_floor();
        let sleeper = scene.put(block(16.0), 0.0, -8.0);
        scene.run(240);
        change(&mut scene, floor);
        let contacts = scene.run(30);
        assert!((scene.at(sleeper).y + 8.0).abs() > 15.0, "change {index}");
        assert!(!contacts[0].began, "change {index}");
    }
}

#[test]
fn body_at_rest_is_drawn_where_it_is() {
    let (mut scene, _) = Scene::with_floor();
    let body = scene.put(block(16.0), 3.3, -30.0);
    scene.run(240);
    assert_eq!(scene.blended_pose(body, 0.3), scene.state(body).map(|state| state.pose));
}

#[test]
fn spinning_body_is_drawn_the_short_way_round() {
    let mut scene = Scene::weightless();
    let body = scene.put(ball(8.0).angle(3.1).spin(12.0), 0.0, 0.0);
    scene.run(1);
    near(scene.blended_pose(body, 0.5).unwrap().angle, 3.15, 1e-3);
}

#[test]
fn outlines_show_what_is_in_view_by_kind() {
    let (mut scene, _) = Scene::with_floor();
    let body = scene.put(block(16.0), 0.0, -8.0);
    scene.put(wall(10.0, 10.0).sensor(), 50.0, -50.0);
    scene.put(wall(10.0, 10.0), 5000.0, -50.0);
    scene.add_joint(Joint::rope(body, None, vec2(0.0, -16.0), vec2(0.0, -80.0))).unwrap();
    scene.run(2);
    let mut lines = Vec::new();
    scene.outlines(Rect::new(-100.0, -100.0, 200.0, 200.0), 1.0, &mut |kind, from, to| {
        lines.push((kind, from, to))
    });
    let count = |kind| lines.iter().filter(|line| line.0 == kind).count();
    assert_eq!(
        [OutlineKind::Collider, OutlineKind::Sensor, OutlineKind::Joint, OutlineKind::Contact].map(count),
        [8, 4, 2, 2]
    );
    assert!(lines.contains(&(OutlineKind::Sensor, vec2(45.0, -55.0), vec2(55.0, -55.0))));
}

#[test]
fn a_body_that_ends_up_inside_terrain_is_put_out_by_the_nearest_way() {
    let flat = [(-200.0, 0.0), (200.0, 0.0), (200.0, 300.0), (-200.0, 300.0)];
    let walled = [&flat[..1], &[(-6.0, 0.0), (-6.0, -64.0), (58.0, -64.0), (58.0, 0.0)], &flat[1..]].concat();
    for (side, body) in SIDES.into_iter().flat_map(|side| [(side, ball(4.0)), (side, block(8.0))]) {
        let mut scene = Scene::new();
        let ground = scene.put(Body::fixed(terrain(side, &flat)), 0.0, 0.0);
        let body = body.damping(5.0);
        let covered = scene.put(body.clone(), 0.0, -4.0);
        let spawned = scene.put(body.clone(), 100.0 * side, 40.0);
        let sent = scene.put(body.clone(), 150.0 * side, -4.0);
        let ghost = scene.put(body.collides_with(Layers::NONE), 100.0 * side, 40.0);
        scene.run(400);

        scene.set_shape(ground, terrain(side, &walled)).unwrap();
        scene.teleport(sent, vec2(150.0 * side, 40.0));
        scene.run(240);
        for (body, x) in [(covered, -10.0), (spawned, 100.0), (sent, 150.0)] {
            near(scene.at(body).x * side, x, 3.0);
            near(scene.at(body).y, -4.0, 0.2);
        }
        assert!(scene.at(ghost).y > 300.0);
    }
}
