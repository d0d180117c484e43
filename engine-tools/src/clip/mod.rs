//! `--clip`: the run as a GIF.

mod palette;
mod writer;

use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::Duration;

use engine_core::assets::Image;
use engine_core::{Engine, Result};
use writer::Writer;

/// Every second frame at 60 FPS and at 50. Browsers slow a GIF whose pictures are under 20 ms apart.
const SHORTEST_PICTURE: Duration = Duration::from_millis(30);
/// The game waits once this many are still to be encoded.
const QUEUED_PICTURES: usize = 4;

/// Takes pictures by the run's clock, which another thread encodes.
pub struct Clip {
    path: PathBuf,
    /// Each with the time from which it shows.
    pictures: SyncSender<(Result<Image>, Duration)>,
    encoder: JoinHandle<Result<Writer>>,
    next_picture: Duration,
}

impl Clip {
    /// With `goes_on`, it adds to the clip that the process before it wrote.
    pub fn new(path: PathBuf, goes_on: bool) -> Self {
        let (pictures, queue) = sync_channel::<(Result<Image>, Duration)>(QUEUED_PICTURES);
        let mut writer = Writer::new(path.clone(), goes_on);
        let encoder = std::thread::spawn(move || {
            queue.iter().try_for_each(|(picture, from)| writer.add(picture?, from)).map(|()| writer)
        });
        Self { path, pictures, encoder, next_picture: Duration::ZERO }
    }

    pub fn end_frame(&mut self, engine: &mut Engine) {
        let from = engine.time().elapsed().saturating_sub(engine.tick().delta);
        if from >= self.next_picture && engine.display().visible && !self.encoder.is_finished() {
            self.next_picture = from + SHORTEST_PICTURE;
            // If the encoder has failed, `finish` says why.
            let _ = self.pictures.send((engine.screenshot(), from));
        }
    }

    pub fn finish(self, engine: &Engine) -> Result {
        drop(self.pictures);
        let writer = self.encoder.join().unwrap_or_else(|_| Err("its encoder failed".into()));
        let finished = writer.and_then(|writer| writer.finish(engine.time().elapsed()));
        finished.map_err(|cause| format!("cannot write {}: {cause}", self.path.display()).into())
    }
}
