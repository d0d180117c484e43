//! A monitor, a GPU and a swap chain that hold a loop back as real ones do. Times are in milliseconds.

use std::ops::Range;

/// Where the loop is held, and what it waits for. wgpu asks each for a frame latency of 2.
#[derive(Clone, Copy, Debug)]
pub enum Api {
    /// `vkAcquireNextImageKHR` waits for an image. The one on screen stays there until the next replaces it.
    /// The driver may insist on more than the three that wgpu asks for.
    Vulkan { images: usize },
    /// Acquiring waits on the latency object, until fewer than `latency` presents are still to be shown.
    Dx12 { latency: usize },
    /// `nextDrawable` waits for a drawable, which the window server returns a little after replacing it.
    Metal { drawables: usize },
    /// Acquiring is free. Swapping buffers waits until no more than `queue` frames are still to be shown.
    Gl { queue: usize },
}

#[derive(Clone)]
pub struct SwapChain {
    pub api: Api,
    pub hz: f64,
    /// How late the loop wakes after a refresh.
    pub noise: Range<f64>,
    /// What the GPU takes over a frame. It works on one at a time, from when it is presented.
    pub gpu_work: f64,
    gpu_free: f64,
    /// The refresh that shows each frame so far.
    shown: Vec<f64>,
}

impl SwapChain {
    pub fn new(api: Api, hz: f64) -> Self {
        Self { api, hz, noise: 0.0..0.2, gpu_work: 0.0, gpu_free: 0.0, shown: Vec::new() }
    }

    /// When acquiring the next image returns, at the earliest.
    pub fn image_free_at(&self) -> f64 {
        const WINDOW_SERVER: f64 = 0.5;
        match self.api {
            Api::Vulkan { images } => self.all_shown_but(images - 2),
            Api::Dx12 { latency } => self.all_shown_but(latency - 1),
            Api::Metal { drawables } => self.all_shown_but(drawables - 2) + WINDOW_SERVER,
            Api::Gl { .. } => 0.0,
        }
    }

    /// Queues a frame, and gives the refresh that shows it: each refresh takes at most one, in order.
    pub fn present(&mut self, now: f64) -> f64 {
        let period = 1e3 / self.hz;
        self.gpu_free = self.gpu_free.max(now) + self.gpu_work;
        let ready = self.gpu_free.max(self.all_shown_but(0) + period / 2.0);
        *self.shown.push_mut((ready / period).ceil() * period)
    }

    /// When presenting returns, at the earliest.
    pub fn present_returns_at(&self) -> f64 {
        if let Api::Gl { queue } = self.api { self.all_shown_but(queue) } else { 0.0 }
    }

    fn all_shown_but(&self, frames: usize) -> f64 {
        self.shown.iter().nth_back(frames).copied().unwrap_or(0.0)
    }
}
