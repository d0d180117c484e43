use engine_core::assets::{Filter, Image, ImageId};
use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use crate::path::AssetPath;

/// An image file, and the colour that Tiled makes transparent in it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ImageFile {
    pub path: AssetPath,
    pub transparent: Option<[u8; 3]>,
}

pub(crate) struct Stored {
    pub image: Image,
    pub version: u64,
    pub file: Option<ImageFile>,
}

/// All pixels, with the versions by which the renderer learns of changes.
#[derive(Default)]
pub(crate) struct Images {
    pub stored: SlotMap<ImageId, Stored>,
    pub by_file: FxHashMap<ImageFile, ImageId>,
    pub revision: u64,
}

impl Images {
    pub fn next_revision(&mut self) -> u64 {
        self.revision += 1;
        self.revision
    }

    pub fn add(&mut self, image: Image, file: Option<ImageFile>) -> ImageId {
        let version = self.next_revision();
        let id = self.stored.insert(Stored { image, version, file: file.clone() });
        self.by_file.extend(file.map(|file| (file, id)));
        id
    }

    /// Keeps the filter that the game chose.
    pub fn replace_pixels(&mut self, id: ImageId, pixels: Image) {
        let version = self.next_revision();
        let stored = &mut self.stored[id];
        (stored.version, stored.image) = (version, Image { filter: stored.image.filter, ..pixels });
    }

    pub fn set_filter(&mut self, id: ImageId, filter: Filter) {
        if self.stored.get_mut(id).is_some_and(|stored| stored.image.filter.replace(filter) != Some(filter)) {
            self.next_revision();
        }
    }
}
