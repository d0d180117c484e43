//! What watches a run from outside: the flags, the report, stored settings, recording and replay,
//! snapshots and rewind, the FPS read-out, the debug overlay, and a harness for a game's tests.
//!
//! The loop knows all of it only as one [`Observer`](engine_core::Observer): [`Tools`].
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     let flags = engine_tools::Flags::from_command_line();
//!     engine_tools::run_process(|| Err(format!("nothing to run with {flags:?}").into()))
//! }
//! ```

mod flags;
mod harness;
mod host;
mod key_caps;
mod outputs;
mod overlay;
mod recording;
mod rewind;
mod settings;
mod tools;

pub use flags::Flags;
pub use harness::{Harness, Inspectable};
pub use host::run_process;
pub use tools::Tools;
