//! A frame's quads on the GPU: one table, from which indexed vertices fetch their record.

use std::ops::Range;

use engine_core::Result;
use engine_core::canvas::records::Quad;
use engine_core::math::uvec2;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::gpu::Gpu;
use crate::texture;
use crate::upload::Upload;

/// Quads in a row of the table, which then fits the narrowest device. `TAKT_QUAD_COLUMNS` in the shader.
const COLUMNS: u32 = 512;
const ROW_BYTES: u32 = COLUMNS * size_of::<Quad>() as u32;
/// About four million quads, within the 256 MiB that every device allows a buffer.
const MAX_ROWS: u32 = 8192;
/// The two triangles of a quad.
const CORNERS: [u16; 6] = [0, 1, 2, 2, 1, 3];
/// Quads in one instance; `TAKT_GROUP` in the shader. An instance for each quad would leave most of a GPU's
/// vertex unit idle. This many need only a tiny index buffer, and fit one of the chunks that Mesa's software
/// driver works in, which lets it fill upright quads as rectangles, at twice the speed.
const GROUP: u16 = 128;

pub(crate) struct QuadBuffer {
    pub table: wgpu::Texture,
    indices: wgpu::Buffer,
}

impl QuadBuffer {
    pub fn new(gpu: &Gpu) -> Self {
        let indices: Vec<_> = (0..GROUP).map(|quad| CORNERS.map(|corner| quad * 4 + corner)).collect();
        let indices = gpu.device.create_buffer_init(&BufferInitDescriptor {
            label: Some("quad corners"),
            contents: bytemuck::cast_slice(&indices),
            usage: wgpu::BufferUsages::INDEX,
        });
        Self { table: table(gpu, 1), indices }
    }

    /// Fills the table with `count` quads, which come in `pieces`.
    pub fn upload<'a>(
        &mut self,
        gpu: &Gpu,
        upload: &mut Upload,
        count: u32,
        pieces: impl Iterator<Item = &'a [Quad]>,
    ) -> Result {
        let (rows, max_rows) = (count.div_ceil(COLUMNS), MAX_ROWS.min(gpu.max_side));
        if rows > max_rows {
            let most = max_rows * COLUMNS;
            return Err(
                format!("a frame has {count} sprites, shapes and glyphs; this GPU takes {most}").into()
            );
        } else if rows > self.table.height() {
            self.table = table(gpu, (rows + rows / 8).min(max_rows));
        }
        upload.table(&self.table, rows, pieces.map(bytemuck::cast_slice))
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
    }

    /// Draws this part of the batch that the view's uniforms name. It must start at a multiple of [`GROUP`].
    pub fn draw(pass: &mut wgpu::RenderPass, quads: Range<u32>) {
        let group = u32::from(GROUP);
        let corners = quads.end.min(group) * CORNERS.len() as u32;
        pass.draw_indexed(0..corners, 0, quads.start / group..quads.end.div_ceil(group));
    }
}

fn table(gpu: &Gpu, rows: u32) -> wgpu::Texture {
    texture::table(gpu, uvec2(ROW_BYTES / texture::DATA_TEXEL, rows))
}
