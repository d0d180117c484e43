//! The one piece of staging memory through which a frame's data goes to the GPU.
//!
//! A write to the queue would make and destroy a buffer, and take a command buffer of its own.

use engine_core::Result;
use wgpu::util::StagingBelt;

use crate::gpu::Gpu;
use crate::texture;

/// Enough for a small game's frame.
const LEAST_BYTES: u64 = 64 << 10;
/// Direct3D 12's, for a copy into a texture.
const COPY_ALIGNMENT: wgpu::BufferSize = wgpu::BufferSize::new(512).unwrap();

pub(crate) struct Belt {
    chunks: StagingBelt,
    chunk_bytes: u64,
    /// What this frame has taken.
    used_bytes: u64,
    device: wgpu::Device,
}

impl Belt {
    pub fn new(gpu: &Gpu) -> Self {
        Self::with_chunks(gpu.device.clone(), LEAST_BYTES)
    }

    fn with_chunks(device: wgpu::Device, chunk_bytes: u64) -> Self {
        Self { chunks: StagingBelt::new(device.clone(), chunk_bytes), chunk_bytes, used_bytes: 0, device }
    }

    /// Writes `pieces` one after another, at the start of `bytes` of staging memory.
    fn stage<'a>(
        &mut self,
        bytes: wgpu::BufferSize,
        pieces: impl Iterator<Item = &'a [u8]>,
    ) -> Result<wgpu::BufferSlice<'_>> {
        self.used_bytes += bytes.get().next_multiple_of(COPY_ALIGNMENT.get());
        let staging = self.chunks.allocate(bytes, COPY_ALIGNMENT);
        let (mut memory, mut written) = (staging.get_mapped_range_mut()?, 0);
        for piece in pieces {
            memory.slice(written..written + piece.len()).copy_from_slice(piece);
            written += piece.len();
        }
        Ok(staging)
    }
}

/// The copies that a frame begins with.
pub(crate) struct Upload<'a> {
    pub encoder: wgpu::CommandEncoder,
    pub belt: &'a mut Belt,
}

impl Upload<'_> {
    /// Fills the first `bytes` of `buffer`.
    pub fn buffer<'a>(
        &mut self,
        buffer: &wgpu::Buffer,
        bytes: u64,
        pieces: impl Iterator<Item = &'a [u8]>,
    ) -> Result {
        let Some(size) = wgpu::BufferSize::new(bytes) else { return Ok(()) };
        let staging = self.belt.stage(size, pieces)?;
        self.encoder.copy_buffer_to_buffer(staging.buffer(), staging.offset(), buffer, 0, bytes);
        Ok(())
    }

    /// Fills the first `rows` of a [table](texture::table).
    pub fn table<'a>(
        &mut self,
        table: &wgpu::Texture,
        rows: u32,
        pieces: impl Iterator<Item = &'a [u8]>,
    ) -> Result {
        let row_bytes = table.width() * texture::DATA_TEXEL;
        let Some(size) = wgpu::BufferSize::new(u64::from(rows * row_bytes)) else { return Ok(()) };
        let staging = self.belt.stage(size, pieces)?;
        let layout = texture::rows(staging.offset(), row_bytes);
        let source = wgpu::TexelCopyBufferInfo { buffer: staging.buffer(), layout };
        self.encoder.copy_buffer_to_texture(
            source,
            table.as_image_copy(),
            texture::extent(texture::size(table).with_y(rows)),
        );
        Ok(())
    }

    pub fn finish(self) -> wgpu::CommandEncoder {
        let Self { encoder, belt } = self;
        belt.chunks.finish_and_recall_on_submit(&encoder);
        let used = std::mem::take(&mut belt.used_bytes);
        // A belt frees no chunk, so a growing scene would leave one of each size behind.
        if used > belt.chunk_bytes
            && let wanted = (used + used / 8).min(belt.device.limits().max_buffer_size)
            && wanted > belt.chunk_bytes
        {
            *belt = Belt::with_chunks(belt.device.clone(), wanted);
        }
        encoder
    }
}
