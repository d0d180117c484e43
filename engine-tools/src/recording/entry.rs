use std::borrow::Cow;
use std::time::Duration;

use engine_core::TimedEvent;
use serde::{Deserialize, Serialize};

use super::save_tape::Answer;
use crate::online::Turn;

/// One item of a recording, stored with postcard. Variants may only be added at the end.
#[derive(Debug, Serialize, Deserialize)]
pub enum Entry<'a> {
    /// Begins a frame, with the events before this entry. Its delta is the previous frame's plus
    /// this many nanoseconds, which takes a byte or three.
    Frame(i64),
    /// The frame period that is aimed at, from the next frame on.
    Period(Duration),
    /// An event of the next frame.
    Event(TimedEvent),
    /// What the save store told the game.
    Save(Answer),
    /// Format 1 only, whose hashes no later engine can repeat.
    OldCheck { steps: u64, hash: [u8; 8] },
    /// The run ended, with this error if any. A recording without it was cut short.
    End(Option<String>),
    /// The state as the frame ended, after this many forward steps, with the hash's trail.
    Check { steps: u64, hash: [u8; 8], trail: &'a [u8] },
    /// The saved world that the run started from.
    World(&'a [u8]),
    /// What the next frame took from the network.
    Turn(Cow<'a, Turn>),
}
