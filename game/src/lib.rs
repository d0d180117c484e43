//! The sample game.

use engine_core::prelude::*;

/// The whole game.
pub struct Game;

impl GameLogic for Game {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }
}
