use std::ops::Range;

use cosmic_text::{Hinting, Wrap};
use engine_core::assets::{Align, Glyph, TextStyle};
use engine_core::math::{Rect, Vec2, ivec2, vec2};

use super::digits::Digits;
use super::fonts::Fonts;
use super::picture::Picture;

/// Unicode's paragraph separators, and its line separator. The shaper panics if it is given two
/// paragraphs of different direction at once.
const LINE_BREAKS: [char; 8] = ['\n', '\r', '\x1c', '\x1d', '\x1e', '\u{85}', '\u{2028}', '\u{2029}'];
/// Up to this size in pixels, glyphs are placed to a quarter of a pixel, for even spacing. Larger ones
/// gain nothing visible from four pictures each.
const FINE_PLACEMENT_UP_TO: f32 = 32.0;

/// A glyph in the text's own units.
#[derive(Clone, Copy, PartialEq)]
struct Placed {
    face: u16,
    glyph: u16,
    byte: u32,
    /// The left end of its line's baseline.
    line: Vec2,
    /// From there.
    offset: Vec2,
}

/// A text, broken into lines of glyphs. That does not depend on the scale it is drawn at.
pub(super) struct Shaped {
    pub size: Vec2,
    em: f32,
    /// A bitmap font's glyphs stay on whole pixels.
    is_bitmap: bool,
    placed: Vec<Placed>,
    /// The glyphs in pixels, for the scale that was last asked for.
    scaled: (f32, Vec<Glyph>),
}

impl Shaped {
    pub fn new(fonts: &mut Fonts, text: &str, style: &TextStyle) -> Self {
        Self::noting(fonts, text, style, &mut |_, _, _| {})
    }

    /// Gives `note` the bytes and the box of each glyph and empty line, and whether it reads leftwards. Its x
    /// counts from the point that lines line up on.
    pub fn noting(
        fonts: &mut Fonts,
        text: &str,
        style: &TextStyle,
        note: &mut impl FnMut(Range<usize>, Rect, bool),
    ) -> Self {
        let font = fonts.named(style.font);
        let unit = style.size / font.em;
        let (line_height, baseline) = (font.line_height * unit, font.baseline * unit);
        let is_bitmap = fonts.bitmap(style.font).is_some();
        let share_of_slack = share_of_slack(style.align);
        let (mut placed, mut size, mut start) = (Vec::with_capacity(text.len()), Vec2::ZERO, 0);
        for paragraph in text.split(LINE_BREAKS) {
            let end = start + paragraph.len();
            let first_byte = start;
            start = end + text[end..].chars().next().map_or(0, char::len_utf8);
            if paragraph.is_empty() && text[..end].ends_with('\r') && text[end..].starts_with('\n') {
                continue;
            }
            let (wrap, left) = (Wrap::WordOrGlyph, Some(cosmic_text::Align::Left));
            let shaped = fonts.shape(paragraph, style.font);
            for line in shaped.layout(unit, style.wrap, wrap, left, None, Hinting::Disabled) {
                if paragraph.is_empty() && end < text.len() {
                    note(end..start, Rect::new(0.0, size.y, 0.0, line_height), false);
                }
                for glyph in &line.glyphs {
                    let rect = Rect::new(glyph.x - line.w * share_of_slack, size.y, glyph.w, line_height);
                    note(first_byte + glyph.start..first_byte + glyph.end, rect, glyph.level.is_rtl());
                }
                placed.extend(line.glyphs.iter().filter_map(|glyph| {
                    let blank = paragraph.get(glyph.start..glyph.end)?.chars().all(is_blank);
                    let nudge = vec2(glyph.x_offset, -glyph.y_offset) * unit;
                    (!blank).then_some(Placed {
                        face: fonts.face_index(style.font, glyph.font_id)? as u16,
                        glyph: glyph.glyph_id,
                        byte: (first_byte + glyph.start) as u32,
                        line: vec2(-line.w * share_of_slack, size.y + baseline),
                        offset: vec2(glyph.x, glyph.y) + nudge,
                    })
                }));
                size = vec2(size.x.max(line.w), size.y + line_height);
            }
        }
        if style.align != Align::Left {
            size.x = style.wrap.unwrap_or(size.x);
        }
        placed.iter_mut().for_each(|glyph| glyph.line.x += size.x * share_of_slack);
        placed.shrink_to_fit();
        Self { size, em: style.size, is_bitmap, placed, scaled: (0.0, Vec::new()) }
    }

    pub fn glyphs(&mut self, scale: f32) -> &[Glyph] {
        let (scaled_for, glyphs) = &mut self.scaled;
        if std::mem::replace(scaled_for, scale) != scale {
            let pixels = self.em * scale;
            glyphs.clear();
            glyphs.reserve_exact(self.placed.len());
            glyphs.extend(self.placed.iter().map(|placed| {
                // Lines start on whole pixels, which keeps pixel fonts sharp when they are centred.
                let pen = (placed.line * scale).round() + placed.offset * scale;
                let quarters = if pixels <= FINE_PLACEMENT_UP_TO && !self.is_bitmap {
                    (pen.x * 4.0).round()
                } else {
                    pen.x.round() * 4.0
                } as i32;
                let picture =
                    Picture { face: placed.face, glyph: placed.glyph, pixels, quarter: (quarters & 3) as u8 };
                Glyph {
                    key: picture.key(),
                    position: ivec2(quarters >> 2, pen.y.round() as i32),
                    byte: placed.byte,
                }
            }));
        }
        glyphs
    }

    /// Whether filling the digits of `text`, which this was shaped from, into `other` would give the same.
    pub fn differs_only_in_digits(&self, other: &Self, text: &str, digits: &Digits) -> bool {
        let filled = other.placed.iter().map(|placed| Placed {
            glyph: digits.glyph(text.as_bytes()[placed.byte as usize]).unwrap_or(placed.glyph),
            ..*placed
        });
        self.size == other.size && filled.eq(self.placed.iter().copied())
    }

    pub fn heap_bytes(&self) -> usize {
        self.placed.len() * (size_of::<Placed>() + size_of::<Glyph>())
    }
}

/// How much of the room that a line leaves lies on its left.
pub(super) fn share_of_slack(align: Align) -> f32 {
    match align {
        Align::Left => 0.0,
        Align::Center => 0.5,
        Align::Right => 1.0,
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character.is_control()
}
