//! Finding a device, and hearing of its failures.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use engine_core::Result;
use engine_core::math::UVec2;

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "install a Vulkan driver: on Debian and Ubuntu, the package mesa-vulkan-drivers, which also works without a GPU"
} else if cfg!(target_family = "wasm") {
    "use a browser with WebGPU or WebGL2"
} else {
    "install or update the driver of your graphics card"
};

/// An open device.
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The longest side of a texture.
    pub max_side: u32,
    /// Whether the CPU does the drawing.
    pub is_software: bool,
    lost: Arc<OnceLock<String>>,
    error: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens the best adapter, or else the next. The error is the best one's.
    pub async fn open(
        instance: wgpu::Instance,
        surface: Option<Arc<wgpu::Surface<'static>>>,
    ) -> Result<Self> {
        let mut options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            compatible_surface: surface.as_deref(),
            ..Default::default()
        };
        let mut adapter = instance.request_adapter(&options).await.map_err(no_driver)?;
        // With no preference wgpu takes the first, even a software Vulkan driver before a GPU that has only GL.
        if adapter.get_info().device_type == wgpu::DeviceType::Cpu {
            options.power_preference = wgpu::PowerPreference::HighPerformance;
            adapter = instance.request_adapter(&options).await.map_err(no_driver)?;
        }
        let refusal = match Self::on(adapter.clone()).await {
            Ok(gpu) => return Ok(gpu),
            Err(refusal) => refusal,
        };
        log::debug!("{refusal}");
        let mut others = instance.enumerate_adapters(wgpu::Backends::all()).await;
        others.retain(|other| {
            other.get_info() != adapter.get_info()
                && surface.as_ref().is_none_or(|surface| other.is_surface_supported(surface))
        });
        let (software, hardware): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|other| other.get_info().device_type == wgpu::DeviceType::Cpu);
        for other in hardware.into_iter().chain(software) {
            match Self::on(other).await {
                Ok(gpu) => return Ok(gpu),
                Err(error) => log::debug!("{error}"),
            }
        }
        Err(refusal)
    }

    async fn on(adapter: wgpu::Adapter) -> Result<Self> {
        let info = adapter.get_info();
        log::debug!("drawing with {} on {}", info.name, info.backend);

        // Asking for no more than WebGL2 has makes every desktop run a check of that limit.
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let max_side = required_limits.max_texture_dimension_2d;
        let memory_hints = wgpu::MemoryHints::MemoryUsage;
        let descriptor = wgpu::DeviceDescriptor { required_limits, memory_hints, ..Default::default() };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|error| format!("cannot use {}: {}; {DRIVER_ADVICE}", info.name, one_line(error)))?;

        let [lost, error] = [(); 2].map(|()| Arc::new(OnceLock::new()));
        let (on_lost, on_error) = (Arc::clone(&lost), Arc::clone(&error));
        device.set_device_lost_callback(move |_, message| drop(on_lost.set(message)));
        // wgpu's own handler panics.
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(one_line(error)))));
        let is_software = info.device_type == wgpu::DeviceType::Cpu;
        let gpu = Self { adapter, device, queue, max_side, is_software, lost, error };
        if cfg!(windows) && info.backend == wgpu::Backend::Dx12 {
            crate::pipelines::try_compiler(&gpu)
                .map_err(|error| format!("cannot use {}: {error}; {DRIVER_ADVICE}", info.name))?;
        }
        Ok(gpu)
    }

    pub fn is_lost(&self) -> bool {
        self.poll(wgpu::PollType::Poll);
        self.lost.get().is_some()
    }

    /// The first error that wgpu has reported, if any.
    pub fn check(&self) -> Result {
        self.error.get().map_or(Ok(()), |error| Err(format!("the GPU failed: {error}").into()))
    }

    /// Refuses a picture that no texture can hold.
    pub fn check_size(&self, what: &str, size: UVec2) -> Result {
        if size.max_element() <= self.max_side {
            return Ok(());
        }
        let (UVec2 { x, y }, max) = (size, self.max_side);
        Err(format!("{what} is {x}x{y}, but this GPU allows at most {max} pixels a side").into())
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Blocks until all submitted work is done, except in a browser, which cannot.
    pub fn wait(&self) {
        self.poll(wgpu::PollType::wait_indefinitely());
    }

    /// wgpu panics if the driver answers a poll with "device lost" (`Device::poll` in its
    /// backend/wgpu_core.rs). It has called the callback by then, and holds no lock.
    fn poll(&self, how: wgpu::PollType) {
        if self.lost.get().is_none()
            && let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.device.poll(how)))
            && self.lost.get().is_none()
        {
            std::panic::resume_unwind(panic);
        }
    }
}

/// For a failure that means there is no driver to draw with.
pub(crate) fn no_driver(cause: impl std::fmt::Display) -> engine_core::Error {
    log::debug!("{cause}");
    format!("no usable GPU driver was found; {DRIVER_ADVICE}").into()
}

/// wgpu's messages run over several lines.
pub(crate) fn one_line(message: impl ToString) -> String {
    message.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}
