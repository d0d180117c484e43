use cosmic_text::{CacheKey, CacheKeyFlags, Command, SwashCache, SwashContent, Weight};
use engine_core::assets::{GlyphImage, GlyphKey, Image};
use engine_core::math::{ivec2, uvec2};

use super::fonts::{Face, Fonts};
use crate::limits::TEXT_PIXELS;

/// No real glyph reaches this many ems from its origin.
const LARGEST_GLYPH: f32 = 16.0;

/// What a [`GlyphKey`] stands for. The key holds all of it, so no table grows with the glyphs drawn.
pub(super) struct Picture {
    pub face: u16,
    pub glyph: u16,
    pub pixels: f32,
    /// How many quarters of a pixel it is shifted right.
    pub quarter: u8,
}

impl Picture {
    pub fn key(&self) -> GlyphKey {
        let low = u64::from(self.pixels.to_bits()) << 32 | u64::from(self.face) << 16 | u64::from(self.glyph);
        GlyphKey(u128::from(self.quarter) << 64 | u128::from(low))
    }

    pub fn from_key(GlyphKey(bits): GlyphKey) -> Self {
        let pixels = f32::from_bits((bits >> 32) as u32);
        Self { face: (bits >> 16) as u16, glyph: bits as u16, pixels, quarter: (bits >> 64) as u8 }
    }

    pub fn draw(&self, fonts: &mut Fonts, swash: &mut SwashCache) -> Option<GlyphImage> {
        let face = match fonts.faces.get(usize::from(self.face))? {
            Face::Outline(id) => *id,
            Face::Bitmap(bitmap) => return bitmap.draw(self.glyph, self.pixels),
        };
        let shift = (f32::from(self.quarter) / 4.0, 0.0);
        let (key, ..) =
            CacheKey::new(face, self.glyph, self.pixels, shift, Weight::NORMAL, CacheKeyFlags::empty());
        // The rasteriser allocates whatever the outline of a damaged font asks for.
        let reach = (self.pixels * LARGEST_GLYPH).min(TEXT_PIXELS * 2.0);
        let outline = swash.get_outline_commands_uncached(&mut fonts.system, key).unwrap_or_default();
        if outline.iter().any(|command| extent(command) > reach) {
            return None;
        }
        let drawn =
            swash.get_image_uncached(&mut fonts.system, key).filter(|drawn| !drawn.data.is_empty())?;
        let colored = drawn.content != SwashContent::Mask;
        let rgba = match colored {
            true => drawn.data,
            false => drawn.data.iter().flat_map(|&coverage| [255, 255, 255, coverage]).collect(),
        };
        let at = drawn.placement;
        let image = Image { size: uvec2(at.width, at.height), rgba, filter: None };
        Some(GlyphImage { image, offset: ivec2(at.left, -at.top), colored })
    }
}

fn extent(command: &Command) -> f32 {
    let points = match *command {
        Command::MoveTo(a) | Command::LineTo(a) => [a, a, a],
        Command::QuadTo(a, b) => [a, b, b],
        Command::CurveTo(a, b, c) => [a, b, c],
        Command::Close => return 0.0,
    };
    points.iter().fold(0.0, |most, point| point.x.abs().max(point.y.abs()).max(most))
}
