//! The scenes on macroquad.

mod real;

use std::fmt::Write;

use macroquad::miniquad::conf::Platform;
use macroquad::prelude::*;
use scenes::{Kind, Meter, STRIP_VERTICES, Scene, TEXT_SIZE};

fn config() -> macroquad::conf::Conf {
    let [window_width, window_height] = Kind::from_arguments().window_size().map(|side| side as i32);
    let platform = Platform { swap_interval: Some(0), ..Platform::default() };
    macroquad::conf::Conf {
        miniquad_conf: Conf { window_width, window_height, platform, ..Conf::default() },
        // The largest batches that its 16-bit indices allow.
        draw_call_vertex_capacity: 64_000,
        draw_call_index_capacity: if Kind::from_arguments() == Kind::Meshes { 180_000 } else { 96_000 },
        ..Default::default()
    }
}

#[macroquad::main(config)]
async fn main() {
    if Kind::from_arguments() == Kind::RealFrame {
        return real::run().await;
    }
    let mut scene = Scene::from_arguments();
    let mut meter = Meter::start();
    let mut images = Vec::new();
    if scene.kind == Kind::Loading {
        for file in scene.files() {
            images.push(load_texture(&file.to_string_lossy()).await.expect("an image"));
        }
    } else {
        let side = scene.kind.image_side();
        images.extend(scene.images().iter().map(|pixels| Texture2D::from_rgba8(side, side, pixels)));
    }
    if scene.kind.is_pixel_art() {
        images[0].set_filter(FilterMode::Nearest);
    }
    let side = scene.kind.drawn_side();
    // Only where it saves draw calls: it costs a look-up for each sprite.
    if scene.kind == Kind::Mixed {
        build_textures_atlas();
    }

    let mut strip = Mesh {
        vertices: vec![Vertex::new(0.0, 0.0, 0.0, 0.0, 0.0, WHITE); STRIP_VERTICES],
        indices: (0..STRIP_VERTICES as u16 - 2).flat_map(|first| [first, first + 1, first + 2]).collect(),
        texture: images.first().cloned(),
    };

    while !meter.frame() {
        scene.advance();
        if scene.kind == Kind::YSorted {
            scene.sort_by_y();
        }
        clear_background(BLACK);
        match scene.kind {
            Kind::Meshes => draw_strips(&scene, &mut strip),
            _ => draw(&scene, &images, side),
        }
        next_frame().await;
    }
}

fn draw_strips(scene: &Scene, strip: &mut Mesh) {
    for mover in &scene.movers {
        for (index, vertex) in strip.vertices[..STRIP_VERTICES].iter_mut().enumerate() {
            let [x, y, u, v] = mover.strip_vertex(index);
            (vertex.position.x, vertex.position.y, vertex.uv) = (x, y, vec2(u, v));
        }
        draw_mesh(strip);
    }
}

fn draw(scene: &Scene, images: &[Texture2D], side: f32) {
    let color = WHITE.with_alpha(0.5);
    let mut label = String::new();
    for (index, (mover, image)) in scene.movers.iter().zip(images.iter().cycle()).enumerate() {
        let (x, y) = (mover.x, mover.y);
        let plain = DrawTextureParams::default;
        match scene.kind {
            Kind::Rotated => {
                draw_texture_ex(image, x, y, WHITE, DrawTextureParams { rotation: mover.angle(), ..plain() });
            }
            Kind::Loading | Kind::Scaled => {
                let dest_size = Some(Vec2::splat(side));
                draw_texture_ex(image, x, y, WHITE, DrawTextureParams { dest_size, ..plain() });
            }
            Kind::Shapes if index % 2 == 0 => draw_rectangle(x, y, side, side, color),
            Kind::Shapes => draw_circle(x, y, side / 2.0, color),
            Kind::Text | Kind::TextChanging | Kind::TextNew => {
                label.clear();
                write!(label, "{}", scene.label(index)).expect("a string has room");
                draw_text(&label, x, y, TEXT_SIZE, WHITE);
            }
            _ => draw_texture(image, x, y, WHITE),
        }
    }
}
