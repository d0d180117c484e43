//! Chooses the size that glyphs are rasterised at.
//!
//! Text is sharp only at its own size. But text that grows or is zoomed has a new size in every frame, so for
//! as long as that lasts it is drawn from the next larger of a few fixed sizes.

use rustc_hash::FxHashSet;

/// Four steps double the size, so a glyph is shrunk by 16% at most.
const STEPS_PER_DOUBLING: f32 = 4.0;

#[derive(Default)]
pub(crate) struct TextSizes {
    /// The bits of each size that is not a whole number of pixels, in this frame and the last.
    sizes: [FxHashSet<u32>; 2],
    /// Whether any of those was new, in this frame and the last.
    had_new: [bool; 2],
}

impl TextSizes {
    pub fn begin_frame(&mut self) {
        self.sizes.swap(0, 1);
        self.sizes[0].clear();
        self.had_new = [false, self.had_new[0]];
    }

    /// The size to use in place of `pixels`, if that is changing.
    pub fn stand_in(&mut self, pixels: f32) -> Option<f32> {
        if pixels == (pixels as u32) as f32 {
            return None;
        }
        self.sizes[0].insert(pixels.to_bits());
        let is_new = !self.sizes[1].contains(&pixels.to_bits());
        self.had_new[0] |= is_new;
        let step = || (pixels.log2() * STEPS_PER_DOUBLING).ceil() / STEPS_PER_DOUBLING;
        (is_new && self.had_new[1]).then(|| step().exp2().ceil())
    }
}
