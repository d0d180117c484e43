//! Writes settings on a thread, as a disk can take longer than a frame.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use engine_core::saves::Settings;
use engine_core::{Result, warn_once};

use super::DataFolder;
use super::shelf::Folder;

/// A full disk may have room later.
const RETRY_AFTER: Duration = Duration::from_millis(500);

/// The settings before a change, and after it.
type Change = (Settings, Settings);

pub struct SettingsWriter {
    folder: PathBuf,
    /// Started by the first change.
    worker: OnceCell<(Sender<Change>, JoinHandle<()>)>,
}

impl SettingsWriter {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, worker: OnceCell::new() }
    }

    pub fn send(&self, before: &Settings, now: &Settings) -> Result {
        let (changes, _) = self.worker.get_or_init(|| {
            let ((sender, changes), folder) = (channel(), self.folder.clone());
            (sender, thread::spawn(move || write_all(folder, &changes)))
        });
        Ok(changes.send((before.clone(), now.clone()))?)
    }
}

impl Drop for SettingsWriter {
    fn drop(&mut self) {
        if let Some((changes, worker)) = self.worker.take() {
            drop(changes);
            let _ = worker.join();
        }
    }
}

fn write_all(folder: PathBuf, changes: &Receiver<Change>) {
    let data = DataFolder { shelf: Box::new(Folder(folder)), settings_writer: None };
    let (mut unwritten, mut is_last_try) = (None::<Change>, false);
    while !is_last_try {
        match changes.recv_timeout(if unwritten.is_some() { RETRY_AFTER } else { Duration::MAX }) {
            Ok((before, now)) => unwritten = Some((unwritten.map_or(before, |(earliest, _)| earliest), now)),
            Err(end) => is_last_try = end == RecvTimeoutError::Disconnected,
        }
        match unwritten.as_ref().map(|(before, now)| data.edit_settings(before, now)) {
            Some(Err(error)) => warn_once!(about: "", "the settings were not stored: {error}"),
            _ => unwritten = None,
        }
    }
}
