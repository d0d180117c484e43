use std::sync::Once;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use engine_core::Result;

use super::{Link, PATIENCE, warn_of_silence};

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// A thread that keeps the mixer connected, whenever there is a device.
pub(super) struct Connection {
    events: Sender<Event>,
    /// Disconnects when the device has been let go.
    closed: Receiver<()>,
}

enum Event {
    Lost(cpal::Error),
    Close,
}

impl Connection {
    pub fn open(link: Link) -> Self {
        let (events, inbox) = channel();
        let (still_open, closed) = channel();
        let to_self = events.clone();
        let spawned = std::thread::Builder::new().name("audio device".into()).spawn(move || {
            keep_connected(|| connect(&link, to_self.clone()), &inbox);
            drop(still_open);
        });
        if let Err(error) = spawned {
            warn_of_silence(error.into());
        }
        Self { events, closed }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.events.send(Event::Close);
        // A driver that hangs must not keep the game from ending.
        let _ = self.closed.recv_timeout(PATIENCE);
    }
}

/// Returns when it is told to close.
fn keep_connected<Stream>(mut connect: impl FnMut() -> Result<Stream>, inbox: &Receiver<Event>) {
    let mut next_haste = Instant::now();
    loop {
        let error = match connect().map(|_stream| inbox.recv()) {
            // This is how Windows says that another device is now the default (cpal's host/wasapi/stream.rs).
            Ok(Ok(Event::Lost(error)))
                if error.kind() == ErrorKind::StreamInvalidated && Instant::now() >= next_haste =>
            {
                next_haste = Instant::now() + RETRY_INTERVAL;
                continue;
            }
            Ok(Ok(Event::Lost(error))) => error.into(),
            Ok(Ok(Event::Close) | Err(_)) => return,
            Err(error) => error,
        };
        warn_of_silence(error);
        loop {
            match inbox.recv_timeout(RETRY_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => break,
                // From a stream that broke as it was being opened.
                Ok(Event::Lost(_)) => {}
                Ok(Event::Close) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

/// Sound plays for as long as the stream is kept.
fn connect(link: &Link, events: Sender<Event>) -> Result<cpal::Stream> {
    hush_alsa();
    let device = cpal::default_host().default_output_device().ok_or("none was found")?;
    let config = device.default_output_config()?.config();
    link.tap.set_rate(config.sample_rate);

    let (link, first_call) = (link.clone(), Once::new());
    let fill = move |samples: &mut [f32], _: &_| {
        first_call.call_once(hush_alsa);
        link.fill(samples, config.channels);
    };
    // A broken stream may repeat its error until it is dropped.
    let mut events = Some(events);
    let report = move |error: cpal::Error| {
        let plays_on =
            matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied);
        if !plays_on && let Some(events) = events.take() {
            let _ = events.send(Event::Lost(error));
        }
    };
    let stream = device.build_output_stream(config, fill, report, None)?;
    stream.play()?;
    Ok(stream)
}

/// ALSA prints several lines for each failure. This sends the calling thread's to a fresh buffer instead.
fn hush_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each attempt to connect sends its event, and opens or not. Returns how many were made.
    fn attempts<const N: usize>(script: [(Vec<Event>, bool); N]) -> usize {
        let ((events, inbox), mut script) = (channel(), script.into_iter());
        let connect = || {
            let (sent, opens) = script.next().expect("it was told to close");
            sent.into_iter().for_each(|event| events.send(event).unwrap());
            opens.ok_or_else(|| "it did not open".into())
        };
        keep_connected(connect, &inbox);
        N - script.len()
    }

    fn lost(kind: ErrorKind) -> Event {
        Event::Lost(kind.into())
    }

    #[test]
    fn a_new_default_device_is_opened_without_a_pause() {
        // A pause would find the request to close, and make no second attempt.
        assert_eq!(
            attempts([(vec![lost(ErrorKind::StreamInvalidated), Event::Close], true), (vec![], true)]),
            2
        );
        assert_eq!(
            attempts([(vec![lost(ErrorKind::DeviceNotAvailable), Event::Close], true), (vec![], true)]),
            1
        );
    }

    #[test]
    fn a_stream_that_breaks_as_it_opens_does_not_end_the_search() {
        assert_eq!(
            attempts([(vec![lost(ErrorKind::DeviceNotAvailable)], false), (vec![Event::Close], true)]),
            2
        );
    }
}
