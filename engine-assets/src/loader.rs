use engine_core::Result;
use engine_core::assets::{Image, ImageId};
use engine_core::math::UVec2;

use crate::decode;
use crate::files::{Bytes, Files};
use crate::images::{ImageFile, Images};
use crate::path::AssetPath;
use crate::watcher::{Asset, Source, Watcher};

/// What the reader of one asset works with. It notes each file that is asked for, found or not.
pub(crate) struct Loader<'a> {
    pub files: &'a Files,
    pub images: &'a mut Images,
    pub watcher: &'a mut Watcher,
    pub sources: Vec<Source>,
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
        let mut image = self.parse(&file.path, |_, bytes| decode::image(&bytes))?;
        if let Some(key) = file.transparent {
            let pixels = image.rgba.as_chunks_mut::<4>().0;
            pixels.iter_mut().filter(|pixel| pixel[..3] == key).for_each(|pixel| *pixel = [0; 4]);
        }
        Ok(image)
    }

    /// Loads an image as an asset of its own, which is then watched apart from what refers to it.
    pub fn image(&mut self, file: ImageFile) -> Result<(ImageId, UVec2)> {
        if let Some(&id) = self.images.by_file.get(&file) {
            return Ok((id, self.images.stored[id].image.size));
        }
        let own_sources = self.sources.len();
        let image = self.pixels(&file)?;
        let size = image.size;
        let id = self.images.add(image, Some(file));
        self.watcher.add(Asset::Image(id), self.sources.split_off(own_sources));
        Ok((id, size))
    }
}
