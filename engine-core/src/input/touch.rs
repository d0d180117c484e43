use crate::math::Vec2;

/// The most fingers that are followed at once. One more counts from its first move after another has lifted.
pub const MAX_FINGERS: usize = 10;

/// A finger that is on the screen, or has just left it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finger {
    /// The lowest that was free when it landed. It stays the same until the finger lifts.
    pub number: usize,
    /// Where it is, or last was, in screen units.
    pub position: Vec2,
    /// Whether it is still there.
    pub down: bool,
    /// Whether it landed in this frame or step.
    pub pressed: bool,
    /// Whether it lifted in this frame or step.
    pub released: bool,
}

/// A round part of the window in which a finger works actions of player 0, and is nothing else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TouchZone {
    /// In physical pixels of the window, so it may lie on the black bars.
    pub center: Vec2,
    /// How near to that a finger has to land. 0 turns the zone off, and lets go of what it held.
    pub reach: f32,
    /// What the finger then does, wherever it goes, until it lifts.
    pub control: TouchControl,
}

/// What a [`TouchZone`] stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TouchControl {
    /// It holds an action.
    Button {
        /// The action's name.
        action: &'static str,
        /// What the player sees on it.
        label: &'static str,
    },
    /// The actions for left, right, up and down, of which any may be `""`. It is at full tilt from a third of
    /// the zone's reach.
    Stick([&'static str; 4]),
}

impl TouchControl {
    /// The directions of a stick's four actions.
    pub const WAYS: [Vec2; 4] = [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y];

    /// The label and the direction of `action`, if this control has it.
    pub fn find(self, action: &str) -> Option<(&'static str, Vec2)> {
        match self {
            Self::Button { action: own, label } => (own == action).then_some((label, Vec2::ZERO)),
            Self::Stick(actions) => {
                let end = actions.iter().position(|own| *own == action)?;
                Some((["←", "→", "↑", "↓"][end], Self::WAYS[end]))
            }
        }
    }
}
