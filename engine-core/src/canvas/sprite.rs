use serde::{Deserialize, Serialize};

use super::records::{Demand, Quad, bits, slot};
use super::{Canvas, Color, KnownImage, NOT_FINITE, order};
use crate::assets::{Filter, ImageId};
use crate::math::{Rect, Vec2, vec2};

/// An image, or a part of one, and how to place it. Give it to [`Canvas::sprite`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Sprite {
    image: ImageId,
    position: Vec2,
    region: Option<Rect>,
    size: Option<Vec2>,
    scale: Vec2,
    pivot: Vec2,
    rotation: f32,
    tint: Color,
    flash: Color,
    bits: u32,
}

impl Sprite {
    /// All of `image`, one unit a texel, centred on `position`.
    #[inline]
    pub fn new(image: ImageId, position: Vec2) -> Self {
        Self {
            image,
            position,
            region: None,
            size: None,
            scale: Vec2::ONE,
            pivot: Vec2::splat(0.5),
            rotation: 0.0,
            tint: Color::WHITE,
            flash: Color::TRANSPARENT,
            bits: 0,
        }
    }

    /// All of `image`, made to fill `rect`. Flips keep it there, and neighbours meet without a seam.
    #[inline]
    pub fn stretched(image: ImageId, rect: Rect) -> Self {
        Self { bits: bits::ABUTS, ..Self::new(image, rect.center()).size(rect.size()) }
    }

    /// Shows only these whole texels. Those around them never bleed in, so sheets need no padding.
    #[inline]
    pub fn region(self, texels: Rect) -> Self {
        Self { region: Some(texels), ..self }
    }

    /// The point that lies at the position, and about which the sprite turns, scales and flips: (0, 0) is
    /// the top-left corner of its region and (1, 1) the bottom-right. It may lie outside.
    #[inline]
    pub fn pivot(self, pivot: Vec2) -> Self {
        Self { pivot, ..self }
    }

    /// Draws it this large, in place of one unit a texel.
    #[inline]
    pub fn size(self, size: Vec2) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Multiplies its size.
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        self.scale_xy(Vec2::splat(factor))
    }

    /// Multiplies its width and height separately.
    #[inline]
    pub fn scale_xy(self, factors: Vec2) -> Self {
        Self { scale: self.scale * factors, ..self }
    }

    /// Turns it clockwise.
    #[inline]
    pub fn rotation(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    /// Swaps left and right, if `flip`.
    #[inline]
    pub fn flip_x(self, flip: bool) -> Self {
        self.scale_xy(vec2(if flip { -1.0 } else { 1.0 }, 1.0))
    }

    /// Swaps top and bottom, if `flip`.
    #[inline]
    pub fn flip_y(self, flip: bool) -> Self {
        self.scale_xy(vec2(1.0, if flip { -1.0 } else { 1.0 }))
    }

    /// Swaps the picture's x and y, if `flip`. As in Tiled, this comes before the other two flips.
    #[inline]
    pub fn flip_diagonal(self, flip: bool) -> Self {
        Self { bits: self.bits ^ if flip { bits::TRANSPOSED } else { 0 }, ..self }
    }

    /// Multiplies its colours and opacity.
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Paints its silhouette in `color`, as strongly as the colour's alpha says.
    #[inline]
    pub fn flash(self, color: Color) -> Self {
        Self { flash: color, ..self }
    }
}

/// A picture whose corners keep their size while its edges and middle stretch: a panel or a button.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct NinePatch {
    image: ImageId,
    region: Option<Rect>,
    center: Rect,
    scale: f32,
    tint: Color,
}

impl NinePatch {
    /// `center` is the part that stretches both ways, in texels from the picture's top-left corner.
    pub fn new(image: ImageId, center: Rect) -> Self {
        Self { image, region: None, center, scale: 1.0, tint: Color::WHITE }
    }

    /// Takes the picture from these texels of a sheet.
    pub fn region(self, texels: Rect) -> Self {
        Self { region: Some(texels), ..self }
    }

    /// Draws the corners at this many units a texel.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Multiplies its colours and opacity.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

impl Canvas {
    /// Draws a sprite.
    // Inlined, the options that a call leaves alone cost nothing, and the record is built in registers. An
    // unoptimised game is better off calling the optimised copy in this crate.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sprite(&mut self, sprite: Sprite) {
        let Sprite { image, position, pivot, rotation, flash, tint: color, .. } = sprite;
        let Some(known) = self.known_image("sprite", image) else { return };
        let Some(region) = self.part_of("sprite", &known, sprite.region) else { return };
        let [left, top, right, bottom] = region;
        let texels =
            sprite.region.map_or(known.texels, |_| vec2((right - left).into(), (bottom - top).into()));
        let texels = if sprite.bits & bits::TRANSPOSED == 0 { texels } else { vec2(texels.y, texels.x) };
        let size = sprite.size.unwrap_or(texels) * sprite.scale;
        let extent = sprite.size.map_or(texels, Vec2::abs) * sprite.scale.abs();

