use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Command, Control, KeySet, TouchZone, Typed};
use crate::math::{Rect, Vec2};

/// What one control or action did during one frame or step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// How far down it is, from 0 to 1.
    pub value: f32,
    /// Whether it is held at the end.
    pub down: bool,
    /// Whether it went up.
    pub released: bool,
    /// How many steps ago it last went down, while that is remembered. 0 is now.
    pub press_age: Option<u16>,
}

impl Reading {
    /// Whether it went down.
    pub fn pressed(self) -> bool {
        self.press_age == Some(0)
    }

    /// The two as one button. Each press of either counts, but a release does not while the other
    /// stays held.
    pub fn merge(self, other: Self) -> Self {
        let stays_held = |reading: Self| reading.down && !reading.pressed() && !reading.released;
        Self {
            value: self.value.max(other.value),
            down: self.down || other.down,
            released: (self.released || other.released) && !stays_held(self) && !stays_held(other),
            press_age: self.press_age.into_iter().chain(other.press_age).min(),
        }
    }
}

/// What a [`Reading`] is of. Names are hashed, so that it means the same under any bindings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// A key or button.
    Control(Control),
    /// An action.
    Action(u64),
    /// One end of an axis, counted in the order of [`Bindings::axes`](super::Bindings::axes).
    AxisEnd(u64, u8),
    /// The finger with this number, at this place in screen units.
    Finger(u8, Vec2),
}

/// A finger's place is never NaN.
impl Eq for Source {}

impl Source {
    /// The action of this name.
    pub fn action(name: &str) -> Self {
        Self::Action(xxh3_64(name.as_bytes()))
    }

    /// The left, right, up and down of the axis of this name.
    pub fn axis_ends(name: &str) -> [Self; 4] {
        let hash = xxh3_64(name.as_bytes());
        [0, 1, 2, 3].map(|end| Self::AxisEnd(hash, end))
    }
}

/// One player's [`Reading`] of one thing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signal {
    /// What was read.
    pub source: Source,
    /// Whose it is.
    pub player: u8,
    /// What it did.
    pub reading: Reading,
}

/// All that the fixed hooks can learn from input during one step, with actions already resolved.
/// A frame has one too.
///
/// It stays equal from step to step while nothing changes, once the last press is forgotten.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepInput {
    /// Everything that is not at rest.
    pub signals: Vec<Signal>,
    /// The cursor, in screen units.
    pub mouse_position: Vec2,
    /// How far the mouse moved, in screen units.
    pub mouse_motion: Vec2,
    /// Notches that the wheel turned.
    pub wheel: Vec2,
    /// A bit for each player who has a pad.
    pub pads: u8,
    /// A bit for each player whose pad can rumble.
    pub rumbling_pads: u8,
    /// What the players sent to this step.
    pub commands: Vec<Command>,
}

impl StepInput {
    /// What `source` did for one player, or for all together. `None` if it is at rest.
    pub fn read(&self, source: Source, player: Option<usize>) -> Option<Reading> {
        let is_theirs = |signal: &Signal| player.is_none_or(|player| player == usize::from(signal.player));
        let signals = self.signals.iter().filter(|signal| signal.source == source && is_theirs(signal));
        signals.map(|signal| signal.reading).reduce(Reading::merge)
    }
}

/// Input that a UI keeps for itself. A claimed press stays hidden until it is released.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    /// Clicks and the wheel, while the cursor is in this part of the screen.
    Area(Rect),
    /// Every key but F1 to F24.
    Keyboard,
    /// The controls that trigger this, for one player or for any.
    Source(Source, Option<u8>),
}

/// A pad came or went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PadChange {
    /// Whose pad it is.
    pub player: usize,
    /// Whether it came.
    pub connected: bool,
    /// What the pad calls itself.
    pub name: String,
}

/// What only menus need. The fixed hooks find it empty, so that it cannot reach the simulation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MenuInput {
    /// This frame's text entry, in order.
    pub typed: Vec<Typed>,
    /// The input method's unfinished text.
    pub composing: String,
    /// Whether the next press will be captured.
    pub capturing: bool,
    /// The press that was captured in this frame.
    pub captured: Option<Control>,
    /// The pads that came or went in this frame.
    pub pad_changes: Vec<PadChange>,
    /// Whether the latest press came from a finger.
    pub is_touch: bool,
    /// The on-screen controls.
    pub touch_zones: Vec<TouchZone>,
    /// The keys that the game has asked about by name. Asking adds to it, in the fixed hooks too.
    pub asked_about: KeySet,
}
