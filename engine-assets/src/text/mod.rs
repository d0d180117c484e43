//! Shaping, measuring and rasterising text.

mod fonts;
mod picture;
mod shaped;

use std::hash::BuildHasher;

use cosmic_text::SwashCache;
use engine_core::Result;
use engine_core::assets::{FontId, Glyph, GlyphImage, GlyphKey, TextStyle};
use engine_core::math::Vec2;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::fonts::Fonts;
use self::picture::Picture;
use self::shaped::Shaped;
use crate::files::Bytes;
use crate::limits::{TEXT_CACHE_BYTES, TEXT_PIXELS};

/// A text is forgotten once it has gone unused for between one and two times this many frames.
const FRAMES_KEPT: u64 = 256;

/// What the text cache holds and has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextStats {
    /// How many times a text has been shaped.
    pub shaped: u64,
    /// The memory that shaped texts take now.
    pub cached_bytes: usize,
}

struct Cached {
    text: Box<str>,
    style: TextStyle,
    shaped: Shaped,
    used_in: u64,
}

impl Cached {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.text.len() + self.shaped.heap_bytes()
    }
}

/// Shapes each text once, for as long as it stays in use.
pub(crate) struct Typesetter {
    fonts: Fonts,
    swash: SwashCache,
    /// By the hash of text and style, so that a look-up allocates nothing.
    cache: FxHashMap<u64, Cached>,
    stats: TextStats,
    frame: u64,
    overflowed: bool,
    warned: bool,
}

impl Typesetter {
    pub fn new() -> Result<Self> {
        Ok(Self {
            fonts: Fonts::new()?,
            swash: SwashCache::new(),
            cache: FxHashMap::default(),
            stats: TextStats::default(),
            frame: 0,
            overflowed: false,
            warned: false,
        })
    }

    pub fn stats(&self) -> TextStats {
        self.stats
    }

    pub fn add_font(&mut self, bytes: Bytes) -> Result<FontId> {
        let id = self.fonts.add(bytes)?;
        // The new font may have glyphs that earlier texts lacked.
        self.forget_before(u64::MAX);
        Ok(id)
    }

    pub fn measure(&mut self, text: &str, style: &TextStyle) -> Vec2 {
        if !self.accepts("measure", style, None) {
            return Vec2::ZERO;
        }
        self.with_shaped(text, style, |shaped| shaped.size)
    }

    pub fn layout(&mut self, text: &str, style: &TextStyle, scale: f32, glyphs: &mut Vec<Glyph>) -> Vec2 {
        if !self.accepts("text", style, Some(scale)) {
            return Vec2::ZERO;
        }
        self.with_shaped(text, style, |shaped| {
            glyphs.extend_from_slice(shaped.glyphs(scale));
            shaped.size
        })
    }

    pub fn rasterize(&mut self, key: GlyphKey) -> Option<GlyphImage> {
        Picture::from_key(key).draw(&mut self.fonts, &mut self.swash)
    }

    pub fn end_frame(&mut self) {
        if std::mem::take(&mut self.overflowed) {
            self.forget_before(self.frame);
        } else if self.frame.is_multiple_of(FRAMES_KEPT) {
            self.forget_before(self.frame.saturating_sub(FRAMES_KEPT));
        }
        self.frame += 1;
    }

    fn forget_before(&mut self, frame: u64) {
        self.cache.retain(|_, cached| cached.used_in >= frame);
        self.stats.cached_bytes = self.cache.values().map(Cached::bytes).sum();
    }

    /// Text that has shrunk to nothing is not worth a warning.
    fn accepts(&mut self, call: &str, style: &TextStyle, scale: Option<f32>) -> bool {
        let pixels = scale.map_or(style.size.min(TEXT_PIXELS), |scale| style.size * scale);
        let valid = style.size.is_finite() && pixels <= TEXT_PIXELS && style.wrap.is_none_or(f32::is_finite);
        if !valid && !std::mem::replace(&mut self.warned, true) {
            log::warn!("{call}: refused {style:?}: it must be finite, and at most {TEXT_PIXELS} pixels high");
        }
        valid && style.size > 0.0 && pixels > 0.0
    }

    fn with_shaped(&mut self, text: &str, style: &TextStyle, read: impl FnOnce(&mut Shaped) -> Vec2) -> Vec2 {
        let (size, wrap) = (style.size.to_bits(), style.wrap.map(f32::to_bits));
        let hash = FxBuildHasher.hash_one((text, style.font, size, wrap, style.align));
        if let Some(cached) = self.cache.get_mut(&hash).filter(|c| *c.text == *text && c.style == *style) {
            cached.used_in = self.frame;
            return read(&mut cached.shaped);
        }
        self.stats.shaped += 1;
        let shaped = Shaped::new(&mut self.fonts, text, style);
        let mut cached = Cached { text: text.into(), style: *style, shaped, used_in: self.frame };
        let size = read(&mut cached.shaped);
        // A full cache keeps what it has until the frame ends. Evicting now would drop texts that this
        // frame is about to draw.
        if self.stats.cached_bytes + cached.bytes() > TEXT_CACHE_BYTES {
            self.overflowed = true;
        } else {
            self.stats.cached_bytes += cached.bytes();
            self.stats.cached_bytes -= self.cache.insert(hash, cached).map_or(0, |old| old.bytes());
        }
        size
    }
}