        // Enough for any rotation. The product is 0, or NaN for a rotation that has to be refused.
        let reach = (pivot.abs() + 1.0).dot(extent) + rotation * -0.0;
        if !self.sees("sprite", position, Vec2::splat(reach)) {
            return;
        }
        let is_hard = known.filter.map_or(self.state.material.pixel_art, |filter| filter == Filter::Nearest);
        let least = self.state.shrunk_texel;
        let is_shrunk = match sprite.size {
            Some(_) => extent.cmplt(texels * least).any(),
            None => sprite.scale.abs().min_element() < least,
        };
        let demand = if !is_hard && is_shrunk {
            Demand::ShrunkSprites
        } else if flash.a != 0 {
            Demand::Shapes
        } else if is_hard && self.state.keeps_texels_whole(extent, texels, rotation) {
            Demand::WholeTexels
        } else {
            Demand::Sprites
        };
        let bits = slot(image) as u32 | sprite.bits | self.state.bits;
        let quad = || Quad { position, size, region, color, bits, offset: -pivot * size, rotation, flash };
        let quads = &mut self.records.quads;
        // With the one call last, the usual case keeps all of its values in registers.
        if Some(demand) <= self.sprite_allowance && quads.len() < quads.capacity() {
            quads.push(quad());
        } else {
            self.add_unusual_sprite(quad(), demand);
        }
    }

    /// For a sprite that begins a piece, demands more than those before it, or finds the list full.
    #[cold]
    #[inline(never)]
    fn add_unusual_sprite(&mut self, quad: Quad, demand: Demand) {
        if self.sprite_allowance < Some(demand) {
            self.open_quads(demand, 0.0);
            if let Some(crowd) = self.records.pieces.last_mut().filter(|_| self.state.y_sort) {
                crowd.depth = order::EACH_BY_PIVOT;
                self.sprite_allowance = Some(self.records.runs[crowd.run as usize].demand);
            }
        }
        self.records.quads.push(quad);
    }

    /// Fills `rect` with a nine-patch. Where it is too small for the corners, they shrink.
    pub fn nine_patch(&mut self, patch: NinePatch, rect: Rect) {
        let Some(region) = self.texels("nine_patch", patch.image, patch.region) else { return };
        if !(patch.center.size() + patch.scale).is_finite() {
            return self.refuse("nine_patch", NOT_FINITE);
        }
        if !self.sees("nine_patch", rect.center(), rect.size().abs() / 2.0) {
            return;
        }
        self.expect_quads(Demand::Sprites, rect.max.y);
        let [(xs, us), (ys, vs)] = [0, 1].map(|axis| {
            let (first, last) = (region[axis], region[axis + 2]);
            let start = first.saturating_add(patch.center.min[axis] as u16).min(last);
            let end = first.saturating_add(patch.center.max[axis] as u16).clamp(start, last);
            let (before, after) = (f32::from(start - first), f32::from(last - end));
            let length = rect.size()[axis].max(0.0);
            let scale = patch.scale.max(0.0).min(length / (before + after));
            // On a grid of binary fractions sums are exact, so that pieces share their edges to the bit.
            let edges = [0.0, before * scale, length - after * scale, length];
            (edges.map(|edge| (edge * 256.0).round() / 256.0), [first, start, end, last])
        });
        for (row, column) in (0..9).map(|piece| (piece / 3, piece % 3)) {
            let offset = vec2(xs[column], ys[row]);
            self.records.quads.push(Quad {
                position: rect.min,
                size: vec2(xs[column + 1], ys[row + 1]) - offset,
                region: [us[column], vs[row], us[column + 1], vs[row + 1]],
                color: patch.tint,
                bits: slot(patch.image) as u32 | self.state.bits,
                offset,
                rotation: 0.0,
                flash: Color::TRANSPARENT,
            });
        }
    }

    /// The part of `region` that is inside `image`, if there is any.
    pub(super) fn texels(
        &mut self,
        call: &'static str,
        image: ImageId,
        region: Option<Rect>,
    ) -> Option<[u16; 4]> {
        let known = self.known_image(call, image)?;
        self.part_of(call, &known, region)
    }

    #[inline(always)]
    fn part_of(&mut self, call: &'static str, image: &KnownImage, region: Option<Rect>) -> Option<[u16; 4]> {
        let [width, height] = image.size;
        let Some(Rect { min, max }) = region else { return Some([0, 0, width, height]) };
        let texels = [min.x as u16, min.y as u16, (max.x as u16).min(width), (max.y as u16).min(height)];
        if texels[0] < texels[2] && texels[1] < texels[3] && (max - min).element_sum().is_finite() {
            return Some(texels);
        }
        // An empty region is how an emptied bar or a blank frame is drawn.
        if !(max - min).is_finite() {
            self.refuse(call, NOT_FINITE);
        } else if (max - min).min_element() >= 1.0 {
            self.refuse(call, "the region is outside the image");
        }
        None
    }
}
