//! How tools read and steer a run from outside.

use super::Engine;
use crate::time::Tick;
use crate::window::{Display, Placement, Window};
use crate::{GameLogic, TimedEvent, Watches};

/// Whether a frame is only on the way to a later moment of the run. Such a frame starts no passing sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hurry {
    /// It is an ordinary one.
    No,
    /// It is shown.
    Seen,
    /// It is neither drawn nor waited for.
    Unseen,
}

impl Engine {
    /// Ends the run: no further step starts, and this frame is the last.
    pub fn quit(&mut self) {
        self.quit = true;
    }

    /// Takes back a request to quit.
    pub fn stay(&mut self) {
        self.quit = false;
    }

    /// Sets the hurry of this frame and those that follow.
    pub fn hurry(&mut self, hurry: Hurry) {
        self.hurry = hurry;
        self.audio.set_hurried(hurry != Hurry::No);
    }

    /// Takes the pad and script events that a replayed frame has left unread.
    pub fn poll_input(&mut self) -> Vec<TimedEvent> {
        let mut events = Vec::new();
        self.input.poll(self.time.elapsed(), &mut events);
        events
    }

    /// Where the real window is. It may take a round trip to the display server.
    pub fn placement(&self) -> Option<Placement> {
        self.window.placement()
    }

    /// Whether this frame is the last.
    pub fn is_quitting(&self) -> bool {
        self.quit
    }

    /// Runs one step in this frame even though the game is paused.
    pub fn step_once(&mut self) {
        self.single_step = true;
    }

    /// Adds an event to the next frame, as if the window had sent it.
    pub fn inject(&mut self, event: impl Into<TimedEvent>) {
        self.injected.push(event.into());
    }

    /// What this frame took from the real clock.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// This frame's events.
    pub fn events(&self) -> &[TimedEvent] {
        &self.events
    }

    /// The real state of the window.
    pub fn display(&self) -> Display {
        let display = self.window.display();
        // A recording keeps its own pace, which may be faster than this display.
        let vsync = display.vsync && !self.replayed;
        Display { vsync, visible: display.visible && (self.hurry != Hurry::Unseen || self.quit), ..display }
    }

    /// Shows the game a window that starts as `display`, whatever the real one is like.
    pub fn replay_display(&mut self, display: &Display) {
        self.window_state = Window::new(&self.config, display);
    }

    /// Gives this frame a recorded tick and events in place of the live ones. Call it between
    /// [`update_window`](Self::update_window) and [`update_time`](Self::update_time).
    pub fn replay_frame(&mut self, tick: Tick, events: &[TimedEvent]) {
        self.tick = tick;
        self.events.clear();
        self.events.extend_from_slice(events);
        self.replayed = true;
        self.quit_if_closed();
    }

    /// The values that `game` publishes now.
    pub fn watches(&self, game: &dyn GameLogic) -> Watches {
        let mut watches = Watches::default();
        game.watch(&mut watches, &self.view());
        watches
    }
}
