//! The life of the renderer: starting, presenting, and recovering from what a GPU can do to it.

use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use engine_core::assets::{AssetSystem, Image};
use engine_core::canvas::Canvas;
use engine_core::math::UVec2;
use engine_core::render::{Presentation, RenderStats, RenderSystem};
use engine_core::window::Display;
use engine_core::{Config, Pending, Result, Startup, Subsystem};

use crate::gpu::Gpu;
use crate::output::{Acquired, Output, WindowOutput};
use crate::painter::Painter;
use crate::{readback, texture};

/// How many frames in a row may fail to reopen a lost device. A driver reset takes a few seconds.
const MAX_REOPEN_ATTEMPTS: u32 = 600;

/// The renderer that games run on.
///
/// Without a window it does all of a frame's work but the drawing of the screen, which nobody would see
/// until [`capture`](RenderSystem::capture) asks for it.
pub struct WgpuRenderer {
    output: Option<Box<dyn Output>>,
    /// The size and vsync that the output is configured for.
    configured: Option<(UVec2, bool)>,
    /// Whether that changed for the latest frame, as it does all through a resize.
    is_changing: bool,
    next: NextImage,
    device: Device,
    instance: wgpu::Instance,
    stats: RenderStats,
    /// Whether a device was lost, and no frame has been drawn on the next.
    has_lost_pictures: bool,
}

/// What the output has given for the next frame.
#[derive(Default)]
enum NextImage {
    #[default]
    Unasked,
    /// It came during the wait, and has not been looked at.
    Ahead(Acquired),
    Settled(Option<wgpu::Texture>),
}

enum Device {
    Open(Box<Painter>),
    /// Polled once a frame, as a browser cannot block.
    Reopening {
        gpu: Pending<'static, Gpu>,
        attempts: u32,
    },
}

impl WgpuRenderer {
    /// Opens a GPU, for the window if there is one.
    ///
    /// # Errors
    /// If there is no driver, or the configured size is more than the GPU can draw.
    pub async fn start(startup: &Startup) -> Result<Self> {
        let Some(window) = &startup.surface else {
            return Self::open(&startup.config, windowless_instance(), None).await;
        };
        let display = Box::new(Arc::clone(window));
        let descriptor = lean(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        // A browser may know of WebGPU and yet have no adapter for it. WebGL2 is used then.
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let direct = match WindowOutput::new(&instance, window) {
            Ok(output) => Self::open(&startup.config, instance, Some(Box::new(output))).await,
            Err(error) => Err(error),
        };
        #[cfg(target_os = "linux")]
        if !direct.as_ref().is_ok_and(Self::has_hardware)
            && let Ok(output) = crate::shared_memory::SharedMemoryOutput::new(window)
            && let Ok(copied) = Self::with_output(&startup.config, output).await
            && (direct.is_err() || copied.has_hardware())
        {
            return Ok(copied);
        }
        direct
    }

    #[cfg(target_os = "linux")]
    fn has_hardware(&self) -> bool {
        matches!(&self.device, Device::Open(painter) if !painter.gpu.is_software)
    }

    /// Like [`start`](Self::start), but frames go to `output` and not to a window.
    pub async fn with_output(config: &Config, output: impl Output + 'static) -> Result<Self> {
        Self::open(config, windowless_instance(), Some(Box::new(output))).await
    }

    async fn open(
        config: &Config,
        instance: wgpu::Instance,
        output: Option<Box<dyn Output>>,
    ) -> Result<Self> {
        let gpu = Gpu::open(instance.clone(), output.as_ref().and_then(|output| output.surface())).await?;
        gpu.check_size("size", config.size)?;
        let device = Device::open(gpu, output.as_deref())?;
        let (next, stats) = Default::default();
        Ok(Self {
            output,
            configured: None,
            is_changing: false,
            next,
            device,
            instance,
            stats,
            has_lost_pictures: false,
        })
    }

    /// Replaces the device if it was lost. The new one gets its pixels from the assets.
    fn recover(&mut self) -> Result {
        let is_output_lost = self.output.as_ref().is_some_and(|output| output.has_lost_device());
        if matches!(&self.device, Device::Open(painter) if is_output_lost || painter.gpu.is_lost()) {
            log::warn!("the GPU was lost, and is being reopened");
            self.reopen(0);
        }
        let Device::Reopening { gpu, attempts } = &mut self.device else { return Ok(()) };
        let attempts = *attempts + 1;
        match gpu.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => {}
            Poll::Ready(Ok(gpu)) => self.device = Device::open(gpu, self.output.as_deref())?,
            Poll::Ready(Err(_)) if attempts < MAX_REOPEN_ATTEMPTS => self.reopen(attempts),
            Poll::Ready(Err(error)) => return Err(format!("the GPU was lost for good: {error}").into()),
        }
        Ok(())
    }

    fn reopen(&mut self, attempts: u32) {
        (self.configured, self.next, self.has_lost_pictures) = (None, NextImage::Unasked, true);
        let surface = self.output.as_mut().map(|output| output.recreate().map(|()| output.surface()));
        let instance = self.instance.clone();
        let gpu = Box::pin(async move { Gpu::open(instance, surface.transpose()?.flatten()).await });
        self.device = Device::Reopening { gpu, attempts };
    }

