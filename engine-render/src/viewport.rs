//! From the pixels that a canvas was drawn for to those of a render pass.

use engine_core::math::{Rect, UVec2, Vec2};

use crate::gpu::Gpu;

/// A software driver takes a much slower path for a whole group of triangles if one of them crosses the
/// viewport's edge, so there the viewport reaches this far past the picture. Hardware does that by itself.
const SOFTWARE_MARGIN: u32 = 256;

pub(crate) struct Viewport {
    drawn_for: Rect,
    pub size: UVec2,
    margin: Vec2,
}

impl Viewport {
    /// The two sizes differ in a shrunk picture, in a replay, and for a moment in a resize. The picture is then stretched.
    pub fn new(gpu: &Gpu, drawn_for: Rect, size: UVec2) -> Self {
        let room = UVec2::splat(gpu.max_side).saturating_sub(size) / 2;
        let margin = if gpu.is_software { room.min(UVec2::splat(SOFTWARE_MARGIN)) } else { UVec2::ZERO };
        Self { drawn_for, size, margin: margin.as_vec2() }
    }

    /// The pixel at the origin of clip space, and the clip-space size of a pixel.
    pub fn projection(&self) -> [Vec2; 2] {
        [self.drawn_for.center(), self.stretch() * Vec2::new(2.0, -2.0) / self.outer_size()]
    }

    /// Sets the viewport, and lets only `pixels` change.
    pub fn set(&self, pass: &mut wgpu::RenderPass, pixels: Rect) {
        let size = self.outer_size();
        pass.set_viewport(-self.margin.x, -self.margin.y, size.x, size.y, 0.0, 1.0);
        let [min, max] = [pixels.min, pixels.max]
            .map(|at| ((at - self.drawn_for.min) * self.stretch()).round().as_uvec2().min(self.size));
        pass.set_scissor_rect(min.x, min.y, max.x - min.x, max.y - min.y);
    }

    fn stretch(&self) -> Vec2 {
        self.size.as_vec2() / self.drawn_for.size()
    }

    fn outer_size(&self) -> Vec2 {
        self.size.as_vec2() + 2.0 * self.margin
    }
}
