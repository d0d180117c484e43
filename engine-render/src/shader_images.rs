//! The bind groups that give a game's shaders their images.

use engine_core::canvas::Canvas;
use rustc_hash::FxHashMap;

use crate::atlas::{Atlas, FIRST_PAGE};
use crate::bindings::Layouts;
use crate::gpu::Gpu;
use crate::images::Images;

/// The slots of a shader's images. Slot 0 stands for none.
pub(crate) type Slots = [u32; Canvas::MAX_SHADER_IMAGES];

#[derive(Default)]
pub(crate) struct ShaderImages {
    /// Each with whether this frame has used it.
    groups: FxHashMap<[wgpu::TextureView; Canvas::MAX_SHADER_IMAGES], (wgpu::BindGroup, bool)>,
}

impl ShaderImages {
    pub fn get(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        (atlas, images): (&Atlas, &Images),
        slots: Slots,
    ) -> &wgpu::BindGroup {
        let views =
            slots.map(|slot| atlas.page(images.page_of(slot as usize).unwrap_or(FIRST_PAGE)).view.clone());
        let (group, is_used) =
            self.groups.entry(views).or_insert_with_key(|views| (layouts.bind_images(gpu, views), true));
        *is_used = true;
        group
    }

    /// A group keeps its pages alive, so none outlasts the frames that use it.
    pub fn end_frame(&mut self) {
        self.groups.retain(|_, (_, is_used)| std::mem::take(is_used));
    }
}
