//! Writes small `.aseprite` files, by the format's specification.

use crate::folder::zlib;

pub const RGBA: u16 = 32;
pub const VISIBLE: u16 = 1;

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn block(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 4]), body].concat()
}

/// Frame `n` lasts `10 * (n + 1)` ms. Bit 2 of `flags` has groups composed on their own.
pub fn file([width, height]: [u16; 2], depth: u16, flags: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let header = words(&[0xA5E0, frames.len() as u16, width, height, depth, flags]);
    let frames = (1..).zip(frames).flat_map(|(number, chunks)| {
        block(&[words(&[0xF1FA, chunks.len() as u16, 10 * number, 0, 0, 0]), chunks.concat()])
    });
    block(&[header, vec![0; 112], frames.collect()])
}

/// `kind` is 0 for pixels, 1 for a group and 2 for tiles of tileset 0.
pub fn layer(flags: u16, kind: u16, level: u16, blend: u16, opacity: u8) -> Vec<u8> {
    block(&[
        words(&[0x2004, flags, kind, level, 0, 0, blend, opacity.into(), 0]),
        string("layer"),
        dwords(&[0]),
    ])
}

pub fn plain_layer() -> Vec<u8> {
    layer(VISIBLE, 0, 0, 0, 255)
}

fn any_cel(layer: u16, x: i16, z: i16, kind: u16, content: &[Vec<u8>]) -> Vec<u8> {
    block(&[
        words(&[0x2005, layer, x as u16, 0]),
        vec![255],
        words(&[kind, z as u16]),
        vec![0; 5],
        content.concat(),
    ])
}

/// One row of `width` pixels.
pub fn cel(layer: u16, x: i16, z: i16, width: u16, pixels: &[u8]) -> Vec<u8> {
    any_cel(layer, x, z, 2, &[words(&[width, 1]), zlib(pixels)])
}

pub fn linked_cel(layer: u16, frame: u16) -> Vec<u8> {
    any_cel(layer, 0, 0, 1, &[words(&[frame])])
}

pub fn tile_cel(layer: u16, tiles: &[u32]) -> Vec<u8> {
    let masks = dwords(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    any_cel(layer, 0, 0, 3, &[words(&[tiles.len() as u16, 1, 32]), masks, vec![0; 10], zlib(&dwords(tiles))])
}

/// Tiles of 2 by 2.
pub fn tileset(tiles: &[[[u8; 4]; 4]]) -> Vec<u8> {
    let packed = zlib(tiles.as_flattened().as_flattened());
    let head = [words(&[0x2023]), dwords(&[0, 6, tiles.len() as u32]), words(&[2, 2, 1]), vec![0; 14]];
    block(&[head.concat(), string("tiles"), dwords(&[packed.len() as u32]), packed])
}

pub fn palette(size: u32, first: u32, colors: &[[u8; 4]]) -> Vec<u8> {
    let entries = colors.iter().flat_map(|color| [&[0, 0], color.as_slice()].concat()).collect();
    block(&[words(&[0x2019]), dwords(&[size, first, first + colors.len() as u32 - 1, 0, 0]), entries])
}

pub fn tags(tags: &[(&str, [u16; 2], u8, u16)]) -> Vec<u8> {
    let each = tags.iter().flat_map(|(name, frames, direction, repeat)| {
        [words(frames), vec![*direction], words(&[*repeat]), vec![0; 10], string(name)].concat()
    });
    block(&[words(&[0x2018, tags.len() as u16, 0, 0, 0, 0]), each.collect()])
}

/// A key is its frame, bounds, centre and pivot.
pub fn slice(name: &str, keys: &[[u32; 11]]) -> Vec<u8> {
    block(&[words(&[0x2022]), dwords(&[keys.len() as u32, 3, 0]), string(name), dwords(keys.as_flattened())])
}

/// With a text, the colour red, and properties: their number, and then each name, type and value.
pub fn user_data(text: &str, properties: &[u8]) -> Vec<u8> {
    let maps = dwords(&[properties.len() as u32 + 12, 1, 0]);
    block(&[words(&[0x2020]), dwords(&[7]), string(text), vec![255, 0, 0, 255], maps, properties.into()])
}
