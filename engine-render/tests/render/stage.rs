//! A renderer with all that it needs to draw a frame.

use engine_core::Startup;
use engine_core::assets::Shader;
use engine_core::prelude::*;
use engine_core::render::{Presentation, RenderSystem};
use engine_core::testing::{FakeAssets, FakeWindow, skip};
use engine_core::window::{Display, WindowSystem};
use engine_render::WgpuRenderer;

pub const MAGENTA: Color = Color::hex(0xff00ff);

pub struct Stage {
    pub renderer: WgpuRenderer,
    pub assets: FakeAssets,
    pub canvas: Canvas,
    pub screen: Screen,
    pub vsync: bool,
}

impl Stage {
    /// `None`, after a note, if there is no GPU driver.
    pub fn new(width: u32, height: u32) -> Option<Self> {
        let startup = Startup { config: Config::default(), surface: None };
        Self::around(pollster::block_on(WgpuRenderer::start(&startup)), uvec2(width, height))
    }

    pub fn around(renderer: Result<WgpuRenderer>, size: UVec2) -> Option<Self> {
        if renderer.as_ref().is_err_and(|error| error.to_string().starts_with("no usable GPU driver")) {
            skip("a GPU driver");
            return None;
        }
        let (assets, canvas) = Default::default();
        Some(Self {
            renderer: renderer.unwrap(),
            assets,
            canvas,
            screen: Screen::new(size, 1.0),
            vsync: true,
        })
    }

    pub fn image(&mut self, width: u32, height: u32, color_at: impl FnMut(UVec2) -> Color) -> ImageId {
        self.assets.add_image(Image::from_fn(uvec2(width, height), color_at)).unwrap()
    }

    pub fn replace(&mut self, id: ImageId, image: Image) {
        self.assets.revision += 1;
        self.assets.images[id] = (image, self.assets.revision);
    }

    pub fn shader(&mut self, source: &str) -> ShaderId {
        self.assets.shaders.insert(Shader { path: "fx/test.wgsl".into(), source: source.into(), version: 0 })
    }

    pub fn render(&mut self, draw: impl FnOnce(&mut Canvas)) -> Result<Presentation> {
        self.canvas.begin(self.screen, &self.assets);
        draw(&mut self.canvas);
        let display =
            Display { size: self.screen.window_size(), vsync: self.vsync, ..FakeWindow::default().display() };
        self.renderer.render(&self.canvas, &mut self.assets, &display)
    }

    /// Renders a frame and captures it, as a run that ends in a screenshot does.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Canvas)) -> Image {
        self.render(draw).unwrap();
        self.renderer.capture(&self.canvas, &mut self.assets).unwrap()
    }

    pub fn draw_calls(&self) -> u32 {
        self.renderer.stats().draw_calls
    }
}

pub fn pixels(picture: &Image) -> impl Iterator<Item = (UVec2, Color)> {
    (0..picture.size.y)
        .flat_map(move |y| (0..picture.size.x).map(move |x| (uvec2(x, y), picture.pixel(x, y))))
}

/// How many pixels' worth of red there is.
pub fn area(picture: &Image) -> f32 {
    pixels(picture).map(|(_, color)| f32::from(color.r) / 255.0).sum()
}

/// The rectangle around all pixels of `color`.
pub fn extent(picture: &Image, color: Color) -> Option<Rect> {
    let found = pixels(picture).filter(|(_, found)| *found == color).map(|(at, _)| at.as_vec2());
    found
        .map(|at| Rect { min: at, max: at + 1.0 })
        .reduce(|a, b| Rect { min: a.min.min(b.min), max: a.max.max(b.max) })
}

#[track_caller]
pub fn assert_near(found: Color, wanted: Color) {
    let [found_bytes, wanted_bytes] = [found, wanted].map(|color| [color.r, color.g, color.b, color.a]);
    assert!(
        found_bytes.iter().zip(wanted_bytes).all(|(a, b)| a.abs_diff(b) <= 1),
        "{found:?} is not {wanted:?}"
    );
}
