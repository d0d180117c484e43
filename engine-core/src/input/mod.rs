//! Keys, mouse, pads, touch and actions as games see them, and the trait behind them.
//!
//! ```
//! use engine_core::prelude::*;
//!
//! fn steer(ctx: &mut Context) -> Vec2 {
//!     if ctx.input.pressed(Key::Escape) {
//!         ctx.quit();
//!     }
//!     let lift = if ctx.input.down("jump") { -1.0 } else { 0.0 };
//!     vec2(ctx.input.axis("run"), lift)
//! }
//! ```

mod bindings;
mod command;
mod control;
mod event;
mod key;
mod key_set;
mod player;
mod state;
mod touch;

use std::time::Duration;

pub use bindings::{Bindings, Controls};
pub use command::Command;
pub use control::{Button, Control, MouseButton, PadButton, Stick, Wheel};
pub use event::{InputEvent, PadEvent, PadId, Typed};
pub use key::Key;
pub use key_set::KeySet;
pub use player::Player;
pub use state::{Claim, MenuInput, PadChange, Reading, Signal, Source, StepInput};
pub use touch::{Finger, MAX_FINGERS, TouchControl, TouchZone};

use crate::canvas::Screen;
use crate::math::Vec2;
use crate::{Result, Subsystem, TimedEvent};

pub(crate) mod prelude {
    pub use super::{Bindings, Control, Input, Key, MouseButton, PadButton, Stick, Typed, Wheel};
    pub use crate::window::CursorGrab;
}

/// The most pads in use at once. Players are numbered from 0.
pub const MAX_PLAYERS: usize = 8;

/// Input, as a game sees it. Edges answer for the hook that asks: each press is seen by exactly one
/// `frame_update` and by exactly one step.
///
/// Games mostly use the [methods built on this trait](#implementations), such as `pressed` and `axis`.
/// While a step is re-simulated, the calls that change something do nothing.
pub trait Input {
    /// What the asking hook sees.
    fn state(&self) -> &StepInput;
    /// This frame's text, capture and pad changes; empty in the fixed hooks.
    fn menu(&self) -> &MenuInput;
    /// How many steps the asking hook remembers a press for: half a second's worth in the fixed
    /// hooks, and 1 elsewhere.
    fn press_memory(&self) -> u32;
    /// The present bindings. They are a setting, which a rewind does not restore.
    fn bindings(&self) -> &Bindings;
    /// Replaces the bindings from the next frame or step on, unless they fail [`Bindings::check`].
    fn set_bindings(&mut self, bindings: Bindings) -> Result;
    /// Starts or stops waiting for a press. That press goes to `captured`, and nowhere else.
    fn set_capturing(&mut self, capturing: bool);
    /// The character that the player's layout has on `key`, if that is known.
    fn key_cap(&self, key: Key) -> Option<char>;
    /// Exchanges the pads of two players, from the next frame or step on. Either may have none.
    fn swap_pads(&mut self, player: usize, other: usize);
    /// *Optional.* Replaces the on-screen controls, from the next frame on. The kit's `TouchControls` calls it.
    fn set_touch_zones(&mut self, _zones: &[TouchZone]) {}
    /// Shakes a player's pad with a `strength` from 0 to 1, in place of any earlier rumble.
    /// Returns false if they have no pad that can.
    fn rumble(&mut self, player: usize, strength: f32, seconds: f32) -> bool;
    /// *Optional.* Keeps a command for the next step that takes input. Games call [`send`](#method.send).
    fn send_command(&mut self, _command: Command) {
        crate::warn_once!("send: this input subsystem does not carry commands");
    }
    /// *Optional.* For a UI: hides presses that come in the next frame from the game, in every hook.
    fn claim(&mut self, _claim: Claim) {}
    /// *Optional.* For a UI: this frame's [`state`](Self::state) with all that was claimed. Here a key that
    /// is [bound for a player](Bindings::action_for) is that player's.
    fn with_claimed(&self) -> &StepInput {
        self.state()
    }
}

