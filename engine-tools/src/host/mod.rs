//! What surrounds a run, be it a process or a page: arguments, a file to read, and somewhere to print.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod web;

use std::process::ExitCode;

#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::*;
use engine_core::{Result, catch_panic};
#[cfg(target_family = "wasm")]
pub(crate) use web::*;

use crate::reload::StartAgain;

/// What is called only under this is not linked into a page.
pub(crate) const IS_DESKTOP: bool = cfg!(not(target_family = "wasm"));

/// Runs the whole of a game's `main`: logs go to standard error, and a failure becomes one line there
/// and exit status 1. On the web they go to the console and the page.
pub fn run_process(main: impl FnOnce() -> Result) -> ExitCode {
    start_logging();
    match catch_panic(main) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<StartAgain>() => StartAgain::STATUS.into(),
        Err(error) => {
            show_failure(&format!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}
