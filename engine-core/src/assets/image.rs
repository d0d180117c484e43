use serde::{Deserialize, Serialize};

use crate::canvas::Color;
use crate::math::UVec2;

crate::state::handle::id_type! {
    /// Names an image. It stays valid when the file is reloaded.
    ImageId: Image
}

/// How an image is sampled when it is scaled or rotated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Filter {
    /// Hard-edged texels, for pixel art.
    Nearest,
    /// Smooth.
    Linear,
}

/// Pixels in memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Image {
    /// Width and height.
    pub size: UVec2,
    /// Rows from the top: sRGB red, green, blue and straight alpha, a byte each.
    #[serde(with = "serde_bytes")]
    pub rgba: Vec<u8>,
    /// `None` follows the game: nearest in pixel-art mode, else linear.
    pub filter: Option<Filter>,
}

impl Image {
    /// An image whose every pixel is what `color_at` gives for its column and row.
    pub fn from_fn(size: UVec2, mut color_at: impl FnMut(UVec2) -> Color) -> Self {
        let mut image = Self::blank(size);
        image.fill(&mut color_at);
        image
    }

    /// Not generic, so that it is optimised even where the game is not.
    fn fill(&mut self, color_at: &mut dyn FnMut(UVec2) -> Color) {
        for (row, y) in self.rgba.as_chunks_mut().0.chunks_mut(self.size.x.max(1) as usize).zip(0..) {
            for (pixel, x) in row.iter_mut().zip(0..) {
                *pixel = bytemuck::cast::<Color, [u8; 4]>(color_at(UVec2::new(x, y)));
            }
        }
    }

    /// A transparent image, as for [`Canvas::draw_to`](crate::canvas::Canvas::draw_to).
    pub fn blank(size: UVec2) -> Self {
        Self { size, rgba: vec![0; size.x as usize * size.y as usize * 4], filter: None }
    }

    /// The colour in column `x` of row `y`.
    ///
    /// # Panics
    /// If that is outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        let row = self.size.x as usize;
        bytemuck::cast_slice(&self.rgba)[y as usize * row..][..row][x as usize]
    }
}
