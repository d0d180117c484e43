//! What a match needs of the engine.

use std::time::Duration;

use super::{Engine, Present, Snapshot};
use crate::input::{InputSystem, StepInput};
use crate::net::{Corrections, Match, NetStatus, NetSystem};
use crate::physics::Physics;
use crate::saves::Saves;
use crate::window::{Display, Window};
use crate::{GameLogic, Result};

impl Engine {
    /// The network, and the input to send over it.
    pub fn net_and_input(&mut self) -> (&mut dyn NetSystem, &mut dyn InputSystem) {
        (&mut *self.net, &mut *self.input)
    }

    /// The network.
    pub fn net(&self) -> &dyn NetSystem {
        &*self.net
    }

    /// The game's calls to start a match, or as `None` to leave one.
    pub fn take_net_requests(&mut self) -> Vec<Option<Match>> {
        std::mem::take(&mut self.net_state.requests)
    }

    /// Shows the game how the match stands.
    pub fn show_net_status(&mut self, status: &NetStatus) {
        self.net_state.status.clone_from(status);
    }

    /// What smooths the drawing of a rollback, and the world that it follows.
    pub fn corrections(&mut self) -> (&mut Corrections, &dyn Physics) {
        (&mut self.net_state.corrections, &*self.physics)
    }

    /// The saves, to hold back and release.
    pub fn saves_mut(&mut self) -> &mut Saves {
        &mut self.saves
    }

    /// Plays a script by this clock and not by the run's, which also keeps time for a hidden window.
    pub fn set_match_clock(&mut self, now: Option<Duration>) {
        self.match_clock = now;
    }

    /// The window that the steps of every machine see.
    pub fn window_like(&self, display: &Display) -> Window {
        Window::shared(&self.config, display)
    }

    /// Uses up this frame's time at `speed`, whatever the game's scale and pause, and says how many steps it held.
    pub fn take_due_steps(&mut self, speed: f32) -> u32 {
        let (scale, paused, steps) = (self.time.scale(), self.time.is_paused(), self.time.steps());
        self.time.set_scale(speed);
        self.time.set_paused(false);
        let mut due = 0;
        while self.time.begin_step().is_some() {
            self.time.end_step();
            due += 1;
        }
        self.time.correct_steps(steps);
        self.time.set_scale(scale);
        self.time.set_paused(paused);
        due
    }

    /// Like [`restore`](Self::restore), for steps that will be run again at once. Sounds from step
    /// `wrong_from` on must be played again by them, or they stop.
    pub fn roll_back(&mut self, snapshot: &Snapshot, wrong_from: u64, game: &mut dyn GameLogic) -> Result {
        self.audio.correct_from(wrong_from);
        self.time.correct_steps(snapshot.steps);
        self.restore_all_but_time(snapshot, game)
    }

    /// Starts a step of a match. It sees neither this machine's pause nor its time scale, and changes neither.
    /// On its first run, the players with a bit in `first_run_seats` feel its rumble.
    pub fn begin_online_step(
        &mut self,
        input: &StepInput,
        window: &mut Window,
        first_run_seats: Option<u8>,
    ) -> Present {
        let present = self.begin_step_again(input, window);
        self.time.set_scale(1.0);
        self.time.set_paused(false);
        if let Some(seats) = first_run_seats {
            self.input.let_rumble(seats);
            self.tell_effects(Some(false));
        }
        (self.quit, self.timeline.online, self.saves.muted, self.net_state.muted) =
            (false, true, false, true);
        present
    }

    /// Ends that step, and says whether it asked to quit.
    pub fn end_online_step(&mut self, present: Present, window: &mut Window) -> bool {
        if !self.timeline.resimulating {
            self.unseen_contacts.extend_from_slice(&self.step_contacts);
        }
        let quit = self.quit;
        self.timeline.online = false;
        self.end_step_again(present, window);
        quit
    }
}
