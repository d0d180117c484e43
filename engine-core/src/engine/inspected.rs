//! What the inspector needs of the engine.

use super::{Engine, Present};
use crate::TimedEvent;
use crate::input::StepInput;
use crate::timeline::StepRun;
use crate::window::Window;

/// How a step of the inspector's timeline runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Take {
    /// Again, leaving no trace.
    Silent,
    /// Again, with its sounds.
    Heard,
    /// Silently, but with an outcome of its own: it may rewind, and the images that it adds are new.
    Anew,
}

impl Engine {
    /// Keeps from the game, and from a recording, each of the window's events for which `take` is true.
    /// Call it straight after [`update_window`](Self::update_window).
    pub fn take_events(&mut self, mut take: impl FnMut(&TimedEvent) -> bool) {
        self.events.retain(|timed| !take(timed));
    }

    /// While on, the cursor is shown and free, whatever the game has asked for.
    pub fn free_cursor(&mut self, free: bool) {
        self.is_cursor_freed = free;
    }

    /// Like [`begin_step_again`](Self::begin_step_again), and ended in the same way.
    pub fn begin_take(&mut self, take: Take, input: &StepInput, window: &mut Window) -> Present {
        let present = self.begin_step_again(input, window);
        match take {
            Take::Silent => {}
            Take::Heard => self.audio.set_muted(false),
            Take::Anew => {
                self.timeline.anew = true;
                self.assets.set_step(Some(StepRun { step: self.time.steps(), again: false }));
            }
        }
        present
    }

    /// How many files have been loaded again because they changed.
    pub fn reloads(&self) -> u64 {
        self.assets.reloads()
    }
}
