//! The chunks of an `.aseprite` file that bear on a sprite sheet.
//!
//! The library's parsers are called chunk by chunk. Its whole-file parser also reads user data, with
//! unbounded recursion, and refuses the large palettes that RGB sprites may have.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use aseprite_loader::binary::chunk_type::ChunkType;
use aseprite_loader::binary::chunks::cel::{CelChunk, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_chunk;
use aseprite_loader::binary::chunks::slice::{SliceChunk, parse_slice_chunk};
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::errors::ParseResult;
use aseprite_loader::binary::header::{Header, parse_header};
use engine_core::Result;
use engine_core::assets::{PlayDirection, SheetPart, Slice, SliceKey, Tag, UserData};
use engine_core::math::{Rect, UVec2, uvec2, vec2};

use super::user_data;

const FILE_MAGIC: [u8; 2] = 0xA5E0_u16.to_le_bytes();
const FRAME_MAGIC: [u8; 2] = 0xF1FA_u16.to_le_bytes();
const CUT_SHORT: &str = "the Aseprite file is damaged or cut short";

pub(super) type Palette = [[u8; 4]; 256];

pub(super) struct Frame<'a> {
    pub duration: Duration,
    pub cels: Vec<CelChunk<'a>>,
    pub palette: Palette,
}

pub(super) struct Document<'a> {
    pub header: Header,
    pub size: UVec2,
    pub layers: Vec<LayerChunk<'a>>,
    pub tilesets: Vec<TilesetChunk<'a>>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    pub user_data: BTreeMap<SheetPart, UserData>,
    layer_names: Vec<Arc<str>>,
    /// What the next chunks of user data belong to.
    owners: VecDeque<SheetPart>,
    /// Files that have the new kind of palette repeat it in the old kind, without alpha.
    has_new_palette: bool,
}

fn parsed<T>(result: ParseResult<T>, part: &str) -> Result<T> {
    result.map(|(_, value)| value).map_err(|_| format!("{CUT_SHORT}, in {part}").into())
}

/// Takes a frame or a chunk off `bytes`. Each begins with its whole length, and has a header of `N` more.
fn take_block<'a, const N: usize>(bytes: &mut &'a [u8]) -> Result<([u8; N], &'a [u8])> {
    let length = u32::from_le_bytes(*bytes.first_chunk().ok_or(CUT_SHORT)?);
    let block = bytes.split_off(..length as usize).and_then(|block| block.get(4..)?.split_first_chunk());
    block.map(|(header, body)| (*header, body)).ok_or(CUT_SHORT.into())
}

pub(crate) fn begins(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&FILE_MAGIC)
}

