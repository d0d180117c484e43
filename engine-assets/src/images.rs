use engine_core::assets::{Filter, Image, ImageId, Origin};
use engine_core::timeline::StepRun;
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
    /// The step that is running, and how many images it has added.
    pub step: Option<(StepRun, usize)>,
    /// What the game added itself, in order.
    made: Vec<ImageId>,
    made_in_step: FxHashMap<(u64, usize), ImageId>,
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

    /// Adds an image of the game's own, unless the step that asks has made it before.
    pub fn add_made(&mut self, image: Image) -> ImageId {
        let place = self.step.as_mut().map(|(run, added)| (run.step, std::mem::replace(added, *added + 1)));
        if self.step.is_some_and(|(run, _)| run.again)
            && let Some(&id) = place.and_then(|place| self.made_in_step.get(&place))
            && same_pixels(&self.stored[id].image, &image)
        {
            return id;
        }
        let id = self.add(image, None);
        self.made.push(id);
        self.made_in_step.extend(place.map(|place| (place, id)));
        id
    }

    pub fn made_like(&self, image: &Image) -> impl Iterator<Item = ImageId> {
        self.made.iter().copied().filter(move |id| same_pixels(&self.stored[*id].image, image))
    }

    /// `None` for an image that is part of another asset.
    pub fn origin(&self, id: ImageId) -> Option<Origin> {
        let Stored { image, file, .. } = self.stored.get(id)?;
        let Some(ImageFile { path, transparent }) = file else {
            let twins = self.made_like(image).position(|made| made == id)?;
            return Some(Origin::Pixels { image: image.clone(), twins });
        };
        Some(Origin::Image { path: path.to_string(), transparent: *transparent, filter: image.filter })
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

fn same_pixels(one: &Image, other: &Image) -> bool {
    one.size == other.size && one.rgba == other.rgba
}
