//! An output that fails on demand stands in for the window.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use engine_core::Startup;
use engine_core::prelude::*;
use engine_core::render::Presentation::{Shown, Skipped};
use engine_core::render::RenderSystem;
use engine_core::testing::FakeWindow;
use engine_core::window::{Display, WindowSystem};
use engine_render::wgpu::{self, TextureFormat as Format};
use engine_render::{Acquired, Output, WgpuRenderer};

use crate::stage::{Stage, assert_near, pixels};

/// One row of this many pixels needs no padding when it is read back.
const WIDTH: u32 = 64;
const TEAL: Color = Color::rgb(85, 160, 158);

#[derive(Default)]
struct Monitor {
    failures: VecDeque<Acquired>,
    calls: Vec<&'static str>,
    device: Option<wgpu::Device>,
    frame: Option<wgpu::Texture>,
    shown: Vec<Color>,
}

struct Cable(Rc<RefCell<Monitor>>, Format);

impl Output for Cable {
    fn format(&self, _: &wgpu::Adapter) -> Result<Format> {
        Ok(self.1)
    }

    fn configure(&mut self, device: &wgpu::Device, format: Format, size: UVec2, _: bool) {
        let mut monitor = self.0.borrow_mut();
        monitor.calls.push("configure");
        monitor.device = Some(device.clone());
        monitor.frame = Some(device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        }));
    }

    fn acquire(&mut self) -> Acquired {
        let mut monitor = self.0.borrow_mut();
        monitor.calls.push("acquire");
        monitor.failures.pop_front().unwrap_or_else(|| Acquired::Ready(monitor.frame.clone().unwrap()))
    }

    fn present(&mut self, queue: &wgpu::Queue) {
        let mut monitor = self.0.borrow_mut();
        monitor.calls.push("present");
        let (device, frame) = (monitor.device.clone().unwrap(), monitor.frame.clone().unwrap());
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let size = u64::from(WIDTH * 4 * frame.height());
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(WIDTH * 4), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(frame.as_image_copy(), destination, frame.size());
        queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        monitor.shown = bytemuck::cast_slice(&buffer.get_mapped_range(..).unwrap()).to_vec();
    }

    fn recreate(&mut self) -> Result {
        self.0.borrow_mut().calls.push("recreate");
        Ok(())
    }
}

fn connect(format: Format) -> Option<(Stage, Rc<RefCell<Monitor>>)> {
    let monitor = Rc::new(RefCell::default());
    let renderer =
        pollster::block_on(WgpuRenderer::with_output(&Config::default(), Cable(Rc::clone(&monitor), format)));
    Some((Stage::around(renderer, uvec2(WIDTH, 1))?, monitor))
}

#[test]
fn colours_are_the_same_on_srgb_and_plain_surfaces() {
    for format in [Format::Rgba8Unorm, Format::Rgba8UnormSrgb] {
        let Some((mut stage, monitor)) = connect(format) else { return };
        let [white, teal] = [Color::WHITE, TEAL].map(|color| stage.image(1, 1, |_| color));
        let pixel = |x| Rect::new(x, 0.0, 1.0, 1.0);
        let presentation = stage.render(|canvas| {
            canvas.clear(TEAL);
            canvas.rect(Rect::new(1.0, 0.0, 4.0, 1.0), Color::BLACK);
            canvas.rect(pixel(1.0), TEAL);
            canvas.sprite(Sprite::stretched(white, pixel(2.0)).tint(TEAL));
            canvas.sprite(Sprite::stretched(teal, pixel(3.0)));
            canvas.rect(pixel(4.0), Color::WHITE.with_alpha(0.5));
        });
        assert_eq!(presentation.unwrap(), Shown);
        for (&found, wanted) in monitor.borrow().shown.iter().zip([TEAL, TEAL, TEAL, TEAL, Color::GRAY]) {
            assert_near(found, wanted);
        }
    }
}

