//! Ctrl-C, SIGTERM and SIGHUP. Signals belong to the process, so this state does too.

use std::sync::atomic::{AtomicBool, Ordering};

use engine_core::TimedEvent;
use engine_core::window::WindowEvent;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[cfg(target_family = "wasm")]
pub(crate) fn listen() {}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn listen() {
    /// Some tools signal a process and then its group. A healthy game still ends in order.
    const GRACE: std::time::Duration = std::time::Duration::from_secs(1);
    /// What a shell reports for a process that Ctrl-C killed.
    const KILLED: i32 = 130;

    let mut asked_before = false;
    let installed = ctrlc::set_handler(move || {
        INTERRUPTED.store(true, Ordering::Relaxed);
        if std::mem::replace(&mut asked_before, true) {
            std::thread::sleep(GRACE);
            log::error!("the game did not stop when asked, and was ended without shutting down");
            std::process::exit(KILLED);
        }
    });
    // An earlier run in this process has installed it, or the game has a handler of its own.
    if let Err(error) = installed {
        log::debug!("Ctrl-C: {error}");
    }
}

/// The request to close, if a signal has come since the last call.
pub(crate) fn take() -> Option<TimedEvent> {
    INTERRUPTED.swap(false, Ordering::Relaxed).then(|| WindowEvent::CloseRequested.into())
}
