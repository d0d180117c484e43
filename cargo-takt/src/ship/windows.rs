//! Explorer takes a program's icon from inside it.

use anyhow::{Context, Result};
use ico::{IconDir, IconDirEntry, IconImage, ResourceType};

/// The sides that Windows asks for. It would blur pixel art to get them, and takes nothing larger.
const SIDES: [u32; 4] = [256, 48, 32, 16];

pub fn with_icon(program: Vec<u8>, png: &[u8]) -> Result<Vec<u8>> {
    let image = decode(png).context("assets/icon.png must be a PNG image")?;
    let (mut icon, mut file) = (IconDir::new(ResourceType::Icon), Vec::new());
    for side in SIDES {
        icon.add_entry(IconDirEntry::encode(&resized(&image, side))?);
    }
    icon.write(&mut file)?;

    let mut program = editpe::Image::parse(program)?;
    let mut resources = program.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(file)?;
    program.set_resource_directory(resources)?;
    Ok(program.data().to_vec())
}

/// ico's own reader refuses the palettes and depths that pixel art is often saved with.
fn decode(png: &[u8]) -> Result<IconImage> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().context("it is too large")?];
    let frame = reader.next_frame(&mut pixels)?;
    pixels.truncate(frame.buffer_size());
    if frame.color_type == png::ColorType::GrayscaleAlpha {
        pixels = pixels.as_chunks().0.iter().flat_map(|&[gray, alpha]| [gray, gray, gray, alpha]).collect();
    }
    Ok(IconImage::from_rgba_data(frame.width, frame.height, pixels))
}

/// Each pixel is the mean of those that it covers, weighted by their alpha.
fn resized(image: &IconImage, side: u32) -> IconImage {
    let covered = |at: u32, length: u32| {
        let first = at * length / side;
        first..((at + 1) * length / side).max(first + 1)
    };
    let (pixels, mut rgba) = (image.rgba_data().as_chunks::<4>().0, Vec::new());
    for (y, x) in (0..side * side).map(|index| (index / side, index % side)) {
        let (mut colour, mut alpha, mut count) = ([0; 3], 0, 0);
        for row in covered(y, image.height()) {
            for column in covered(x, image.width()) {
                let pixel = pixels[(row * image.width() + column) as usize].map(u64::from);
                (0..3).for_each(|channel| colour[channel] += pixel[channel] * pixel[3]);
                (alpha, count) = (alpha + pixel[3], count + 1);
            }
        }
        rgba.extend(colour.map(|sum| (sum / alpha.max(1)) as u8));
        rgba.push((alpha / count) as u8);
    }
    IconImage::from_rgba_data(side, side, rgba)
}

#[test]
fn an_icon_grows_with_hard_edges_and_shrinks_without_a_dark_rim() {
    let (red, clear) = ([255, 0, 0, 255], [0; 4]);
    let image = IconImage::from_rgba_data(2, 2, [red, clear, red, clear].concat());
    assert_eq!(resized(&image, 4).rgba_data(), [red, red, clear, clear].concat().repeat(4));
    assert_eq!(resized(&image, 1).rgba_data(), [255, 0, 0, 127]);
}

#[test]
fn an_icon_may_have_any_depth_and_kind_of_colour() {
    use png::{BitDepth::*, ColorType::*};
    let white: [(_, _, &[u8]); 5] = [
        (Indexed, Four, &[0]),
        (Grayscale, One, &[128]),
        (GrayscaleAlpha, Sixteen, &[255; 4]),
        (Rgb, Eight, &[255; 3]),
        (Rgba, Sixteen, &[255; 8]),
    ];
    for (color, depth, pixel) in white {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        (color == Indexed).then(|| encoder.set_palette(vec![255; 3]));
        encoder.write_header().unwrap().write_image_data(pixel).unwrap();
        assert_eq!(decode(&file).unwrap().rgba_data(), [255; 4], "{color:?} {depth:?}");
    }
}
