//! Turns a [`Canvas`](engine_core::canvas::Canvas) into pixels, in a window or off screen.
//!
//! [`WgpuRenderer`] uploads the canvas's records as they are, once a frame, and draws sprites, shapes and
//! text together from an automatic atlas. It stays within the limits of WebGL2. [`NullRenderer`] needs no GPU.
//!
//! ```no_run
//! use engine_core::prelude::*;
//! use engine_core::render::RenderSystem;
//! use engine_core::{Startup, testing::FakeAssets};
//!
//! async fn red_square() -> Result<Image> {
//!     let startup = Startup { config: Config::default(), surface: None };
//!     let mut renderer = engine_render::WgpuRenderer::start(&startup).await?;
//!     let (mut canvas, mut assets) = (Canvas::default(), FakeAssets::default());
//!     canvas.begin(Screen::new(uvec2(64, 64), 1.0), &assets);
//!     canvas.rect(Rect::new(16.0, 16.0, 32.0, 32.0), Color::RED);
//!     renderer.capture(&canvas, &mut assets)
//! }
//! ```

mod atlas;
mod bindings;
mod glyph_outline;
mod glyphs;
mod gpu;
mod images;
mod lender;
mod meshes;
mod null;
mod output;
mod painter;
mod pipelines;
mod plan;
mod program;
mod quad_buffer;
mod readback;
mod renderer;
mod shader_images;
#[cfg(target_os = "linux")]
mod shared_memory;
mod text_sizes;
mod texture;
mod uniforms;
mod upload;
mod viewport;
#[cfg(target_family = "wasm")]
mod webgl;

pub use null::NullRenderer;
pub use output::{Acquired, Output};
pub use renderer::WgpuRenderer;
/// The version of wgpu that an [`Output`] is written against.
pub use wgpu;
