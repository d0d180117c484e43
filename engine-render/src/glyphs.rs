//! Turns texts into sprites, keeping the pictures of recent glyphs in the atlas.

use engine_core::assets::{AssetSystem, Glyph, GlyphImage, GlyphKey, TextStyle};
use engine_core::canvas::Color;
use engine_core::canvas::records::{Material, Quad, Records, Span, TextRecord, bits};
use engine_core::math::{IVec2, Rect, Vec2, vec2};
use rustc_hash::FxHashMap;

use crate::atlas::{Atlas, PageId, Place};
use crate::glyph_outline::Outline;
use crate::gpu::Gpu;
use crate::images::Images;
use crate::text_sizes::TextSizes;
use crate::texture;

/// The largest em, in pixels, that is rasterised. Larger text is magnified from this.
const MAX_EM: f32 = 512.0;
/// How many texels of glyphs that are not on screen are kept: several thousand glyphs, in 4 MiB.
const SPARE_TEXELS: u32 = 1 << 20;
/// What a blank glyph counts as, so that those are evicted too.
const BLANK_TEXELS: u32 = 64;
/// Clear texels around each picture, into which a turned glyph's edge can fade.
const BORDER: u32 = 1;
/// The size that a text is shaped at while its own keeps changing.
const SHAPING_SIZE: f32 = 16.0;
/// How far the middle of an inline image is above the baseline, in ems: about that of a capital letter.
const IMAGE_RISE: f32 = 0.35;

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
    outlines: FxHashMap<(GlyphKey, Outline), Cached>,
    sizes: TextSizes,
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
            let outlines = self.outlines.extract_if(|_, cached| cached.last_used != self.frame);
            let unused = unused.map(|(_, cached)| cached).chain(outlines.map(|(_, cached)| cached));
            unused.filter_map(|cached| cached.picture).for_each(|picture| atlas.free(gpu, picture.place));
            self.new_texels = 0;
        }
        self.frame += 1;
        self.sizes.begin_frame();
    }

    /// Gives `emit` a sprite, and the page it is on, for each glyph of `text` that may be seen.
    pub fn sprites(
        &mut self,
        sources: &mut Sources,
        images: &Images,
        (records, text): (&Records, &TextRecord),
        material: &Material,
        mut emit: impl FnMut(Quad, PageId),
    ) {
        let Setting { style, scale, unit, bits } = self.setting(text, material);
        self.laid_out.clear();
        let size = sources.assets.layout(records.string(text), &style, scale, &mut self.laid_out);
        let pivot = (text.pivot * size * scale).round();

        let origin = material.transform.transform_point2(text.position);
        let turn = material.transform.transform_vector2(Vec2::from_angle(text.rotation)) * unit;
        // Few glyphs reach further than one em from their pen, and ligatures a few.
        let reach = 4.0 * text.style.size + text.shadow.0.abs().max_element() + text.outline.0.abs();
        let margin = reach * text.scale * material.scale();
        let near = Rect { min: material.scissor.min - margin, max: material.scissor.max + margin };
        let spans = &records.spans[text.spans.clone()];

        let outline = Outline::new(text.outline.0 * text.scale / unit, material.pixel_art);
        let coats = [
            (text.shadow.1.a > 0, outline, (text.shadow.0 * text.scale / unit).round(), Some(text.shadow.1)),
            (!outline.is_none(), outline, Vec2::ZERO, Some(text.outline.1)),
            (true, Outline::default(), Vec2::ZERO, None),
        ];
        for (_, outline, shift, paint) in coats.into_iter().filter(|(is_wanted, ..)| *is_wanted) {
            for glyph in &self.laid_out {
                let pen = glyph.position.as_vec2() - pivot + shift;
                if glyph.byte >= text.revealed || !near.contains(origin + turn.rotate(pen)) {
                    continue;
                }
                let span = spans[..spans.partition_point(|span| span.byte <= glyph.byte)].last();
                let quad = |corner: Vec2, size: Vec2, region, color, bits| Quad {
                    position: text.position,
                    size: size * unit,
                    region,
                    color,
                    bits,
                    offset: corner * unit,
                    rotation: text.rotation,
                    flash: Color::TRANSPARENT,
                };
                if let Some(&Span { image: Some((slot, region)), .. }) = span {
                    let Rect { min, max } = inline_image(region, style.size * scale);
                    let color = Color { a: text.color.a, ..Color::WHITE };
                    let page = images.page_of(slot as usize).filter(|_| paint.is_none());
                    page.inspect(|&page| emit(quad(pen + min, max - min, region, color, bits | slot), page));
                    continue;
                }

                let rasterize = || {
                    let image = sources.assets.rasterize(glyph.key).map(|image| outline.apply(image));
                    let cached =
                        Cached { picture: image.and_then(|image| upload(sources, &image)), last_used: 0 };
                    self.new_texels = self.new_texels.saturating_add(cached.texels());
                    cached
                };
                let cached = match outline.is_none() {
                    true => self.cache.entry(glyph.key).or_insert_with(rasterize),
                    false => self.outlines.entry((glyph.key, outline)).or_insert_with(rasterize),
                };
                cached.last_used = self.frame;
                let Some(Picture { place, offset, colored }) = cached.picture else { continue };

                let own = span.map_or(text.color, |span| span.color);
                let color = match paint {
                    // It fades with the text.
                    Some(paint) => paint * Color { a: own.a, ..Color::WHITE },
                    None if colored => Color { a: own.a, ..Color::WHITE },
                    None => own,
                };
                let (min, max) = (place.origin, place.origin + place.size);
                let region = [min.x, min.y, max.x, max.y].map(|texel| texel as u16);
                emit(quad(pen + offset.as_vec2(), place.size.as_vec2(), region, color, bits), place.page);
            }
        }
    }

    fn setting(&mut self, text: &TextRecord, material: &Material) -> Setting {
        let mut scale = (material.scale() * text.scale).min(MAX_EM / text.style.size);
        if material.transform.matrix2.x_axis.y != 0.0 {
            // Under a turning camera the last digits vary, which must not make every glyph a new one.
            scale = f32::from_bits((scale.to_bits() + 0x80) & !0xff);
        }
        let Some(pixels) = self.sizes.stand_in(text.style.size * scale) else {
            return Setting {
                style: text.style,
                scale,
                unit: text.scale / scale,
                bits: text.bits | bits::CRISP,
            };
        };
        // A text that does not wrap has the same shape at any size.
        let size = if text.style.wrap.is_some() { text.style.size } else { SHAPING_SIZE };
        let unit = text.scale * text.style.size / pixels;
        Setting { style: TextStyle { size, ..text.style }, scale: pixels / size, unit, bits: text.bits }
    }
}

/// How a text is laid out and rasterised.
struct Setting {
    style: TextStyle,
    /// Texels for each unit of the style.
    scale: f32,
    /// The size of a texel in the units that are drawn in.
    unit: f32,
    bits: u32,
}

/// Where an image with this `region` lies from its pen, in a text whose size is `em`.
fn inline_image([left, top, right, bottom]: [u16; 4], em: f32) -> Rect {
    let texels = vec2((right - left).into(), (bottom - top).into());
    Rect::centered(vec2(0.5, -IMAGE_RISE) * em, texels * em / texels.max_element())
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
