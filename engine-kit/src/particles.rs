use std::f32::consts::{E, TAU};

use engine_core::canvas::{Canvas, Color, Sprite};
use engine_core::math::{Rect, Vec2, powf, vec2};
use engine_core::{Context, View};
use serde::{Deserialize, Serialize};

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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Particles {
    bursts: Vec<Burst>,
    clock: Blended<f64>,
    /// How many particles there have ever been. A particle's number is its seed.
    born: u32,
    /// In the bursts that are stored.
    count: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Burst {
    emitter: Emitter,
    position: Vec2,
    born_at: f64,
    first: u32,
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
            self.born = self.born.wrapping_add(count);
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
        let Burst { emitter: Emitter { size, color, .. }, first, count, .. } = *self.burst;
        for done in (0..count).step_by(BATCH) {
            let Batch { x, y, spent } = self.batch(first.wrapping_add(done));
            for index in (0..BATCH.min((count - done) as usize)).filter(|index| spent[*index] < 1.0) {
                let spent = spent[index];
                visit(vec2(x[index], y[index]), size[0].mix(size[1], spent), fade(color, spent));
            }
        }
    }

    /// Free of branches and of drawing, so that the compiler works out several particles at once.
    fn batch(&self, first: u32) -> Batch {
        let Emitter { life, speed, direction, spread, area, .. } = self.burst.emitter.clone();
        let (direction, spread) = (direction.normalize_or(Vec2::NEG_Y), spread.clamp(0.0, TAU));
        let mut batch = Batch { x: [0.0; BATCH], y: [0.0; BATCH], spent: [0.0; BATCH] };
        for index in 0..BATCH {
            let [lasting, pace, turn, x, y] = dice(first.wrapping_add(index as u32));
            let heading = direction.rotate(unit((turn - 0.5) * spread));
            let start = self.center + area * (vec2(x, y) - 0.5);
            let position = start + heading * (speed.start.mix(speed.end, pace) * self.carry);
            (batch.x[index], batch.y[index]) = (position.x, position.y);
            batch.spent[index] = self.age / life.start.mix(life.end, lasting).max(0.0);
        }
        batch
    }
}

const BATCH: usize = 16;

struct Batch {
    x: [f32; BATCH],
    y: [f32; BATCH],
    /// The part of its life that is over.
    spent: [f32; BATCH],
}

/// Five numbers from 0 to 1 that depend on `seed` alone.
#[inline(always)]
fn dice(seed: u32) -> [f32; 5] {
    // The finaliser of MurmurHash3.
    let scramble = |bits: u32| {
        let bits = (bits ^ bits >> 16).wrapping_mul(0x85eb_ca6b);
        let bits = (bits ^ bits >> 13).wrapping_mul(0xc2b2_ae35);
        bits ^ bits >> 16
    };
    let (one, other) = (scramble(seed), scramble(!seed));
    let die = |bits: u32, width: u32| (bits & ((1 << width) - 1)) as i32 as f32 / (1 << width) as f32;
    [die(one, 8), die(one >> 8, 10), die(one >> 18, 14), die(other, 16), die(other >> 16, 16)]
}

/// [`Color::lerp`] in whole numbers, two channels to a multiplication.
#[inline(always)]
fn fade(colors: [Color; 2], fraction: f32) -> Color {
    const EVEN: u32 = 0x00ff_00ff;
    let [from, to] = colors.map(|Color { r, g, b, a }| u32::from_le_bytes([r, g, b, a]));
    let weight = u32::from((fraction * 256.0) as u8);
    let pair =
        |shift: u32| ((from >> shift & EVEN) * (256 - weight) + (to >> shift & EVEN) * weight) >> 8 & EVEN;
    let [r, g, b, a] = (pair(0) | pair(8) << 8).to_le_bytes();
    Color { r, g, b, a }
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
