//! Connects the mixer to the default output device.
//!
//! kira's own device backend blocks while it opens, gives up once no device is left, and panics if a
//! restart fails.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod web;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
#[cfg(not(target_family = "wasm"))]
use desktop::Connection;
use engine_core::{Error, Result};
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
    /// Sound plays for as long as the stream is kept.
    fn connect(&self, on_lost: impl FnOnce(Error) + Send + 'static) -> Result<cpal::Stream> {
        hush_alsa();
        let device = cpal::default_host().default_output_device().ok_or("none was found")?;
        let config = device.default_output_config()?.config();
        self.tap.set_rate(config.sample_rate);

        let Self { tap, called } = self.clone();
        let first_call = Once::new();
        let fill = move |samples: &mut [f32], _: &_| {
            first_call.call_once(hush_alsa);
            called.store(true, Ordering::Relaxed);
            tap.mix(samples, config.channels);
        };
        // A broken stream may repeat its error until it is dropped.
        let mut on_lost = Some(on_lost);
        let report = move |error: cpal::Error| {
            let plays_on = matches!(
                error.kind(),
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
            );
            if !plays_on && let Some(on_lost) = on_lost.take() {
                on_lost(error.into());
            }
        };
        let stream = device.build_output_stream(config, fill, report, None)?;
        stream.play()?;
        Ok(stream)
    }
}

/// ALSA prints several lines for each failure. This sends the calling thread's to a fresh buffer instead.
fn hush_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

fn warn_of_silence(cause: Error) {
    log::warn!("no sound device, so the game is silent until there is one: {cause}");
}
