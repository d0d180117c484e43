//! The most that a file may ask for. Each limit is checked before the memory is taken.

use engine_core::Result;
use engine_core::assets::Image;
use engine_core::math::UVec2;

/// The size of any file, in bytes.
pub const FILE_BYTES: u64 = 256 << 20;
/// The value in one save slot, in bytes.
pub const SAVE_BYTES: usize = 64 << 20;
/// The width or height of an image, a tile, or all the frames of an Aseprite file together.
pub const IMAGE_SIDE: u32 = 16_384;
/// The pixels of an image: 8,192 squared, or 256 MiB.
pub const IMAGE_PIXELS: u64 = 1 << 26;
/// The pixels of an Aseprite file's cels, over all layers and frames.
pub const ASEPRITE_PIXELS: u64 = 1 << 29;
/// The frames of a sheet, with the copies that its animations need.
pub const SHEET_FRAMES: usize = 1 << 16;
/// The glyphs of a BMFont.
pub const FONT_GLYPHS: usize = u16::MAX as usize;
/// The members of a Tiled class, with those of the classes in it.
pub const CLASS_MEMBERS: usize = 1 << 12;
/// The columns or rows of a map, and how far a chunk of an infinite one lies from the origin.
pub const MAP_SIDE: u32 = 1 << 20;
/// Any position, size or factor in a map or sheet.
pub const COORDINATE: f32 = 1e9;
/// The elements and runs of text of an XML file.
pub const XML_NODES: u32 = 1 << 23;
/// The cells of all the tile layers of a map: 256 MiB decompressed.
pub const MAP_CELLS: u64 = 1 << 26;
/// The highest global tile id of a map.
pub const TILE_ID: u32 = 1 << 20;
/// How deep groups, properties and references between files nest.
pub const NESTING: usize = 32;
/// The size of text in physical pixels.
pub const TEXT_PIXELS: f32 = 4096.0;
/// The memory that shaped text is kept in, in bytes.
pub const TEXT_CACHE_BYTES: usize = 16 << 20;

/// For pixels that a game made. The error names `call`.
pub(crate) fn check_pixels(call: &str, image: &Image) -> Result {
    check_image_size(image.size).map_err(|cause| format!("{call}: {cause}"))?;
    let (size, bytes) = (image.size, image.rgba.len());
    let needed = size.element_product() as usize * 4;
    if bytes != needed {
        return Err(format!("{call}: {}x{} takes {needed} bytes, not {bytes}", size.x, size.y).into());
    }
    Ok(())
}

pub(crate) fn check_image_size(size: UVec2) -> Result {
    let UVec2 { x, y } = size;
    if size.min_element() == 0 {
        Err(format!("a picture of {x}x{y} has no pixels").into())
    } else if size.max_element() > IMAGE_SIDE || u64::from(x) * u64::from(y) > IMAGE_PIXELS {
        let limit = format!("{IMAGE_SIDE} a side and {IMAGE_PIXELS} pixels");
        Err(format!("a picture of {x}x{y} is over the limit of {limit}").into())
    } else {
        Ok(())
    }
}
