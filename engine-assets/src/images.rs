use std::collections::{BTreeMap, VecDeque};
use std::hash::BuildHasher;

use engine_core::Result;
use engine_core::assets::{Filter, Image, ImageId, Origin};
use engine_core::math::{Rect, UVec2};
use engine_core::timeline::StepRun;
use rustc_hash::{FxBuildHasher, FxHashMap};
use slotmap::SlotMap;

use crate::path::AssetPath;

/// Past this many changes to one image, the earliest are remembered as one.
const CHANGES_KEPT: usize = 32;

/// An image file, and the colour that Tiled makes transparent in it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ImageFile {
    pub path: AssetPath,
    pub transparent: Option<[u8; 3]>,
}

pub(crate) struct Stored {
    /// Without pixels while it is unloaded. It keeps its id, which a rewind may bring back.
    pub image: Image,
    pub version: u64,
    pub file: Option<ImageFile>,
    /// Whether it was preloaded and has not been asked for. A step must not notice such an image.
    is_early: bool,
    /// The latest changes to parts of it, each with the version before.
    changes: VecDeque<(u64, Rect)>,
    /// Set while its pixels are the game's own.
    made: Option<Made>,
}

#[derive(Clone, Copy)]
struct Made {
    /// Its key in [`Images::made`].
    order: u64,
    /// Whether the game added it, so that it was never a file's.
    is_added: bool,
    /// Its key in [`Images::made_in_step`].
    place: Option<(u64, usize)>,
}

impl Stored {
    pub fn is_loaded(&self) -> bool {
        !self.image.rgba.is_empty()
    }
}

/// All pixels, with the versions by which the renderer learns of changes.
#[derive(Default)]
pub(crate) struct Images {
    pub stored: SlotMap<ImageId, Stored>,
    pub by_file: FxHashMap<ImageFile, ImageId>,
    pub revision: u64,
    /// The step that is running, and how many images it has added.
    pub step: Option<(StepRun, usize)>,
    /// Those whose pixels are the game's own, in the order in which they came to be.
    made: BTreeMap<u64, ImageId>,
    /// Each with the hash of the pixels that it began with.
    made_in_step: FxHashMap<(u64, usize), (ImageId, u64)>,
}

impl Images {
    pub fn next_revision(&mut self) -> u64 {
        self.revision += 1;
        self.revision
    }

    pub fn loaded(&self, id: ImageId) -> Option<&Stored> {
        self.stored.get(id).filter(|stored| stored.is_loaded() && !(stored.is_early && self.step.is_some()))
    }

    /// Gives `file` an id, if it has none, and says whether it lacks its pixels.
    pub fn reserve(&mut self, file: &ImageFile) -> bool {
        let known = self.by_file.get(file).copied();
        let id = known.unwrap_or_else(|| self.add(Image::blank(UVec2::ZERO), Some(file.clone())));
        !self.stored[id].is_loaded()
    }

    /// Fills the id that was reserved for `file`, unless it has been loaded since.
    pub fn add_early(&mut self, file: &ImageFile, image: Image) -> Option<ImageId> {
        let id = self.by_file.get(file).copied().filter(|id| !self.stored[*id].is_loaded())?;
        self.store(id, image);
        self.stored[id].is_early = true;
        Some(id)
    }

    /// The id of `file`, if it has its pixels.
    pub fn claim(&mut self, file: &ImageFile) -> Option<ImageId> {
        let id = *self.by_file.get(file)?;
        self.stored[id].is_early = false;
        self.stored[id].is_loaded().then_some(id)
    }

    /// Stores the image that was composed for a sheet, in place of the `old` one unless that is a file.
    pub fn set_composed(&mut self, old: Option<ImageId>, image: Image) -> ImageId {
        let Some(id) = old.filter(|old| self.stored[*old].file.is_none()) else {
            return self.add(image, None);
        };
        self.replace_pixels(id, image);
        id
    }

    /// A file that was loaded before gets the id that it had.
    pub fn add(&mut self, image: Image, file: Option<ImageFile>) -> ImageId {
        if let Some(&id) = file.as_ref().and_then(|file| self.by_file.get(file)) {
            self.replace_pixels(id, image);
            return id;
        }
        let version = self.next_revision();
        let id = self.stored.insert(Stored {
            image,
            version,
            file: file.clone(),
            is_early: false,
            changes: VecDeque::new(),
            made: None,
        });
        self.by_file.extend(file.map(|file| (file, id)));
        id
    }

    /// Adds an image of the game's own, unless the step that asks has made it before.
    pub fn add_made(&mut self, image: Image) -> ImageId {
        let place = self.step.as_mut().map(|(run, added)| (run.step, std::mem::replace(added, *added + 1)));
        let place = place.map(|place| (place, FxBuildHasher.hash_one((image.size, &image.rgba))));
        if self.step.is_some_and(|(run, _)| run.again)
            && let Some((place, hash)) = place
            && let Some(&(id, _)) = self.made_in_step.get(&place).filter(|(_, first)| *first == hash)
        {
            // The steps that changed it are about to run again too.
            if !same_pixels(&self.stored[id].image, &image) {
                self.store(id, image);
            }
            return id;
        }
        let id = self.add(image, None);
        self.note_made(id, true, place.map(|(place, _)| place));
        self.made_in_step.extend(place.map(|(place, hash)| (place, (id, hash))));
        id
    }

