//! Where finished frames go.

use std::sync::Arc;

use engine_core::Result;
use engine_core::math::UVec2;
use engine_core::window::Surface;
use wgpu::CurrentSurfaceTexture as Current;
use wgpu::TextureFormat as Format;

use crate::gpu::no_driver;

/// The answer to a request for the next frame.
#[derive(Debug)]
pub enum Acquired {
    /// Draw into this, then present it.
    Ready(wgpu::Texture),
    /// Usable, but the output should be configured again afterwards.
    Suboptimal(wgpu::Texture),
    /// None came in time.
    Timeout,
    /// Nobody can see the output.
    Occluded,
    /// The output has to be configured again.
    Outdated,
    /// The output has to be made anew.
    Lost,
}

/// A chain of frames to draw into. The renderer makes one for its window; another, given to
/// [`WgpuRenderer::with_output`](crate::WgpuRenderer::with_output), can show the game elsewhere.
pub trait Output {
    /// The surface that the GPU has to be able to present to, if there is one.
    fn surface(&self) -> Option<Arc<wgpu::Surface<'static>>> {
        None
    }
    /// The format that frames will have on `adapter`.
    fn format(&self, adapter: &wgpu::Adapter) -> Result<Format>;
    /// Gets ready to supply frames. Called before the first, and after any change or failure.
    fn configure(&mut self, device: &wgpu::Device, format: Format, size: UVec2, vsync: bool);
    /// Asks for the next frame.
    fn acquire(&mut self) -> Acquired;
    /// Shows the frame that was acquired.
    fn present(&mut self, queue: &wgpu::Queue);
    /// Whether the device is gone without wgpu knowing, as when a browser takes a WebGL context away.
    fn has_lost_device(&self) -> bool {
        false
    }
    /// Starts afresh, after the output or the device was lost.
    fn recreate(&mut self) -> Result;
}

pub(crate) struct WindowOutput {
    frame: Option<wgpu::SurfaceTexture>,
    surface: Arc<wgpu::Surface<'static>>,
    instance: wgpu::Instance,
    window: Arc<dyn Surface>,
    #[cfg(target_family = "wasm")]
    webgl: Option<crate::webgl::ContextWatch>,
}

impl WindowOutput {
    pub fn new(instance: &wgpu::Instance, window: &Arc<dyn Surface>) -> Result<Self> {
        let surface = Arc::new(instance.create_surface(Arc::clone(window)).map_err(no_driver)?);
        Ok(Self {
            frame: None,
            surface,
            instance: instance.clone(),
            window: Arc::clone(window),
            #[cfg(target_family = "wasm")]
            webgl: crate::webgl::ContextWatch::new(&**window),
        })
    }
}

impl Output for WindowOutput {
    fn surface(&self) -> Option<Arc<wgpu::Surface<'static>>> {
        Some(Arc::clone(&self.surface))
    }

    fn format(&self, adapter: &wgpu::Adapter) -> Result<Format> {
        // Colours blend in gamma space, so a format that converts them costs an extra pass.
        let preferred =
            [Format::Bgra8Unorm, Format::Rgba8Unorm, Format::Bgra8UnormSrgb, Format::Rgba8UnormSrgb];
        let offered = self.surface.get_capabilities(adapter).formats;
        let format = preferred.iter().find(|format| offered.contains(format)).or(offered.first());
        format.copied().ok_or_else(|| no_driver("the driver cannot draw to this window"))
    }

    fn configure(&mut self, device: &wgpu::Device, format: Format, size: UVec2, vsync: bool) {
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format,
            color_space: wgpu::SurfaceColorSpace::Auto,
            width: size.x,
            height: size.y,
            // Fifo exists everywhere, and unlike `AutoVsync` it never tears.
            present_mode: if vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync },
            // With 1 the CPU and the GPU would take turns. The limiter keeps the second place empty.
            desired_maximum_frame_latency: 2,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        self.surface.configure(device, &configuration);
    }

    fn acquire(&mut self) -> Acquired {
        match self.surface.get_current_texture() {
            Current::Success(frame) => Acquired::Ready(self.frame.insert(frame).texture.clone()),
            Current::Suboptimal(frame) => Acquired::Suboptimal(self.frame.insert(frame).texture.clone()),
            Current::Timeout => Acquired::Timeout,
            Current::Occluded => Acquired::Occluded,
            Current::Outdated => Acquired::Outdated,
            // A lost device shows as `Validation`. The device's own callbacks tell the two apart.
            Current::Lost | Current::Validation => Acquired::Lost,
        }
    }

    fn present(&mut self, queue: &wgpu::Queue) {
        if let Some(frame) = self.frame.take() {
            queue.present(frame);
        }
    }

    #[cfg(target_family = "wasm")]
    fn has_lost_device(&self) -> bool {
        self.webgl.as_ref().is_some_and(|webgl| webgl.was_lost())
    }

    fn recreate(&mut self) -> Result {
        #[cfg(target_family = "wasm")]
        if self.webgl.as_ref().is_some_and(|webgl| webgl.is_lost()) {
            return Err("the browser did not give its WebGL context back".into());
        }
        self.frame = None;
        *self = Self::new(&self.instance, &self.window)?;
        Ok(())
    }
}
