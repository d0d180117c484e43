//! Draws egui's meshes through the `Canvas`.

use std::collections::HashMap;

use egui::epaint::{ImageData, ImageDelta, Primitive};
use egui::{Color32, FullOutput, TextureFilter, TextureId};
use engine_core::assets::{Assets, Filter, Image, ImageId};
use engine_core::canvas::{Color, Vertex};
use engine_core::math::{Rect, UVec2, uvec2, vec2};
use engine_core::{Engine, Result, warn_once};

#[derive(Default)]
pub struct Painter {
    images: HashMap<TextureId, ImageId>,
    vertices: Vec<Vertex>,
}

impl Painter {
    /// Ids follow the order of loading, so the game's must not depend on when the inspector is first opened.
    pub fn reserve_font_image(&mut self, assets: &mut dyn Assets) {
        if self.images.is_empty() {
            self.images
                .extend(assets.add_image(Image::blank(UVec2::ONE)).map(|id| (TextureId::default(), id)));
        }
    }

    pub fn paint(&mut self, egui: &egui::Context, mut output: FullOutput, engine: &mut Engine) {
        let assets = engine.loaders().1;
        for (texture, deltas) in output.textures_delta.set.drain() {
            if let Err(cause) = deltas.iter().try_for_each(|delta| self.upload(texture, delta, assets)) {
                warn_once!("the inspector cannot draw: {cause}");
            }
        }
        // A freed texture is in use for this frame, but at worst misses it.
        let freed = output.textures_delta.free.drain().filter_map(|texture| self.images.remove(&texture));
        freed.for_each(|image| assets.unload_image(image));

        let primitives = egui.tessellate(output.shapes, output.pixels_per_point);
        engine.canvas().0.overlay(|canvas| {
            for clipped in &primitives {
                let Primitive::Mesh(mesh) = &clipped.primitive else { continue };
                let Some(&image) = self.images.get(&mesh.texture_id) else { continue };
                self.vertices.clear();
                self.vertices.extend(mesh.vertices.iter().map(|vertex| {
                    Vertex::new(
                        vec2(vertex.pos.x, vertex.pos.y),
                        vec2(vertex.uv.x, vertex.uv.y),
                        straight(vertex.color),
                    )
                }));
                let egui::Rect { min, max } = clipped.clip_rect.intersect(egui.viewport_rect());
                canvas.scoped(|canvas| {
                    canvas.clip(Rect { min: vec2(min.x, min.y), max: vec2(max.x, max.y) });
                    canvas.triangles(&self.vertices, &mesh.indices).image(image);
                });
            }
        });
    }

    fn upload(&mut self, texture: TextureId, delta: &ImageDelta, assets: &mut dyn Assets) -> Result {
        let ImageData::Color(picture) = &delta.image;
        let pair = |[x, y]: [usize; 2]| uvec2(x as u32, y as u32);
        let colors = picture.pixels().iter().copied().map(straight);
        let rgba = colors.flat_map(|Color { r, g, b, a }| [r, g, b, a]).collect();
        let image = Image { size: pair(picture.resolution()), rgba, filter: None };
        let id = match (self.images.get(&texture), delta.pos) {
            (Some(&id), Some(corner)) => return assets.update_image(id, pair(corner), &image),
            (Some(&id), None) => assets.replace_image(id, image).map(|()| id)?,
            (None, _) => assets.add_image(image)?,
        };
        let is_sharp = delta.options.magnification == TextureFilter::Nearest;
        assets.set_filter(id, if is_sharp { Filter::Nearest } else { Filter::Linear });
        self.images.insert(texture, id);
        Ok(())
    }
}

/// egui premultiplies sRGB bytes, as the renderer will again.
fn straight(color: Color32) -> Color {
    let [r, g, b, a] = color.to_array();
    let divided = |channel: u8| {
        (u16::from(channel) * 255 + u16::from(a) / 2).checked_div(a.into()).unwrap_or(0).min(255) as u8
    };
    Color::rgba(divided(r), divided(g), divided(b), a)
}
