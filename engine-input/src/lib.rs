//! Keyboard, mouse, touch and pad state, actions, and input scripts.
//!
//! [`DeviceInput`] and [`ScriptedInput`] are one [`InputMachine`], with and without real pads. What
//! a game sees follows from the events that the machine is given and from nothing else.
//!
//! ```
//! use engine_core::canvas::Screen;
//! use engine_core::input::{InputEvent, InputSystem};
//! use engine_core::{Startup, prelude::*};
//! use engine_input::ScriptedInput;
//!
//! let config = Config { bindings: Bindings::new().action("jump", Key::Space), ..Config::default() };
//! let mut input = ScriptedInput::start(&Startup { config, surface: None })?;
//! input.update(&[InputEvent::Key(Key::Space, true).into()], &Screen::new(uvec2(320, 180), 1.0));
//!
//! let input: &dyn Input = &input;
//! assert!(input.pressed("jump"));
//! # Result::Ok(())
//! ```

mod claims;
mod fingers;
#[cfg(feature = "pads")]
mod gamepads;
mod machine;
mod pads;
mod script;
mod seats;
mod tracker;
mod translator;
mod triggers;

#[cfg(feature = "pads")]
pub use gamepads::Gamepads;
pub use machine::InputMachine;
pub use pads::{NoPads, Pads};
pub use script::Script;

/// The window's keyboard and mouse, real pads, and the script of `Config::script` if there is one.
#[cfg(feature = "pads")]
pub type DeviceInput = InputMachine<Gamepads>;

/// The window's keyboard and mouse, and the script of `Config::script` if there is one.
#[cfg(not(feature = "pads"))]
pub type DeviceInput = InputMachine<NoPads>;

/// Opens no device: it plays `Config::script`, and the events that it is given.
pub type ScriptedInput = InputMachine<NoPads>;
