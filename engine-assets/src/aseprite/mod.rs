//! Aseprite's own files, and the JSON sheets that it exports.

mod blend;
mod compose;
mod document;
mod export;

use std::time::Duration;

use engine_core::Result;
use engine_core::assets::Sheet;

use self::document::Document;
use crate::loader::Loader;
use crate::node;
use crate::path::AssetPath;

pub(crate) fn read(loader: &mut Loader, path: &AssetPath, old: Option<&Sheet>) -> Result<Sheet> {
    loader.parse(path, |loader, bytes| {
        if !Document::begins(&bytes) {
            let kind = "an Aseprite file or JSON sheet";
            return checked(node::parse(&bytes, kind, |root| export::read(loader, path, root))?);
        }
        let document = Document::parse(&bytes)?;
        let (pixels, frames) = compose::sheet(&document)?;
        let Document { size, tags, slices, .. } = document;
        let mut sheet = checked(Sheet { image: Default::default(), size, frames, tags, slices })?;
        sheet.image = match old.filter(|old| loader.images.stored[old.image].file.is_none()) {
            Some(old) => {
                loader.images.replace_pixels(old.image, pixels);
                old.image
            }
            None => loader.images.add(pixels, None),
        };
        Ok(sheet)
    })
}

/// Makes good what [`Sheet`] promises.
fn checked(mut sheet: Sheet) -> Result<Sheet> {
    let count = sheet.frames.len();
    if count == 0 {
        return Err("it has no frames".into());
    }
    if let Some(tag) = sheet.tags.iter().find(|tag| tag.frames.is_empty() || *tag.frames.end() >= count) {
        let (name, first, last) = (&tag.name, tag.frames.start(), tag.frames.end());
        return Err(
            format!("tag {name:?} spans frames {first} to {last}, but the last is {}", count - 1).into()
        );
    }
    sheet.frames.iter_mut().for_each(|frame| frame.duration = frame.duration.max(Duration::from_millis(1)));
    sheet.slices.iter_mut().for_each(|slice| slice.keys.sort_by_key(|key| key.frame));
    Ok(sheet)
}
