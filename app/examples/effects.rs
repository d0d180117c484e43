//! Particles, tweens, shake and hit-stop. A hammer strikes by itself; click for fireworks.

use engine_core::prelude::*;
use engine_kit::prelude::*;

const ANVIL: Vec2 = vec2(0.0, 140.0);
const RAISED: f32 = -220.0;
const STEEL: Color = Color::hex(0x6b7699);

const SPARKS: Emitter = Emitter {
    life: 0.4..1.2,
    speed: 200.0..1100.0,
    spread: 3.0,
    gravity: vec2(0.0, 900.0),
    drag: 2.0,
    size: [8.0, 2.0],
    color: [Color::hex(0xfff1a8), Color::hex(0xff4d1a)],
    ..Emitter::DEFAULT
};
const FLAME: Emitter = Emitter {
    life: 0.4..0.9,
    speed: 40.0..140.0,
    spread: 0.7,
    area: vec2(36.0, 8.0),
    gravity: vec2(0.0, -160.0),
    size: [30.0, 4.0],
    color: [Color::hex(0xff8a2a).with_alpha(0.5), Color::hex(0xb01030).with_alpha(0.0)],
    shape: ParticleShape::Circle,
    blend: Blend::Additive,
    ..Emitter::DEFAULT
};
const FIREWORK: Emitter = Emitter {
    spread: std::f32::consts::TAU,
    color: [Color::hex(0xa0f0ff), Color::hex(0x6040ff)],
    shape: ParticleShape::Circle,
    ..SPARKS
};

struct Effects {
    swing: Tween<f32>,
    falling: bool,
    hammer: Blended<Vec2>,
    heat: Tween<Color>,
    particles: Particles,
    camera: FollowCamera,
    hit_stop: HitStop,
}

impl GameLogic for Effects {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self {
            swing: fall(),
            falling: true,
            hammer: Blended::new(ANVIL.with_y(RAISED)),
            heat: Tween::new(STEEL, STEEL, 0.0),
            particles: Particles::new(),
            camera: FollowCamera::at(Vec2::ZERO),
            hit_stop: HitStop::default(),
        })
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        self.hit_stop.update(ctx);
        self.heat.tick(ctx.time.delta());
        if self.swing.tick(ctx.time.delta()) {
            if self.falling {
                self.hit_stop.start(ctx, 0.08);
                self.camera.shake(14.0, 0.4);
                self.particles.burst(SPARKS, ANVIL, 200);
                self.heat = Tween::new(Color::hex(0xffb060), STEEL, 1.2).ease(Ease::OutQuad);
                self.swing = Tween::new(ANVIL.y, RAISED, 1.0).ease(Ease::OutBack);
            } else {
                self.swing = fall();
            }
            self.falling = !self.falling;
        }
        self.hammer.set(ctx, ANVIL.with_y(self.swing.value()));

        if ctx.input.pressed(MouseButton::Left) {
            let cursor = self.camera.get(ctx).to_world(ctx.input.mouse_position(), ctx.window.screen());
            self.particles.burst(FIREWORK, cursor, 400);
        }
        for x in [-380.0, 380.0] {
            self.particles.stream(ctx, FLAME, vec2(x, 100.0), 150.0);
        }
        self.particles.update(ctx);
        self.camera.follow(ctx, Vec2::ZERO);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clear(Color::hex(0x14121f));
        canvas.set_camera(self.camera.blended(view));
        canvas.rect(Rect::new(-2000.0, 240.0, 4000.0, 2000.0), Color::hex(0x252238));
        for x in [-380.0, 380.0] {
            canvas.rect(Rect::new(x - 8.0, 110.0, 16.0, 130.0), STEEL);
            canvas.rect(Rect::new(x - 34.0, 104.0, 68.0, 18.0), STEEL).rounded(6.0);
        }
        canvas.rect(Rect::new(-60.0, ANVIL.y + 30.0, 120.0, 70.0), STEEL);
        canvas.rect(Rect::new(-130.0, ANVIL.y, 260.0, 40.0), self.heat.value()).rounded(8.0);
        let face = self.hammer.blended(view);
        canvas.line(face - vec2(0.0, 80.0), face - vec2(0.0, 2000.0), 24.0, Color::hex(0x3c3f5c));
        canvas.rect(Rect::new(face.x - 70.0, face.y - 90.0, 140.0, 90.0), STEEL).rounded(8.0);
        self.particles.draw(canvas, view);
    }
}

fn fall() -> Tween<f32> {
    Tween::new(RAISED, ANVIL.y, 0.35).ease(Ease::InCubic)
}

fn main() -> std::process::ExitCode {
    app::run::<Effects>()
}
