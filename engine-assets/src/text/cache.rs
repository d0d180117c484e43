//! Keeps shaped texts for as long as they stay in use.

use std::hash::BuildHasher;

use engine_core::assets::TextStyle;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::digits::DigitSet;
use super::fonts::Fonts;
use super::shaped::Shaped;
use crate::limits::TEXT_CACHE_BYTES;

/// A text is forgotten once it has gone unused for between one and two times this many frames.
const FRAMES_KEPT: u64 = 256;

pub(super) struct Cached {
    text: Box<str>,
    style: TextStyle,
    used_in: u64,
    pub shaped: Shaped,
    /// The digits that were tried in place of its zeros, and those of them that moved no glyph.
    pub tried: DigitSet,
    pub fitting: DigitSet,
}

impl Cached {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.text.len() + self.shaped.heap_bytes()
    }
}

#[derive(Default)]
pub(super) struct Cache {
    /// By the hash of text and style, so that a look-up allocates nothing.
    texts: FxHashMap<u64, Cached>,
    pub bytes: usize,
    frame: u64,
    overflowed: bool,
}

impl Cache {
    /// Shapes the text, unless that has been done, and lends it to `read`.
    pub fn with<T>(
        &mut self,
        fonts: &mut Fonts,
        (text, style): (&str, &TextStyle),
        read: impl FnOnce(&mut Fonts, &mut Cached) -> T,
    ) -> T {
        let (size, wrap) = (style.size.to_bits(), style.wrap.map(f32::to_bits));
        let hash = FxBuildHasher.hash_one((text, style.font, size, wrap, style.align));
        if let Some(cached) = self.texts.get_mut(&hash).filter(|c| *c.text == *text && c.style == *style) {
            cached.used_in = self.frame;
            return read(fonts, cached);
        }
        let (shaped, [tried, fitting]) = (Shaped::new(fonts, text, style), Default::default());
        let mut cached =
            Cached { text: text.into(), style: *style, used_in: self.frame, shaped, tried, fitting };
        let result = read(fonts, &mut cached);
        self.keep(hash, cached);
        result
    }

    fn keep(&mut self, hash: u64, cached: Cached) {
        // A full cache keeps what it has until the frame ends. Evicting now would drop texts that this
        // frame is about to draw.
        if self.bytes + cached.bytes() > TEXT_CACHE_BYTES {
            self.overflowed = true;
        } else {
            self.bytes += cached.bytes();
            self.bytes -= self.texts.insert(hash, cached).map_or(0, |old| old.bytes());
        }
    }

    pub fn end_frame(&mut self) {
        if std::mem::take(&mut self.overflowed) {
            self.forget_before(self.frame);
        } else if self.frame.is_multiple_of(FRAMES_KEPT) {
            self.forget_before(self.frame.saturating_sub(FRAMES_KEPT));
        }
        self.frame += 1;
    }

    pub fn clear(&mut self) {
        self.forget_before(u64::MAX);
    }

    fn forget_before(&mut self, frame: u64) {
        self.texts.retain(|_, cached| cached.used_in >= frame);
        self.bytes = self.texts.values().map(Cached::bytes).sum();
    }
}