/// Software drivers have a rasteriser of their own for the byte order that most windows have.
#[test]
fn a_window_shows_what_a_screenshot_does() {
    let Some((mut stage, monitor)) = connect(Format::Bgra8Unorm) else { return };
    stage.screen = Screen::new(UVec2::splat(WIDTH), 1.0);
    let sheet = stage.image(9, 9, |at| Color::rgba(at.x as u8 * 30, at.y as u8 * 30, 255, 200));
    for (zoom, step) in [1.0, 1.37, 4.0].into_iter().flat_map(|zoom| (0..16).map(move |step| (zoom, step))) {
        let picture = stage.draw(|canvas| {
            canvas.set_camera(Camera::at(Vec2::splat(40.0 + step as f32 / 16.0)).zoom(zoom));
            for cell in 0..256 {
                let rect = Rect::new((cell % 16) as f32 * 5.0, (cell / 16) as f32 * 5.0, 5.0, 5.0);
                let tile = Sprite::stretched(sheet, rect).region(Rect::new(2.0, 2.0, 5.0, 5.0));
                canvas.sprite(tile.flip_x(cell & 1 != 0).flip_y(cell & 2 != 0).flip_diagonal(cell & 4 != 0));
            }
            canvas.clip(Rect::new(20.0, 20.0, 22.0, 40.0));
            canvas.circle(Vec2::splat(40.0), 5.0, Color::RED);
        });
        for (&Color { r, g, b, a }, (_, captured)) in monitor.borrow().shown.iter().zip(pixels(&picture)) {
            assert_near(Color::rgba(b, g, r, a), captured);
        }
    }
}

#[test]
fn a_frame_that_cannot_be_acquired_is_skipped_without_spinning_and_the_next_is_shown() {
    let Some((mut stage, monitor)) = connect(Format::Rgba8Unorm) else { return };
    stage.render(|_| {}).unwrap();
    let suboptimal = Acquired::Suboptimal(monitor.borrow().frame.clone().unwrap());
    let cases = [
        (vec![suboptimal], Shown, "acquire present configure"),
        (vec![Acquired::Timeout], Skipped, "acquire"),
        (vec![Acquired::Occluded], Skipped, "acquire"),
        (vec![Acquired::Outdated], Shown, "acquire configure acquire present"),
        (vec![Acquired::Outdated, Acquired::Outdated], Skipped, "acquire configure acquire configure"),
        (vec![Acquired::Lost], Skipped, "acquire recreate configure"),
    ];
    for ((failures, presentation, calls), red) in cases.into_iter().zip(1..) {
        monitor.borrow_mut().calls.clear();
        monitor.borrow_mut().failures = failures.into();
        assert_eq!(stage.render(|_| {}).unwrap(), presentation);
        assert_eq!(stage.render(|canvas| canvas.clear(Color::rgb(red, 0, 0))).unwrap(), Shown);
        assert_eq!(monitor.borrow().calls.join(" "), format!("{calls} acquire present"));
        assert_eq!(monitor.borrow().shown[0].r, red);
    }
}

#[test]
fn the_output_is_configured_again_only_when_vsync_or_size_change() {
    let Some((mut stage, monitor)) = connect(Format::Rgba8Unorm) else { return };
    for (vsync, height, times) in [(true, 1, 1), (true, 1, 1), (false, 1, 2), (false, 9, 3), (false, 9, 3)] {
        (stage.vsync, stage.screen) = (vsync, Screen::new(uvec2(WIDTH, height), 1.0));
        stage.render(|_| {}).unwrap();
        assert_eq!(monitor.borrow().calls.iter().filter(|&&call| call == "configure").count(), times);
    }
}

#[test]
fn an_image_acquired_ahead_is_always_presented_and_a_resize_stops_acquiring_ahead() {
    let Some((mut stage, monitor)) = connect(Format::Rgba8Unorm) else { return };
    let mut frame = |height| {
        stage.screen = Screen::new(uvec2(WIDTH, height), 1.0);
        stage.render(|_| {}).unwrap();
        monitor.borrow_mut().calls.push("|");
        stage.renderer.acquire_ahead();
        std::mem::take(&mut monitor.borrow_mut().calls).join(" ")
    };
    assert_eq!(frame(1), "configure acquire present |");
    assert_eq!(frame(1), "acquire present | acquire");
    assert_eq!(frame(1), "present | acquire");
    assert_eq!(frame(2), "present |");
    assert_eq!(frame(3), "configure acquire present |");
    assert_eq!(frame(3), "acquire present | acquire");
}

