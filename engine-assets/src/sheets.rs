//! Tells the kinds of sprite sheet apart.

use std::time::Duration;

use engine_core::Result;
use engine_core::assets::Sheet;

use crate::loader::Loader;
use crate::path::AssetPath;
use crate::{aseprite, atlas};

pub(crate) fn read(loader: &mut Loader, path: &AssetPath, old: Option<&Sheet>) -> Result<Sheet> {
    loader.parse(path, |loader, bytes| {
        if !aseprite::begins(&bytes) {
            return checked(atlas::read(loader, path, &bytes)?);
        }
        let (pixels, sheet) = aseprite::read(&bytes)?;
        let mut sheet = checked(sheet)?;
        sheet.image = loader.images.set_composed(old.map(|old| old.image), pixels);
        sheet.frames.iter_mut().for_each(|frame| frame.image = sheet.image);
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
