//! Moving the simulation along the reel, and keeping the reel true to it.

use engine_core::timeline::Request;
use engine_core::{Present, Result, Take};

use super::reel::{Content, Keyframe, Moment, Reel};
use super::{Mode, Run, Scrubber};
use crate::director::history::KEYFRAME_INTERVAL;
use crate::director::surroundings::Surroundings;
use crate::world;

pub enum Journey {
    Arrived,
    /// A step towards the target has been entered.
    InStep,
    /// The target is further off than this frame may develop.
    OutOfSteps,
    /// The timeline is lost.
    Abandoned,
}

/// The step that has been entered.
pub struct Running {
    step: u64,
    around: Surroundings,
    present: Present,
}

impl Scrubber {
    pub(super) fn travel(&mut self, target: u64, is_heard: bool, run: &mut Run) -> Result<Journey> {
        if self.reel.is_none() || self.shown == Some(target) {
            return Ok(Journey::Arrived);
        }
        if self.mode == Mode::Live {
            self.set_mode(Mode::Held, run);
        }
        if !self.is_on_the_way(target) {
            self.stop_developing(run);
            let position = self.reel.as_ref().map_or(target, |reel| reel.keyframe_for(target).0);
            if !self.restore(position, run)? {
                return Ok(Journey::Abandoned);
            }
        }
        let Some((reel, step)) = self.reel.as_ref().zip(self.shown.filter(|shown| *shown < target)) else {
            return Ok(Journey::Arrived);
        };
        let (input, keyframe) = (reel.input(step).clone(), reel.keyframe_for(step).1);
        let known = keyframe.moment().filter(|_| !keyframe.is_rough && !self.is_developing);
        let (take, mut around) = match known {
            Some(moment) => (if is_heard { Take::Heard } else { Take::Silent }, moment.around.clone()),
            None if self.allowance == 0 => return Ok(Journey::OutOfSteps),
            None => {
                self.allowance -= 1;
                self.start_developing(run);
                run.rewinder.begin_given_step(run.engine);
                (Take::Anew, Surroundings::of(run.engine))
            }
        };
        run.rewinder.mark = None;
        around.tweaks.swap_in();
        let present = run.engine.begin_take(take, &input, &mut around.window);
        self.running = Some(Running { step, around, present });
        Ok(Journey::InStep)
    }

    /// Whether running on is the way to `target`.
    fn is_on_the_way(&self, target: u64) -> bool {
        self.reel.as_ref().zip(self.shown).is_some_and(|(reel, shown)| {
            let (position, keyframe) = reel.keyframe_for(target);
            shown <= target && (position <= shown || (position == shown + 1 && !keyframe.is_cut))
        })
    }

    pub(super) fn leave_step(&mut self, Running { step, mut around, present }: Running, run: &mut Run) {
        run.engine.end_step_again(present, &mut around.window);
        around.tweaks.swap_in();
        self.shown = Some(step + 1);
        if let Some(reel) = self.reel.as_ref().filter(|_| self.is_developing) {
            let is_undone = run.engine.is_step_undone();
            run.engine.timeline_requests().retain(|request| !matches!(request, Request::StoreWorld(..)));
            run.rewinder.remember_step(reel.input(step), None, is_undone, run.engine, run.game);
        }
    }

    /// Goes to the keyframe at `position`, unless it is a world that the new code cannot read.
    pub(super) fn restore(&mut self, position: u64, run: &mut Run) -> Result<bool> {
        let Some(reel) = &self.reel else { return Ok(false) };
        (self.shown, run.rewinder.mark) = (Some(position), None);
        match &reel.keyframe_for(position).1.content {
            Content::Moment(moment) => {
                run.engine.restore(&moment.snapshot, run.game)?;
                self.reloads = moment.reloads;
            }
            Content::Stored(file) => {
                if let Err(cause) = world::start_from(file, run.engine, run.game) {
                    let refusal = format!("the timeline from before the reload no longer fits: {cause}");
                    log::warn!("{refusal}");
                    self.refusal = Some(refusal);
                    self.abandon(run);
                    return Ok(false);
                }
                self.reloads = None;
                self.put_keyframe(true, true, run);
            }
        }
        run.engine.forget_contacts();
        Ok(true)
    }

