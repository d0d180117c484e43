use serde::{Deserialize, Serialize};

use super::Image;
use crate::math::IVec2;

crate::state::handle::id_type! {
    /// Names a font.
    FontId: Font
}

/// The character that stands for an image in a text. It is as wide as the text's size.
pub const INLINE_IMAGE: char = '\u{fffc}';

/// How the lines of a text line up with each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Align {
    /// Flush left.
    #[default]
    Left,
    /// Centred.
    Center,
    /// Flush right.
    Right,
}

/// All that decides the shape of a text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextStyle {
    /// `None` is the built-in font.
    pub font: Option<FontId>,
    /// The height of the em square.
    pub size: f32,
    /// The width at which lines wrap.
    pub wrap: Option<f32>,
    /// How lines line up: within `wrap` if there is one, else within the longest.
    pub align: Align,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self { font: None, size: 16.0, wrap: None, align: Align::Left }
    }
}

/// Names one picture of a glyph: its font, size in physical pixels and sub-pixel offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphKey(pub u128);

/// One placed glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// Which picture.
    pub key: GlyphKey,
    /// The pen position, in physical pixels from the text's top-left corner.
    pub position: IVec2,
    /// Where in the text it begins, in bytes: for colour spans.
    pub byte: u32,
}

/// The picture of a glyph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GlyphImage {
    /// White with coverage as alpha, unless `colored`.
    pub image: Image,
    /// From the pen position to the picture's top-left corner.
    pub offset: IVec2,
    /// An emoji, which takes no tint.
    pub colored: bool,
}
