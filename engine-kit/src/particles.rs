use std::f32::consts::{E, TAU};

use engine_core::canvas::{Canvas, Color, Sprite};
use engine_core::math::{Rect, Vec2, powf, vec2};
use engine_core::{Context, View};

use crate::refuse::accept;
use crate::{Blended, Emitter, Mix, ParticleShape};

/// Sparks, dust and smoke, of any number of kinds.
///
/// Only bursts are stored. Each particle's place is worked out from its age as it is drawn, so a step or a
/// rewind keyframe costs nothing per particle, and motion is smooth at any frame rate and time scale.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// const SPARKS: Emitter = Emitter { speed: 60.0..160.0, gravity: vec2(0.0, 300.0), ..Emitter::DEFAULT };
///
/// fn step(particles: &mut Particles, ctx: &Context) {
///     if ctx.input.pressed(MouseButton::Left) {
///         particles.burst(SPARKS, ctx.input.mouse_position(), 30);
///     }
///     particles.update(ctx);
/// }
///
/// fn draw(particles: &Particles, canvas: &mut Canvas, view: &View) {
///     particles.draw(canvas, view);
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Particles {
    bursts: Vec<Burst>,
    clock: Blended<f64>,
    /// How many particles there have ever been. A particle's number is its seed.
    born: u64,
    /// In the bursts that are stored.
    count: u32,
}

#[derive(Clone, Debug, PartialEq)]
struct Burst {
    emitter: Emitter,
    position: Vec2,
    born_at: f64,
    first: u64,
    count: u32,
}

impl Particles {
    /// The most particles at once. A burst that would make more is refused.
    pub const MAX: u32 = 4_000_000;

    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets `count` particles loose at `position`.
    pub fn burst(&mut self, emitter: Emitter, position: Vec2, count: u32) {
        if count > 0
            && accept!(
                emitter.is_finite() && position.is_finite(),
                "Particles: refused a NaN or infinite value"
            )
            && accept!(count <= Self::MAX - self.count, "Particles: refused more than {} at once", Self::MAX)
        {
            self.bursts.push(Burst { emitter, position, born_at: self.clock.get(), first: self.born, count });
            self.born += u64::from(count);
            self.count += count;
        }
    }

    /// Emits this step's share of `per_second` particles: for a trail or a fire.
    pub fn stream(&mut self, ctx: &Context, emitter: Emitter, position: Vec2, per_second: f32) {
        if accept!(per_second.is_finite(), "Particles::stream: refused the rate {per_second}") {
            let due_by =
                |steps: u64| (steps as f64 * f64::from(ctx.time.delta()) * f64::from(per_second)).floor();
            self.burst(emitter, position, (due_by(ctx.time.steps() + 1) - due_by(ctx.time.steps())) as u32);
        }
    }

    /// Advances by one step. Call it in a fixed hook.
    pub fn update(&mut self, ctx: &Context) {
        let before = self.clock.get();
        self.clock.set(ctx, before + f64::from(ctx.time.delta()));
        self.bursts.retain(|burst| {
            let alive =
                ((before - burst.born_at) as f32) < burst.emitter.life.end.max(burst.emitter.life.start);
            self.count -= if alive { 0 } else { burst.count };
            alive
        });
    }

    /// How many particles there are, counting each burst whole until its longest life is over.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.bursts.clear();
        self.count = 0;
    }

    /// Draws them with the canvas's camera and layer, older bursts first.
    pub fn draw(&self, canvas: &mut Canvas, view: &View) {
        let (now, visible) = (self.clock.blended(view), canvas.visible_rect());
        canvas.scoped(|canvas| {
            for burst in self.bursts.iter().filter(|burst| burst.born_at <= now) {
                let flight = Flight::new(burst, (now - burst.born_at) as f32);
                if !flight.bounds().overlaps(visible) {
                    continue;
                }
                canvas.set_blend(burst.emitter.blend);
                match burst.emitter.shape {
                    ParticleShape::Square => flight.each(|at, size, color| {
                        canvas.rect(Rect::centered(at, Vec2::splat(size)), color);
                    }),
                    ParticleShape::Circle => flight.each(|at, size, color| {
                        canvas.circle(at, size / 2.0, color);
                    }),
                    ParticleShape::Image(image) => flight.each(|at, size, color| {
                        canvas.sprite(Sprite::new(image, at).size(Vec2::splat(size)).tint(color));
                    }),
                }
            }
        });
    }
}

/// What all particles of a burst share at one age.
struct Flight<'a> {
    burst: &'a Burst,
    age: f32,
    /// Where one that started at rest has fallen to.
    center: Vec2,
    /// How far each unit of starting speed has carried them.
    carry: f32,
}

impl<'a> Flight<'a> {
    fn new(burst: &'a Burst, age: f32) -> Self {
        let Emitter { drag, gravity, .. } = burst.emitter;
        let braked = drag * age;
        // Near zero the exact form divides one tiny number by another, so its series stands in.
        let (carry, fall) = if braked.abs() < 0.05 {
            (age * (1.0 - braked / 2.0 + braked * braked / 6.0), age * age * (0.5 - braked / 6.0))
        } else {
            let carry = (1.0 - powf(E, -braked)) / drag;
            (carry, (age - carry) / drag)
        };
        Self { burst, age, center: burst.position + gravity * fall, carry }
    }

    fn bounds(&self) -> Rect {
        let Emitter { speed, size, area, .. } = &self.burst.emitter;
        let reach = speed.start.abs().max(speed.end.abs()) * self.carry;
        Rect::centered(self.center, area.abs() + 2.0 * reach + size[0].max(size[1]))
    }

    /// Visits the position, size and colour of each one that is alive.
    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(Vec2, f32, Color)) {
        let Emitter { life, speed, direction, spread, area, size, color, .. } = self.burst.emitter.clone();
        let (direction, spread) = (direction.normalize_or(Vec2::NEG_Y), spread.clamp(0.0, TAU));
        for number in self.burst.first..self.burst.first + u64::from(self.burst.count) {
            let [lasting, pace, turn, x, y] = dice(number);
            let life = life.start.mix(life.end, lasting);
            if self.age < life {
                let heading = direction.rotate(unit((turn - 0.5) * spread));
                let start = self.center + area * (vec2(x, y) - 0.5);
                let spent = self.age / life;
                let position = start + heading * (speed.start.mix(speed.end, pace) * self.carry);
                visit(position, size[0].mix(size[1], spent), color[0].mix(color[1], spent));
            }
        }
    }
}

/// Five numbers from 0 to 1 that depend on `seed` alone, from the SplitMix64 generator.
#[inline(always)]
fn dice(seed: u64) -> [f32; 5] {
    let bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    let bits = bits ^ bits >> 31;
    let die = |index: u32| f32::from((bits >> (12 * index)) as u16 & 0xfff) / 4096.0;
    [die(0), die(1), die(2), die(3), die(4)]
}

/// The direction at an angle from -π to π, to about a thousandth, for far less than a sine and a cosine cost.
#[inline(always)]
fn unit(angle: f32) -> Vec2 {
    let half = angle / 2.0;
    let square = half * half;
    let sine = half * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0 - square * (1.0 / 5040.0))));
    let cosine = 1.0 - square * (0.5 - square * (1.0 / 24.0 - square * (1.0 / 720.0)));
    vec2(cosine * cosine - sine * sine, 2.0 * sine * cosine)
}
