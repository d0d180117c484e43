use std::path::{Path, PathBuf};
use std::time::SystemTime;

use engine_core::assets::{FontId, ImageId, MapId, ShaderId, SheetId};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// Every asset is looked at once in this many frames. A change is acted on at the second look.
const FRAMES_PER_SWEEP: usize = 8;

/// Something that can be loaded again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Asset {
    Image(ImageId),
    Sheet(SheetId),
    Map(MapId),
    Shader(ShaderId),
    Font(FontId),
    /// The index of a file whose bytes the game has read.
    File(usize),
}

/// When a file was written and how long it is; `None` while it is missing.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(file: &Path) -> Stamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// A file that an asset was read from.
#[derive(PartialEq)]
pub(crate) struct Source {
    file: PathBuf,
    loaded: Stamp,
    seen: Stamp,
}

impl Source {
    /// Call it before reading, so that a write during the read counts as a change.
    pub fn new(file: PathBuf) -> Self {
        let now = stamp(&file);
        Self { file, loaded: now, seen: now }
    }

    /// Whether the file has changed and then kept still, as it does once an editor has finished.
    fn has_changed(&mut self) -> bool {
        let before = std::mem::replace(&mut self.seen, stamp(&self.file));
        self.seen == before && self.seen != self.loaded
    }
}

/// Polls a few files each frame. Unlike the system's change events, that works however a file is
/// replaced, and on network and container mounts.
#[derive(Default)]
pub(crate) struct Watcher {
    assets: IndexMap<Asset, Vec<Source>, FxBuildHasher>,
    frame: usize,
}

impl Watcher {
    pub fn add(&mut self, asset: Asset, sources: Vec<Source>) {
        if !sources.is_empty() {
            self.assets.entry(asset).or_default().extend(sources);
        }
    }

    /// Returns the files that were watched for it.
    pub fn remove(&mut self, asset: Asset) -> Vec<Source> {
        self.assets.swap_remove(&asset).unwrap_or_default()
    }

    pub fn replace(&mut self, asset: Asset, sources: Vec<Source>) {
        if let Some(watched) = self.assets.get_mut(&asset) {
            *watched = sources;
        }
    }

    /// Those of this frame's share whose files changed.
    pub fn poll(&mut self) -> Vec<Asset> {
        self.frame = (self.frame + 1) % FRAMES_PER_SWEEP;
        let share = self.assets.iter_mut().skip(self.frame).step_by(FRAMES_PER_SWEEP);
        share
            .filter_map(|(asset, sources)| sources.iter_mut().any(Source::has_changed).then_some(*asset))
            .collect()
    }
}
