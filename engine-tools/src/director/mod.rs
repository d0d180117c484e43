//! Decides which steps run, with whose input, and whether each is live or runs again.

mod history;
mod inputs;
mod ledger;
mod rewinder;
#[cfg(feature = "inspector")]
pub(crate) mod scrubber;
mod slots;
mod surroundings;
mod witness;

use std::time::Duration;

use engine_core::state::Part;
use engine_core::timeline::Slot;
use engine_core::{Engine, Event, GameLogic, Result, Snapshot, warn_once};
pub(crate) use rewinder::Rewinder;
#[cfg(feature = "inspector")]
use scrubber::Scrubber;

use crate::host::IS_DESKTOP;
#[cfg(not(feature = "inspector"))]
use crate::no_inspector::Scrubber;
use crate::online::Online;
use crate::recording::{Replay, Resume};
use crate::world::{self, World};

/// How far a run has come.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub frames: u64,
    /// Forward steps only: a rewind takes none back, and adds none.
    pub steps: u64,
}

/// Steers a run: by the clock alone, or by a rewind, a replay, the sync test, an online match or the
/// inspector's timeline. It also ends the run at its limits.
pub struct Director {
    replay: Option<Replay>,
    /// Until the player takes over.
    pub(crate) resume: Option<Resume>,
    /// The world to start from, and what to call it in an error.
    first_world: Option<(String, Vec<u8>)>,
    rewinder: Rewinder,
    pub(crate) scrubber: Scrubber,
    pub(crate) online: Online,
    pub(crate) progress: Progress,
    reached_limit: bool,
    was_forced: bool,
}

impl Director {
    pub(crate) fn new(
        replay: Option<Replay>,
        first_world: Option<(String, Vec<u8>)>,
        online: Online,
    ) -> Self {
        let (rewinder, scrubber, progress) = Default::default();
        Self {
            replay,
            resume: None,
            first_world,
            rewinder,
            scrubber,
            online,
            progress,
            reached_limit: false,
            was_forced: false,
        }
    }

    /// Call it before the game is built.
    pub fn start(&mut self, engine: &mut Engine) {
        self.scrubber.lend_tweaks();
        self.replay.iter().for_each(|replay| replay.start(engine));
        self.resume().into_iter().for_each(|resume| resume.start(engine));
        if let Some(plan) = engine.config().online.clone() {
            engine.frame_context().net.start(plan);
            engine.set_match_clock(Some(Duration::ZERO));
        }
    }

    /// Refuses a state that could not be saved, now rather than in a player's hands.
    pub fn check_state(game: &mut dyn GameLogic) -> Result {
        let parts = Part::freeze(game, false);
        for (index, part) in parts.iter().enumerate() {
            if parts[..index].iter().any(|earlier| earlier.name == part.name) {
                return Err(format!("the game's state has two parts named `{}`", part.name).into());
            }
            part.check().map_err(|cause| format!("the game's state cannot be saved: {cause}"))?;
        }
        Ok(())
    }

    /// Gives the frame a replay's time and events. Before the first, it serves what the constructor asked for.
    pub fn begin_frame(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        self.scrubber.lend_tweaks();
        if self.progress.frames == 0 {
            // There is no past yet, so no step runs again.
            self.rewinder.begin_step_again(engine, game)?;
            if let Some((name, file)) = self.first_world.take() {
                self.start_from(&file, engine, game)
                    .map_err(|cause| format!("cannot load {name}: {cause}"))?;
            }
            self.rewinder.end_frame(engine, game);
        }
        if let Some(replay) = &mut self.replay {
            replay.begin_frame(engine);
        }
        self.resume().into_iter().for_each(|resume| resume.begin_frame(engine));
        self.stop_if(engine.config().steps == Some(0), engine);
        self.scrubber.begin_frame(&mut self.rewinder, engine, game)?;
        self.was_forced = engine.physics().is_forced();
        Ok(())
    }

