//! Thickens the picture of a glyph, which makes its outline.

use engine_core::assets::{GlyphImage, Image};
use engine_core::canvas::Color;
use engine_core::math::{IVec2, ivec2, uvec2};

/// In physical pixels. The work grows with the square of it.
const WIDEST: f32 = 32.0;

/// How a glyph is thickened. The default leaves it as it is.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Outline {
    quarter_pixels: u8,
    /// With square corners, as pixel art has.
    is_square: bool,
}

impl Outline {
    pub fn new(pixels: f32, is_square: bool) -> Self {
        let pixels = if is_square && pixels > 0.0 { pixels.round().max(1.0) } else { pixels };
        let quarter_pixels = (pixels.min(WIDEST) * 4.0).round() as u8;
        Self { quarter_pixels, is_square: is_square && quarter_pixels > 0 }
    }

    pub fn is_none(self) -> bool {
        self.quarter_pixels == 0
    }

    pub fn apply(self, glyph: GlyphImage) -> GlyphImage {
        if self.is_none() {
            return glyph;
        }
        let width = f32::from(self.quarter_pixels) / 4.0;
        let (reach, inner) = (width.ceil() as i32, glyph.image.size.as_ivec2());
        let size = inner + 2 * reach;
        let alpha = |at: IVec2| match at.cmpge(IVec2::ZERO).all() && at.cmplt(inner).all() {
            true => glyph.image.pixel(at.x as u32, at.y as u32).a,
            false => 0,
        };
        let cells = |size: IVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)));
        let brush: Vec<_> = cells(IVec2::splat(2 * reach + 1))
            .map(|at| {
                let step = (at - reach).as_vec2().abs();
                let distance = if self.is_square { step.max_element() } else { step.length() };
                (at.y * size.x + at.x, (width + 1.0 - distance).clamp(0.0, 1.0))
            })
            .filter(|(_, strength)| *strength > 0.0)
            .collect();

        let mut coverage = vec![0; size.element_product() as usize];
        for at in cells(inner).filter(|at| alpha(*at) > 0) {
            let (own, corner) = (alpha(at), at.y * size.x + at.x);
            // The brush at a pixel that is solid all round adds nothing to its neighbours'.
            let is_inside =
                [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].iter().all(|step| alpha(at + *step) == u8::MAX);
            let center = [(reach * size.x + reach, 1.0)];
            for (offset, strength) in if is_inside { &center[..] } else { &brush } {
                let pixel = &mut coverage[(corner + offset) as usize];
                *pixel = (*pixel).max((f32::from(own) * strength) as u8);
            }
        }
        let image = Image::from_fn(uvec2(size.x as u32, size.y as u32), |at| Color {
            a: coverage[(at.y * size.x as u32 + at.x) as usize],
            ..Color::WHITE
        });
        GlyphImage { image, offset: glyph.offset - reach, colored: false }
    }
}
