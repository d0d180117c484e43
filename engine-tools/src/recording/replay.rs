use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::channel;
use std::time::Duration;

use engine_core::saves::SaveStore;
use engine_core::time::Tick;
use engine_core::{Config, Engine, GameLogic, Result, TimedEvent};

use super::blocks;
use super::entry::Entry;
use super::header::Header;
use super::save_tape::Taped;
use crate::ENGINE_VERSION;
use crate::online::Turn;

/// Feeds a recording to the loop, and verifies the state against it.
pub struct Replay {
    header: Header,
    pub first_world: Option<Vec<u8>>,
    /// Why its hashes cannot be checked, if so.
    unchecked: Option<String>,
    /// Every entry, still encoded: decoded, they would take forty times the room.
    entries: Vec<u8>,
    position: usize,
    frames_left: u64,
    failure: Option<String>,
    tick: Tick,
    events: Vec<TimedEvent>,
    turn: Turn,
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
        let bytes = crate::host::read(path, blocks::MAX_BYTES)?;
        let payloads = blocks::split(&bytes)?;
        let whole = payloads.split_first().filter(|(_, seconds)| !seconds.is_empty());
        let (header, payloads) = whole.ok_or("it was cut short within its first second")?;
        let header = Header::from_bytes(header)?;
        header.apply(config)?;

        let entries = payloads.concat();
        let (answers, tape) = channel();
        let (mut rest, mut tick, mut frames, mut length, mut end) =
            (&entries[..], Tick::default(), 0, Duration::ZERO, None);
        let mut first_world = None;
        while !rest.is_empty() {
            let entry;
            (entry, rest) =
                postcard::take_from_bytes(rest).map_err(|cause| format!("it is damaged: {cause}"))?;
            advance(&mut tick, &entry).ok_or("it is damaged: a frame has an impossible length")?;
            match entry {
                Entry::Frame(_) => (frames, length) = (frames + 1, length.saturating_add(tick.delta)),
                Entry::Save(answer) => answers.send(answer)?,
                Entry::End(failure) => end = Some(failure),
                Entry::World(file) => first_world = Some(file.to_vec()),
                Entry::Period(_)
                | Entry::Event(_)
                | Entry::Turn(_)
                | Entry::OldCheck { .. }
                | Entry::Check { .. } => {}
            }
        }
        if end.is_none() {
            log::warn!("{} was cut short; playing its first {} s", path.display(), length.as_secs());
        }
        let unchecked = match header.engine.as_deref() {
            Some(ENGINE_VERSION) => None,
            Some(other) => Some(format!("it was recorded on Takt {other}, and this is {ENGINE_VERSION}")),
            None => Some(format!("it has format 1, from before Takt {ENGINE_VERSION}")),
        };
        let replay = Self {
            first_world,
            unchecked,
            header,
            entries,
            position: 0,
            frames_left: frames,
            failure: end.flatten(),
            tick: Tick::default(),
            events: Vec::new(),
            turn: Turn::default(),
            verified_steps: 0,
            interrupted: false,
        };
        Ok((replay, Rc::new(Taped::new(tape))))
    }

    pub fn start(&self, engine: &mut Engine) {
        engine.replay_display(&self.header.display());
    }

    pub fn begin_frame(&mut self, engine: &mut Engine) {
        self.interrupted = engine.is_quitting() || self.frames_left == 0;
        self.events.clear();
        while let Some(entry) = next_entry_if(&self.entries, &mut self.position, |_| true) {
            advance(&mut self.tick, &entry);
            match entry {
                Entry::Event(event) => self.events.push(event),
                Entry::Turn(turn) => self.turn = turn.into_owned(),
                Entry::Frame(_) => {
                    self.frames_left -= 1;
                    break;
                }
                _ => {}
            }
        }
        engine.replay_frame(self.tick, &self.events);
    }

    pub fn take_turn(&mut self) -> Turn {
        std::mem::take(&mut self.turn)
    }

    /// `stopped` says that a limit of this run, not of the recorded one, is ending it.
    pub fn end_frame(
        &mut self,
        steps: u64,
        stopped: bool,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result {
        let check =
            next_entry_if(&self.entries, &mut self.position, |entry| matches!(entry, Entry::Check { .. }));
        let cut_off = self.interrupted || (stopped && engine.config().steps != self.header.steps);
        let is_checked = self.unchecked.is_none();
        if let Some(Entry::Check { steps: expected_steps, hash, trail }) =
            check.filter(|_| is_checked && !cut_off)
        {
            if steps != expected_steps || engine.state_hash(game) != u64::from_le_bytes(hash) {
                let what = engine
                    .first_field_off(trail, game)
                    .map_or("the state hash".into(), |field| format!("`{field}`"));
                return self.diverged(expected_steps, &format!("{what} differs"));
            }
            self.verified_steps = steps;
        }
        if let Some(why) = self.unchecked.as_ref().filter(|_| self.frames_left == 0 || engine.is_quitting()) {
            engine.quit();
            log::warn!("the recording's input was played, but its hashes were not checked: {why}");
        } else if self.frames_left == 0 {
            engine.quit();
            log::info!("the replay agreed with the recording, up to step {}", self.verified_steps);
            if let Some(failure) = self.failure.take() {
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

fn next_entry_if<'a>(
    entries: &'a [u8],
    position: &mut usize,
    wanted: impl FnOnce(&Entry) -> bool,
) -> Option<Entry<'a>> {
    let (entry, rest) = postcard::take_from_bytes(&entries[*position..]).ok()?;
    wanted(&entry).then(|| {
        *position = entries.len() - rest.len();
        entry
    })
}

/// Applies an entry to the running tick. `None` if no clock could have measured the result.
fn advance(tick: &mut Tick, entry: &Entry) -> Option<()> {
    // A process may be stopped for months; a period is at most that of the lowest frame cap.
    const LONGEST_FRAME: Duration = Duration::from_secs(365 * 24 * 3600);
    const LONGEST_PERIOD: Duration = Duration::from_secs(2);
    match *entry {
        Entry::Frame(change) => {
            tick.delta =
                Duration::from_nanos(u64::try_from(tick.delta.as_nanos()).ok()?.checked_add_signed(change)?);
        }
        Entry::Period(period) => tick.period = period,
        _ => {}
    }
    (tick.delta <= LONGEST_FRAME && tick.period <= LONGEST_PERIOD).then_some(())
}
