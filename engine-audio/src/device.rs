//! Keeps the mixer connected to the default output device, whenever there is one.
//!
//! kira's own device backend blocks while it opens, gives up once no device is left, and panics if a
//! restart fails.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Once};
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use engine_core::{Error, Result};
use web_time::Instant;

use crate::mixer::Tap;

const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// Longer than a device takes to open, or between two of its calls for samples.
const PATIENCE: Duration = Duration::from_millis(500);

/// The output of [`KiraAudio`](crate::KiraAudio).
pub struct Device {
    called: Arc<AtomicBool>,
    last_called: Instant,
    events: Sender<Event>,
    /// Disconnects when the device has been let go.
    closed: Receiver<()>,
}

enum Event {
    Lost(Error),
    Close,
}

impl Device {
    /// Returns at once. Only this needs a thread: a platform without one can call `connect` from its
    /// first input event instead, and until then the game counts as unheard.
    pub(crate) fn open(tap: Tap) -> Self {
        let called = Arc::new(AtomicBool::new(false));
        let (events, inbox) = channel();
        let (still_open, closed) = channel();
        let link = Link { tap, called: called.clone(), events: events.clone() };
        let spawned = std::thread::Builder::new().name("audio device".into()).spawn(move || {
            link.keep_connected(inbox);
            drop(still_open);
        });
        if let Err(error) = spawned {
            warn_of_silence(error.into());
        }
        Self { called, last_called: Instant::now(), events, closed }
    }

    /// Whether no device has asked for samples lately.
    pub(crate) fn is_idle(&mut self) -> bool {
        if self.called.swap(false, Ordering::Relaxed) {
            self.last_called = Instant::now();
        }
        self.last_called.elapsed() > PATIENCE
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        let _ = self.events.send(Event::Close);
        // A driver that hangs must not keep the game from ending.
        let _ = self.closed.recv_timeout(PATIENCE);
    }
}

#[derive(Clone)]
struct Link {
    tap: Tap,
    called: Arc<AtomicBool>,
    events: Sender<Event>,
}

impl Link {
    fn keep_connected(&self, inbox: Receiver<Event>) {
        let mut warned = false;
        loop {
            hush_alsa();
            let error = match self.connect() {
                Ok(_stream) => match inbox.recv() {
                    Ok(Event::Lost(error)) => error,
                    _ => return,
                },
                Err(error) => error,
            };
            if !std::mem::replace(&mut warned, true) {
                warn_of_silence(error);
            }
            if !matches!(inbox.recv_timeout(RETRY_INTERVAL), Err(RecvTimeoutError::Timeout)) {
                return;
            }
        }
    }

    /// Sound plays for as long as the stream is kept.
    fn connect(&self) -> Result<cpal::Stream> {
        let device = cpal::default_host().default_output_device().ok_or("none was found")?;
        let config = device.default_output_config()?.config();
        self.tap.set_rate(config.sample_rate);

        let Self { tap, called, events } = self.clone();
        let first_call = Once::new();
        let fill = move |samples: &mut [f32], _: &_| {
            first_call.call_once(hush_alsa);
            called.store(true, Ordering::Relaxed);
            tap.mix(samples, config.channels);
        };
        // A broken stream may repeat its error until it is dropped.
        let mut events = Some(events);
        let report = move |error: cpal::Error| {
            let plays_on = matches!(
                error.kind(),
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
            );
            if !plays_on && let Some(events) = events.take() {
                let _ = events.send(Event::Lost(error.into()));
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
