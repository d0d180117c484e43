// Recordings store the position of each variant in this file, so new ones go at the end.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::Key;
use crate::{Error, Result};

/// A button of the mouse.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, EnumIter, IntoStaticStr,
)]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The second button.
    Right,
    /// The wheel, clicked.
    Middle,
    /// The thumb button that goes back in a browser.
    Back,
    /// The thumb button that goes forward.
    Forward,
}

/// A notch of the mouse wheel. It is pressed and released at once, and never down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumIter, IntoStaticStr)]
#[expect(missing_docs, reason = "each is the way that a page would scroll")]
pub enum Wheel {
    Left,
    Right,
    Up,
    Down,
}

/// A button of a pad, or one direction of a stick. Triggers and sticks also have a value.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, EnumIter, IntoStaticStr,
)]
#[expect(missing_docs, reason = "the rest are named for their place")]
pub enum PadButton {
    /// A on Xbox, cross on PlayStation, B on Switch.
    South,
    /// B on Xbox, circle on PlayStation, A on Switch.
    East,
    /// X on Xbox, square on PlayStation, Y on Switch.
    West,
    /// Y on Xbox, triangle on PlayStation, X on Switch.
    North,
    /// This and the next three are the d-pad.
    Left,
    Right,
    Up,
    Down,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    /// The maker's logo.
    Home,
    LeftStickClick,
    RightStickClick,
    LeftStickLeft,
    LeftStickRight,
    LeftStickUp,
    LeftStickDown,
    RightStickLeft,
    RightStickRight,
    RightStickUp,
    RightStickDown,
}

/// One of a pad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stick {
    /// Under the left thumb.
    Left,
    /// Under the right thumb.
    Right,
}

impl Stick {
    /// Its left, right, up and down.
    pub fn directions(self) -> [PadButton; 4] {
        use PadButton::*;
        match self {
            Self::Left => [LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown],
            Self::Right => [RightStickLeft, RightStickRight, RightStickUp, RightStickDown],
        }
    }
}

/// Anything that an action can be bound to.
///
/// It is written, parsed and serialised as one word, in any letter case: `Space`, `KeyW`,
/// `MouseLeft`, `WheelUp`, `PadSouth`, `PadLeftStickUp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Control {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A direction of the wheel.
    Wheel(Wheel),
    /// A pad's button, trigger or stick direction.
    Pad(PadButton),
}

impl Control {
    /// Every control there is.
    pub fn all() -> impl Iterator<Item = Self> {
        let keys = Key::iter().map(Self::Key);
        let mouse = MouseButton::iter().map(Self::Mouse).chain(Wheel::iter().map(Self::Wheel));
        keys.chain(mouse).chain(PadButton::iter().map(Self::Pad))
    }

    /// Whether it is on a pad, and not on the keyboard or mouse.
    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }

    /// The device's prefix, and the rest of the name.
    fn name(self) -> (&'static str, &'static str) {
        match self {
            Self::Key(key) => (if key <= Key::Z { "Key" } else { "" }, key.into()),
            Self::Mouse(button) => ("Mouse", button.into()),
            Self::Wheel(direction) => ("Wheel", direction.into()),
            Self::Pad(button) => ("Pad", button.into()),
        }
    }

    /// An English name for players, on a US layout: "W", "7", "Left Shift", "Pad Left Trigger".
    pub(super) fn label(self) -> String {
        let (device, name) = self.name();
        let name = name.trim_start_matches("Digit");
        let mut label = String::from(if device == "Key" { "" } else { device });
        let mut previous = ' ';
        for letter in name.chars() {
            let starts_word = letter.is_uppercase() || (letter.is_numeric() && previous.is_lowercase());
            if starts_word && !label.is_empty() {
                label.push(' ');
            }
            label.push(letter);
            previous = letter;
        }
        match (self, label.split_once(' ')) {
            (Self::Key(_), Some((key, side @ ("Left" | "Right" | "Up" | "Down")))) if key != "Page" => {
                format!("{side} {key}")
            }
            _ => label,
        }
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (device, name) = self.name();
        write!(f, "{device}{name}")
    }
}

impl FromStr for Control {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let is_named = |control: &Self| {
            let (device, name) = control.name();
            let with_device = word.split_at_checked(device.len()).is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(device) && rest.eq_ignore_ascii_case(name)
            });
            with_device || (device == "Key" && word.eq_ignore_ascii_case(name))
        };
        Self::all().find(is_named).ok_or_else(|| {
            let examples = "Space, KeyW, Digit1, ArrowLeft, MouseLeft, WheelUp or PadSouth";
            format!("{word:?} is not a key or button, such as {examples}").into()
        })
    }
}

impl Serialize for Control {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Control {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// Whatever can be asked about: a control, or an action by its name. Each converts into this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button<'a> {
    /// One key or button.
    Control(Control),
    /// An action of the [`Bindings`](super::Bindings).
    Action(&'a str),
}

impl<'a> From<&'a str> for Button<'a> {
    fn from(action: &'a str) -> Self {
        Self::Action(action)
    }
}

impl<T: Into<Control>> From<T> for Button<'_> {
    fn from(control: T) -> Self {
        Self::Control(control.into())
    }
}

macro_rules! control_from {
    ($($variant:ident($kind:ty)),*) => {$(
        impl From<$kind> for Control {
            fn from(control: $kind) -> Self {
                Self::$variant(control)
            }
        }
    )*};
}

control_from!(Key(Key), Mouse(MouseButton), Wheel(Wheel), Pad(PadButton));
