//! What the player has achieved. It is kept through a rewind: that is what makes a key ignore time.

use engine_core::prelude::*;
use engine_kit::prelude::*;
use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::player::State;
use crate::thing::Kind;
use crate::{effects, sounds};

const BEST_TIME: SaveSlot = SaveSlot { name: "best time", version: 1 };

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    /// The ids of the keys in hand.
    pub keys: Vec<u32>,
    /// Coins picked up in earlier levels.
    pub coins: usize,
    /// Coins left behind in them.
    pub missed_coins: usize,
    /// Seconds played, those spent rewinding too.
    pub seconds: f64,
    /// The fewest seconds that a win has taken.
    pub best: Option<f64>,
    pub sparkles: Particles,
}

impl Progress {
    /// That of a new game.
    pub fn new(ctx: &mut Context) -> Self {
        Self { best: ctx.saves.load(BEST_TIME).unwrap_or_default(), ..Self::default() }
    }

    pub fn tick(&mut self, ctx: &Context, level: &Level) {
        self.sparkles.update(ctx);
        if level.player.state != State::Cheering {
            self.seconds += f64::from(ctx.time.delta());
        }
    }

    /// The key's body stays where it is, so the level plays the same with it or without.
    pub fn take_key(&mut self, ctx: &mut Context, level: &Level) {
        if let Some(key) = level.touched(ctx.physics, Kind::Key).filter(|key| !self.keys.contains(&key.id)) {
            self.keys.push(key.id);
            self.sparkles.burst(effects::MAGIC, level.player.position(ctx.physics), 40);
            sounds::chime(ctx, sounds::KEY);
        }
    }

    pub fn open_door(&mut self, ctx: &mut Context, level: &mut Level) {
        let at_door =
            level.player.state == State::Playing && level.touched(ctx.physics, Kind::Door).is_some();
        if !at_door || !level.is_unlocked_by(&self.keys) {
            return;
        }
        level.player.enter(State::Cheering);
        // A level that has been won stays won.
        ctx.timeline.forget();
        self.sparkles.burst(effects::MAGIC, level.player.position(ctx.physics), 80);
        sounds::chime(ctx, sounds::DOOR);
        if level.is_won() && self.best.is_none_or(|best| self.seconds < best) {
            self.best = Some(self.seconds);
            // A failure has been logged, and is no reason to stop playing.
            let _ = ctx.saves.store(BEST_TIME, &self.seconds);
        }
    }

    /// Counts the coins of a level that is over.
    pub fn leave(&mut self, level: &Level) {
        self.coins += level.coins;
        self.missed_coins += level.all(Kind::Coin).count();
        self.sparkles.clear();
    }
}