    /// The next frame of the output, if it has one to give.
    fn take_image(&mut self, display: &Display) -> Result<Option<wgpu::Texture>> {
        if !matches!(self.next, NextImage::Settled(_)) {
            self.recover()?;
        }
        let mut ahead = match std::mem::take(&mut self.next) {
            NextImage::Settled(image) => return Ok(image),
            NextImage::Ahead(answer) => Some(answer),
            NextImage::Unasked => None,
        };
        let (Some(output), Device::Open(painter)) = (&mut self.output, &self.device) else { return Ok(None) };
        painter.gpu.check_size("the window", display.size)?;
        let wanted = (display.size, display.vsync);
        self.is_changing = self.configured != Some(wanted);
        // One retry hides a resize. More could spin.
        for _ in 0..2 {
            // An image of the old size is still used: Vulkan and DX12 get back only what is presented.
            if ahead.is_none() && self.configured.replace(wanted) != Some(wanted) {
                output.configure(&painter.gpu.device, painter.output_format, display.size, display.vsync);
            }
            match ahead.take().unwrap_or_else(|| output.acquire()) {
                Acquired::Ready(frame) => return Ok(Some(frame)),
                Acquired::Suboptimal(frame) => {
                    self.configured = None;
                    return Ok(Some(frame));
                }
                Acquired::Timeout | Acquired::Occluded => break,
                Acquired::Outdated => self.configured = None,
                Acquired::Lost => {
                    self.configured = None;
                    output.recreate()?;
                    break;
                }
            }
        }
        Ok(None)
    }
}

impl Device {
    fn open(gpu: Gpu, output: Option<&dyn Output>) -> Result<Self> {
        let format = output.map_or(Ok(texture::COLOR), |output| output.format(&gpu.adapter))?;
        Ok(Self::Open(Box::new(Painter::new(gpu, format))))
    }
}

fn windowless_instance() -> wgpu::Instance {
    wgpu::Instance::new(lean(wgpu::InstanceDescriptor::new_without_display_handle_from_env()))
}

/// No draw here is indirect, and checking for those costs something in each pass.
fn lean(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::InstanceDescriptor {
    descriptor.flags -= wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;
    descriptor
}

impl Subsystem for WgpuRenderer {}

impl RenderSystem for WgpuRenderer {
    fn acquire(&mut self, display: &Display) -> Result<bool> {
        let image = self.take_image(display)?;
        let will_present = image.is_some() || self.output.is_none();
        self.next = NextImage::Settled(image);
        Ok(will_present)
    }

    fn acquire_ahead(&mut self) -> bool {
        // During a resize each image would be one size behind.
        let is_steady = self.configured.is_some() && !self.is_changing;
        if let (Some(output), NextImage::Unasked, true) = (&mut self.output, &self.next, is_steady) {
            self.next = NextImage::Ahead(output.acquire());
        }
        matches!(self.next, NextImage::Ahead(Acquired::Ready(_)))
    }

    fn render(
        &mut self,
        canvas: &Canvas,
        assets: &mut dyn AssetSystem,
        display: &Display,
    ) -> Result<Presentation> {
        let frame = self.take_image(display)?;
        if self.has_lost_pictures {
            canvas.lose_drawings();
        }
        let Device::Open(painter) = &mut self.device else { return Ok(Presentation::Skipped) };
        self.has_lost_pictures = false;

        // Even without a frame, what is drawn into images has to be there for later ones.
        let painted = painter.paint(canvas.records(), assets, frame.as_ref());
        match (&mut self.output, &frame) {
            (Some(output), Some(_)) => output.present(&painter.gpu.queue),
            // No display holds the loop back, so work would pile up.
            _ => painter.gpu.wait(),
        }
        match painted.and_then(|stats| painter.gpu.check().map(|()| stats)) {
            Ok(stats) => self.stats = stats,
            Err(_) if painter.gpu.is_lost() => return Ok(Presentation::Skipped),
            Err(error) => return Err(error),
        }
        Ok(if frame.is_some() || self.output.is_none() { Presentation::Shown } else { Presentation::Skipped })
    }

    fn capture(&mut self, canvas: &Canvas, assets: &mut dyn AssetSystem) -> Result<Image> {
        self.recover()?;
        let Device::Open(painter) = &mut self.device else {
            return Err("the GPU was lost, so there is no picture to capture".into());
        };
        let size = canvas.records().screen.window_size();
        painter.gpu.check_size("the screenshot", size)?;
        let picture = texture::picture(&painter.gpu, size);
        painter.repaint(canvas.records(), assets, &picture)?;
        readback::read(&painter.gpu, &picture)
    }

    fn stats(&self) -> RenderStats {
        self.stats
    }

    fn device(&self) -> Option<String> {
        let Device::Open(painter) = &self.device else { return None };
        let wgpu::AdapterInfo { name, backend, driver, driver_info, .. } = painter.gpu.adapter.get_info();
        Some(format!("{name} on {backend}, {driver} {driver_info}"))
    }
}
