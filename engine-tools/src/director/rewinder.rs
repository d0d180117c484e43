//! Serves a game's requests to its timeline, and runs steps again for them and for the sync test.

use std::collections::VecDeque;

use engine_core::input::StepInput;
use engine_core::state::Part;
use engine_core::timeline::{Request, Slot};
use engine_core::{Engine, Event, Fingerprint, GameLogic, Mark, Present, Result, Snapshot, State, warn_once};

use super::history::History;
use super::inputs::PastStep;
use super::slots::Slots;
use super::surroundings::Surroundings;
use super::witness::{self, Witness};
use crate::world;

/// Under this many steps, running them again is as cheap as a keyframe.
const SHORTEST_STRETCH: usize = 4;

#[derive(Default)]
pub struct Rewinder {
    pub(super) slots: Slots,
    /// `None` while the game declares no state, or has no budget.
    pub(super) history: Option<History>,
    witness: Witness,
    rerun: Option<Rerun>,
    /// The simulation as the latest step or request left it.
    pub(super) mark: Option<Mark>,
    save_uses: u64,
    /// Set by whatever running steps again would not repeat. The inspector's timeline clears it.
    pub(super) was_cut: bool,
    /// For the sync test: the simulation before the live step that is running.
    before_step: Option<Snapshot>,
}

/// Steps that are being run again.
struct Rerun {
    steps: VecDeque<PastStep>,
    done: usize,
    around: Surroundings,
    present: Option<Present>,
    purpose: Purpose,
}

enum Purpose {
    /// The kept parts, to put back at the target.
    Rewind(Vec<Part>),
    /// How the step came out when it was live.
    SyncTest(Snapshot),
}

impl Rewinder {
    /// How many steps can be undone.
    pub fn remembered_steps(&self) -> Option<usize> {
        self.history.as_ref().map(History::steps)
    }

    fn take_keyframe(&mut self, engine: &Engine, game: &mut dyn GameLogic) {
        if let Some(history) = &mut self.history {
            history.add_keyframe(engine.snapshot(game), Surroundings::of(engine));
        }
    }

    /// Running steps again cannot reproduce a change from outside them, so a keyframe must hold it.
    pub fn note_change(&mut self, engine: &Engine, game: &mut dyn GameLogic) {
        (self.mark, self.was_cut) = (None, true);
        self.take_keyframe(engine, game);
    }

    /// It starts again by itself.
    pub fn drop_history(&mut self) {
        (self.history, self.mark) = (None, None);
    }

    pub fn restart_history(&mut self, engine: &Engine, game: &mut dyn GameLogic) {
        let budget = engine.config().rewind_budget;
        (self.history, self.was_cut) = (None, true);
        if budget > 0 && State::is_declared_by(game) {
            self.history = Some(History::new(budget, engine.snapshot(game), Surroundings::of(engine)));
        }
    }

    /// Whether the simulation or the window has changed since the last frame ended.
    pub fn has_changed(&mut self, engine: &Engine, game: &mut dyn GameLogic) -> bool {
        let window_changed = engine.events().iter().any(|timed| matches!(timed.event, Event::Window(_)));
        self.mark.take_if(|mark| window_changed || engine.has_changed_since(*mark, game)).is_some()
    }

    pub fn end_frame(&mut self, engine: &Engine, game: &mut dyn GameLogic) {
        if self.history.is_some() && self.mark.is_none() {
            self.mark = Some(engine.mark(game));
        }
    }

