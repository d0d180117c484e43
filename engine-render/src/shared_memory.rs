//! Shows frames on Wayland without the driver's help, by copying each into memory that the compositor shares.
//!
//! wgpu's GL backend wants one EGL configuration for both pbuffers and windows (`choose_config` in wgpu-hal's
//! gles/egl.rs). Mesa 22 has none on Wayland, so there GL can draw only off screen.

use std::num::NonZeroU32;
use std::sync::Arc;

use engine_core::Result;
use engine_core::math::UVec2;
use engine_core::window::Surface;

use crate::output::{Acquired, Output};
use crate::{readback, texture};

type Window = Arc<dyn Surface>;

pub(crate) struct SharedMemoryOutput {
    surface: softbuffer::Surface<Window, Window>,
    frame: Option<(wgpu::Device, wgpu::Texture)>,
    is_lost: bool,
}

impl SharedMemoryOutput {
    /// Fails anywhere but on Wayland.
    pub fn new(window: &Window) -> Result<Self> {
        let surface = softbuffer::Context::new(Arc::clone(window))
            .and_then(|context| softbuffer::Surface::new(&context, Arc::clone(window)))
            .map_err(|error| error.to_string())?;
        Ok(Self { surface, frame: None, is_lost: false })
    }

    fn copy_frame(&mut self, queue: &wgpu::Queue) -> Result {
        let Some((device, frame)) = &self.frame else { return Ok(()) };
        let [Some(width), Some(height)] = texture::size(frame).to_array().map(NonZeroU32::new) else {
            return Ok(());
        };
        self.surface.resize(width, height).map_err(|error| error.to_string())?;
        let mut memory = self.surface.buffer_mut().map_err(|error| error.to_string())?;
        let mut pixels = memory.iter_mut();
        let wait = || Ok(device.poll(wgpu::PollType::wait_indefinitely()).map(drop)?);
        readback::each_row(device, queue, frame, wait, |row| {
            for (&[red, green, blue, _], pixel) in row.as_chunks().0.iter().zip(&mut pixels) {
                *pixel = u32::from_be_bytes([0, red, green, blue]);
            }
        })?;
        Ok(memory.present().map_err(|error| error.to_string())?)
    }
}

impl Output for SharedMemoryOutput {
    fn format(&self, _: &wgpu::Adapter) -> Result<wgpu::TextureFormat> {
        Ok(texture::COLOR)
    }

    // The compositor's calls pace the frames, and it never tears.
    fn configure(&mut self, device: &wgpu::Device, format: wgpu::TextureFormat, size: UVec2, _vsync: bool) {
        self.frame = Some((device.clone(), texture::picture_in(device, size, format)));
    }

    fn acquire(&mut self) -> Acquired {
        match &self.frame {
            _ if self.is_lost => Acquired::Lost,
            Some((_, frame)) => Acquired::Ready(frame.clone()),
            None => Acquired::Outdated,
        }
    }

    fn present(&mut self, queue: &wgpu::Queue) {
        if let Err(error) = self.copy_frame(queue) {
            engine_core::warn_once!("a frame was not shown: {error}");
            self.is_lost = true;
        }
    }

    fn recreate(&mut self) -> Result {
        *self = Self::new(self.surface.window())?;
        Ok(())
    }
}
