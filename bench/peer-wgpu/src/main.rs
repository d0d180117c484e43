//! A one-file wgpu program that clears a window: the least that a rebuild can cost.

use std::sync::Arc;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

const BLUE: f32 = 0.5;

#[derive(Default)]
struct App(Option<(wgpu::Surface<'static>, wgpu::Device, wgpu::Queue)>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let window = Arc::new(event_loop.create_window(Window::default_attributes()).expect("a window"));
        let size = window.inner_size();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance.create_surface(window).expect("a surface");
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).expect("a GPU");
        let (device, queue) =
            pollster::block_on(adapter.request_device(&Default::default())).expect("a device");
        surface.configure(
            &device,
            &surface.get_default_config(&adapter, size.width, size.height).expect("a format"),
        );
        self.0 = Some((surface, device, queue));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::CloseRequested {
            event_loop.exit();
        } else if let (WindowEvent::RedrawRequested, Some((surface, device, queue))) = (event, &self.0)
            && let wgpu::CurrentSurfaceTexture::Success(frame) = surface.get_current_texture()
        {
            let load = wgpu::LoadOp::Clear(wgpu::Color { b: BLUE.into(), ..wgpu::Color::BLACK });
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &frame.texture.create_view(&Default::default()),
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
                })],
                ..Default::default()
            });
            queue.submit([encoder.finish()]);
            queue.present(frame);
        }
    }
}

fn main() -> Result<(), winit::error::EventLoopError> {
    EventLoop::new()?.run_app(&mut App::default())
}
