//! The kinds of particle.

use engine_core::prelude::*;
use engine_kit::prelude::*;

use crate::palette::{BRASS, CORAL, CREAM, GOLD, STONE, TEAL};

pub const DUST: Emitter = Emitter {
    life: 0.2..0.4,
    speed: 10.0..45.0,
    spread: 3.0,
    area: vec2(8.0, 0.0),
    drag: 4.0,
    size: [3.0, 1.0],
    color: [CREAM, STONE],
    ..Emitter::DEFAULT
};

pub const GLITTER: Emitter =
    Emitter { speed: 30.0..90.0, drag: 5.0, size: [3.0, 0.0], color: [CREAM, GOLD], ..Emitter::DEFAULT };

pub const MAGIC: Emitter = Emitter { life: 0.5..1.0, speed: 40.0..170.0, color: [CREAM, TEAL], ..GLITTER };

pub const BOLTS: Emitter = Emitter {
    life: 0.7..1.0,
    speed: 60.0..190.0,
    gravity: vec2(0.0, 400.0),
    size: [3.0, 2.0],
    color: [CREAM, BRASS],
    ..Emitter::DEFAULT
};

pub const RUBBLE: Emitter = Emitter { speed: 0.0..30.0, area: vec2(14.0, 6.0), color: [STONE; 2], ..BOLTS };

pub const FIREWORK: Emitter = Emitter {
    life: 0.8..1.4,
    speed: 60.0..110.0,
    gravity: vec2(0.0, 40.0),
    drag: 2.0,
    color: [CREAM, CORAL],
    ..GLITTER
};

/// Drifts through the air, all over the screen.
pub const MOTES: Emitter = Emitter {
    life: 3.0..5.0,
    speed: 4.0..12.0,
    direction: vec2(-1.0, -0.5),
    spread: 1.5,
    area: vec2(700.0, 300.0),
    size: [1.0, 1.0],
    color: [CREAM, GOLD.with_alpha(0.0)],
    ..Emitter::DEFAULT
};
