//! Connects the mixer to the default output device.
//!
//! kira's own device backend blocks while it opens, gives up once no device is left, and panics if a
//! restart fails.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod web;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

#[cfg(not(target_family = "wasm"))]
use desktop::Connection;
use engine_core::{Error, warn_once};
#[cfg(target_family = "wasm")]
use web::Connection;
use web_time::Instant;

use crate::mixer::Tap;

/// Longer than a device takes to open, or between two of its calls for samples.
const PATIENCE: Duration = Duration::from_millis(500);

/// The output of [`KiraAudio`](crate::KiraAudio).
pub struct Device {
    called: Arc<AtomicBool>,
    last_called: Instant,
    _connection: Connection,
}

impl Device {
    /// Returns at once. Until a device asks for samples, the game counts as unheard.
    pub(crate) fn open(tap: Tap) -> Self {
        let called = Arc::new(AtomicBool::new(false));
        let _connection = Connection::open(Link { tap, called: called.clone() });
        Self { called, last_called: Instant::now(), _connection }
    }

    /// Whether no device has asked for samples lately.
    pub(crate) fn is_idle(&mut self) -> bool {
        if self.called.swap(false, Ordering::Relaxed) {
            self.last_called = Instant::now();
        }
        self.last_called.elapsed() > PATIENCE
    }
}

#[derive(Clone)]
struct Link {
    tap: Tap,
    called: Arc<AtomicBool>,
}

impl Link {
    fn fill(&self, interleaved: &mut [f32], channels: u16) {
        self.called.store(true, Ordering::Relaxed);
        self.tap.mix(interleaved, channels);
    }
}

fn warn_of_silence(cause: Error) {
    warn_once!(about: "", "no sound device, so the game is silent until there is one: {cause}");
}
