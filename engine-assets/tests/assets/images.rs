use engine_core::prelude::*;
use image::{ImageBuffer, ImageFormat, Luma, LumaA, Rgb, RgbImage};

use crate::folder::{Folder, RED, assert_refused, encode, png};
use crate::heap::largest_allocation;

pub fn jpeg() -> Vec<u8> {
    encode(RgbImage::from_fn(48, 32, |x, y| Rgb([200, x as u8, y as u8 * 3])), ImageFormat::Jpeg)
}

#[test]
fn grey_and_deep_pngs_become_rgba() {
    let mut folder = Folder::new();
    folder.write("grey.png", encode(ImageBuffer::from_pixel(1, 1, LumaA([90u8, 7])), ImageFormat::Png));
    folder.write("deep.png", encode(ImageBuffer::from_pixel(1, 1, Luma([0x8080u16])), ImageFormat::Png));
    let [grey, deep] = ["grey.png", "deep.png"].map(|name| folder.assets.load_image(name).unwrap());
    assert_eq!([folder.first_pixel(grey), folder.first_pixel(deep)], [[90, 90, 90, 7], [128, 128, 128, 255]]);
}

/// A small picture with a clear pixel, in each format that is not PNG or JPEG.
pub fn other_formats() -> [(&'static str, Vec<u8>); 4] {
    let picture = image::RgbaImage::from_fn(3, 2, |x, y| if (x, y) == (1, 0) { [0; 4] } else { RED }.into());
    ["a.gif", "a.webp", "a.bmp", "a.TGA"]
        .map(|name| (name, encode(picture.clone(), ImageFormat::from_path(name).unwrap())))
}

#[test]
fn gif_webp_bmp_tga_and_aseprite_files_load_as_images() {
    use crate::aseprite_writer::{RGBA, cel, file, plain_layer};
    let sprite = file([3, 2], RGBA, 1, &[&[plain_layer(), cel(0, 0, 0, 1, &RED)], &[]]);
    let mut folder = Folder::new();
    for (name, bytes) in other_formats().into_iter().chain([("a.aseprite", sprite)]) {
        folder.write(name, bytes);
        let id = folder.assets.load_image(name).unwrap();
        let image = folder.assets.image(id).unwrap();
        assert_eq!(
            (image.size, image.pixel(0, 0), image.pixel(1, 0).a),
            (uvec2(3, 2), Color::RED, 0),
            "{name}"
        );
    }
}

#[test]
fn jpeg_loads_under_any_extension_and_upright() {
    let mut folder = Folder::new();
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    folder.write("photo.PNG", jpeg());
    folder.write("turned.jpg", [&jpeg()[..2], exif, &jpeg()[2..]].concat());
    let [photo, turned] = ["photo.PNG", "turned.jpg"].map(|name| folder.assets.load_image(name).unwrap());
    assert!(folder.first_pixel(photo)[0].abs_diff(200) < 6);
    assert_eq!(
        [photo, turned].map(|id| folder.assets.image(id).unwrap().size),
        [uvec2(48, 32), uvec2(32, 48)]
    );
}

#[test]
fn empty_cut_and_foreign_files_are_each_refused_with_the_cause() {
    let mut folder = Folder::new();
    let (png, jpeg) = (png(64, 64, RED), jpeg());
    let cases: [(&[u8], _); 8] = [
        (b"", "empty"),
        (b"GIF89a....", "cut short"),
        (b"II*\0....", "does not read TIFF images"),
        (b"8BPS....", "does not read Photoshop images"),
        (b"<?xml?><svg/>", "does not read SVG images"),
        (b"words", "not an image"),
        (&png[..png.len() / 2], "cut short"),
        (&jpeg[..jpeg.len() - 20], "cut short"),
    ];
    for (bytes, cause) in cases {
        folder.write("bad.png", bytes);
        assert_refused(folder.assets.load_image("bad.png"), &["bad.png", cause]);
    }
}

#[test]
fn oversized_image_is_refused_before_its_pixels_are_allocated() {
    let mut folder = Folder::new();
    for size in [[20_000u32, 1], [16_000, 16_000]] {
        let mut bytes = png(1, 1, RED);
        bytes[16..24].copy_from_slice(size.map(u32::to_be_bytes).as_flattened());
        let mut checksum = flate2::Crc::new();
        checksum.update(&bytes[12..29]);
        bytes[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
        folder.write("huge.png", bytes);
        let (result, largest) = largest_allocation(|| folder.assets.load_image("huge.png"));
        assert_refused(result, &["huge.png", "over the limit"]);
        assert!(largest < 1 << 20, "{largest}");
    }
}