impl dyn Input + '_ {
    /// One player's pad and [own keys](Bindings::action_for). The other keys and the mouse belong to player 0.
    pub fn player(&self, number: usize) -> Player<'_> {
        Player { input: self, number: Some(number) }
    }

    fn everybody(&self) -> Player<'_> {
        Player { input: self, number: None }
    }

    /// Whether a key, button or action is held.
    pub fn down<'a>(&self, button: impl Into<Button<'a>>) -> bool {
        self.everybody().down(button)
    }

    /// Whether it went down. Key repeat is never a press.
    pub fn pressed<'a>(&self, button: impl Into<Button<'a>>) -> bool {
        self.everybody().pressed(button)
    }

    /// Whether it went up. An action is released when the last of its controls is.
    pub fn released<'a>(&self, button: impl Into<Button<'a>>) -> bool {
        self.everybody().released(button)
    }

    /// Whether it went down in the last `steps` steps, this one included: for buffered jumps and
    /// combos in the fixed hooks. It looks back no further than [`Input::press_memory`].
    pub fn pressed_within<'a>(&self, button: impl Into<Button<'a>>, steps: u32) -> bool {
        self.everybody().pressed_within(button, steps)
    }

    /// How far down it is, from 0 to 1. Only triggers and sticks are ever in between.
    pub fn value<'a>(&self, button: impl Into<Button<'a>>) -> f32 {
        self.everybody().value(button)
    }

    /// An axis of the bindings, from -1 to 1.
    pub fn axis(&self, name: &str) -> f32 {
        self.everybody().axis(name)
    }

    /// A two-dimensional axis of the bindings: y down, and never longer than 1.
    pub fn vector(&self, name: &str) -> Vec2 {
        self.everybody().vector(name)
    }

    /// A stick, past its dead zone: y down, and never longer than 1.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        self.everybody().stick(stick)
    }

    /// Where the cursor last was, in screen units.
    pub fn mouse_position(&self) -> Vec2 {
        self.state().mouse_position
    }

    /// How far the mouse moved, in screen units. It goes on while the cursor is locked.
    pub fn mouse_motion(&self) -> Vec2 {
        self.state().mouse_motion
    }

    /// Notches that the wheel turned, or parts of one on a touchpad. Down and right are positive.
    pub fn wheel(&self) -> Vec2 {
        self.state().wheel
    }

    /// The fingers on the screen and those that have just lifted, but none that is on an on-screen control.
    pub fn fingers(&self) -> impl Iterator<Item = Finger> {
        self.state().signals.iter().filter_map(|&Signal { source, reading, .. }| {
            let Source::Finger(number, position) = source else { return None };
            let Reading { down, released, .. } = reading;
            Some(Finger { number: number.into(), position, down, pressed: reading.pressed(), released })
        })
    }

    /// Whether the latest press came from a finger. It is false in the fixed hooks.
    pub fn is_touch(&self) -> bool {
        self.menu().is_touch
    }

    /// What the on-screen control for `action` shows, if there is one and the player is using touch.
    pub fn touch_label(&self, action: &str) -> Option<&'static str> {
        let mut zones = self.menu().touch_zones.iter().filter(|_| self.is_touch());
        zones.find_map(|zone| Some(zone.control.find(action)?.0))
    }

    /// For a test: the physical pixel at which a finger would work `action` now.
    pub fn touch_pixel(&self, action: &str) -> Option<Vec2> {
        let mut zones = self.menu().touch_zones.iter().filter(|zone| zone.reach > 0.0);
        zones.find_map(|zone| Some(zone.center + zone.control.find(action)?.1 * zone.reach / 2.0))
    }

    /// This frame's characters and editing keys, in order and with key repeat.
    pub fn typed(&self) -> &[Typed] {
        &self.menu().typed
    }

    /// Applies this frame's characters and backspaces to the end of `text`. Returns true at Enter.
    pub fn type_into(&self, text: &mut String) -> bool {
        for typed in self.typed() {
            match typed {
                Typed::Char(letter) => text.push(*letter),
                Typed::Backspace => _ = text.pop(),
                Typed::Enter => return true,
                _ => {}
            }
        }
        false
    }

    /// The input method's unfinished text, to draw at the caret.
    pub fn composing(&self) -> &str {
        &self.menu().composing
    }

    /// The pads that came or went in this frame.
    pub fn pad_changes(&self) -> &[PadChange] {
        &self.menu().pad_changes
    }

    /// Whether [`Input::set_capturing`] still waits for a press.
    pub fn is_capturing(&self) -> bool {
        self.menu().capturing
    }

    /// The press that ended a capture in this frame.
    pub fn captured(&self) -> Option<Control> {
        self.menu().captured
    }

    /// Makes `control` the action's only pad control, or its only keyboard and mouse control.
    pub fn rebind(&mut self, action: &str, control: impl Into<Control>) -> Result {
        let control = control.into();
        let mut bindings = self.bindings().clone();
        let Some(controls) = bindings.actions.get_mut(action) else {
            return Err(format!("rebind: there is no action {action:?}").into());
        };
        let same_device = |bound: &Control| bound.is_pad() == control.is_pad();
        let place = controls.iter().position(same_device).unwrap_or(controls.len());
        controls.retain(|bound| !same_device(bound));
        controls.insert(place, control);
        self.set_bindings(bindings)
    }

    /// A name to show the player: "W", "Left Shift", "Mouse Right", "Pad South". A key is named by
    /// the player's own layout, as far as that is known.
    pub fn label(&self, control: impl Into<Control>) -> String {
        let control = control.into();
        if let Control::Key(key) = control
            && let Some(cap) = self.key_cap(key)
        {
            let capital = cap.to_uppercase();
            // The capital of ß is SS, which is on no key.
            return if capital.len() == 1 { capital.to_string() } else { cap.to_string() };
        }
        control.label()
    }
}

/// Input, as the loop drives it.
pub trait InputSystem: Input + Subsystem {
    /// Appends pad events, and script events from before `now`. Changes nothing that a game sees.
    fn poll(&mut self, now: Duration, events: &mut Vec<TimedEvent>);
    /// Begins a frame with `events`, which a replay may have substituted.
    fn update(&mut self, events: &[TimedEvent], screen: &Screen);
    /// Enters a step, which takes the waiting events from before `ends_at`.
    fn begin_step(&mut self, ends_at: Duration);
    /// Enters a step that sees `input` and takes no event: for re-simulation.
    fn begin_given_step(&mut self, input: &StepInput);
    /// *Optional.* Lets that given step shake pads. Each bit is a player whom the next local player stands for.
    fn let_rumble(&mut self, _seats: u8) {}
    /// Leaves the step.
    fn end_step(&mut self);
    /// What the latest step from `begin_step` saw.
    fn step_input(&self) -> &StepInput;
    /// Keeps the presses that wait for a step from ever reaching one, as a pause requires.
    fn discard_step_presses(&mut self);
    /// Whether a script still has events to play.
    fn has_script_left(&self) -> bool;
    /// Whether `key` is bound, has ever been asked about, or would be captured now.
    fn uses_key(&self, _key: Key) -> bool {
        true
    }
}
