//! Entering and leaving a step, live or run again.

use super::Engine;
use crate::input::StepInput;
use crate::time::{FrameCap, Step};
use crate::timeline::{Request, StepRun};
use crate::window::Window;
use crate::{GameLogic, Result};

/// The before hook, the physics step and the after hook.
pub type StepFn = fn(&mut Engine, &mut dyn GameLogic) -> Result;

/// What a step that runs again may not change.
pub struct Present {
    scale: f32,
    paused: bool,
    frame_cap: FrameCap,
    quit: bool,
}

impl Engine {
    /// Starts the next live step, if one is due.
    pub fn begin_step(&mut self) -> bool {
        self.discard_presses_if_paused();
        let step = if self.quit {
            None
        } else if std::mem::take(&mut self.single_step) {
            self.time.begin_extra_step();
            Some(Step { ends_at: self.time.elapsed() })
        } else {
            self.time.begin_step()
        };
        let Some(step) = step else { return false };
        self.input.begin_step(step.ends_at);
        self.tell_effects(Some(false));
        true
    }

    /// Whether this step has asked for a rewind, which will undo whatever else it does.
    pub fn is_step_undone(&self) -> bool {
        (!self.timeline.resimulating || self.timeline.anew)
            && !self.timeline.online
            && matches!(self.timeline.requests.front(), Some(Request::Rewind(1..)))
    }

    /// Advances the physics world by one step.
    pub fn step_physics(&mut self) {
        self.physics.step(self.time.delta(), &mut self.step_contacts);
    }

    /// Ends a live step: time and input answer for the frame again.
    pub fn end_step(&mut self) {
        self.unseen_contacts.extend_from_slice(&self.step_contacts);
        self.leave_step();
    }

    /// Starts a step that sees `input` and `window` in place of the live ones, and leaves no trace outside
    /// the simulation: no sound, rumble, save, pause or window change.
    pub fn begin_step_again(&mut self, input: &StepInput, window: &mut Window) -> Present {
        std::mem::swap(&mut self.window_state, window);
        self.time.begin_extra_step();
        self.input.begin_given_step(input);
        self.tell_effects(Some(true));
        let time = &self.time;
        Present {
            scale: time.scale(),
            paused: time.is_paused(),
            frame_cap: time.frame_cap(),
            quit: self.quit,
        }
    }

    /// Ends that step.
    pub fn end_step_again(&mut self, present: Present, window: &mut Window) {
        self.leave_step();
        std::mem::swap(&mut self.window_state, window);
        self.time.set_scale(present.scale);
        self.time.set_paused(present.paused);
        self.time.set_frame_cap(present.frame_cap);
        self.quit = present.quit;
    }

    /// Runs `step` again between those two. With [`snapshot`](Self::snapshot) and
    /// [`restore`](Self::restore), it is all that a rollback of one's own needs.
    pub fn resimulate(
        &mut self,
        step: StepFn,
        game: &mut dyn GameLogic,
        input: &StepInput,
        window: &mut Window,
    ) -> Result {
        let present = self.begin_step_again(input, window);
        let outcome = step(self, game);
        self.end_step_again(present, window);
        outcome
    }

    fn leave_step(&mut self) {
        self.timeline.anew = false;
        self.step_contacts.clear();
        self.input.end_step();
        self.time.end_step();
        self.tell_effects(None);
    }

    /// `again` is `None` outside a step.
    pub(super) fn tell_effects(&mut self, again: Option<bool>) {
        let run = again.map(|again| StepRun { step: self.time.steps(), again });
        let muted = again == Some(true);
        (self.timeline.resimulating, self.saves.muted, self.net_state.muted) = (muted, muted, muted);
        self.audio.set_muted(muted);
        self.audio.set_step(run);
        self.assets.set_step(run);
    }

    /// The calls to [`Timeline`](crate::timeline::Timeline) that have not been served, oldest first.
    pub fn timeline_requests(&mut self) -> &mut std::collections::VecDeque<Request> {
        &mut self.timeline.requests
    }

    /// Tells the game how its latest call to store or load a world ended.
    pub fn report_world(&mut self, outcome: Result) {
        self.timeline.world_error = outcome.err();
    }

    /// How often the game has loaded or stored a save. A step that did cannot be run again.
    pub fn save_uses(&self) -> u64 {
        self.saves.uses
    }
}
