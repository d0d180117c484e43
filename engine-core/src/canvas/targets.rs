//! Drawing into images: those that the game keeps, and those that last for a frame.

use slotmap::KeyData;

use super::records::{Lent, Pass, Quad, Target, slot};
use super::state::State;
use super::{Blend, Canvas, Color, KnownImage, Resolution, Screen};
use crate::assets::ImageId;
use crate::math::{Rect, UVec2, Vec2, uvec2};

/// Set in the generation of an off-screen picture's id, which no asset's generation reaches.
const LENT_GENERATION: u64 = 1 << 31;

/// What kind of picture [`Canvas::offscreen`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Offscreen {
    size: Option<UVec2>,
    shrink: u32,
    hdr: bool,
}

impl Offscreen {
    /// It has the pixels that can be drawn on now, at any size of window, and the current camera.
    pub const VIEW: Self = Self { size: None, shrink: 1, hdr: false };

    /// It has this size, and is drawn into in its own pixels.
    pub const fn sized(size: UVec2) -> Self {
        Self { size: Some(size), ..Self::VIEW }
    }

    /// With one texel for each square of this many pixels a side, as for a blur.
    pub const fn shrunk(self, factor: u32) -> Self {
        Self { shrink: factor, ..self }
    }

    /// With room above white, and finer steps: 16-bit floats in place of bytes.
    pub const fn hdr(self) -> Self {
        Self { hdr: true, ..self }
    }
}

impl Canvas {
    /// The most off-screen pictures in a frame. A mask takes two.
    pub const MAX_OFFSCREENS: usize = 128;

    /// Draws into `image`, in its own pixels and with fresh settings. The image keeps the result from frame
    /// to frame, on the GPU only. All such drawing is done, in the order of the calls, before the screen's.
    pub fn draw_to(&mut self, image: ImageId, draw: impl FnOnce(&mut Self)) {
        let Some(KnownImage { size: [width, height], .. }) = self.known_image("draw_to", image) else {
            return;
        };
        if slot(image) >= self.asset_slots {
            return self.refuse("draw_to", "an off-screen picture is drawn only by the call that makes it");
        }
        if !self.drawn_into.contains(&image) {
            self.drawn_into.push(image);
        }
        let mut saved = self.state;
        // An outer image may have been used in this one, and may go on to use it, so it is drawn in two parts.
        let outer = self.target().filter(|(_, outer)| outer.lent.is_none());
        self.records.target_order.extend(outer.map(|(index, _)| index));

        let state = self.own_space(uvec2(width.into(), height.into()));
        self.draw_target(Target { image, clear: None, lent: None }, state, draw);
        if let Some((_, outer)) = outer {
            saved.pass = self.add_target(Target { clear: None, ..outer });
        }
        self.enter(saved);
    }

    /// Whether `image` still has what [`draw_to`](Self::draw_to) put there. It has not before the first such
    /// call, after its pixels were replaced, or after the GPU was lost: then draw it again.
    pub fn holds_drawing(&self, image: ImageId) -> bool {
        self.drawn_into.contains(&image)
    }

    /// Draws into a transparent picture, and returns it for use in the rest of this frame. The layer,
    /// sorting, blending and shader start afresh.
    pub fn offscreen(&mut self, kind: Offscreen, draw: impl FnOnce(&mut Self)) -> ImageId {
        if !self.has_offscreen_to_spare() {
            self.refuse("offscreen", "a frame has at most 128 off-screen pictures");
            return ImageId::default();
        }
        let saved = self.state;
        let state = kind.size.map_or_else(|| saved.afresh(), |size| self.own_space(size));
        let scissor = state.material.scissor;
        let area = Rect { min: scissor.min, max: scissor.max.max(scissor.min + 1.0) };
        let size = area.size().as_uvec2().map(|side| side.div_ceil(kind.shrink.max(1)).min(u16::MAX.into()));

        let generation = u64::from(self.records.frame as u32) << 1 & (LENT_GENERATION - 1) | LENT_GENERATION;
        let image = ImageId::from(KeyData::from_ffi(generation << 32 | self.images.len() as u64));
        self.images.push(Some(KnownImage::new(image, size, Some(crate::assets::Filter::Linear))));
        let lent = Some(Lent { area, size, hdr: kind.hdr });
        self.draw_target(Target { image, clear: Some(Color::TRANSPARENT), lent }, state, draw);
        self.enter(saved);
        image
    }