    /// Begins the run in a saved world, after whatever the constructor has asked for.
    pub(crate) fn start_from(
        &mut self,
        file: &[u8],
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result {
        let mut world = World::from_file(file)?;
        self.rewinder.begin_step_again(engine, game)?;
        for (slot, file) in std::mem::take(&mut world.slots) {
            world::start_from(&file, engine, game)?;
            engine.frame_context().timeline.save(slot);
            self.rewinder.begin_step_again(engine, game)?;
        }
        world.clock.inspect(|clock| clock.set(engine));
        world.enter(|_| Ok(()), engine, game)?;
        self.rewinder.restart_history(engine, game);
        Ok(())
    }

    /// What the game's slots hold, the one that was used last first.
    pub(crate) fn slots(&self) -> Vec<(Slot, &Snapshot)> {
        self.rewinder.slots.by_last_use()
    }

    fn resume(&mut self) -> Option<&mut Resume> {
        self.resume.as_mut().filter(|_| IS_DESKTOP)
    }

    /// Sends this machine's input to a match, and takes what the others have sent.
    pub fn update_match(&mut self, engine: &mut Engine) -> Result {
        self.online.update(self.replay.as_mut().map(Replay::take_turn), engine)
    }

    /// Looks at what `frame_update` did to the simulation.
    pub fn after_frame_update(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        if !self.was_forced && engine.physics().is_forced() {
            warn_once!(
                "a force or torque was applied in `frame_update`, so its effect depends on the frame rate: \
                 apply it in `before_physics_update`"
            );
        }
        let has_changed = self.rewinder.has_changed(engine, game);
        if has_changed && self.scrubber.is_with_rewinder() {
            self.rewinder.note_change(engine, game);
        }
        self.online.after_frame_update(engine, game);
        self.scrubber.after_frame_update(has_changed, &mut self.rewinder, engine, game)
    }

    /// Enters the next step of this frame, if there is one.
    pub fn begin_step(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result<bool> {
        if !self.online.is_playing()
            && self.scrubber.is_with_rewinder()
            && self.rewinder.begin_step_again(engine, game)?
        {
            return Ok(true);
        }
        let is_online = self.online.has_the_steps;
        if let Some(has_step) = self.scrubber.begin_step(is_online, &mut self.rewinder, engine, game)? {
            return Ok(has_step);
        }
        if self.online.has_the_steps {
            let has_step = self.online.begin_step(engine, game)?;
            if self.online.is_playing() {
                // No rewind may lead back into a match, or through one.
                self.rewinder.drop_history();
                self.progress.steps = self.online.steps;
            }
            return Ok(has_step);
        }
        let is_due = engine.begin_step();
        if is_due {
            self.rewinder.begin_live_step(engine, game);
        }
        Ok(is_due)
    }

    /// Leaves that step.
    pub fn end_step(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        if self.rewinder.is_running_again() {
            return self.rewinder.end_step_again(engine, game);
        }
        if self.online.has_the_steps {
            self.online.end_step(engine, game);
            return Ok(());
        }
        if self.scrubber.end_step(&mut self.rewinder, engine, game) {
            return Ok(());
        }
        engine.end_step();
        self.progress.steps += 1;
        self.stop_if(engine.config().steps.is_some_and(|limit| self.progress.steps >= limit), engine);
        self.rewinder.end_live_step(engine, game)
    }

    /// Ends the run if it has reached a limit, and verifies a replay.
    pub fn end_frame(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        self.progress.frames += 1;
        let config = engine.config();
        let no_input_left = config.headless
            && self.replay.is_none()
            && self.resume.is_none()
            && !engine.input().has_script_left();
        // Quick taps of one key are shown a frame apart, so after a press another may be waiting.
        let was_pressed = engine.input().with_claimed().signals.iter().any(|signal| signal.reading.pressed());
        let stuck = config.steps.is_some()
            && engine.time().is_paused()
            && no_input_left
            && !was_pressed
            && !self.online.has_the_steps;
        self.stop_if(stuck || config.frames == Some(self.progress.frames), engine);

        self.rewinder.end_frame(engine, game);
        self.online.end_frame(engine);
        self.resume.take_if(|resume| IS_DESKTOP && resume.end_frame(self.reached_limit, engine));
        match &mut self.replay {
            Some(replay) => replay.end_frame(self.progress.steps, self.reached_limit, engine, game),
            None => Ok(()),
        }
    }

    pub(crate) fn remembered_steps(&self) -> Option<usize> {
        self.rewinder.remembered_steps()
    }

    /// Why the inspector may only look, if so.
    #[cfg(feature = "inspector")]
    pub(crate) fn why_look_only(&self) -> Option<&'static str> {
        let online = self.online.has_the_steps.then_some("An online match cannot be changed.");
        online.or(self.replay.as_ref().map(|_| "A replay cannot be changed."))
    }

    fn stop_if(&mut self, reached: bool, engine: &mut Engine) {
        if reached {
            self.reached_limit = true;
            engine.quit();
        }
    }
}

/// Without the inspector, a replay could only go on as if nothing had been changed.
pub(crate) fn refuse_orders(engine: &Engine) -> Result {
    match engine.events().iter().any(|timed| matches!(timed.event, Event::Inspector(_))) {
        true => Err(format!(
            "the inspector changed this run at step {}, so it replays only in a dev build with the feature `inspector`",
            engine.time().steps()
        )
        .into()),
        false => Ok(()),
    }
}
