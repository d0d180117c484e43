use engine_core::canvas::StaticShader;
use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::refuse::accept;

/// Each level has half the size of the one before.
const MOST_LEVELS: usize = 8;
/// How far the blur of a level reaches, in its texels.
const REACH_TEXELS: f32 = 2.5;
/// How much of a level's light comes from the wider ones.
const SCATTER: f32 = 0.7;

static BLUR: StaticShader = StaticShader { name: "bloom's blur", source: include_str!("blur.wgsl") };
static COMBINE: StaticShader = StaticShader {
    name: "bloom",
    source: concat!(include_str!("combine.wgsl"), include_str!("../light/within_white.wgsl")),
};

/// A halo around what is bright.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// # fn draw(canvas: &mut Canvas, draw_world: fn(&mut Canvas)) {
/// Bloom { strength: 0.5, ..Bloom::default() }.draw(canvas, draw_world);
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bloom {
    /// Only what is brighter than this spreads. White is 1, and light and additive blending can pass that.
    pub threshold: f32,
    /// How bright the halo is.
    pub strength: f32,
    /// About how far it reaches, in screen units.
    pub radius: f32,
}

impl Default for Bloom {
    fn default() -> Self {
        Self { threshold: 0.8, strength: 1.0, radius: 24.0 }
    }
}

impl Bloom {
    /// Puts what `scene` draws on the current layer, with its halo.
    pub fn draw(self, canvas: &mut Canvas, scene: impl FnOnce(&mut Canvas)) {
        let is_sound = (self.threshold + self.strength + self.radius).is_finite();
        let bloom = if accept!(is_sound, "Bloom: refused {self:?}") { self } else { Self::default() };
        let scene = canvas.offscreen(Offscreen::VIEW.hdr(), scene);
        let halo = bloom.halo(canvas, scene);
        canvas.scoped(|canvas| {
            canvas.set_shader_with(&COMBINE, &[bloom.strength, canvas.is_hdr().into()], &[halo]);
            canvas.cover(scene, Color::WHITE);
        });
    }

    /// Blurs by shrinking the bright parts level by level, and enlarging them again.
    fn halo(self, canvas: &mut Canvas, scene: ImageId) -> ImageId {
        let widest = (self.radius * canvas.screen().scale() / REACH_TEXELS).clamp(2.0, 256.0);
        let count = (widest.log2().round() as usize).min(MOST_LEVELS);
        let mut blur = |level: usize, threshold: f32, own_share: f32, images: [ImageId; 2]| {
            let shrink = widest.powf((level + 1) as f32 / count as f32).round() as u32;
            canvas.offscreen(Offscreen::VIEW.hdr().shrunk(shrink), |canvas| {
                canvas.set_shader_with(&BLUR, &[threshold, own_share], &images);
                canvas.cover(scene, Color::WHITE);
            })
        };
        let mut levels = [scene; MOST_LEVELS + 1];
        for level in 0..count {
            let threshold = if level == 0 { self.threshold } else { 0.0 };
            levels[level + 1] = blur(level, threshold, 0.0, [levels[level]; 2]);
        }
        (0..count - 1)
            .rev()
            .fold(levels[count], |wider, level| blur(level, 0.0, 1.0 - SCATTER, [wider, levels[level + 1]]))
    }
}
