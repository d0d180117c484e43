//! The scene `real-frame`.

use std::fmt::Write;

use macroquad::prelude::*;
use scenes::real::{RealFrame, SCALE, TEXELS, TILES, round_sprite, tileset};
use scenes::{Meter, TEXT_SIZE};

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
varying vec2 uv;
uniform mat4 Model;
uniform mat4 Projection;
void main() {
    gl_Position = Projection * Model * vec4(position, 1.0);
    uv = texcoord;
}";

const VIGNETTE: &str = "#version 100
precision highp float;
varying vec2 uv;
uniform sampler2D Texture;
void main() {
    gl_FragColor = vec4(texture2D(Texture, uv).rgb * (1.0 - dot(uv - 0.5, uv - 0.5)), 1.0);
}";

pub async fn run() {
    let mut scene = RealFrame::default();
    let tiles = Texture2D::from_rgba8(TEXELS * u16::from(TILES), TEXELS, &tileset());
    let sprite = Texture2D::from_rgba8(TEXELS, TEXELS, &round_sprite());
    let window = Rect::new(0.0, 0.0, screen_width(), screen_height());
    let target = render_target_ex(
        window.w as u32,
        window.h as u32,
        RenderTargetParams { sample_count: 0, depth: false },
    );
    [&tiles, &sprite, &target.texture].iter().for_each(|texture| texture.set_filter(FilterMode::Nearest));
    let camera = Camera2D { render_target: Some(target.clone()), ..Camera2D::from_display_rect(window) };
    let vignette =
        load_material(ShaderSource::Glsl { vertex: VERTEX, fragment: VIGNETTE }, Default::default());
    let vignette = vignette.expect("the shader compiles");

    let texels = f32::from(TEXELS);
    let scaled =
        |scale: f32| DrawTextureParams { dest_size: Some(Vec2::splat(texels * scale)), ..Default::default() };
    let (mut meter, mut label) = (Meter::start(), String::new());
    while !meter.frame() {
        scene.advance();
        set_camera(&camera);
        clear_background(BLACK);
        for ([x, y], tile) in (0..scene.layers.len()).flat_map(|layer| scene.visible_tiles(layer)) {
            let source = Some(Rect::new(f32::from(tile) * texels, 0.0, texels, texels));
            draw_texture_ex(&tiles, x, y, WHITE, DrawTextureParams { source, ..scaled(SCALE) });
        }
        for mover in scene.sprites() {
            draw_texture_ex(&sprite, mover.x, mover.y, WHITE, scaled(SCALE));
        }
        for (mover, opacity) in scene.particles() {
            draw_texture_ex(&sprite, mover.x, mover.y, WHITE.with_alpha(opacity), scaled(0.5));
        }
        for ([x, y], _, text) in scene.labels() {
            label.clear();
            write!(label, "{text}").expect("a string has room");
            draw_text(&label, x, y, TEXT_SIZE, WHITE);
        }
        set_default_camera();
        gl_use_material(&vignette);
        draw_texture_ex(
            &target.texture,
            0.0,
            0.0,
            WHITE,
            DrawTextureParams { flip_y: true, ..Default::default() },
        );
        gl_use_default_material();
        next_frame().await;
    }
}