impl<'a> Document<'a> {
    /// How wide and high a pixel is shown.
    pub fn pixel_shape(&self) -> UVec2 {
        let shape = uvec2(self.header.pixel_width.into(), self.header.pixel_height.into());
        if shape.min_element() == 0 || shape.x == shape.y { UVec2::ONE } else { shape }
    }

    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let (mut rest, header) = parse_header(bytes).map_err(|_| CUT_SHORT)?;
        let mut document = Self {
            header,
            size: uvec2(header.width.into(), header.height.into()),
            layers: Vec::new(),
            tilesets: Vec::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            user_data: BTreeMap::new(),
            layer_names: Vec::new(),
            owners: VecDeque::new(),
            has_new_palette: false,
        };
        for _ in 0..header.frames {
            let (head, mut chunks) = take_block::<12>(&mut rest)?;
            if head[..2] != FRAME_MAGIC {
                return Err(CUT_SHORT.into());
            }
            let mut frame = Frame {
                duration: Duration::from_millis(u16::from_le_bytes([head[4], head[5]]).into()),
                cels: Vec::new(),
                palette: document.frames.last().map_or([[0; 4]; 256], |frame| frame.palette),
            };
            while !chunks.is_empty() {
                let (kind, body) = take_block(&mut chunks)?;
                let (kind, tags_before) =
                    (ChunkType::from_repr(u16::from_le_bytes(kind).into()), document.tags.len());
                document.add_chunk(&kind, body, &mut frame)?;
                document.follow_user_data(&kind, body, &frame, tags_before)?;
            }
            document.frames.push(frame);
        }
        Ok(document)
    }

    /// A chunk of user data belongs to the chunk before it, and after the tags comes one for each.
    fn follow_user_data(
        &mut self,
        kind: &Option<ChunkType>,
        body: &[u8],
        frame: &Frame,
        tags_before: usize,
    ) -> Result {
        let owners = match kind {
            Some(ChunkType::UserData) => {
                let data = user_data::parse(body).ok_or_else(|| format!("{CUT_SHORT}, in user data"))?;
                if let Some(owner) = self.owners.pop_front().filter(|_| data != UserData::default()) {
                    self.user_data.entry(owner).or_insert(data);
                }
                return Ok(());
            }
            Some(ChunkType::CelExtra) => return Ok(()),
            Some(ChunkType::Layer) => {
                self.layer_names.extend(self.layers.last().map(|layer| layer.name.into()));
                Vec::from_iter(self.layer_names.last().cloned().map(SheetPart::Layer))
            }
            Some(ChunkType::Cel) => {
                let layer =
                    frame.cels.last().and_then(|cel| self.layer_names.get(usize::from(cel.layer_index)));
                Vec::from_iter(
                    layer.map(|layer| SheetPart::Cel { layer: layer.clone(), frame: self.frames.len() }),
                )
            }
            Some(ChunkType::Slice) => {
                Vec::from_iter(self.slices.last().map(|it| SheetPart::Slice(it.name.clone())))
            }
            Some(ChunkType::Tags) => {
                self.tags[tags_before..].iter().map(|tag| SheetPart::Tag(tag.name.clone())).collect()
            }
            Some(ChunkType::Palette | ChunkType::Palette0004 | ChunkType::Palette0011) => {
                vec![SheetPart::Sprite]
            }
            _ => Vec::new(),
        };
        self.owners = owners.into();
        Ok(())
    }

    fn add_chunk(&mut self, kind: &Option<ChunkType>, body: &'a [u8], frame: &mut Frame<'a>) -> Result {
        let indexed = self.header.color_depth == ColorDepth::Indexed;
        match kind {
            Some(ChunkType::Layer) => self.layers.push(parsed(parse_layer_chunk(body), "a layer")?),
            Some(ChunkType::Cel) => frame.cels.push(parsed(parse_cel_chunk(body), "a cel")?),
            Some(ChunkType::Tileset) => self.tilesets.push(parsed(parse_tileset_chunk(body), "a tileset")?),
            Some(ChunkType::Slice) => self.slices.push(slice(parsed(parse_slice_chunk(body), "a slice")?)),
            Some(ChunkType::Tags) => {
                self.tags.extend(parsed(parse_tags_chunk(body), "the tags")?.tags.iter().map(tag))
            }
            Some(ChunkType::Palette) if indexed => {
                self.has_new_palette = true;
                set_colors(&mut frame.palette, body)?;
            }
            Some(old @ (ChunkType::Palette0004 | ChunkType::Palette0011))
                if indexed && !self.has_new_palette =>
            {
                let six_bits = matches!(old, ChunkType::Palette0011);
                let widen = |value: u8| if six_bits { value << 2 | value >> 4 } else { value };
                let mut index = 0;
                for packet in parsed(parse_old_palette_chunk(body), "the palette")?.packets {
                    index += usize::from(packet.entries_to_skip);
                    for (entry, color) in frame.palette.iter_mut().skip(index).zip(&packet.colors) {
                        *entry = [widen(color.red), widen(color.green), widen(color.blue), 255];
                    }
                    index += packet.colors.len();
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn set_colors(palette: &mut Palette, body: &[u8]) -> Result {
    // The library reads as many entries as the palette has, though a later frame lists only those that
    // changed. So it is given their number as the palette's size.
    let (&[_, first, last], _) = body.as_chunks::<4>().0.split_first_chunk().ok_or(CUT_SHORT)?;
    let changed = u32::from_le_bytes(last).wrapping_sub(u32::from_le_bytes(first)).wrapping_add(1);
    let body = [&changed.to_le_bytes(), &body[4..]].concat();
    let chunk = parsed(parse_palette_chunk(&body), "the palette")?;
    for (index, entry) in chunk.indices.zip(chunk.entries) {
        let color = entry.color;
        palette[usize::from(index)] = [color.red, color.green, color.blue, color.alpha];
    }
    Ok(())
}

fn tag(tag: &tags::Tag) -> Tag {
    Tag {
        name: tag.name.into(),
        frames: (*tag.frames.start()).into()..=(*tag.frames.end()).into(),
        direction: match tag.animation_direction {
            AnimationDirection::Forward | AnimationDirection::Unknown(_) => PlayDirection::Forward,
            AnimationDirection::Reverse => PlayDirection::Reverse,
            AnimationDirection::PingPong => PlayDirection::PingPong,
            AnimationDirection::PingPongReverse => PlayDirection::PingPongReverse,
        },
        repeat: (tag.animation_repeat > 0).then_some(tag.animation_repeat.into()),
    }
}

fn slice(chunk: SliceChunk) -> Slice {
    let rect =
        |x: i32, y: i32, width: u32, height: u32| Rect::new(x as f32, y as f32, width as f32, height as f32);
    let keys = chunk.slice_keys.iter().map(|key| SliceKey {
        frame: key.frame_number as usize,
        bounds: rect(key.x, key.y, key.width, key.height),
        center: key.nine_patch.map(|center| rect(center.x, center.y, center.width, center.height)),
        pivot: key.pivot.map(|pivot| vec2(pivot.x as f32, pivot.y as f32)),
    });
    Slice { name: chunk.name.into(), keys: keys.collect() }
}
