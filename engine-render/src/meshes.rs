//! Meshes on the GPU: two buffers that each frame fills, and two for each mesh that the game keeps.

use std::collections::hash_map::Entry;
use std::iter::once;
use std::sync::Weak;

use engine_core::Result;
use engine_core::canvas::records::MeshVertex;
use engine_core::canvas::{Mesh, Triangles};
use rustc_hash::FxHashMap;
use wgpu::BufferUsages as Usages;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::gpu::Gpu;
use crate::upload::Upload;

pub(crate) const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<MeshVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Unorm8x4, 2 => Uint32],
};

struct Buffers {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

#[derive(Default)]
pub(crate) struct Meshes {
    frame: Option<Buffers>,
    /// By address, which the weak pointer keeps from being used again.
    kept: FxHashMap<usize, (Weak<Triangles>, Buffers)>,
}

impl Meshes {
    /// Fills the frame's buffers with `vertices`, and with `count` indices that come in `pieces`.
    pub fn upload<'a>(
        &mut self,
        gpu: &Gpu,
        upload: &mut Upload,
        vertices: &[MeshVertex],
        (count, pieces): (u32, impl Iterator<Item = &'a [u32]>),
    ) -> Result {
        let sizes = [size_of_val(vertices) as u64, u64::from(count) * size_of::<u32>() as u64];
        if sizes.contains(&0) {
            return Ok(());
        }
        check_size(gpu, "a frame's meshes", sizes[0].max(sizes[1]))?;
        self.frame.take_if(|old| old.vertices.size() < sizes[0] || old.indices.size() < sizes[1]);
        let buffers = self.frame.get_or_insert_with(|| {
            let room = sizes.map(|size| size.next_power_of_two().min(gpu.device.limits().max_buffer_size));
            let buffer = |size, usage| {
                let usage = usage | Usages::COPY_DST;
                let descriptor =
                    wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
                gpu.device.create_buffer(&descriptor)
            };
            Buffers { vertices: buffer(room[0], Usages::VERTEX), indices: buffer(room[1], Usages::INDEX) }
        });
        upload.buffer(&buffers.vertices, sizes[0], once(bytemuck::cast_slice(vertices)))?;
        upload.buffer(&buffers.indices, sizes[1], pieces.map(bytemuck::cast_slice))
    }

    /// Uploads `mesh` if it is new.
    pub fn keep(&mut self, gpu: &Gpu, mesh: &Mesh) -> Result {
        let Triangles { vertices, indices } = mesh.triangles();
        if let Entry::Vacant(place) = self.kept.entry(address(mesh)) {
            let vertices: Vec<_> = vertices.iter().map(|&vertex| MeshVertex { vertex, bits: 0 }).collect();
            check_size(gpu, "a mesh", size_of_val(&vertices[..]).max(size_of_val(&indices[..])) as u64)?;
            let buffer = |contents, usage| {
                gpu.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
            };
            let buffers = Buffers {
                vertices: buffer(bytemuck::cast_slice(&vertices), Usages::VERTEX),
                indices: buffer(bytemuck::cast_slice(indices), Usages::INDEX),
            };
            place.insert((mesh.downgrade(), buffers));
        }
        Ok(())
    }

    pub fn free_dropped(&mut self) {
        self.kept.retain(|_, (mesh, _)| mesh.strong_count() > 0);
    }

    /// Binds the buffers of a kept mesh, or else the frame's.
    pub fn bind(&self, pass: &mut wgpu::RenderPass, kept: Option<&Mesh>) {
        let buffers = match kept {
            Some(mesh) => self.kept.get(&address(mesh)).map(|(_, buffers)| buffers),
            None => self.frame.as_ref(),
        };
        if let Some(Buffers { vertices, indices }) = buffers {
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        }
    }
}

fn address(mesh: &Mesh) -> usize {
    std::ptr::from_ref(mesh.triangles()).addr()
}

fn check_size(gpu: &Gpu, what: &str, bytes: u64) -> Result {
    let most = gpu.device.limits().max_buffer_size;
    if bytes > most {
        return Err(format!("{what} would take {bytes} bytes, but this GPU allows a buffer {most}").into());
    }
    Ok(())
}
