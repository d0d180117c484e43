//! Lets texts that differ only in their digits share one shaping, so that a score or a clock costs no more
//! than a text that stays the same.

use std::fmt::Write;

use engine_core::assets::{FontId, Glyph};

use super::fonts::{Fonts, glyphs};
use super::picture::Picture;

/// A longer text is prose, which would not repay being shaped once for each of its digits.
const LONGEST_TEXT: usize = 256;

/// Some of the ten digits, a bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct DigitSet(u16);

impl DigitSet {
    /// The digits of `text`, if it has any and is short.
    pub fn of(text: &str) -> Option<Self> {
        let digits = || text.bytes().filter_map(value).fold(Self::default(), Self::with);
        (text.len() <= LONGEST_TEXT).then(digits).filter(|digits| digits.0 != 0)
    }

    pub fn with(self, digit: u8) -> Self {
        Self(self.0 | 1 << digit)
    }

    /// The lowest digit that `other` lacks.
    pub fn first_outside(self, other: Self) -> Option<u8> {
        let outside = self.0 & !other.0;
        (outside != 0).then(|| outside.trailing_zeros() as u8)
    }
}

/// The glyphs of a font's digits, where any of them can take another's place in a number.
#[derive(Clone, Copy)]
pub(super) struct Digits([u16; 10]);

impl Digits {
    /// `None` unless the digits are equally wide, and neither kern nor join in any row of three or any fraction.
    pub fn of(fonts: &mut Fonts, font: Option<FontId>) -> Option<Self> {
        let plain = fonts.shape("0123456789", font);
        let plain: Vec<_> = glyphs(&plain).collect();
        let plain: [_; 10] = plain.try_into().ok()?;
        if plain
            .iter()
            .any(|glyph| (glyph.font_id, glyph.x_advance) != (plain[0].font_id, plain[0].x_advance))
        {
            return None;
        }
        let digits = Self(plain.map(|glyph| glyph.glyph_id));

        // Each row that is the least of its rotations, in order, holds all the rows: a de Bruijn sequence.
        let mut text = String::new();
        for row in (0..1000).filter(|row| row % 111 == 0 || row < &turned(*row).min(turned(turned(*row)))) {
            let _ = if row % 111 == 0 { write!(text, "{}", row % 10) } else { write!(text, "{row:03}") };
        }
        text += "00";
        let rows = text.len();
        (0..100).for_each(|pair| _ = write!(text, "{}/{}", pair / 10, pair % 10));

        let shaped = fonts.shape(&text, font);
        let stands_alone = |(index, glyph): (usize, &cosmic_text::ShapeGlyph)| {
            value(text.as_bytes()[index]).is_none_or(|digit| digits.0[usize::from(digit)] == glyph.glyph_id)
                && (index >= rows || (glyph.x_advance, glyph.x_offset) == (plain[0].x_advance, 0.0))
        };
        (glyphs(&shaped).count() == text.len() && glyphs(&shaped).enumerate().all(stands_alone))
            .then_some(digits)
    }

    /// The glyph for `byte`, if it is a digit.
    pub fn glyph(&self, byte: u8) -> Option<u16> {
        value(byte).map(|digit| self.0[usize::from(digit)])
    }

    /// Gives `glyphs`, which were laid out for other digits, those of `text`.
    pub fn fill_in(&self, text: &str, glyphs: &mut [Glyph]) {
        for placed in glyphs {
            if let Some(glyph) = self.glyph(text.as_bytes()[placed.byte as usize]) {
                placed.key = Picture { glyph, ..Picture::from_key(placed.key) }.key();
            }
        }
    }
}

/// Writes `text` over `out`, with `digit` in place of each of its digits.
pub(super) fn replace_digits(text: &str, digit: u8, out: &mut String) {
    out.clear();
    out.extend(text.chars().map(|own| if own.is_ascii_digit() { char::from(b'0' + digit) } else { own }));
}

fn value(byte: u8) -> Option<u8> {
    byte.is_ascii_digit().then(|| byte - b'0')
}

/// 123 becomes 231.
fn turned(row: u32) -> u32 {
    row % 100 * 10 + row / 100
}
