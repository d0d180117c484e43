//! Physics as the hooks and `draw` see it, through the real frame.

#[path = "../../examples/custom_physics/marbles.rs"]
mod marbles;

use app::Harness;
use engine_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hook {
    Frame,
    Before,
    After,
}

/// A ball at 120 px/s without gravity, and orders to carry out on it.
struct Probe {
    ball: BodyId,
    /// Teleports the ball to x = 1000 and spawns another at 500, once, from this hook.
    jump_in: Option<Hook>,
    spawned: Option<BodyId>,
    pushes_left: u32,
    seen: Vec<(Hook, bool)>,
}

fn ball() -> Body {
    Body::dynamic(Shape::circle(1.0)).mass(2.0).velocity(vec2(120.0, 0.0))
}

impl Probe {
    fn enter(&mut self, hook: Hook, physics: &mut dyn Physics, contacts: &[Contact]) -> Result {
        self.seen.extend(contacts.iter().map(|contact| (hook, contact.began)));
        if self.jump_in.take_if(|wanted| *wanted == hook).is_some() {
            physics.teleport(self.ball, vec2(1000.0, 0.0));
            self.spawned = Some(physics.add(ball().at(vec2(500.0, 0.0)))?);
        }
        Ok(())
    }
}

impl GameLogic for Probe {
    fn new(ctx: &mut Context) -> Result<Self> {
        Ok(Self {
            ball: ctx.physics.add(ball())?,
            jump_in: None,
            spawned: None,
            pushes_left: 0,
            seen: Vec::new(),
        })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        self.enter(Hook::Frame, ctx.physics, ctx.frame_contacts)
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        if self.pushes_left > 0 {
            self.pushes_left -= 1;
            ctx.physics.apply_force(self.ball, vec2(0.0, 100.0));
        }
        self.enter(Hook::Before, ctx.physics, &[])
    }

    fn after_physics_update(&mut self, ctx: &mut Context, contacts: &[Contact]) -> Result {
        self.enter(Hook::After, ctx.physics, contacts)
    }
}

fn start(fps: f64) -> Harness<Probe> {
    Harness::with(|config| (config.frame_cap, config.gravity) = (FrameCap::Fixed(fps), Vec2::ZERO)).unwrap()
}

fn drawn_x(harness: &Harness<Probe>, body: BodyId) -> f32 {
    harness.view().pose(body).unwrap().position.x
}

#[test]
fn body_at_constant_speed_is_drawn_equally_far_on_every_frame() {
    for fps in [50.0, 60.0, 144.0, 240.0] {
        let mut harness = start(fps);
        harness.advance(3).unwrap();
        for _ in 0..200 {
            let before = drawn_x(&harness, harness.game().ball);
            harness.advance(1).unwrap();
            let travel = drawn_x(&harness, harness.game().ball) - before;
            assert!((travel - 120.0 / fps as f32).abs() < 1e-3, "{travel} at {fps}");
        }
    }
}

#[test]
fn teleport_or_spawn_from_any_hook_is_never_drawn_on_the_way() {
    for (hook, lead_in) in
        [Hook::Frame, Hook::Before, Hook::After].into_iter().flat_map(|hook| [(hook, 4), (hook, 5)])
    {
        let mut harness = start(240.0);
        harness.advance(lead_in).unwrap();
        harness.parts_mut().1.jump_in = Some(hook);
        for _ in 0..8 {
            harness.advance(1).unwrap();
            let Probe { ball, spawned, .. } = *harness.game();
            let places = spawned.map_or(vec![(ball, 0.0)], |spawned| vec![(ball, 1000.0), (spawned, 500.0)]);
            for (body, place) in places {
                assert!((place..place + 5.0).contains(&drawn_x(&harness, body)), "{hook:?}");
            }
        }
        assert!(harness.game().spawned.is_some());
    }
}

#[test]
fn force_in_each_step_gives_the_same_speed_at_any_frame_rate() {
    for fps in [30_u32, 60, 144, 1000] {
        let mut harness = start(f64::from(fps));
        harness.parts_mut().1.pushes_left = 120;
        harness.advance(2 * u64::from(fps)).unwrap();
        let speed = harness.view().physics.velocity(harness.game().ball).unwrap().y;
        assert!((speed - 50.0).abs() < 1e-3, "{speed} at {fps}");
    }
}

#[test]
fn passage_through_a_sensor_inside_one_frame_is_seen_whole_by_both_hooks() {
    let mut harness = start(15.0);
    harness
        .parts_mut()
        .0
        .physics_mut()
        .add(Body::fixed(Shape::rect(1.0, 9.0)).at(vec2(3.0, 0.0)).sensor())
        .unwrap();
    harness.advance(1).unwrap();
    assert_eq!(harness.game().seen, [(Hook::After, true), (Hook::After, false)]);
    harness.advance(2).unwrap();
    assert_eq!(harness.game().seen[2..], [(Hook::Frame, true), (Hook::Frame, false)]);
}

#[test]
fn the_physics_of_the_example_keeps_the_contract() {
    engine_core::testing::contracts::physics(|config| Box::new(marbles::Marbles::new(config)));
}
