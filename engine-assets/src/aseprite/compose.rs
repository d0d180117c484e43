//! Flattens the layers of each frame, as Aseprite does when it exports.

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::color_depth::ColorDepth;
use engine_core::Result;
use engine_core::assets::{Image, SheetFrame};
use engine_core::math::{IVec2, Rect, UVec2, ivec2, uvec2};
use flate2::bufread::ZlibDecoder;

use super::blend::{Rgba, blend, times};
use super::document::{Document, Frame};
use crate::decode::unpack;
use crate::limits::{ASEPRITE_PIXELS, IMAGE_PIXELS, IMAGE_SIDE, NESTING, check_image_size};

// Flags from the file format's specification; the library's own constants for layers are mistyped.
const LAYER_VISIBLE: u16 = 1;
const LAYER_BACKGROUND: u16 = 8;
const LAYER_REFERENCE: u16 = 64;
const FILE_HAS_LAYER_OPACITY: u32 = 1;
const FILE_COMPOSES_GROUPS: u32 = 2;

/// Every frame in one image, as near to square as may be.
pub(super) fn sheet(document: &Document) -> Result<(Image, Vec<SheetFrame>)> {
    let (size, count) = (document.size, document.frames.len().max(1) as u32);
    check_image_size(size)?;
    let square = (u64::from(count) * u64::from(size.y)).div_ceil(size.x.into()).isqrt() as u32;
    let columns = square.clamp(1, count.min(IMAGE_SIDE / size.x));
    let whole = uvec2(columns, count.div_ceil(columns)) * size;
    check_image_size(whole).map_err(|cause| format!("with its {count} frames, {cause}"))?;

    let mut composer = Composer { document, groups: groups(document)?, pixels_done: 0 };
    let (mut sheet, mut frames) = (Picture::blank(whole), Vec::new());
    for (index, frame) in (0..).zip(&document.frames) {
        let flat = composer.group(frame, None).map_err(|cause| format!("frame {index}: {cause}"))?;
        let min = uvec2(index % columns, index / columns) * size;
        sheet.lay(&flat, min.as_ivec2(), |_, source| source);
        let region = Rect { min: min.as_vec2(), max: (min + size).as_vec2() };
        frames.push(SheetFrame {
            region,
            size: size.as_vec2(),
            duration: frame.duration,
            ..Default::default()
        });
    }
    Ok((Image { size: whole, rgba: sheet.pixels.into_flattened(), filter: None }, frames))
}

/// Whether a layer shows, and if so the group that it is flattened with first.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Hidden,
    In(Option<usize>),
}

fn groups(document: &Document) -> Result<Vec<Place>> {
    let separate = document.header.flags & FILE_COMPOSES_GROUPS != 0;
    // Where a member of each open group goes, from the top level inwards.
    let mut levels = vec![Place::In(None)];
    let place = |(index, layer): (usize, &LayerChunk)| {
        levels.truncate(usize::from(layer.child_level) + 1);
        let canvases = if separate { levels.len() as u64 } else { 1 };
        if levels.len() > NESTING || canvases * u64::from(document.size.element_product()) > IMAGE_PIXELS {
            return Err("its groups are nested too deep for its size".into());
        }
        let shown = layer.flags.bits() & (LAYER_VISIBLE | LAYER_REFERENCE) == LAYER_VISIBLE;
        let place = if shown { levels[levels.len() - 1] } else { Place::Hidden };
        if layer.layer_type != LayerType::Group {
            return Ok(place);
        }
        levels.push(if separate && place != Place::Hidden { Place::In(Some(index)) } else { place });
        Ok(if separate { place } else { Place::Hidden })
    };
    document.layers.iter().enumerate().map(place).collect()
}

struct Picture {
    size: UVec2,
    pixels: Vec<Rgba>,
}

impl Picture {
    fn blank(size: UVec2) -> Self {
        Self { size, pixels: vec![[0; 4]; size.element_product() as usize] }
    }

