//! Making and filling textures.

use engine_core::math::{UVec2, uvec2};
use wgpu::TextureUsages as Usages;

use crate::gpu::Gpu;

/// Of every picture: sRGB bytes that the GPU does not convert, with premultiplied alpha.
pub(crate) const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Of pictures with room above white.
pub(crate) const HDR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// Of tables that the vertex shader reads. WebGL2 has no storage buffers.
pub(crate) const DATA: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
/// Bytes in one texel of [`DATA`].
pub(crate) const DATA_TEXEL: u32 = 16;

/// A texture that can be sampled, drawn into and copied.
pub(crate) fn picture(gpu: &Gpu, size: UVec2) -> wgpu::Texture {
    picture_in(&gpu.device, size, COLOR)
}

pub(crate) fn picture_in(device: &wgpu::Device, size: UVec2, format: wgpu::TextureFormat) -> wgpu::Texture {
    create(device, size, format, Usages::RENDER_ATTACHMENT | Usages::COPY_SRC)
}

pub(crate) fn table(gpu: &Gpu, size: UVec2) -> wgpu::Texture {
    create(&gpu.device, size, DATA, Usages::empty())
}

fn create(device: &wgpu::Device, size: UVec2, format: wgpu::TextureFormat, usage: Usages) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | Usages::TEXTURE_BINDING | Usages::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

/// Writes whole, tightly packed rows into a rectangle.
pub(crate) fn write(gpu: &Gpu, texture: &wgpu::Texture, origin: UVec2, size: UVec2, bytes: &[u8]) {
    let origin = wgpu::Origin3d { x: origin.x, y: origin.y, z: 0 };
    let destination = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
    gpu.queue.write_texture(destination, bytes, rows(0, bytes.len() as u32 / size.y), extent(size));
}

pub(crate) fn rows(offset: u64, bytes_per_row: u32) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(bytes_per_row), rows_per_image: None }
}

pub(crate) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

pub(crate) fn size(texture: &wgpu::Texture) -> UVec2 {
    uvec2(texture.width(), texture.height())
}

pub(crate) fn view(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&Default::default())
}

/// Filtering straight alpha would let the colour of invisible texels darken every edge.
pub(crate) fn premultiplied([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let scaled = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
    [scaled(red), scaled(green), scaled(blue), alpha]
}
