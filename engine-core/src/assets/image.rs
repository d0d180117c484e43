use crate::math::UVec2;

slotmap::new_key_type! {
    /// Names an image. It stays valid when the file is reloaded.
    pub struct ImageId;
}

/// How an image is sampled when it is scaled or rotated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// Hard-edged texels, for pixel art.
    Nearest,
    /// Smooth.
    Linear,
}

/// Pixels in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Width and height.
    pub size: UVec2,
    /// Rows from the top: sRGB red, green, blue and straight alpha, a byte each.
    pub rgba: Vec<u8>,
    /// `None` follows the game: nearest in pixel-art mode, else linear.
    pub filter: Option<Filter>,
}
