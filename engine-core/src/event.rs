use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::input::InputEvent;
use crate::window::WindowEvent;

/// Something that happened outside the game. All such things enter as events, which is what lets a
/// recording reproduce a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// The window changed.
    Window(WindowEvent),
    /// The player did something.
    Input(InputEvent),
    /// This many of the files that the run has asked to preload are ready.
    Preloaded(u32),
    /// The inspector changed the run. Only it can read the bytes.
    Inspector(#[serde(with = "serde_bytes")] Vec<u8>),
}

/// An event, and the step that it belongs to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedEvent {
    /// When it happened on the run's clock: it goes to the step that contains this time. Devices
    /// give `None`, which means the very next step.
    pub at: Option<Duration>,
    /// What happened.
    pub event: Event,
}

impl TimedEvent {
    /// Makes one event of two movements in a row. A gaming mouse sends 8,000 a second, which would fill
    /// a recording within the hour.
    pub(crate) fn merges_into(&mut self, earlier: &mut Self) -> bool {
        use InputEvent::{CursorAt, LockedMotion};
        match (&mut earlier.event, &self.event) {
            _ if self.at != earlier.at => return false,
            (Event::Input(CursorAt(place)), Event::Input(CursorAt(later))) => *place = *later,
            (Event::Input(LockedMotion(sum)), Event::Input(LockedMotion(more))) => *sum += *more,
            _ => return false,
        }
        true
    }
}

impl From<WindowEvent> for TimedEvent {
    fn from(event: WindowEvent) -> Self {
        Self { at: None, event: Event::Window(event) }
    }
}

impl From<InputEvent> for TimedEvent {
    fn from(event: InputEvent) -> Self {
        Self { at: None, event: Event::Input(event) }
    }
}
