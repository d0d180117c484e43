//! Serves a game's requests to save, restore and rewind.

mod history;
mod inputs;

use std::collections::BTreeMap;

use engine_core::timeline::{Request, Slot};
use engine_core::{Engine, Event, GameLogic, Result, Saved, Snapshot, StepFn};
use history::History;

pub struct Rewinder {
    slots: BTreeMap<Slot, Snapshot>,
    /// `None` while the game hands over no state, or has no budget.
    history: Option<History>,
    step: StepFn,
    /// The simulation as the previous frame left it.
    between_frames: Option<Mark>,
    save_uses: u64,
}

/// Enough to tell whether the simulation was changed, at no cost.
struct Mark {
    physics: u64,
    game: Option<Saved>,
}

impl Mark {
    fn of(engine: &Engine, game: &dyn GameLogic) -> Self {
        Self { physics: engine.physics().revision(), game: game.save_state() }
    }

    fn is_same(&self, other: &Self) -> bool {
        let games = self.game.as_ref().zip(other.game.as_ref());
        self.physics == other.physics && games.is_some_and(|(one, other)| one.is_same(other))
    }
}

impl Rewinder {
    pub fn new(step: StepFn) -> Self {
        Self { slots: BTreeMap::new(), history: None, step, between_frames: None, save_uses: 0 }
    }

    /// Takes the world as the game's constructor left it.
    pub fn begin(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        self.serve(engine, game)?;
        self.after_frame(engine, game);
        Ok(())
    }

    /// Re-running steps cannot reproduce a change from outside them, so a keyframe must hold it.
    pub fn after_frame_update(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        if let (Some(history), Some(mark)) = (&mut self.history, self.between_frames.take()) {
            let window_changed = engine.events().iter().any(|timed| matches!(timed.event, Event::Window(_)));
            if window_changed || !mark.is_same(&Mark::of(engine, game)) {
                history.take_keyframe(engine, game);
            }
        }
        self.save_uses = engine.save_uses();
        self.serve(engine, game)
    }

    pub fn after_step(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        if let Some(history) = &mut self.history {
            history.add_step(engine.input().step_input());
            // With a keyframe straight after it, a step that used a save is never run again.
            let used_saves = std::mem::replace(&mut self.save_uses, engine.save_uses()) != self.save_uses;
            if used_saves || history.is_keyframe_due() {
                history.take_keyframe(engine, game);
            }
        }
        self.serve(engine, game)
    }

    pub fn after_frame(&mut self, engine: &Engine, game: &dyn GameLogic) {
        self.between_frames = self.history.is_some().then(|| Mark::of(engine, game));
    }

    /// How many steps can be undone.
    pub fn remembered_steps(&self) -> Option<usize> {
        self.history.as_ref().map(History::steps)
    }

    pub fn rewind(&mut self, steps: u32, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        let unable = "rewinding needs the game's `save_state` and `load_state`, and a `rewind_budget`";
        self.history.as_mut().ok_or(unable)?.rewind(steps as usize, self.step, engine, game)
    }

    fn restart_history(&mut self, engine: &Engine, game: &dyn GameLogic) {
        let budget = engine.config().rewind_budget;
        self.history =
            (budget > 0 && game.save_state().is_some()).then(|| History::new(budget, engine, game));
    }

    fn serve(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        // A game may have state to hand over only at times, such as after its title screen.
        if engine.config().rewind_budget > 0 && self.history.is_some() != game.save_state().is_some() {
            self.restart_history(engine, game);
        }
        while let Some(request) = engine.next_timeline_request() {
            match request {
                Request::Save(slot) => drop(self.slots.insert(slot, engine.snapshot(game))),
                Request::Restore(slot) => self.restore(slot, engine, game)?,
                Request::Forget => self.restart_history(engine, game),
                Request::Rewind(steps) => self.rewind(steps, engine, game)?,
            }
        }
        Ok(())
    }

    fn restore(&mut self, slot: Slot, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        let Some(snapshot) = self.slots.get(&slot) else {
            log::warn!("timeline.restore: nothing was saved in {slot:?}");
            return Ok(());
        };
        engine.restore(snapshot, game)?;
        if let Some(history) = &mut self.history {
            history.take_keyframe(engine, game);
        }
        Ok(())
    }
}
