use std::f32::consts::TAU;

use engine_core::math::{Vec2, sin, vec2};
use serde::{Deserialize, Serialize};

/// Swings a second, across and down. They share no small multiple, so the path does not visibly repeat, and
/// are slow enough to show at 30 frames a second.
const RATES: Vec2 = vec2(11.3, 13.7);

/// A wobble that dies away. It draws on no random generator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shake {
    reach: f32,
    /// Reach lost each second.
    decay: f32,
    turns: Vec2,
}

impl Shake {
    /// A weaker shake never cuts a stronger one short.
    pub fn start(&mut self, reach: f32, seconds: f32) {
        if reach >= self.reach && seconds > 0.0 {
            (self.reach, self.decay) = (reach, reach / seconds);
        }
    }

    /// The offset after `seconds` more.
    pub fn advance(&mut self, seconds: f32) -> Vec2 {
        self.reach = (self.reach - self.decay * seconds).max(0.0);
        if self.reach == 0.0 {
            return Vec2::ZERO;
        }
        self.turns = (self.turns + RATES * seconds).fract();
        vec2(sin(self.turns.x * TAU), sin(self.turns.y * TAU)) * self.reach
    }
}
