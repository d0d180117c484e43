//! Four characters that run through a pile of 200 bodies. Each frame goes back, and ends one step further on.

use crate::{HERO, Part, World, block, pile};

pub const PLAYERS: usize = 4;
pub const BACK: u64 = 12;
pub const RUN_SPEED: f32 = 5.0;
pub const WARM_UP: usize = 120;
pub const FRAMES: usize = 360;

struct List(Vec<Part>);

impl World for List {
    type Body = ();

    fn new() -> Self {
        Self(
            (0..PLAYERS)
                .map(|player| Part { half: HERO, ..block(player as f32 * 4.0 - 6.0, -13.0) })
                .collect(),
        )
    }

    fn add(&mut self, part: Part) {
        self.0.push(part);
    }

    fn step(&mut self) {}

    fn y(&mut self, (): ()) -> f32 {
        0.0
    }
}

/// The characters come first.
pub fn parts() -> Vec<Part> {
    let mut list = List::new();
    pile(&mut list, 200);
    list.0
}

/// Which way a player runs in a step.
pub fn direction(player: usize, step: u64) -> i8 {
    if (step / 50 + player as u64).is_multiple_of(2) { 1 } else { -1 }
}