    fn lay(&mut self, top: &Self, at: IVec2, combine: impl Fn(Rgba, Rgba) -> Rgba) {
        let (first, end) = (at.max(IVec2::ZERO), (at + top.size.as_ivec2()).min(self.size.as_ivec2()));
        let Ok(width @ 1..) = usize::try_from(end.x - first.x) else { return };
        for y in first.y..end.y {
            let ours = &mut self.pixels[(y * self.size.x as i32 + first.x) as usize..][..width];
            let theirs = &top.pixels[((y - at.y) * top.size.x as i32 + first.x - at.x) as usize..];
            ours.iter_mut()
                .zip(theirs)
                .for_each(|(backdrop, source)| *backdrop = combine(*backdrop, *source));
        }
    }
}

struct Composer<'a> {
    document: &'a Document<'a>,
    /// By layer.
    groups: Vec<Place>,
    pixels_done: u64,
}

impl<'a> Composer<'a> {
    /// Linked cels and tiles let a small file ask for any amount of work.
    fn spend(&mut self, pixels: u64) -> Result {
        self.pixels_done += pixels;
        if self.pixels_done > ASEPRITE_PIXELS {
            return Err(format!("its cels are over the limit of {ASEPRITE_PIXELS} pixels").into());
        }
        Ok(())
    }

    fn blank(&mut self, size: UVec2) -> Result<Picture> {
        check_image_size(size)?;
        self.spend(size.element_product().into())?;
        Ok(Picture::blank(size))
    }

    fn group(&mut self, frame: &'a Frame, group: Option<usize>) -> Result<Picture> {
        let Document { layers, header, size, .. } = self.document;
        self.spend((layers.len() + frame.cels.len()) as u64)?;
        if let Some(cel) = frame.cels.iter().find(|cel| usize::from(cel.layer_index) >= layers.len()) {
            return Err(format!("a cel is on layer {}, which does not exist", cel.layer_index).into());
        }
        let cels = frame.cels.iter().map(|cel| (usize::from(cel.layer_index), Some(cel)));
        let subgroups = (0..layers.len()).filter(|index| layers[*index].layer_type == LayerType::Group);
        let mut parts: Vec<_> = cels.chain(subgroups.map(|index| (index, None))).collect();
        parts.retain(|(index, _)| self.groups[*index] == Place::In(group));
        parts.sort_by_key(|(index, cel)| {
            let lift = cel.map_or(0, |cel| i64::from(cel.z_index));
            (*index as i64 + lift, lift)
        });

        let mut flat = self.blank(*size)?;
        for (index, cel) in parts {
            let layer = &layers[index];
            let (picture, at, opacity) = match cel {
                Some(cel) => (self.cel(frame, cel, layer)?, ivec2(cel.x.into(), cel.y.into()), cel.opacity),
                None => (self.group(frame, Some(index))?, IVec2::ZERO, 255),
            };
            let opacity =
                times(opacity, if header.flags & FILE_HAS_LAYER_OPACITY == 0 { 255 } else { layer.opacity });
            flat.lay(&picture, at, |backdrop, source| blend(layer.blend_mode, backdrop, source, opacity));
        }
        Ok(flat)
    }

    fn cel(&mut self, frame: &Frame, cel: &'a CelChunk, layer: &LayerChunk) -> Result<Picture> {
        let mut content = &cel.content;
        if let CelContent::LinkedCel { frame_position } = content {
            let cels =
                self.document.frames.get(usize::from(*frame_position)).map_or(&[][..], |frame| &frame.cels);
            self.spend(cels.len() as u64)?;
            content = cels
                .iter()
                .find(|other| other.layer_index == cel.layer_index)
                .map_or(content, |c| &c.content);
        }
        match *content {
            CelContent::Image(ref image) => {
                let size = uvec2(image.width.into(), image.height.into());
                check_image_size(size)?;
                let pixels =
                    self.pixels(image.data, image.compressed, size.element_product().into(), frame, layer)?;
                Ok(Picture { size, pixels })
            }
            CelContent::CompressedTilemap { .. } => self.tilemap(content, frame, layer),
            CelContent::LinkedCel { .. } => Err("a linked cel leads nowhere".into()),
            CelContent::Unknown { cel_type, .. } => {
                Err(format!("a cel is of the unknown type {cel_type}").into())
            }
        }
    }

