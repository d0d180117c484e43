use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use engine_core::Error;

use super::{Link, PATIENCE, warn_of_silence};

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// A thread that keeps the mixer connected, whenever there is a device.
pub(super) struct Connection {
    events: Sender<Event>,
    /// Disconnects when the device has been let go.
    closed: Receiver<()>,
}

enum Event {
    Lost(Error),
    Close,
}

impl Connection {
    pub fn open(link: Link) -> Self {
        let (events, inbox) = channel();
        let (still_open, closed) = channel();
        let to_self = events.clone();
        let spawned = std::thread::Builder::new().name("audio device".into()).spawn(move || {
            keep_connected(&link, &to_self, &inbox);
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

fn keep_connected(link: &Link, events: &Sender<Event>, inbox: &Receiver<Event>) {
    let mut warned = false;
    loop {
        let events = events.clone();
        let error = match link.connect(move |error| drop(events.send(Event::Lost(error)))) {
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
