//! The loaded assets of one kind.

use engine_core::Result;
use engine_core::assets::ImageId;
use rustc_hash::FxHashMap;
use slotmap::{Key, SlotMap};

use crate::loader::{Loader, Storage};
use crate::path::AssetPath;
use crate::preload::Ready;
use crate::watcher::Asset;

/// Reads one kind of asset, unless it is ready. If it was loaded before, it is given the value from then.
type Reader<T> = fn(&mut Loader, &AssetPath, Option<&T>, Option<Ready>) -> Result<T>;

pub(crate) struct Entry<T> {
    pub path: AssetPath,
    pub item: T,
    /// The image files that it draws with. `None` while it is unloaded, when it keeps its id.
    pub images: Option<Vec<ImageId>>,
}

pub(crate) struct Shelf<Id: Key, T> {
    pub entries: SlotMap<Id, Entry<T>>,
    by_path: FxHashMap<AssetPath, Id>,
    asset: fn(Id) -> Asset,
    read: Reader<T>,
}

impl<Id: Key, T> Shelf<Id, T> {
    pub fn new(asset: fn(Id) -> Asset, read: Reader<T>) -> Self {
        Self { entries: SlotMap::default(), by_path: FxHashMap::default(), asset, read }
    }

    pub fn get(&self, id: Id) -> Option<&T> {
        self.entries.get(id).map(|entry| &entry.item)
    }

    pub fn path(&self, id: Id) -> Option<String> {
        self.entries.get(id).map(|entry| entry.path.to_string())
    }

    pub fn loaded(&self, path: &AssetPath) -> Option<Id> {
        self.by_path.get(path).copied().filter(|id| self.entries[*id].images.is_some())
    }

    pub fn uses(&self, image: ImageId) -> bool {
        self.entries.values().filter_map(|entry| entry.images.as_ref()).any(|images| images.contains(&image))
    }

    pub fn load(&mut self, storage: &mut Storage, path: AssetPath, ready: Option<Ready>) -> Result<Id> {
        if let Some(id) = self.loaded(&path) {
            // The game may have unloaded one of its images.
            let images = self.entries[id].images.as_deref().unwrap_or_default();
            storage.attempt(|loader| images.iter().try_for_each(|image| loader.image_again(*image))).0?;
            return Ok(id);
        }
        let old = self.by_path.get(&path).copied();
        let (item, trace) =
            storage.attempt(|loader| (self.read)(loader, &path, old.and_then(|id| self.get(id)), ready));
        let entry = Entry { path: path.clone(), item: item?, images: Some(trace.images) };
        let id = match old {
            Some(id) => {
                self.entries[id] = entry;
                id
            }
            None => self.entries.insert(entry),
        };
        self.by_path.insert(path, id);
        storage.watcher.add((self.asset)(id), trace.sources);
        Ok(id)
    }

    pub fn reload(&mut self, storage: &mut Storage, id: Id) -> Result {
        let Entry { path, item, images: Some(images) } = &mut self.entries[id] else { return Ok(()) };
        let (new, used) =
            storage.retry((self.asset)(id), |loader| (self.read)(loader, path, Some(item), None))?;
        (*item, *images) = (new, used);
        log::info!("reloaded {path}");
        Ok(())
    }

    /// Returns it, for the caller to empty, and the images that it used.
    pub fn unload(&mut self, storage: &mut Storage, path: &AssetPath) -> Option<(&mut T, Vec<ImageId>)> {
        let id = self.loaded(path)?;
        storage.watcher.remove((self.asset)(id));
        let Entry { item, images, .. } = &mut self.entries[id];
        Some((item, images.take()?))
    }
}
