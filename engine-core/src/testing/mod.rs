//! For those who write a subsystem: a contract suite for each trait, and recording fakes.

pub mod contracts;
mod desktop;
mod fakes;
mod heap;
mod journal;
pub mod logs;

pub use desktop::{Desktop, Process, wait_for};
pub use fakes::*;
pub use heap::{CountingHeap, HeapUse};
pub use journal::Journal;

/// For a test that cannot run without `missing`, such as "a GPU driver". It says that the test was
/// skipped, or fails where `TAKT_NO_SKIP` is set, as under `scripts/test`.
pub fn skip(missing: &str) {
    use std::io::Write;

    assert!(std::env::var_os("TAKT_NO_SKIP").is_none(), "this test needs {missing}");
    // Not `eprintln!`, which the test runner hides for a test that passes.
    let _ = writeln!(std::io::stderr(), "skipped: this test needs {missing}");
}
