use std::path::Path;
use std::rc::Rc;

use engine_core::saves::SaveStore;
use engine_core::{Config, Engine, GameLogic, Result};

use super::entry::Entry;
use super::reader::Reader;
use super::save_tape::Taped;
use crate::ENGINE_VERSION;
use crate::online::Turn;

/// Feeds a recording to the loop, and verifies the state against it.
pub struct Replay {
    reader: Reader,
    /// Why its hashes cannot be checked, if so.
    unchecked: Option<String>,
    verified_steps: u64,
    /// Whether the run is ending because someone asked, rather than because the game did.
    interrupted: bool,
}

impl Replay {
    /// Reads and checks the whole file, and sets up `config` as it was. Also returns the store that
    /// the game must use in place of the player's saves.
    pub fn open(path: &Path, config: &mut Config) -> Result<(Self, Rc<dyn SaveStore>)> {
        Self::read(path, config).map_err(|cause| format!("cannot replay {}: {cause}", path.display()).into())
    }

    fn read(path: &Path, config: &mut Config) -> Result<(Self, Rc<dyn SaveStore>)> {
        let mut reader = Reader::open(path)?;
        reader.header.apply(config)?;
        if reader.end.is_none() {
            log::warn!("{} was cut short; playing its first {} s", path.display(), reader.length.as_secs());
        }
        let unchecked = match reader.header.engine.as_deref() {
            Some(ENGINE_VERSION) => None,
            Some(other) => Some(format!("it was recorded on Takt {other}, and this is {ENGINE_VERSION}")),
            None => Some(format!("it has format 1, from before Takt {ENGINE_VERSION}")),
        };
        let saves = Rc::new(Taped::new(std::mem::take(&mut reader.save_answers)));
        Ok((Self { reader, unchecked, verified_steps: 0, interrupted: false }, saves))
    }

    pub fn take_first_world(&mut self) -> Option<Vec<u8>> {
        self.reader.first_world.take()
    }

    pub fn start(&self, engine: &mut Engine) {
        engine.replay_display(&self.reader.header.display());
    }

    pub fn begin_frame(&mut self, engine: &mut Engine) {
        self.interrupted = engine.is_quitting() || self.reader.frames_left == 0;
        self.reader.next_frame();
        engine.replay_frame(self.reader.tick, &self.reader.events);
    }

    pub fn take_turn(&mut self) -> Turn {
        std::mem::take(&mut self.reader.turn)
    }

    /// `stopped` says that a limit of this run, not of the recorded one, is ending it.
    pub fn end_frame(
        &mut self,
        steps: u64,
        stopped: bool,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result {
        let cut_off = self.interrupted || (stopped && engine.config().steps != self.reader.header.steps);
        let is_checked = self.unchecked.is_none();
        if let Some(Entry::Check { steps: expected_steps, hash, trail }) =
            self.reader.check().filter(|_| is_checked && !cut_off)
        {
            if steps != expected_steps || engine.state_hash(game) != u64::from_le_bytes(hash) {
                let what = engine
                    .first_field_off(trail, game)
                    .map_or("the state hash".into(), |field| format!("`{field}`"));
                return self.diverged(expected_steps, &format!("{what} differs"));
            }
            self.verified_steps = steps;
        }
        if let Some(why) =
            self.unchecked.as_ref().filter(|_| self.reader.frames_left == 0 || engine.is_quitting())
        {
            engine.quit();
            log::warn!("the recording's input was played, but its hashes were not checked: {why}");
        } else if self.reader.frames_left == 0 {
            engine.quit();
            log::info!("the replay agreed with the recording, up to step {}", self.verified_steps);
            if let Some(failure) = self.reader.end.take().flatten() {
                log::warn!("the recorded run failed here, and this one did not: {failure}");
            }
        } else if engine.is_quitting() && !self.interrupted && !stopped {
            return self.diverged(steps, "the game quit, but the recorded one went on");
        }
        Ok(())
    }

    fn diverged(&self, step: u64, how: &str) -> Result {
        let agreed = self.verified_steps;
        Err(format!("the replay diverged at step {step}: {how} (it last agreed at step {agreed})").into())
    }
}
