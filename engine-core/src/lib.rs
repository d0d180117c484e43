//! The vocabulary of Takt: one trait per subsystem, the plain data that crosses those traits, the
//! [`GameLogic`] that a game implements, and the [`Engine`] that owns the subsystems.
//!
//! No backend is named here, so a game that depends on this crate alone rebuilds in a moment.
//!
//! ```
//! use engine_core::prelude::*;
//!
//! struct Stopwatch {
//!     seconds: f32,
//! }
//!
//! impl GameLogic for Stopwatch {
//!     fn new(_: &mut Context) -> Result<Self> {
//!         Ok(Self { seconds: 0.0 })
//!     }
//!
//!     fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
//!         self.seconds += ctx.time.delta();
//!         Ok(())
//!     }
//! }
//! ```

pub mod assets;
pub mod audio;
pub mod canvas;
mod config;
mod context;
mod engine;
mod error;
mod event;
mod game;
mod gui;
mod hash;
pub mod input;
pub mod math;
pub mod net;
pub mod physics;
mod program;
mod random;
pub mod render;
mod saved;
pub mod saves;
pub mod state;
mod subsystem;
#[cfg(feature = "testing")]
pub mod testing;
pub mod time;
pub mod timeline;
#[doc(hidden)]
pub mod tweaks;
mod warning;
mod watches;
pub mod window;

pub use config::Config;
pub use context::{Context, View};
pub use engine::{Engine, Fingerprint, Hurry, Mark, Present, Snapshot, StepFn, Take};
pub use error::{Error, Result, catch_panic};
pub use event::{Event, TimedEvent};
pub use game::GameLogic;
pub use gui::Gui;
pub use hash::StateHasher;
pub use program::{Flow, Launch, Program};
pub use random::{IntRange, Random};
pub use saved::Saved;
pub use state::{Footprint, State, Tracked};
pub use subsystem::{Implements, Pending, Starter, Startup, Subsystem, Subsystems};
pub use warning::warn_about;
pub use watches::{Watch, Watches};

/// What a game needs, in one `use`.
pub mod prelude {
    pub use crate::assets::prelude::*;
    pub use crate::audio::prelude::*;
    pub use crate::canvas::prelude::*;
    pub use crate::input::prelude::*;
    pub use crate::math::{IVec2, Rect, UVec2, Vec2, ivec2, uvec2, vec2};
    pub use crate::net::Match;
    pub use crate::physics::prelude::*;
    pub use crate::saves::SaveSlot;
    pub use crate::time::FrameCap;
    pub use crate::timeline::Slot;
    pub use crate::{
        Config, Context, GameLogic, Gui, Random, Result, Saved, State, StateHasher, Tracked, View, Watches,
        tweak,
    };
}
