//! The loop order ([`Application`]) and the list of subsystems to run it on.
//!
//! ```no_run
//! use engine_core::prelude::*;
//!
//! struct Empty;
//!
//! impl GameLogic for Empty {
//!     fn new(_: &mut Context) -> Result<Self> {
//!         Ok(Self)
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     app::run::<Empty>()
//! }
//! ```

mod application;
mod launch;
mod subsystems;

pub use application::Application;
#[cfg(feature = "inspector")]
pub use engine_tools::inspector;
pub use launch::{run, run_on, run_with};

/// Plays the game `G` in a test: press keys, advance steps, look at its fields.
pub type Harness<G> = engine_tools::Harness<Application<G>>;
