//! Calls to the decoders, within the limits.

use std::io::{Cursor, Read};

use engine_core::Result;
use engine_core::assets::{Image, require_more_formats};
use engine_core::math::UVec2;
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult};

use crate::aseprite;
use crate::limits::check_image_size;

/// Up to `most` bytes of a stream. Memory is taken as they arrive, not on the file's word.
pub(crate) fn unpack(stream: impl Read, most: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream
        .take(most as u64)
        .read_to_end(&mut bytes)
        .map_err(|error| format!("bad compressed data: {error}"))?;
    Ok(bytes)
}

/// Goes by the content. Only TGA has no signature, and needs its `name`.
pub(crate) fn image(bytes: &[u8], name: &str) -> Result<Image> {
    if aseprite::begins(bytes) {
        return aseprite::first_frame(bytes);
    }
    let by_name = ImageFormat::from_path(name).ok().filter(|format| *format == ImageFormat::Tga);
    let format = match image::guess_format(bytes).ok().or(by_name) {
        Some(ImageFormat::Jpeg) if !jpeg_is_whole(bytes) => return Err("the JPEG is cut short".into()),
        Some(format) if format.reading_enabled() => format,
        other => return Err(refusal(other, bytes).into()),
    };
    if format == ImageFormat::Png {
        return pixels(PngDecoder::with_limits(Cursor::new(bytes), Default::default()));
    }
    require_more_formats("images other than PNG and Aseprite")?;
    pixels(ImageReader::with_format(Cursor::new(bytes), format).into_decoder())
}

fn pixels(decoder: ImageResult<impl ImageDecoder>) -> Result<Image> {
    let damaged = |error| format!("the image is damaged or cut short: {error}");
    let mut decoder = decoder.map_err(damaged)?;
    check_image_size(decoder.dimensions().into())?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    decoded.apply_orientation(orientation);
    let pixels = decoded.into_rgba8();
    Ok(Image { size: UVec2::from(pixels.dimensions()), rgba: pixels.into_raw(), filter: None })
}

fn refusal(format: Option<ImageFormat>, bytes: &[u8]) -> String {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
    let found = match (format, bytes) {
        (Some(format), _) => format!("{format:?}").to_uppercase(),
        (None, [b'8', b'B', b'P', b'S', ..]) => "Photoshop".into(),
        (None, [b'g', b'i', b'm', b'p', ..]) => "GIMP".into(),
        (None, [0xFF, 0x0A, ..] | [_, _, _, _, b'J', b'X', b'L', ..]) => "JPEG XL".into(),
        (None, [_, _, _, _, b'f', b't', b'y', b'p', b'h', b'e', b'i', ..]) => "HEIC".into(),
        _ if start.contains("<svg") => "SVG".into(),
        _ if start.contains("application/x-krita") => "Krita".into(),
        _ => return "not an image in a known format".into(),
    };
    format!("this build does not read {found} images; save it as a PNG")
}

/// The decoder fills the missing part of a JPEG with grey and reports no error.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    let mut rest = &bytes[2..];
    // The segments before the scan are stepped over, as a thumbnail in one has an end of its own.
    loop {
        let step = match *rest {
            [0xFF, START_OF_SCAN, ..] => return rest.windows(2).any(|pair| pair == END_OF_IMAGE),
            [0xFF, 0xC0..=0xFE, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            [] => return false,
            _ => 1,
        };
        rest = rest.get(step..).unwrap_or_default();
    }
}
