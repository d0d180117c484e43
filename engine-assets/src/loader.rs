use std::rc::Rc;
use std::sync::Arc;

use engine_core::Result;
use engine_core::assets::{Image, ImageId};
use engine_core::math::UVec2;

use crate::decode;
use crate::files::{Bytes, Files};
use crate::images::{ImageFile, Images};
use crate::ldtk::Project;
use crate::path::AssetPath;
use crate::watcher::{Asset, Source, Watcher};

/// What loading any asset may touch.
pub(crate) struct Storage {
    pub files: Arc<Files>,
    pub images: Images,
    pub watcher: Watcher,
    /// The LDtk project that was read last.
    project: Option<Rc<Project>>,
}

/// What reading an asset asked for.
pub(crate) struct Trace {
    pub sources: Vec<Source>,
    pub images: Vec<ImageId>,
}

impl Storage {
    pub fn new(files: Arc<Files>) -> Self {
        Self { files, images: Images::default(), watcher: Watcher::default(), project: None }
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Loader) -> T) -> (T, Trace) {
        let Self { files, images, watcher, project } = self;
        let mut loader = Loader { files, images, watcher, project, sources: Vec::new(), used: Vec::new() };
        (read(&mut loader), Trace { sources: loader.sources, images: loader.used })
    }

    /// Reads an asset again, and says which images it uses now. If that fails, the files of the failed
    /// attempt are the ones to watch.
    pub fn retry<T>(
        &mut self,
        asset: Asset,
        read: impl FnOnce(&mut Loader) -> Result<T>,
    ) -> Result<(T, Vec<ImageId>)> {
        let (result, trace) = self.attempt(read);
        self.watcher.replace(asset, trace.sources);
        Ok((result?, trace.images))
    }
}

/// What the reader of one asset works with. It notes each file that is asked for, found or not.
pub(crate) struct Loader<'a> {
    pub files: &'a Files,
    pub images: &'a mut Images,
    pub watcher: &'a mut Watcher,
    pub project: &'a mut Option<Rc<Project>>,
    pub sources: Vec<Source>,
    used: Vec<ImageId>,
}

impl Loader<'_> {
    pub fn read(&mut self, path: &AssetPath) -> Result<Bytes> {
        self.sources.extend(self.files.on_disk(path).map(Source::new));
        let filled =
            |bytes: Bytes| if bytes.is_empty() { Err("the file is empty".into()) } else { Ok(bytes) };
        path.blame(self.files.read(path).and_then(filled))
    }

    /// Reads a file and gives it to `parse`. Any error gets the file's name.
    pub fn parse<T>(
        &mut self,
        path: &AssetPath,
        parse: impl FnOnce(&mut Self, Bytes) -> Result<T>,
    ) -> Result<T> {
        let bytes = self.read(path)?;
        path.blame(parse(self, bytes))
    }

    pub fn pixels(&mut self, file: &ImageFile) -> Result<Image> {
        let mut image = self.parse(&file.path, |_, bytes| decode::image(&bytes, file.path.as_str()))?;
        if let Some(key) = file.transparent {
            let pixels = image.rgba.as_chunks_mut::<4>().0;
            pixels.iter_mut().filter(|pixel| pixel[..3] == key).for_each(|pixel| *pixel = [0; 4]);
        }
        Ok(image)
    }

    /// The image that goes with an atlas or a font. The name that `owner` gives is often missing, out of
    /// date, or a path on the artist's machine, so a first page may also share the owner's name.
    pub fn find_image(
        &mut self,
        owner: &AssetPath,
        named: Option<&str>,
        is_first: bool,
    ) -> Result<AssetPath> {
        let without_extension = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
        let stem = without_extension(owner.file_name());
        let named_beside = named.and_then(|name| name.rsplit(['/', '\\']).next());
        let mut names: Vec<_> = named.into_iter().chain(named_beside).map(str::to_owned).collect();
        let mut guesses = vec![format!("{stem}.png")];
        if [".ase", ".aseprite"].iter().any(|end| stem.to_lowercase().ends_with(end)) {
            guesses.push(without_extension(&stem) + ".png");
        }
        names.extend(guesses.into_iter().filter(|_| is_first));
        let mut paths: Vec<_> = names.iter().filter_map(|name| owner.sibling(name).ok()).collect();
        paths.dedup();

        if let Some(path) = paths.iter().find(|path| self.files.exists(path)) {
            return Ok(path.clone());
        }
        let faults: Vec<_> =
            paths.iter().filter_map(|path| Some(self.read(path).err()?.to_string())).collect();
        Err(format!("its image is missing: {}", faults.join("; ")).into())
    }

    /// Loads an image as an asset of its own, which is then watched apart from what refers to it.
    pub fn image(&mut self, file: ImageFile) -> Result<(ImageId, UVec2)> {
        let id = match self.loaded_image(&file) {
            Some(id) => id,
            None => {
                let own_sources = self.sources.len();
                let image = self.pixels(&file)?;
                let sources = self.sources.split_off(own_sources);
                self.add_image(file, image, sources)
            }
        };
        Ok((id, self.images.stored[id].image.size))
    }

    /// Loads an image that was loaded before, unless it still is.
    pub fn image_again(&mut self, id: ImageId) -> Result {
        self.images.stored[id].file.clone().map_or(Ok(()), |file| self.image(file).map(drop))
    }

    pub fn loaded_image(&mut self, file: &ImageFile) -> Option<ImageId> {
        let id = self.images.claim(file)?;
        self.used.push(id);
        Some(id)
    }

    pub fn add_image(&mut self, file: ImageFile, image: Image, sources: Vec<Source>) -> ImageId {
        let id = self.images.add(image, Some(file));
        self.watcher.add(Asset::Image(id), sources);
        self.used.push(id);
        id
    }
}
