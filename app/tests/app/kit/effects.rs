use engine_core::prelude::*;
use engine_kit::prelude::*;

/// A dot that moves a unit a step for 20 steps, with a hit in step 30.
#[derive(Default)]
struct Effects {
    dot: Blended<f32>,
    hit_stop: HitStop,
    particles: Particles,
    stream: f32,
}

impl GameLogic for Effects {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.time.steps() < 20 {
            self.dot.set(ctx, self.dot.get() + 0.5);
            self.dot.set(ctx, self.dot.get() + 0.5);
        }
        if ctx.time.steps() == 30 {
            self.hit_stop.start(ctx, 0.1);
            self.hit_stop.start(ctx, 0.05);
        }
        self.hit_stop.update(ctx);
        self.particles.stream(ctx, Emitter { life: 9.0..9.0, ..Emitter::DEFAULT }, CENTER, self.stream);
        self.particles.update(ctx);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.particles.draw(canvas, view);
    }
}

type Game = app::Harness<Effects>;

const CENTER: Vec2 = vec2(300.0, 300.0);

fn start(fps: u32) -> Game {
    Game::with(|config| config.frame_cap = FrameCap::Fixed(fps.into())).unwrap()
}

fn drawn(game: &mut Game) -> Vec<Vec2> {
    game.parts_mut().0.canvas().0.records().quads.iter().map(|quad| quad.position).collect()
}

#[test]
fn blended_value_moves_evenly_and_rests_once_it_is_no_longer_set() {
    let mut game = start(480);
    for frame in 1..=110 {
        game.advance(1).unwrap();
        let expected = (frame as f32 / 4.0 - 1.0).clamp(0.0, 20.0);
        assert!((game.game().dot.blended(&game.view()) - expected).abs() < 1e-3, "frame {frame}");
    }
}

#[test]
fn blended_value_snaps_and_refuses_nan() {
    let mut game = start(480);
    game.advance(9).unwrap();
    let dot = &mut game.parts_mut().1.dot;
    dot.snap(1000.0);
    dot.snap(f32::NAN);
    for _ in 0..8 {
        assert!((1000.0..1003.0).contains(&game.game().dot.blended(&game.view())));
        game.advance(1).unwrap();
    }
}

#[test]
fn hit_stop_costs_the_same_time_at_any_frame_rate_and_gives_the_scale_back() {
    for (fps, scale) in [(10, 1.0), (30, 1.0), (144, 1.0), (240, 1.0), (60, 0.5)] {
        let mut game = start(fps);
        game.parts_mut().0.time_mut().set_scale(scale);
        game.advance(fps.into()).unwrap();
        let time = game.view().time;
        assert!((time.steps() as f32 + time.blend() - 108.0 * scale).abs() < 0.01, "{fps}");
        assert_eq!((time.scale(), game.game().hit_stop.is_active()), (scale, false));
    }
}

#[test]
fn particles_fly_as_speed_gravity_and_drag_say_between_steps_too() {
    for drag in [0.0_f32, 0.1, 4.0] {
        let mut game = start(480);
        let (direction, gravity) = (vec2(3.0, 0.0), vec2(0.0, 500.0));
        let dart = Emitter { life: 1.0..1.0, speed: 200.0..200.0, spread: 0.0, ..Emitter::DEFAULT };
        game.parts_mut().1.particles.burst(Emitter { direction, gravity, drag, ..dart }, CENTER, 1);
        game.advance(4).unwrap();
        let (mut position, mut velocity) = (Vec2::ZERO, vec2(200.0, 0.0));
        for _ in 0..100 {
            for _ in 0..50 {
                velocity += (gravity - velocity * drag) / 24_000.0;
                position += velocity / 24_000.0;
            }
            game.advance(1).unwrap();
            assert!(drawn(&mut game)[0].distance(CENTER + position) < 0.02, "{drag}");
        }
    }
}

#[test]
fn burst_spreads_all_ways_and_dies_within_its_range_of_lives() {
    let mut game = start(120);
    let particles = &mut game.parts_mut().1.particles;
    particles.burst(Emitter { life: 0.1..0.2, speed: 100.0..100.0, ..Emitter::DEFAULT }, CENTER, 1000);
    particles.burst(Emitter::DEFAULT, Vec2::NAN, 5);
    particles.burst(Emitter::DEFAULT, CENTER, u32::MAX);
    game.advance(12).unwrap();
    let ring = drawn(&mut game);
    assert_eq!(ring.len(), 1000);
    assert!(ring.iter().all(|point| (point.distance(CENTER) - 1100.0 / 120.0).abs() < 0.02));
    assert!((ring.iter().sum::<Vec2>() / 1000.0).distance(CENTER) < 0.7);
    game.advance(7).unwrap();
    assert!((430..570).contains(&drawn(&mut game).len()));
    game.advance(7).unwrap();
    assert_eq!((drawn(&mut game).len(), game.game().particles.count()), (0, 0));
}

#[test]
fn stream_keeps_a_rate_above_or_below_that_of_the_steps() {
    for rate in [5.0, 1000.0] {
        let mut game = start(120);
        game.parts_mut().1.stream = rate;
        game.advance(24).unwrap();
        assert_eq!(game.game().particles.count(), rate as u32 / 5);
    }
}

#[test]
fn particle_changes_size_and_colour_over_its_life() {
    let mut game = start(120);
    let color = [Color::rgba(0, 255, 40, 200), Color::rgba(200, 255, 0, 0)];
    let emitter = Emitter { life: 1.0..1.0, size: [2.0, 10.0], color, ..Emitter::DEFAULT };
    game.parts_mut().1.particles.burst(emitter, CENTER, 1);
    game.advance(31).unwrap();
    let quad = game.parts_mut().0.canvas().0.records().quads[0];
    assert!((quad.size.x - 4.0).abs() < 1e-3);
    assert_eq!(quad.color, Color::rgba(50, 255, 30, 150));
}
