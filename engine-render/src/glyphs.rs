//! Turns texts into sprites, keeping the pictures of recent glyphs in the atlas.

use engine_core::assets::{AssetSystem, Glyph, GlyphImage, GlyphKey};
use engine_core::canvas::Color;
use engine_core::canvas::records::{Material, Quad, Records, TextRecord, bits};
use engine_core::math::{IVec2, Rect, Vec2};
use rustc_hash::FxHashMap;

use crate::atlas::{Atlas, PageId, Place};
use crate::gpu::Gpu;
use crate::texture;

/// The largest em, in pixels, that is rasterised. Larger text is magnified from this.
const MAX_EM: f32 = 512.0;
/// How many texels of glyphs that are not on screen are kept: several thousand glyphs, in 4 MiB.
const SPARE_TEXELS: u32 = 1 << 20;
/// What a blank glyph counts as, so that those are evicted too.
const BLANK_TEXELS: u32 = 64;
/// Clear texels around each picture, into which a turned glyph's edge can fade.
const BORDER: u32 = 1;

#[derive(Clone, Copy)]
struct Picture {
    place: Place,
    offset: IVec2,
    colored: bool,
}

struct Cached {
    picture: Option<Picture>,
    last_used: u64,
}

impl Cached {
    fn texels(&self) -> u32 {
        self.picture.map_or(BLANK_TEXELS, |picture| picture.place.size.element_product())
    }
}

#[derive(Default)]
pub(crate) struct Glyphs {
    cache: FxHashMap<GlyphKey, Cached>,
    /// Added to the cache since the last eviction.
    new_texels: u32,
    frame: u64,
    laid_out: Vec<Glyph>,
}

/// What it takes to bring a picture into the atlas.
pub(crate) struct Sources<'a> {
    pub gpu: &'a Gpu,
    pub atlas: &'a mut Atlas,
    pub assets: &'a mut dyn AssetSystem,
}

impl Glyphs {
    /// Starts a frame. If many glyphs were added, those that the last frame did not draw make room.
    pub fn begin_frame(&mut self, Sources { gpu, atlas, .. }: &mut Sources) {
        if self.new_texels > SPARE_TEXELS {
            let unused = self.cache.extract_if(|_, cached| cached.last_used != self.frame);
            unused
                .filter_map(|(_, cached)| cached.picture)
                .for_each(|picture| atlas.free(gpu, picture.place));
            self.new_texels = 0;
        }
        self.frame += 1;
    }

    /// Gives `emit` a sprite, and the page it is on, for each glyph of `text` that may be seen.
    pub fn sprites(
        &mut self,
        sources: &mut Sources,
        (records, text): (&Records, &TextRecord),
        material: &Material,
        mut emit: impl FnMut(Quad, PageId),
    ) {
        let mut scale = material.scale().min(MAX_EM / text.style.size);
        if material.transform.matrix2.x_axis.y != 0.0 {
            // Under a turning camera the last digits vary, which must not make every glyph a new one.
            scale = f32::from_bits((scale.to_bits() + 0x80) & !0xff);
        }
        self.laid_out.clear();
        let size = sources.assets.layout(records.string(text), &text.style, scale, &mut self.laid_out);
        let pivot = (text.pivot * size * scale).round();

        let origin = material.transform.transform_point2(text.position);
        let turn = material.transform.transform_vector2(Vec2::from_angle(text.rotation)) / scale;
        // Few glyphs reach further than one em from their pen, and ligatures a few.
        let margin = 4.0 * text.style.size * material.scale();
        let near = Rect { min: material.scissor.min - margin, max: material.scissor.max + margin };
        let spans = &records.spans[text.spans.clone()];

        for glyph in &self.laid_out {
            let pen = glyph.position.as_vec2() - pivot;
            if !near.contains(origin + turn.rotate(pen)) {
                continue;
            }
            let cached = self.cache.entry(glyph.key).or_insert_with(|| {
                let picture = sources.assets.rasterize(glyph.key).and_then(|image| upload(sources, &image));
                let cached = Cached { picture, last_used: 0 };
                self.new_texels = self.new_texels.saturating_add(cached.texels());
                cached
            });
            cached.last_used = self.frame;
            let Some(Picture { place, offset, colored }) = cached.picture else { continue };

            let begun = &spans[..spans.partition_point(|span| span.byte <= glyph.byte)];
            let color = begun.last().map_or(text.color, |span| span.color);
            let (min, max) = (place.origin, place.origin + place.size);
            let quad = Quad {
                position: text.position,
                size: place.size.as_vec2() / scale,
                region: [min.x, min.y, max.x, max.y].map(|texel| texel as u16),
                color: if colored { Color { a: color.a, ..Color::WHITE } } else { color },
                bits: text.bits | bits::CRISP,
                offset: (pen + offset.as_vec2()) / scale,
                rotation: text.rotation,
                flash: Color::TRANSPARENT,
            };
            emit(quad, place.page);
        }
    }
}

fn upload(Sources { gpu, atlas, .. }: &mut Sources, glyph: &GlyphImage) -> Option<Picture> {
    let inner = glyph.image.size;
    let size = inner + 2 * BORDER;
    if inner.min_element() == 0 || size.max_element() > gpu.max_side {
        return None;
    }
    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    let rows = pixels.chunks_mut(size.x as usize).skip(BORDER as usize);
    for (row, source) in rows.zip(glyph.image.rgba.as_chunks().0.chunks(inner.x as usize)) {
        for (pixel, &straight) in row[BORDER as usize..].iter_mut().zip(source) {
            *pixel = texture::premultiplied(straight);
        }
    }
    let place = atlas.place(gpu, size);
    atlas.write(gpu, &place, &pixels);
    Some(Picture { place, offset: glyph.offset - BORDER as i32, colored: glyph.colored })
}