    /// Whether what is being drawn into has room above white.
    pub fn is_hdr(&self) -> bool {
        self.target().and_then(|(_, target)| target.lent).is_some_and(|lent| lent.hdr)
    }

    /// Stretches `image` over all that can be drawn on now, whatever the camera. That puts an
    /// [`Offscreen::VIEW`] back where it was drawn.
    pub fn cover(&mut self, image: ImageId, tint: Color) {
        self.cover_at(image, tint, f32::MAX);
    }

    /// Draws `content` only where `mask` draws, and as opaquely.
    pub fn masked(&mut self, mask: impl FnOnce(&mut Self), content: impl FnOnce(&mut Self)) {
        let [mask, content] =
            [self.offscreen(Offscreen::VIEW, mask), self.offscreen(Offscreen::VIEW, content)];
        self.scoped(|canvas| {
            canvas.set_shader_with(&MASK, &[], &[mask]);
            canvas.cover(content, Color::WHITE);
        });
    }

    pub(super) fn has_offscreen_to_spare(&self) -> bool {
        self.images.len() - self.asset_slots < Self::MAX_OFFSCREENS
    }

    pub(super) fn cover_at(&mut self, image: ImageId, color: Color, foot: f32) {
        let Some(KnownImage { size: [width, height], .. }) = self.known_image("cover", image) else { return };
        let saved = self.state;
        (self.state.material.transform, self.state.material.pixel_art) = Default::default();
        self.close_run();
        self.open_quads(super::Demand::Sprites, foot);
        self.records.quads.push(Quad {
            position: saved.material.scissor.min,
            size: saved.material.scissor.size(),
            region: [0, 0, width, height],
            color,
            bits: slot(image) as u32 | saved.bits,
            offset: Vec2::ZERO,
            rotation: 0.0,
            flash: Color::TRANSPARENT,
        });
        self.enter(saved);
    }

    /// Draws `shape` in white, where no pixel gets more for being covered twice, and then tints that.
    pub(super) fn paint_once(&mut self, bounds: Rect, color: Color, shape: impl FnOnce(&mut Self)) {
        let saved = self.state;
        self.enter(saved.roughly_clipped(bounds));
        let coverage = self.offscreen(Offscreen::VIEW, |canvas| {
            canvas.set_blend(Blend::Lighten);
            shape(canvas);
        });
        self.cover_at(coverage, color, bounds.max.y);
        self.enter(saved);
    }

    fn own_space(&self, size: UVec2) -> State {
        let screen = Screen::new(size, 1.0).fitted(Resolution::Window, self.records.screen.is_pixel_art());
        State::new(screen, Pass::Target(0))
    }

    fn target(&self) -> Option<(u32, Target)> {
        let Pass::Target(index) = self.state.pass else { return None };
        Some((index, self.records.targets[index as usize]))
    }

    fn add_target(&mut self, target: Target) -> Pass {
        self.records.targets.push(target);
        Pass::Target(self.records.targets.len() as u32 - 1)
    }

    fn draw_target(&mut self, target: Target, mut state: State, draw: impl FnOnce(&mut Self)) {
        state.pass = self.add_target(target);
        self.enter(state);
        draw(self);
        let finished = self.target().map(|(index, _)| index);
        self.records.target_order.extend(finished);
    }
}

static MASK: super::StaticShader = super::StaticShader {
    name: "Canvas::masked",
    source: "fn premultiplied_fragment(in: Fragment) -> vec4f { return in.color * sample_image(0, in.uv).a; }",
};