    pub fn made_like(&self, image: &Image) -> impl Iterator<Item = ImageId> {
        self.made.values().copied().filter(move |id| same_pixels(&self.stored[*id].image, image))
    }

    /// `None` for an image that is part of another asset.
    pub fn origin(&self, id: ImageId) -> Option<Origin> {
        let Stored { image, file, made, .. } = self.stored.get(id)?;
        if let Some(twins) = made.and_then(|_| self.made_like(image).position(|made| made == id)) {
            return Some(Origin::Pixels { image: image.clone(), twins });
        }
        let ImageFile { path, transparent } = file.as_ref()?;
        Some(Origin::Image { path: path.to_string(), transparent: *transparent, filter: image.filter })
    }

    /// With those of its file.
    pub fn replace_pixels(&mut self, id: ImageId, pixels: Image) {
        self.stored[id].made.take().map(|made| self.made.remove(&made.order));
        self.store(id, pixels);
    }

    /// With those of the game.
    pub fn replace_made(&mut self, id: ImageId, pixels: Image) -> Result {
        self.begin_edit(id)?;
        self.store(id, pixels);
        Ok(())
    }

    pub fn write(&mut self, id: ImageId, corner: UVec2, pixels: &Image) -> Result {
        let size = self.loaded(id).ok_or(NO_IMAGE)?.image.size;
        if corner.saturating_add(pixels.size).cmpgt(size).any() {
            let (UVec2 { x, y }, UVec2 { x: width, y: height }) = (pixels.size, size);
            return Err(format!("{x}x{y} pixels at {corner} reach past an image of {width}x{height}").into());
        }
        self.begin_edit(id)?;
        let version = self.next_revision();
        let Stored { image, version: own_version, changes, .. } = &mut self.stored[id];
        let rows = image.rgba.chunks_mut(size.x as usize * 4).skip(corner.y as usize);
        for (row, new) in rows.zip(pixels.rgba.chunks(pixels.size.x as usize * 4)) {
            row[corner.x as usize * 4..][..new.len()].copy_from_slice(new);
        }
        let part = Rect { min: corner.as_vec2(), max: (corner + pixels.size).as_vec2() };
        changes.push_back((std::mem::replace(own_version, version), part));
        if changes.len() > CHANGES_KEPT
            && let Some((first, part)) = changes.pop_front()
        {
            changes[0] = (first, Rect::union(part, changes[0].1));
        }
        Ok(())
    }

    pub fn changed_since(&self, id: ImageId, version: u64) -> Option<Rect> {
        let changes = &self.stored.get(id)?.changes;
        let first = changes.iter().rposition(|(before, _)| *before <= version)?;
        changes.range(first..).map(|(_, part)| *part).reduce(Rect::union)
    }

    pub fn unload(&mut self, id: ImageId) {
        if let Some(Made { order, is_added: true, place }) =
            self.stored.get(id).and_then(|stored| stored.made)
        {
            self.made.remove(&order);
            if let Some(place) =
                place.filter(|place| self.made_in_step.get(place).is_some_and(|made| made.0 == id))
            {
                self.made_in_step.remove(&place);
            }
            self.stored.remove(id);
            self.next_revision();
        } else if self.stored.get(id).is_some_and(Stored::is_loaded) {
            self.replace_pixels(id, Image::blank(UVec2::ZERO));
        }
    }

    pub fn set_filter(&mut self, id: ImageId, filter: Filter) {
        if self.stored.get_mut(id).is_some_and(|stored| stored.image.filter.replace(filter) != Some(filter)) {
            self.next_revision();
        }
    }

    /// From here on, a saved world has to hold its pixels.
    fn begin_edit(&mut self, id: ImageId) -> Result {
        if self.loaded(id).ok_or(NO_IMAGE)?.made.is_none() {
            self.note_made(id, false, None);
        }
        Ok(())
    }

    fn note_made(&mut self, id: ImageId, is_added: bool, place: Option<(u64, usize)>) {
        let order = self.made.last_key_value().map_or(0, |(last, _)| last + 1);
        self.made.insert(order, id);
        self.stored[id].made = Some(Made { order, is_added, place });
    }

    /// Keeps the filter that the game chose.
    fn store(&mut self, id: ImageId, pixels: Image) {
        let version = self.next_revision();
        let stored = &mut self.stored[id];
        (stored.version, stored.image) = (version, Image { filter: stored.image.filter, ..pixels });
        stored.changes = VecDeque::new();
    }
}

const NO_IMAGE: &str = "the image does not exist, or was unloaded";

fn same_pixels(one: &Image, other: &Image) -> bool {
    one.size == other.size && one.rgba == other.rgba
}
