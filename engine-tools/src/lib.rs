//! What surrounds a game's run. The [`Director`] decides which steps run, for rewind, replay and saved worlds.
//! The [`Overlay`] draws the FPS read-out and the debug panel. The [`Observers`] write the recording, the
//! settings, the clip and the report. [`Reload`] carries the run over to new code.
//! Here too are the [`Flags`], and a [`Harness`] for a game's tests.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     let flags = engine_tools::Flags::from_command_line();
//!     engine_tools::run_process(|| Err(format!("nothing to run with {flags:?}").into()))
//! }
//! ```

mod clip;
mod crash;
mod difference;
mod director;
mod flags;
mod harness;
mod host;
#[cfg(feature = "inspector")]
pub mod inspector;
mod key_caps;
#[cfg(not(feature = "inspector"))]
mod no_inspector;
mod observers;
mod online;
mod outputs;
mod overlay;
mod recording;
mod reload;
mod settings;
mod tools;
mod world;

pub use director::Director;
pub use flags::Flags;
pub use harness::{Harness, Inspectable};
pub use host::run_process;
pub use observers::Observers;
pub use overlay::{Overlay, Phase};
pub use reload::Reload;
pub use tools::Tools;

const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");