#[test]
fn acquire_says_whether_the_frame_will_be_presented() {
    let Some((mut stage, monitor)) = connect(Format::Rgba8Unorm) else { return };
    let display = Display { size: uvec2(WIDTH, 1), vsync: true, ..FakeWindow::default().display() };
    monitor.borrow_mut().failures.push_back(Acquired::Timeout);
    for (has_image, presentation) in [(false, Skipped), (true, Shown)] {
        assert_eq!(stage.renderer.acquire(&display).unwrap(), has_image);
        assert_eq!(stage.render(|_| {}).unwrap(), presentation);
    }
    assert_eq!(monitor.borrow().calls.join(" "), "configure acquire acquire present");
}

#[test]
fn a_skipped_frame_still_draws_into_its_targets() {
    let Some((mut stage, monitor)) = connect(Format::Rgba8Unorm) else { return };
    let target = stage.image(4, 4, |_| Color::TRANSPARENT);
    monitor.borrow_mut().failures.push_back(Acquired::Occluded);
    stage.render(|canvas| canvas.draw_to(target, |canvas| canvas.clear(TEAL))).unwrap();
    stage.render(|canvas| canvas.sprite(Sprite::new(target, Vec2::ZERO))).unwrap();
    assert_eq!(monitor.borrow().shown[0], TEAL);
}

#[test]
fn after_a_lost_device_images_text_and_shaders_come_back() {
    let Some((mut stage, monitor)) = connect(Format::Rgba8Unorm) else { return };
    let image = stage.image(2, 2, |_| TEAL);
    let unchanged = stage.shader("fn fragment(in: Fragment) -> vec4f { return in.color; }");
    for _ in 0..3 {
        let presentation = stage.render(|canvas| {
            canvas.text("x", Vec2::ZERO);
            canvas.sprite(Sprite::new(image, Vec2::ZERO));
            canvas.post_process(unchanged, &[]);
        });
        assert_eq!(presentation.unwrap(), Shown);
        assert_eq!(std::mem::take(&mut monitor.borrow_mut().shown)[..2], [TEAL, Color::WHITE]);
        monitor.borrow().device.as_ref().unwrap().destroy();
    }
}

#[test]
fn a_game_is_told_when_a_target_has_lost_its_picture() {
    let Some((mut stage, monitor)) = connect(Format::Rgba8Unorm) else { return };
    let target = stage.image(4, 4, |_| Color::BLACK);
    let mut redraws = 0;
    let mut frames = |stage: &mut Stage| {
        for _ in 0..3 {
            monitor.borrow_mut().shown.clear();
            let drawn = stage.render(|canvas| {
                if !canvas.holds_drawing(target) {
                    redraws += 1;
                    canvas.draw_to(target, |canvas| canvas.clear(TEAL));
                }
                canvas.cover(target, Color::WHITE);
            });
            assert_eq!(drawn.unwrap(), Shown);
        }
        (redraws, monitor.borrow().shown[0])
    };
    assert_eq!(frames(&mut stage), (1, TEAL));
    monitor.borrow().device.as_ref().unwrap().destroy();
    assert_eq!(frames(&mut stage), (2, TEAL));
    stage.replace(target, Image::blank(uvec2(4, 4)));
    assert_eq!(frames(&mut stage), (3, TEAL));
}

#[test]
fn a_size_beyond_the_device_is_refused_in_one_line() {
    let Some((mut stage, _)) = connect(Format::Rgba8Unorm) else { return };
    let size = uvec2(70_000, 10);
    let startup = Startup { config: Config { size, ..Config::default() }, surface: None };
    let at_start = pollster::block_on(WgpuRenderer::start(&startup)).err().unwrap();
    stage.screen = Screen::new(size, 1.0);
    for error in [at_start, stage.render(|_| {}).unwrap_err()] {
        assert!(error.to_string().contains("is 70000x10, but this GPU allows at most"), "{error}");
    }
}