    /// Serves requests until one needs a step to be run again, and enters that step.
    pub fn begin_step_again(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result<bool> {
        // A game may have state to declare only at times, such as after its title screen.
        if self.rerun.is_none()
            && engine.config().rewind_budget > 0
            && self.history.is_some() != State::is_declared_by(game)
        {
            self.restart_history(engine, game);
        }
        loop {
            if let Some(Rerun { steps, around, present, .. }) = &mut self.rerun
                && let Some(step) = steps.front()
            {
                around.tweaks.swap_in();
                *present = Some(engine.begin_step_again(&step.input, &mut around.window));
                return Ok(true);
            }
            if let Some(Rerun { purpose: Purpose::Rewind(kept), around, .. }) = self.rerun.take() {
                Part::thaw(&kept, game);
                // The steps that follow see the kept parts and the surroundings as they are now.
                if !kept.is_empty() || around != Surroundings::of(engine) {
                    self.take_keyframe(engine, game);
                }
            }
            let Some(request) = engine.timeline_requests().pop_front() else { return Ok(false) };
            self.serve(request, engine, game)?;
        }
    }

    pub fn is_running_again(&self) -> bool {
        self.rerun.is_some()
    }

    pub fn end_step_again(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        let Some(rerun) = &mut self.rerun else { return Ok(()) };
        let Some((step, present)) = rerun.steps.pop_front().zip(rerun.present.take()) else { return Ok(()) };
        engine.end_step_again(present, &mut rerun.around.window);
        rerun.around.tweaks.swap_in();
        rerun.done += 1;
        match (&rerun.purpose, step.outcome, &mut self.history) {
            (Purpose::SyncTest(whole), Some(first), _) if engine.fingerprint(game) != first => {
                return Err(witness::report(&first, Some(whole), engine, game)?.into());
            }
            (Purpose::Rewind(_), outcome, Some(history)) => {
                if let Some(first) = &outcome {
                    self.witness.compare(first, engine, game)?;
                }
                history.add_step(&step.input, outcome);
                // A held rewind key asks again at once. Keyframes at halving distances from the target
                // make each request cost a few steps rather than half an interval.
                let left = rerun.steps.len();
                if left.min(rerun.done) >= SHORTEST_STRETCH && left.is_power_of_two() {
                    history.add_keyframe(engine.snapshot(game), rerun.around.clone());
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Call it once the engine has entered a live step, before any hook has run.
    pub fn begin_live_step(&mut self, engine: &Engine, game: &mut dyn GameLogic) {
        self.begin_given_step(engine);
        self.before_step = engine.config().sync_test.then(|| engine.snapshot(game));
    }

    /// The same for a step whose input is not the player's. It ends with [`Self::remember_step`].
    pub fn begin_given_step(&mut self, engine: &Engine) {
        (self.mark, self.save_uses) = (None, engine.save_uses());
    }

    pub fn end_live_step(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        let (is_undone, used_saves) = (engine.is_step_undone(), engine.save_uses() != self.save_uses);
        let history = self.history.as_ref().filter(|_| !is_undone);
        let outcome = history.and_then(|history| self.witness.note(history.fresh_bytes, engine, game));
        self.remember_step(engine.input().step_input(), outcome, is_undone, engine, game);
        let is_last_run = is_undone
            || used_saves
            || engine.timeline_requests().iter().any(|request| matches!(request, Request::Forget));
        if let Some(before) = self.before_step.take().filter(|_| !is_last_run) {
            let step = PastStep {
                input: engine.input().step_input().clone(),
                outcome: Some(engine.fingerprint(game)),
            };
            self.start_rerun(
                [step].into(),
                Surroundings::of(engine),
                Purpose::SyncTest(engine.snapshot(game)),
            );
            engine.restore(&before, game)?;
        }
        Ok(())
    }

    pub fn remember_step(
        &mut self,
        input: &StepInput,
        outcome: Option<Fingerprint>,
        is_undone: bool,
        engine: &Engine,
        game: &mut dyn GameLogic,
    ) {
        let Some(history) = &mut self.history else { return };
        history.add_step(input, outcome);
        let used_saves = engine.save_uses() != self.save_uses;
        self.was_cut |= used_saves;
        // With a keyframe straight after it, a step that used a save is never run again.
        if !is_undone && (used_saves || history.is_keyframe_due()) {
            self.take_keyframe(engine, game);
        }
    }

    fn start_rerun(&mut self, steps: VecDeque<PastStep>, around: Surroundings, purpose: Purpose) {
        self.rerun = Some(Rerun { steps, done: 0, around, present: None, purpose });
    }

    fn serve(&mut self, request: Request, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        (self.mark, self.was_cut) = (None, true);
        match request {
            Request::Save(slot) => self.slots.save(slot, engine.snapshot(game), engine.config().slot_budget),
            Request::Restore(slot) => self.restore(slot, engine, game)?,
            Request::Free(slot) => self.slots.free(slot),
            Request::Forget => self.restart_history(engine, game),
            Request::Rewind(steps) => self.rewind(steps, engine, game)?,
            Request::StoreWorld(name, version) => {
                let outcome = world::store(&name, version, engine, game);
                engine.report_world(outcome);
            }
            Request::LoadWorld(name, version, migrate) => {
                let outcome = world::load(&name, version, migrate, engine, game);
                if outcome.is_ok() {
                    self.restart_history(engine, game);
                }
                engine.report_world(outcome);
            }
        }
        Ok(())
    }

    fn rewind(&mut self, steps: u32, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        let unable = "rewinding needs the game to declare its `state`, and a `rewind_budget`";
        let (keyframe, around, steps) =
            self.history.as_mut().and_then(|history| history.go_back(steps as usize)).ok_or(unable)?;
        // The steps that run again must find the kept parts as they were then.
        let kept = Part::freeze(game, true);
        engine.restore(keyframe, game)?;
        engine.forget_contacts();
        self.start_rerun(steps, around, Purpose::Rewind(kept));
        Ok(())
    }

    fn restore(&mut self, slot: Slot, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        let Some(mut snapshot) = self.slots.get(slot).cloned() else {
            warn_once!("timeline.restore: {slot:?} is empty");
            return Ok(());
        };
        snapshot.parts.retain(|part| !part.kept);
        engine.restore(&snapshot, game)?;
        engine.forget_contacts();
        self.take_keyframe(engine, game);
        Ok(())
    }
}
