//! Drawing with a game's own shaders.

use std::hash::{Hash, Hasher};

use super::records::{Effect, slot};
use super::{Canvas, NOT_FINITE};
use crate::assets::{ImageId, ShaderId};

/// A shader that is part of the program and needs no loading, as a library's is. Make it a `static`.
///
/// ```
/// # use engine_core::canvas::{Canvas, StaticShader};
/// static INVERT: StaticShader = StaticShader {
///     name: "invert",
///     source: "fn fragment(in: Fragment) -> vec4f { return vec4f(1.0 - in.color.rgb, in.color.a); }",
/// };
/// # fn draw(canvas: &mut Canvas) {
/// canvas.post_process(&INVERT, &[]);
/// # }
/// ```
#[derive(Debug)]
pub struct StaticShader {
    /// For error messages.
    pub name: &'static str,
    /// Its WGSL.
    pub source: &'static str,
}

/// By address, which is quick and tells statics apart.
impl PartialEq for StaticShader {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for StaticShader {}

impl Hash for StaticShader {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::ptr::hash(self, hasher);
    }
}

/// Either kind of shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnyShader {
    /// From a file.
    Loaded(ShaderId),
    /// From the program.
    Static(&'static StaticShader),
}

impl From<ShaderId> for AnyShader {
    fn from(id: ShaderId) -> Self {
        Self::Loaded(id)
    }
}

impl From<&'static StaticShader> for AnyShader {
    fn from(shader: &'static StaticShader) -> Self {
        Self::Static(shader)
    }
}

impl Canvas {
    /// The most numbers that a shader's uniforms can hold.
    pub const MAX_UNIFORMS: usize = 64;
    /// The most images that a shader can be given, besides the one being drawn.
    pub const MAX_SHADER_IMAGES: usize = 4;

    /// Colours all that follows with `shader`, until the scope ends. `uniforms` fill its uniform variable.
    pub fn set_shader(&mut self, shader: impl Into<AnyShader>, uniforms: &[f32]) {
        if let Some(effect) = self.effect("set_shader", shader.into(), uniforms, &[]) {
            self.use_effect(effect);
        }
    }

    /// The same, with `images` that the shader reads by `sample_image(index, uv)`. If they are refused,
    /// nothing is drawn until the shader changes.
    pub fn set_shader_with(&mut self, shader: impl Into<AnyShader>, uniforms: &[f32], images: &[ImageId]) {
        let effect = self.effect("set_shader_with", shader.into(), uniforms, images);
        self.use_effect(effect.unwrap_or(Effect::NOTHING));
    }

    /// Passes the finished screen through `shader`. Several apply in the order of the calls.
    pub fn post_process(&mut self, shader: impl Into<AnyShader>, uniforms: &[f32]) {
        let effect = self.effect("post_process", shader.into(), uniforms, &[]);
        self.records.post_effects.extend(effect);
    }

    /// The same, with `images` that the shader reads by `sample_image(index, uv)`.
    pub fn post_process_with(&mut self, shader: impl Into<AnyShader>, uniforms: &[f32], images: &[ImageId]) {
        let effect = self.effect("post_process_with", shader.into(), uniforms, images);
        self.records.post_effects.extend(effect);
    }

    fn use_effect(&mut self, effect: Effect) {
        if self.records.effects.last() != Some(&effect) {
            self.records.effects.push(effect);
        }
        self.state.material.effect = Some(self.records.effects.len() as u32 - 1);
        self.close_run();
    }

    fn effect(
        &mut self,
        call: &'static str,
        shader: AnyShader,
        uniforms: &[f32],
        images: &[ImageId],
    ) -> Option<Effect> {
        if uniforms.len() > Self::MAX_UNIFORMS {
            self.refuse(call, "there are more than 64 uniforms");
        } else if images.len() > Self::MAX_SHADER_IMAGES {
            self.refuse(call, "there are more than 4 images");
        } else if !uniforms.iter().all(|value| value.is_finite()) {
            self.refuse(call, NOT_FINITE);
        } else if images.iter().all(|&image| self.known_image(call, image).is_some()) {
            let mut effect = Effect { shader: Some(shader), ..Effect::NOTHING };
            effect.uniforms[..uniforms.len()].copy_from_slice(uniforms);
            effect.images.iter_mut().zip(images).for_each(|(to, &image)| *to = slot(image) as u32);
            return Some(effect);
        }
        None
    }
}
