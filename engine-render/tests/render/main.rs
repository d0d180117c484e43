//! The canvas and the renderers, judged by pixels read back from a real device.

mod batching;
mod cameras;
mod canvas;
mod meshes;
mod offscreen;
mod presenting;
mod shaders;
mod shapes;
mod sprites;
mod stage;
mod text;

use engine_core::testing::contracts;

#[test]
fn the_null_renderer_keeps_the_contract() {
    contracts::render(&mut engine_render::NullRenderer::default());
}

#[test]
fn the_wgpu_renderer_keeps_the_contract() {
    let Some(mut stage) = stage::Stage::new(64, 64) else { return };
    contracts::render(&mut stage.renderer);
    let Some(mut stage) = stage::Stage::new(64, 64) else { return };
    contracts::render_pixels(&mut stage.renderer);
}