    /// Goes on live from wherever the simulation is, with no past.
    pub(super) fn abandon(&mut self, run: &mut Run) {
        (self.reel, self.stretch, self.shown, self.ahead) = (None, None, None, None);
        (self.mode, self.is_developing, self.lineage) = Default::default();
        if run.rewinder.history.is_some() {
            run.rewinder.restart_history(run.engine, run.game);
        }
    }

    fn keyframe(&self, is_cut: bool, is_rough: bool, run: &mut Run) -> Keyframe {
        let moment = Moment {
            snapshot: run.engine.snapshot(run.game),
            around: Surroundings::of(run.engine),
            slots: run.rewinder.slots.contents(),
            reloads: self.reloads,
        };
        Keyframe { content: Content::Moment(Box::new(moment)), is_cut, is_rough }
    }

    fn put_keyframe(&mut self, is_cut: bool, is_rough: bool, run: &mut Run) {
        let (keyframe, wanted) = (self.keyframe(is_cut, is_rough, run), self.anchor().min(self.at));
        if let Some((reel, shown)) = self.reel.as_mut().zip(self.shown) {
            reel.put(shown, keyframe);
            if self.mode == Mode::Live {
                reel.trim(run.engine.config().rewind_budget, wanted);
            }
        }
    }

    /// Notes how a live or developed step ended, once its requests have been served.
    pub(super) fn settle(&mut self, run: &mut Run) {
        let was_cut = std::mem::take(&mut run.rewinder.was_cut);
        if run.rewinder.history.is_none() {
            return self.abandon(run);
        }
        let Some((reel, shown)) = self.reel.as_ref().zip(self.shown) else {
            self.at = run.engine.time().steps();
            (self.shown, self.reel) =
                (Some(self.at), Some(Reel::new(self.at, self.keyframe(true, false, run))));
            return self.lineage.note(self.at, self.at, run.rewinder);
        };
        self.lineage.note(shown, reel.start(), run.rewinder);
        if was_cut || shown - reel.keyframe_for(shown).0 >= KEYFRAME_INTERVAL as u64 {
            self.put_keyframe(was_cut, false, run);
        }
    }

    pub(super) fn set_mode(&mut self, mode: Mode, run: &mut Run) {
        if std::mem::replace(&mut self.mode, mode) == Mode::Live {
            self.put_keyframe(false, false, run);
            self.due = 0;
            // This frame's time is not for live steps any more.
            run.engine.take_due_steps(0.0);
        }
    }

    /// Makes the rewinder's history lead up to the simulation.
    fn start_developing(&mut self, run: &mut Run) {
        if let Some((reel, shown)) = self.reel.as_ref().zip(self.shown).filter(|_| !self.is_with_rewinder()) {
            reel.keyframe_for(shown).1.moment().inspect(|moment| run.rewinder.slots.refill(&moment.slots));
            self.lineage.go_on_from(shown, run.rewinder, run.engine, run.game);
            self.is_developing = true;
            self.put_keyframe(false, false, run);
        }
    }

    pub(super) fn stop_developing(&mut self, run: &mut Run) {
        if std::mem::take(&mut self.is_developing) {
            self.put_keyframe(false, true, run);
        }
    }

    /// Keeps a change that was made to the simulation or the tweaks. What followed is left to develop again.
    pub(super) fn branch(&mut self, run: &mut Run) {
        self.start_developing(run);
        run.rewinder.note_change(run.engine, run.game);
        run.rewinder.was_cut = false;
        self.put_keyframe(true, false, run);
        if let Some((reel, shown)) = self.reel.as_mut().zip(self.shown) {
            reel.drop_keyframes_after(shown);
        }
        self.stretch.iter_mut().for_each(|stretch| stretch.path.clear());
    }

    /// Adds a keyframe, and changes nothing.
    pub(super) fn split(&mut self, run: &mut Run) {
        if self.is_developing {
            return self.put_keyframe(false, false, run);
        }
        if let Some((reel, shown)) = self.reel.as_mut().zip(self.shown)
            && let (position, keyframe) = reel.keyframe_for(shown)
            && let Some(before) = keyframe.moment().filter(|_| position < shown)
        {
            let moment = Moment { snapshot: run.engine.snapshot(run.game), ..before.clone() };
            reel.put(
                shown,
                Keyframe { content: Content::Moment(Box::new(moment)), is_cut: false, is_rough: false },
            );
        }
    }
}
