//! A font whose glyphs are pictures: how it is spaced, and how a glyph is scaled.

use cosmic_text::fontdb::ID;
use cosmic_text::{ShapeGlyph, ShapeLine};
use engine_core::assets::{GlyphImage, Image};
use engine_core::canvas::Color;
use engine_core::math::{UVec2, Vec2};
use image::imageops::{self, FilterType};
use rustc_hash::FxHashMap;

use super::fonts::TAB_WIDTH;
use crate::limits::TEXT_PIXELS;

/// All lengths are in the pixels of its pages.
#[derive(Default)]
pub(crate) struct BitmapFont {
    /// The text size at which it is not scaled.
    pub(super) size: f32,
    pub(super) line_height: f32,
    /// From the top of a line.
    pub(super) baseline: f32,
    /// Whether it was made with soft edges, rather than as pixel art.
    pub(super) smooth: bool,
    pub(super) pages: Vec<Image>,
    pub(super) glyphs: Vec<BitmapGlyph>,
    /// Glyph ids, which count from 1 because 0 means a missing glyph.
    pub(super) ids: FxHashMap<char, u16>,
    pub(super) kerning: FxHashMap<(char, char), f32>,
}

pub(super) struct BitmapGlyph {
    pub page: usize,
    pub corner: UVec2,
    pub size: UVec2,
    /// The one channel that holds it, where the page has other glyphs in the rest.
    pub channel: Option<usize>,
    /// From the pen, at the top of the line.
    pub offset: Vec2,
    pub advance: f32,
}

impl BitmapFont {
    /// Stands in a shaped glyph for the face that a bitmap font does not have.
    pub(super) fn face() -> ID {
        ID::dummy()
    }

    fn glyph(&self, id: u16) -> Option<&BitmapGlyph> {
        self.glyphs.get(usize::from(id).checked_sub(1)?)
    }

    /// Puts its glyphs in a line that was shaped in another font, which keeps that line's words and
    /// directions, and its glyphs for the characters that this font lacks. Ems become this font's pixels.
    pub(super) fn respell(&self, paragraph: &str, line: &mut ShapeLine) {
        let mut pen = 0.0;
        for word in line.spans.iter_mut().flat_map(|span| &mut span.words) {
            let mut cluster = None;
            for shaped in std::mem::take(&mut word.glyphs) {
                let text = paragraph.get(shaped.start..shaped.end).unwrap_or_default();
                let first = word.glyphs.len();
                if !text.chars().all(|character| self.id(character).is_some()) {
                    let [x_advance, x_offset, y_offset] =
                        [shaped.x_advance, shaped.x_offset, shaped.y_offset].map(|ems| ems * self.size);
                    word.glyphs.push(ShapeGlyph {
                        x_advance: x_advance.round(),
                        x_offset,
                        y_offset,
                        ..shaped
                    });
                } else if cluster.replace(shaped.start) != Some(shaped.start) {
                    let starts = text.char_indices().map(|(byte, _)| shaped.start + byte);
                    word.glyphs
                        .extend(starts.filter_map(|start| self.shaped(paragraph, start, pen, &shaped)));
                }
                pen += word.glyphs[first..].iter().map(|glyph| glyph.x_advance).sum::<f32>();
            }
        }
    }

    fn id(&self, character: char) -> Option<u16> {
        self.ids.get(if character == '\t' { &' ' } else { &character }).copied()
    }

    fn shaped(&self, paragraph: &str, start: usize, pen: f32, like: &ShapeGlyph) -> Option<ShapeGlyph> {
        let mut characters = paragraph[start..].chars();
        let (character, next) = (characters.next()?, characters.next());
        let glyph_id = self.id(character)?;
        let advance = self.glyph(glyph_id)?.advance;
        let stop = (advance * f32::from(TAB_WIDTH)).max(1.0);
        let kerning = next.and_then(|next| self.kerning.get(&(character, next))).unwrap_or(&0.0);
        Some(ShapeGlyph {
            start,
            end: start + character.len_utf8(),
            x_advance: if character == '\t' { stop - pen.rem_euclid(stop) } else { advance + kerning },
            y_advance: 0.0,
            x_offset: 0.0,
            y_offset: 0.0,
            font_id: Self::face(),
            glyph_id,
            ..like.clone()
        })
    }

    /// A glyph for text that is `pixels` high. Its colours are kept, and multiplied by the text's.
    pub(super) fn draw(&self, id: u16, pixels: f32) -> Option<GlyphImage> {
        let (glyph, scale) = (self.glyph(id)?, pixels / self.size);
        let min = (glyph.offset - Vec2::Y * self.baseline) * scale;
        let size = ((min + glyph.size.as_vec2() * scale).round() - min.round()).max(Vec2::ONE);
        if glyph.size.min_element() == 0 || size.max(min.abs()).max_element() > TEXT_PIXELS * 2.0 {
            return None;
        }
        let own = Image::from_fn(glyph.size, |at| {
            let color = self.pages[glyph.page].pixel(glyph.corner.x + at.x, glyph.corner.y + at.y);
            let channels = [color.r, color.g, color.b, color.a];
            glyph.channel.map_or(color, |channel| Color { a: channels[channel], ..Color::WHITE })
        });
        let filter = if self.smooth || scale < 1.0 { FilterType::Triangle } else { FilterType::Nearest };
        let image = if size.as_uvec2() == own.size { own } else { resized(&own, size.as_uvec2(), filter) };
        Some(GlyphImage { image, offset: min.round().as_ivec2(), colored: false })
    }
}

/// Colours are weighed by their alpha, so that what is hidden in clear pixels does not fringe the edge.
fn resized(image: &Image, size: UVec2, filter: FilterType) -> Image {
    let weighed = image::ImageBuffer::from_fn(image.size.x, image.size.y, |x, y| {
        let Color { r, g, b, a } = image.pixel(x, y);
        image::Rgba([r, g, b, 255].map(|channel| u16::from(channel) * u16::from(a)))
    });
    let resized = imageops::resize(&weighed, size.x, size.y, filter);
    Image::from_fn(size, |at| {
        let [r, g, b, a] = resized[(at.x, at.y)].0.map(u32::from);
        let straight = |channel: u32| ((channel * 255 + a / 2) / a.max(1)).min(255) as u8;
        Color::rgba(straight(r), straight(g), straight(b), ((a + 127) / 255) as u8)
    })
}
