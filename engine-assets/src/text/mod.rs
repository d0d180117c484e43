//! Shaping, measuring and rasterising text.

mod bitmap;
pub(crate) mod bmfont;
mod cache;
mod character_rects;
mod digits;
mod fonts;
mod picture;
mod shaped;

use cosmic_text::SwashCache;
use engine_core::Result;
use engine_core::assets::{FontId, Glyph, GlyphImage, GlyphKey, TextStyle};
use engine_core::math::{Rect, Vec2};
use rustc_hash::FxHashMap;

use self::bitmap::BitmapFont;
use self::cache::Cache;
use self::digits::{DigitSet, Digits, replace_digits};
use self::fonts::Fonts;
use self::picture::Picture;
use self::shaped::Shaped;
use crate::files::Bytes;
use crate::limits::TEXT_PIXELS;

/// What the text cache holds and has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextStats {
    /// How many times a paragraph has been shaped.
    pub shaped: u64,
    /// The memory that shaped texts take now.
    pub cached_bytes: usize,
}

/// Shapes each text once, for as long as it stays in use.
pub(crate) struct Typesetter {
    fonts: Fonts,
    swash: SwashCache,
    cache: Cache,
    digits: FxHashMap<Option<FontId>, Option<Digits>>,
    /// The latest text that had digits, with zeros in their place.
    zeroed: String,
}

impl Typesetter {
    pub fn new() -> Result<Self> {
        Ok(Self {
            fonts: Fonts::new()?,
            swash: SwashCache::new(),
            cache: Cache::default(),
            digits: FxHashMap::default(),
            zeroed: String::new(),
        })
    }

    pub fn stats(&self) -> TextStats {
        TextStats { shaped: self.fonts.shaped, cached_bytes: self.cache.bytes }
    }

    pub fn add_font(&mut self, bytes: Bytes) -> Result<FontId> {
        let id = self.fonts.add(bytes)?;
        // The new font may have glyphs that earlier texts lacked.
        self.cache.clear();
        Ok(id)
    }

    pub fn add_bitmap_font(&mut self, font: BitmapFont) -> FontId {
        self.fonts.add_bitmap(font)
    }

    /// Makes `id` name the font that has just been added as `new`.
    pub fn replace_font(&mut self, id: FontId, new: FontId) {
        self.fonts.replace(id, new);
        self.digits.remove(&Some(id));
        self.cache.clear();
    }

    pub fn font_size(&self, font: FontId) -> Option<f32> {
        self.fonts.bitmap(Some(font)).map(|bitmap| bitmap.size)
    }

    pub fn measure(&mut self, text: &str, style: &TextStyle) -> Vec2 {
        if !self.accepts("measure", style, None) {
            return Vec2::ZERO;
        }
        self.with_shaped(text, style, &mut |_, _| {})
    }

    pub fn character_rects(&mut self, text: &str, style: &TextStyle) -> Vec<Rect> {
        match self.accepts("character_rects", style, None) {
            true => character_rects::of(&mut self.fonts, text, style),
            false => Vec::new(),
        }
    }

    pub fn layout(&mut self, text: &str, style: &TextStyle, scale: f32, glyphs: &mut Vec<Glyph>) -> Vec2 {
        if !self.accepts("text", style, Some(scale)) {
            return Vec2::ZERO;
        }
        let first = glyphs.len();
        self.with_shaped(text, style, &mut |shaped, digits| {
            glyphs.extend_from_slice(shaped.glyphs(scale));
            if let Some(digits) = digits {
                digits.fill_in(text, &mut glyphs[first..]);
            }
        })
    }

    pub fn rasterize(&mut self, key: GlyphKey) -> Option<GlyphImage> {
        Picture::from_key(key).draw(&mut self.fonts, &mut self.swash)
    }

    pub fn end_frame(&mut self) {
        self.cache.end_frame();
    }

    /// Text that has shrunk to nothing is not worth a warning.
    fn accepts(&self, call: &str, style: &TextStyle, scale: Option<f32>) -> bool {
        let pixels = scale.map_or(style.size.min(TEXT_PIXELS), |scale| style.size * scale);
        let valid = style.size.is_finite() && pixels <= TEXT_PIXELS && style.wrap.is_none_or(f32::is_finite);
        if !valid {
            engine_core::warn_once!(about: call, "{call}: refused {style:?}: it must be finite, and at most {TEXT_PIXELS} pixels high");
        }
        valid && style.size > 0.0 && pixels > 0.0
    }

    /// Returns the size. Where `read` is given digits, the text was shaped with zeros in place of its own.
    fn with_shaped(&mut self, text: &str, style: &TextStyle, read: Read) -> Vec2 {
        self.with_zeroed(text, style, read).unwrap_or_else(|| {
            self.cache.with(&mut self.fonts, (text, style), |_, cached| {
                read(&mut cached.shaped, None);
                cached.shaped.size
            })
        })
    }

    /// Whether this serves a text depends on nothing that was drawn before, as `measure` must be repeatable.
    fn with_zeroed(&mut self, text: &str, style: &TextStyle, read: Read) -> Option<Vec2> {
        let wanted = DigitSet::of(text)?;
        let digits = self.digits.entry(style.font).or_insert_with(|| Digits::of(&mut self.fonts, style.font));
        let digits = digits.as_ref()?;
        replace_digits(text, 0, &mut self.zeroed);
        self.cache.with(&mut self.fonts, (&self.zeroed, style), |fonts, cached| {
            // A digit may kern with the letter beside it, or carry a mark.
            while let Some(digit) = wanted.first_outside(cached.tried) {
                let mut trial = String::new();
                replace_digits(text, digit, &mut trial);
                if Shaped::new(fonts, &trial, style).differs_only_in_digits(&cached.shaped, &trial, digits) {
                    cached.fitting = cached.fitting.with(digit);
                }
                cached.tried = cached.tried.with(digit);
            }
            wanted.first_outside(cached.fitting).is_none().then(|| {
                read(&mut cached.shaped, Some(digits));
                cached.shaped.size
            })
        })
    }
}

type Read<'a> = &'a mut dyn FnMut(&mut Shaped, Option<&Digits>);
