//! Reads files ahead of their `load`, into storage of their own.
//!
//! Ids are given out only by the game's own calls, in the order that loading would give them. So nothing that
//! a step can see depends on when a file is ready.

use std::sync::Arc;

use engine_core::assets::{Decode, Decoded, ImageId, LayerContent, Map, Sheet};
use engine_core::warn_once;
use rustc_hash::FxHashMap;

use crate::files::Files;
use crate::images::{ImageFile, Images};
use crate::loader::{Loader, Storage, Trace};
use crate::path::AssetPath;
use crate::watcher::{Asset, Source, Watcher};
use crate::workers::Workers;
use crate::{maps, sheets};

/// How many bytes of pixels go to the renderer in one frame, unless one image has more.
const BYTES_PER_FRAME: usize = 4 << 20;

pub(crate) enum Item {
    Image,
    Sheet(Sheet),
    Map(Map),
    Decoded(Decoded),
}

/// An asset that has been read. The ids in its `item` are those of its own `images`.
pub(crate) struct Ready {
    pub item: Item,
    pub sources: Vec<Source>,
    images: Images,
    watcher: Watcher,
}

impl Ready {
    fn is_image(&self) -> bool {
        matches!(self.item, Item::Image)
    }

    /// Moves its images to the real storage, and gives its item their ids there. An image that has no file of its
    /// own replaces `composed`, if that is given.
    pub fn adopt(mut self, loader: &mut Loader, composed: Option<ImageId>) -> Item {
        let mut ids = FxHashMap::default();
        for (own, stored) in self.images.stored {
            let id = match stored.file {
                Some(file) => {
                    let sources = self.watcher.remove(Asset::Image(own));
                    loader
                        .loaded_image(&file)
                        .unwrap_or_else(|| loader.add_image(file, stored.image, sources))
                }
                None => loader.images.set_composed(composed, stored.image),
            };
            ids.insert(own, id);
        }
        let rename = |id: &mut ImageId| *id = ids.get(id).copied().unwrap_or_default();
        match &mut self.item {
            Item::Sheet(sheet) => {
                rename(&mut sheet.image);
                sheet.frames.iter_mut().for_each(|frame| rename(&mut frame.image));
            }
            Item::Map(map) => {
                map.tile_infos.iter_mut().flatten().for_each(|info| rename(&mut info.image));
                for layer in map.layers.iter_mut() {
                    if let LayerContent::Image(Some(picture)) = &mut layer.content {
                        rename(&mut picture.image);
                    }
                }
            }
            Item::Image | Item::Decoded(_) => {}
        }
        loader.sources.append(&mut self.sources);
        self.item
    }
}

pub(crate) struct Preloader {
    workers: Workers<Ready>,
    /// How many files the game has asked for in this run.
    asked: u32,
    /// How many of those it has been told are ready, and how many were when this lot began.
    shown: u32,
    before: u32,
}

impl Preloader {
    pub fn new() -> Self {
        Self { workers: Workers::new(), asked: 0, shown: 0, before: 0 }
    }

    /// Counts a request, unless it comes from a step that has made it before.
    pub fn count(&mut self, images: &Images) -> bool {
        let is_new = images.step.is_none_or(|(run, _)| !run.again);
        if self.shown >= self.asked {
            self.before = self.asked;
        }
        self.asked += u32::from(is_new);
        is_new
    }

    pub fn start(&self, storage: &mut Storage, path: AssetPath) {
        let extension =
            path.file_name().rsplit_once('.').map(|(_, end)| end.to_lowercase()).unwrap_or_default();
        if matches!(&*extension, "png" | "jpg" | "jpeg" | "gif" | "webp" | "bmp" | "tga") {
            let file = ImageFile { path: path.clone(), transparent: None };
            if storage.images.reserve(&file) {
                self.run(&storage.files, path, |loader, _| loader.image(file).ok().map(|_| Item::Image));
            }
        } else {
            self.run(&storage.files, path, |loader, path| {
                let map = maps::read(loader, path).map(Item::Map);
                map.or_else(|_| sheets::read(loader, path, None).map(Item::Sheet)).ok()
            });
        }
    }

    pub fn start_with(&self, files: &Arc<Files>, path: AssetPath, decode: Decode) {
        self.run(files, path, move |loader, path| decode(&loader.read(path).ok()?).ok().map(Item::Decoded));
    }

    /// A file that fails is left for its `load` to report.
    fn run(
        &self,
        files: &Arc<Files>,
        path: AssetPath,
        read: impl FnOnce(&mut Loader, &AssetPath) -> Option<Item> + Send + 'static,
    ) {
        let files = Arc::clone(files);
        self.workers.start(path.clone(), move || {
            let mut storage = Storage::new(files);
            let (item, Trace { sources, .. }) = storage.attempt(|loader| read(loader, &path));
            Some(Ready { item: item?, sources, images: storage.images, watcher: storage.watcher })
        });
    }

    pub fn take(&self, path: &AssetPath) -> Option<Ready> {
        self.workers.take(path)
    }

    /// Once a frame: hands some of the finished images to the renderer, so that their `load` has nothing to upload.
    pub fn update(&self, storage: &mut Storage) {
        self.workers.work_between_frames();
        let mut bytes = 0;
        while bytes < BYTES_PER_FRAME
            && let Some(mut ready) = self.workers.take_if(Ready::is_image)
        {
            for (own, stored) in ready.images.stored {
                bytes += stored.image.rgba.len();
                if let Some(id) = stored.file.and_then(|file| storage.images.add_early(&file, stored.image)) {
                    storage.watcher.add(Asset::Image(id), ready.watcher.remove(Asset::Image(own)));
                }
            }
        }
    }

    /// How many files are really ready, if that is more than the game has been told.
    pub fn news(&self) -> Option<u32> {
        let ready = (self.shown < self.asked).then(|| self.asked - self.workers.left(Ready::is_image) as u32);
        ready.filter(|ready| *ready > self.shown)
    }

    pub fn show(&mut self, ready: u32) {
        self.shown = ready;
    }

    pub fn progress(&self, images: &Images) -> f32 {
        if images.step.is_some() {
            warn_once!("preload_progress: a step is always told 0; ask in `frame_update`");
            return 0.0;
        }
        match self.shown < self.asked {
            true => self.shown.saturating_sub(self.before) as f32 / (self.asked - self.before) as f32,
            false => 1.0,
        }
    }
}
