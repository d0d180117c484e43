use std::sync::Arc;

use crate::assets::Image;
use crate::math::{Rect, UVec2};

/// How the cursor is kept in the window. It is let go while the window has no focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CursorGrab {
    /// It comes and goes.
    #[default]
    Free,
    /// It moves, but cannot leave.
    Confined,
    /// It is hidden and stays put, while `mouse_motion` goes on without end.
    Locked,
}

/// What the game has asked of the window.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WindowSettings {
    /// Whether frames should wait for the display.
    pub vsync: bool,
    /// Whether the cursor is hidden over the window.
    pub cursor_hidden: bool,
    /// How the cursor is kept in the window.
    pub cursor_grab: CursorGrab,
    /// The field that wants the input method, in physical pixels.
    pub text_entry: Option<Rect>,
    /// What was asked for since the last update.
    pub requests: WindowRequests,
}

/// Changes to make once. They are not kept up, as the player may undo some of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WindowRequests {
    /// Enter or leave borderless fullscreen.
    pub fullscreen: Option<bool>,
    /// A size in logical pixels.
    pub size: Option<UVec2>,
    /// A title.
    pub title: Option<String>,
    /// An icon, with as many pixels as its size says.
    pub icon: Option<Image>,
    /// A text field for one frame, in physical pixels, with the text that is selected in it.
    pub text_field: Option<(Rect, Arc<str>)>,
}