    fn pixels(
        &mut self,
        data: &[u8],
        compressed: bool,
        count: u64,
        frame: &Frame,
        layer: &LayerChunk,
    ) -> Result<Vec<Rgba>> {
        if count > IMAGE_PIXELS {
            return Err(format!("a tileset is over the limit of {IMAGE_PIXELS} pixels").into());
        }
        self.spend(count)?;
        let header = &self.document.header;
        let depth = header.color_depth.pixel_size().ok_or("its colour depth is unknown")?;
        let bytes = exactly(data, compressed, count as usize * depth)?;
        let mut palette = frame.palette;
        if layer.flags.bits() & LAYER_BACKGROUND == 0 {
            palette[usize::from(header.transparent_index)] = [0; 4];
        }
        Ok(match header.color_depth {
            ColorDepth::Indexed => bytes.iter().map(|index| palette[usize::from(*index)]).collect(),
            ColorDepth::Grayscale => {
                bytes.as_chunks().0.iter().map(|&[gray, a]| [gray, gray, gray, a]).collect()
            }
            _ => bytes.as_chunks().0.to_vec(),
        })
    }

    fn tilemap(&mut self, content: &CelContent, frame: &Frame, layer: &LayerChunk) -> Result<Picture> {
        let &CelContent::CompressedTilemap {
            width,
            height,
            bits_per_tile: 32,
            bitmask_tile_id,
            bitmask_x_flip,
            bitmask_y_flip,
            bitmask_diagonal_flip,
            data,
        } = content
        else {
            return Err("a tilemap's tiles are not 32 bits each".into());
        };
        // The library has these two the wrong way round. Aseprite's x flip is the higher bit.
        let (flip_x, flip_y) = (bitmask_x_flip.max(bitmask_y_flip), bitmask_x_flip.min(bitmask_y_flip));
        let tileset = self.document.tilesets.iter().find(|tileset| Some(tileset.id) == layer.tileset_index);
        let (tileset, tiles) =
            tileset.and_then(|set| Some((set, set.tiles.as_ref()?))).ok_or("a tileset is not in the file")?;

        let (cells, tile_size) =
            (uvec2(width.into(), height.into()), uvec2(tileset.width.into(), tileset.height.into()));
        let mut picture = self.blank(cells * tile_size)?;
        let area = tile_size.element_product();
        let pixels = self.pixels(
            tiles.data,
            true,
            u64::from(area) * u64::from(tileset.number_of_tiles),
            frame,
            layer,
        )?;
        let entries = exactly(data, true, cells.element_product() as usize * 4)?;
        for (cell, entry) in (0..).zip(entries.as_chunks().0.iter().map(|entry| u32::from_le_bytes(*entry))) {
            // Old files mark an empty cell with all bits set.
            if entry == u32::MAX {
                continue;
            }
            let id = entry & bitmask_tile_id;
            let tile = pixels
                .chunks(area as usize)
                .nth(id as usize)
                .ok_or_else(|| format!("tile {id} is outside its tileset"))?;
            let corner = uvec2(cell % cells.x, cell / cells.x) * tile_size;
            for (index, pixel) in (0..).zip(tile) {
                let (x, y) = (index % tile_size.x, index / tile_size.x);
                let mut to = if entry & bitmask_diagonal_flip == 0 { uvec2(x, y) } else { uvec2(y, x) };
                if to.cmplt(tile_size).all() {
                    to.x = if entry & flip_x == 0 { to.x } else { tile_size.x - 1 - to.x };
                    to.y = if entry & flip_y == 0 { to.y } else { tile_size.y - 1 - to.y };
                    picture.pixels[((corner.y + to.y) * picture.size.x + corner.x + to.x) as usize] = *pixel;
                }
            }
        }
        Ok(picture)
    }
}

fn exactly(data: &[u8], compressed: bool, length: usize) -> Result<Vec<u8>> {
    // One byte more makes the decoder reach its checksum.
    let bytes = if compressed { unpack(ZlibDecoder::new(data), length + 1) } else { unpack(data, length) }?;
    if bytes.len() != length {
        return Err("a cel's data does not match its size".into());
    }
    Ok(bytes)
}
