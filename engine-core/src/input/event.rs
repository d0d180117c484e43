// Recordings store these with postcard and must open for ever: append variants at the end, and
// never reorder, remove or change one.

use serde::{Deserialize, Serialize};

use super::{Control, Key, MouseButton, PadButton, Stick, Wheel};
use crate::math::Vec2;

/// Something that the player did. Variants are only ever appended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum InputEvent {
    /// A key went down (`true`) or up.
    Key(Key, bool),
    /// A mouse button went down (`true`) or up.
    Mouse(MouseButton, bool),
    /// The cursor is now at this physical pixel of the window.
    CursorAt(Vec2),
    /// The mouse moved this far, in physical pixels, while the cursor was locked in place.
    LockedMotion(Vec2),
    /// The wheel turned by this many notches. Down and right are positive.
    Wheel(Vec2),
    /// A character or editing key, which repeats while it is held.
    Typed(Typed),
    /// The input method's unfinished text; empty when there is none.
    Composing(String),
    /// The player's layout has this character on this key.
    KeyCap(Key, char),
    /// Something happened to a pad.
    Pad(PadId, PadEvent),
    /// From a script or a test: this player holds a control (`true`) or lets it go, as if at a desk of their own.
    AsPlayer(u8, Control, bool),
    /// The finger with this id is now at this physical pixel of the window, or has left it.
    Touch(u64, Option<Vec2>),
}

impl InputEvent {
    /// `control` going down or up, as a test or a script would have it. A pad's button is on
    /// scripted pad 0, and the wheel turns one notch on the way down.
    pub fn control(control: Control, down: bool) -> Self {
        match control {
            Control::Key(key) => Self::Key(key, down),
            Control::Mouse(button) => Self::Mouse(button, down),
            Control::Pad(button) => Self::Pad(PadId::scripted(0), PadEvent::Button(button, down.into())),
            Control::Wheel(_) if !down => Self::Wheel(Vec2::ZERO),
            Control::Wheel(Wheel::Left) => Self::Wheel(Vec2::NEG_X),
            Control::Wheel(Wheel::Right) => Self::Wheel(Vec2::X),
            Control::Wheel(Wheel::Up) => Self::Wheel(Vec2::NEG_Y),
            Control::Wheel(Wheel::Down) => Self::Wheel(Vec2::Y),
        }
    }
}

/// Tells pads apart. A pad that is plugged in again has the same id, where the platform can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PadId(pub u32);

impl PadId {
    /// A pad that only a script or a test has. These count down from the top, where no real one is.
    pub const fn scripted(number: usize) -> Self {
        Self(u32::MAX - number as u32)
    }
}

/// What a pad reports, before any dead zone. Variants are only ever appended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PadEvent {
    /// It was plugged in, or was there at the start. A new pad that is used without this is
    /// taken to have sent it.
    Connected {
        /// What the pad calls itself.
        name: String,
        /// Whether it can rumble on this platform.
        rumbles: bool,
    },
    /// It was unplugged.
    Disconnected,
    /// A button or trigger is now this far down, from 0 to 1.
    Button(PadButton, f32),
    /// A stick is now here: -1 to 1 each way, y down.
    Stick(Stick, Vec2),
}

/// One stroke of text entry, by the player's own layout. Variants are only ever appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Typed {
    /// A printable character.
    Char(char),
    /// Delete what is before the caret.
    Backspace,
    /// Delete what is after the caret.
    Delete,
    /// Move the caret back.
    Left,
    /// Move the caret on.
    Right,
    /// Move the caret to the start.
    Home,
    /// Move the caret to the end.
    End,
    /// Accept the text, or start a new line.
    Enter,
    /// Select the whole text.
    SelectAll,
}

impl Typed {
    /// What `key` does in a text field, if it is an editing key.
    pub fn by(key: Key) -> Option<Self> {
        Some(match key {
            Key::Backspace => Self::Backspace,
            Key::Delete => Self::Delete,
            Key::ArrowLeft => Self::Left,
            Key::ArrowRight => Self::Right,
            Key::Home => Self::Home,
            Key::End => Self::End,
            Key::Enter | Key::NumpadEnter => Self::Enter,
            _ => return None,
        })
    }
}
