//! Recordings: everything that entered a run, with state hashes to verify a replay against.

mod blocks;
mod entry;
mod header;
mod held;
mod reader;
mod recorder;
mod replay;
mod resume;
mod save_tape;

pub use recorder::Recorder;
pub use replay::Replay;
pub use resume::Resume;
