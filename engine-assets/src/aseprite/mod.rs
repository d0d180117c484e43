//! Aseprite's own files.

mod blend;
mod compose;
mod document;
mod user_data;

use engine_core::Result;
use engine_core::assets::{Image, Sheet};
use engine_core::math::{Rect, UVec2};

use self::document::Document;
pub(crate) use self::document::begins;
use crate::limits::check_image_size;

/// The flattened frames, and a sheet that does not name their image yet.
pub(crate) fn read(bytes: &[u8]) -> Result<(Image, Sheet)> {
    let document = Document::parse(bytes)?;
    let (pixels, frames) = compose::sheet(&document)?;
    let shape = document.pixel_shape();
    let Document { size, tags, slices, user_data, .. } = document;
    let mut sheet = Sheet { size, frames, tags, slices, user_data, ..Sheet::default() };
    stretch(&mut sheet, shape);
    Ok((stretched(pixels, shape)?, sheet))
}

/// What the file shows where it is used as an image, as for a tileset.
pub(crate) fn first_frame(bytes: &[u8]) -> Result<Image> {
    let mut document = Document::parse(bytes)?;
    document.frames.truncate(1);
    stretched(compose::sheet(&document)?.0, document.pixel_shape())
}

/// Makes each pixel a block of `shape`.
fn stretched(image: Image, shape: UVec2) -> Result<Image> {
    if shape == UVec2::ONE {
        return Ok(image);
    }
    check_image_size(image.size * shape)?;
    Ok(Image::from_fn(image.size * shape, |at| image.pixel(at.x / shape.x, at.y / shape.y)))
}

fn stretch(sheet: &mut Sheet, shape: UVec2) {
    let factor = shape.as_vec2();
    let scaled = |rect: Rect| Rect { min: rect.min * factor, max: rect.max * factor };
    sheet.size *= shape;
    for frame in &mut sheet.frames {
        (frame.region, frame.size) = (scaled(frame.region), frame.size * factor);
    }
    for key in sheet.slices.iter_mut().flat_map(|slice| &mut slice.keys) {
        (key.bounds, key.center) = (scaled(key.bounds), key.center.map(scaled));
        key.pivot = key.pivot.map(|pivot| pivot * factor);
    }
}
