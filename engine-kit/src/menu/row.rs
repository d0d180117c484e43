use std::fmt::{Display, Write};

use engine_core::input::Control;

/// What a row is, with what drawing needs of its value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Note,
    Button,
    Toggle(bool),
    Slider(f32),
    List,
    Rebind,
}

/// One row as the game last described it. Its buffers are reused from frame to frame.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub kind: Kind,
    pub label: String,
    /// A list's choice, or the names of an action's controls.
    pub value: String,
    pub action: String,
    /// The controls and key caps that `value` names, since naming them allocates.
    pub named: Vec<(Control, Option<char>)>,
}

impl Row {
    /// Whether it has a control to the right of its label.
    pub fn has_control(&self) -> bool {
        !matches!(self.kind, Kind::Note | Kind::Button)
    }
}

pub(super) fn overwrite(text: &mut String, with: impl Display) {
    text.clear();
    // A `String` takes anything, so an error is the value's own; what it wrote until then is shown.
    let _ = write!(text, "{with}");
}
