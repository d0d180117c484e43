//! Recordings: everything that entered a run, with state hashes to verify a replay against.

mod blocks;
mod entry;
mod header;
mod recorder;
mod replay;
mod save_tape;

pub use recorder::Recorder;
pub use replay::Replay;
