use engine_core::Result;
use engine_core::assets::Image;

use crate::gpu::Gpu;
use crate::texture;

/// Waits for the GPU, and copies an opaque picture into memory.
pub(crate) fn read(gpu: &Gpu, picture: &wgpu::Texture) -> Result<Image> {
    let size = texture::size(picture);
    let mut rgba = Vec::with_capacity(4 * size.x as usize * size.y as usize);
    let wait = || {
        gpu.wait();
        gpu.check()
    };
    each_row(&gpu.device, &gpu.queue, picture, wait, |row| rgba.extend_from_slice(row))?;
    Ok(Image { size, rgba, filter: None })
}

/// Gives `take` the bytes of each row, from the top. `wait` must block until the GPU has finished.
pub(crate) fn each_row(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    picture: &wgpu::Texture,
    wait: impl Fn() -> Result,
    mut take: impl FnMut(&[u8]),
) -> Result {
    let size = texture::size(picture);
    let row = size.x * 4;
    let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    // In bands, as a large picture is more than one buffer may hold.
    let band_rows = (device.limits().max_buffer_size / u64::from(stride)).min(size.y.into()) as u32;
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("read-back"),
        size: u64::from(stride) * u64::from(band_rows),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });

    for top in (0..size.y).step_by(band_rows as usize) {
        let rows = band_rows.min(size.y - top);
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: top, z: 0 },
                ..picture.as_image_copy()
            },
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: texture::rows(0, stride) },
            texture::extent(size.with_y(rows)),
        );
        queue.submit([encoder.finish()]);
        // If mapping fails, so does `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        wait()?;
        let band =
            buffer.get_mapped_range(..).map_err(|error| format!("cannot read the picture back: {error}"))?;
        for padded in band.chunks(stride as usize).take(rows as usize) {
            take(&padded[..row as usize]);
        }
        drop(band);
        buffer.unmap();
    }
    Ok(())
}
