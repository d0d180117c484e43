//! The bind groups of the shaders, and the uniforms in them.

use bytemuck::{Pod, Zeroable};
use engine_core::Result;
use engine_core::canvas::{Canvas, Color};
use engine_core::math::{UVec2, Vec2};
use wgpu::{BindingResource as Resource, BindingType, ShaderStages};

use crate::gpu::Gpu;
use crate::images::Entry;
use crate::plan::{Batch, Shapes};
use crate::texture;
use crate::upload::Upload;
use crate::viewport::Viewport;

/// One effect's uniforms, or one [`View`]. Its 256 bytes are also the alignment that devices ask for.
pub(crate) type Block = [f32; Canvas::MAX_UNIFORMS];

const BLOCK_SIZE: Option<wgpu::BufferSize> = wgpu::BufferSize::new(size_of::<Block>() as u64);

/// `TaktView` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct View {
    axes: [Vec2; 2],
    projection: [Vec2; 2],
    translation: Vec2,
    texel_to_uv: Vec2,
    quads: [u32; 2],
    scale: f32,
    pixel_art: f32,
    pixel_to_target_uv: Vec2,
    brightest: f32,
    kept_bits: u32,
    kept_tint: [f32; 4],
    images: [Entry; Canvas::MAX_SHADER_IMAGES],
}

/// The most that a 16-bit float holds.
const HDR_BRIGHTEST: f32 = 65504.0;

impl View {
    pub fn block(
        batch: &Batch,
        (viewport, hdr): (&Viewport, bool),
        page: UVec2,
        images: [Entry; Canvas::MAX_SHADER_IMAGES],
    ) -> Block {
        let material = &batch.style.material;
        let (transform, kept_bits, tint) = match &batch.shapes {
            Shapes::Kept(kept, bits) => (material.transform * kept.transform, *bits, kept.tint),
            _ => (material.transform, 0, Color::WHITE),
        };
        let view = Self {
            axes: [transform.matrix2.x_axis, transform.matrix2.y_axis],
            translation: transform.translation,
            pixel_to_target_uv: 1.0 / viewport.size.as_vec2(),
            brightest: if hdr { HDR_BRIGHTEST } else { 1.0 },
            kept_bits,
            kept_tint: bytemuck::cast::<Color, [u8; 4]>(tint).map(|byte| f32::from(byte) / 255.0),
            images,
            projection: viewport.projection(),
            quads: [batch.range.start, batch.range.end],
            texel_to_uv: 1.0 / page.as_vec2(),
            scale: material.scale(),
            pixel_art: material.pixel_art.into(),
        };
        let mut block = Block::zeroed();
        bytemuck::bytes_of_mut(&mut block)[..size_of::<Self>()].copy_from_slice(bytemuck::bytes_of(&view));
        block
    }
}

#[derive(Clone)]
pub(crate) struct Layouts {
    effect: wgpu::BindGroupLayout,
    frame: wgpu::BindGroupLayout,
    page: wgpu::BindGroupLayout,
    images: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

impl Layouts {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = |types: &[(ShaderStages, BindingType)]| {
            let entry = |(&(visibility, ty), binding)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            gpu.device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let block = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: BLOCK_SIZE,
        };
        let table = (ShaderStages::VERTEX, texture(wgpu::TextureSampleType::Uint));
        let picture = (ShaderStages::FRAGMENT, texture(wgpu::TextureSampleType::Float { filterable: true }));
        Self {
            images: layout(&[picture; Canvas::MAX_SHADER_IMAGES]),
            effect: layout(&[(ShaderStages::FRAGMENT, block)]),
            frame: layout(&[(ShaderStages::VERTEX_FRAGMENT, block), table, table]),
            page: layout(&[
                picture,
                (ShaderStages::FRAGMENT, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
            ]),
            // The shader gets hard edges from this one too, so that filters can mix in a draw call.
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
        }
    }

    /// Only a game's shaders have the last group.
    pub fn pipeline(&self, gpu: &Gpu, has_images: bool) -> wgpu::PipelineLayout {
        let groups = [&self.effect, &self.frame, &self.page, &self.images].map(Some);
        gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups[..3 + usize::from(has_images)],
            ..Default::default()
        })
    }

    pub fn bind_images(
        &self,
        gpu: &Gpu,
        pages: &[wgpu::TextureView; Canvas::MAX_SHADER_IMAGES],
    ) -> wgpu::BindGroup {
        bind(gpu, &self.images, pages.each_ref().map(Resource::TextureView))
    }

    pub fn bind_page(&self, gpu: &Gpu, page: &wgpu::TextureView) -> wgpu::BindGroup {
        bind(gpu, &self.page, [Resource::TextureView(page), Resource::Sampler(&self.sampler)])
    }
}

fn bind<const N: usize>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: [Resource; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> = resources
        .into_iter()
        .zip(0..)
        .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// The uniform buffer, bound together with the tables of quads and images.
pub(crate) struct FrameBindings {
    uniforms: wgpu::Buffer,
    /// What that holds. While the camera rests, it seldom changes.
    written: Vec<u8>,
    tables: [wgpu::Texture; 2],
    effect: wgpu::BindGroup,
    frame: wgpu::BindGroup,
}

impl FrameBindings {
    /// Uploads `blocks`, reusing what is in `slot` if it is large enough and has the same tables.
    pub fn update<'a>(
        slot: &'a mut Option<Self>,
        gpu: &Gpu,
        upload: &mut Upload,
        layouts: &Layouts,
        tables: [&wgpu::Texture; 2],
        blocks: &[Block],
    ) -> Result<&'a Self> {
        let size = size_of_val(blocks) as u64;
        slot.take_if(|old| old.uniforms.size() < size || old.tables.each_ref() != tables);
        let bindings = slot.get_or_insert_with(|| {
            let uniforms = gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("uniforms"),
                size: size.max(size_of::<Block>() as u64).next_power_of_two(),
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            let block =
                Resource::Buffer(wgpu::BufferBinding { buffer: &uniforms, offset: 0, size: BLOCK_SIZE });
            let [quads, images] = tables.map(texture::view);
            let effect = bind(gpu, &layouts.effect, [block.clone()]);
            let frame = bind(
                gpu,
                &layouts.frame,
                [block, Resource::TextureView(&quads), Resource::TextureView(&images)],
            );
            Self { uniforms, written: Vec::new(), tables: tables.map(Clone::clone), effect, frame }
        });
        let bytes: &[u8] = bytemuck::cast_slice(blocks);
        if bindings.written != bytes {
            upload.buffer(&bindings.uniforms, size, std::iter::once(bytes))?;
            bytes.clone_into(&mut bindings.written);
        }
        Ok(bindings)
    }

    pub fn set_effect(&self, pass: &mut wgpu::RenderPass, block: usize) {
        pass.set_bind_group(0, &self.effect, &[(block * size_of::<Block>()) as u32]);
    }

    pub fn set_view(&self, pass: &mut wgpu::RenderPass, block: usize, page: &wgpu::BindGroup) {
        pass.set_bind_group(1, &self.frame, &[(block * size_of::<Block>()) as u32]);
        pass.set_bind_group(2, page, &[]);
    }
}
