//! A frame as the GPU will get it: render passes, their draw calls, and the quads and triangles of those in order.

use std::iter::once;
use std::ops::Range;

use engine_core::canvas::Color;
use engine_core::canvas::records::{
    Demand, Effect, Geometry, KeptMesh, Material, MeshRecord, PatchQuad, Quad, bits,
};
use engine_core::math::{Rect, UVec2, Vec2};

use crate::atlas::{FIRST_PAGE, PageId};
use crate::bindings::Block;
use crate::images::Images;
use crate::program::Program;
use crate::shader_images::Slots;

/// Up to this many quads cost less to move than a draw call does.
const FEW_QUADS: usize = 64;
/// Moved further than this many pixels, a quad would lose precision that shows.
const FURTHEST_SHIFT: f32 = 8192.0;

/// In software, a cheaper shader for this many pixels is worth more than a draw call.
const MANY_PIXELS: f32 = 50_000.0;

/// How quads are to be drawn.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// Its `effect` is an index into [`Plan::blocks`].
    pub material: Material,
    pub program: Program,
    /// Whether they would rather have a draw call of their own than a dearer shader.
    pub is_large: bool,
}

impl Style {
    pub fn new(material: Material, program: Program) -> Self {
        Self { material, program, is_large: false }
    }

    /// One that serves for both.
    fn with(&self, other: &Self) -> Option<Self> {
        let program = self.program.with(other.program).filter(|_| self.material == other.material)?;
        let suits = |style: &Self| !style.is_large || style.program == program;
        (suits(self) && suits(other)).then_some(Self {
            program,
            is_large: self.is_large || other.is_large,
            ..*self
        })
    }
}

/// What a batch is made of.
pub(crate) enum Shapes {
    Quads,
    /// Of meshes that were given in this frame.
    Triangles,
    /// With the bits of its record.
    Kept(KeptMesh, u32),
}

impl Shapes {
    pub fn shares_buffers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Kept(ours, _), Self::Kept(theirs, _)) => {
                std::ptr::eq(ours.mesh.triangles(), theirs.mesh.triangles())
            }
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

/// One draw call.
pub(crate) struct Batch {
    pub style: Style,
    /// `None` while it holds only shapes, which any page suits.
    pub page: Option<PageId>,
    pub shapes: Shapes,
    /// Counts quads, or else indices.
    pub range: Range<u32>,
}

/// One render pass.
pub(crate) struct Step {
    /// `None` is the output.
    pub destination: Option<PageId>,
    /// The pixels, as materials count them, that it stands for.
    pub area: Rect,
    pub clear: Option<Color>,
    pub batches: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Canvas,
    Renderer,
}

#[derive(Default)]
pub(crate) struct Plan {
    is_software: bool,
    pub steps: Vec<Step>,
    pub batches: Vec<Batch>,
    /// The uniforms of effects. The painter appends one view for each batch.
    pub blocks: Vec<Block>,
    /// The images of each effect.
    pub effect_images: Vec<Slots>,
    pub quad_count: u32,
    pub index_count: u32,
    index_segments: Vec<Range<u32>>,
    /// Glyphs, quads that were moved, and copies of the screen.
    own_quads: Vec<Quad>,
    /// The first of those that is in no batch yet, and the page that they need.
    unbatched: (u32, Option<PageId>),
    /// Naming the canvas's quads, and not copying them here, saves a pass over them.
    segments: Vec<(Origin, Range<u32>)>,
}

impl Plan {
    pub fn new(is_software: bool) -> Self {
        Self { is_software, ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.steps.clear();
        self.batches.clear();
        self.blocks.clear();
        self.own_quads.clear();
        self.segments.clear();
        self.effect_images.clear();
        self.index_segments.clear();
        (self.quad_count, self.index_count, self.unbatched) = (0, 0, (0, None));
    }

    /// Returns its index.
    pub fn add_effect(&mut self, effect: &Effect) -> u32 {
        self.blocks.push(effect.uniforms);
        self.effect_images.push(effect.images);
        self.blocks.len() as u32 - 1
    }

    /// All indices in drawing order, given the canvas's.
    pub fn indices<'a>(&'a self, canvas: &'a [u32]) -> impl Iterator<Item = &'a [u32]> {
        self.index_segments.iter().map(|range| &canvas[range.start as usize..range.end as usize])
    }

    /// Whether the current step may read `page`, which it may not if it draws there.
    pub fn may_read(&self, page: Option<PageId>) -> bool {
        let is_destination = page.is_some() && self.steps.last().is_some_and(|step| step.destination == page);
        if is_destination {
            engine_core::warn_once!(
                "Canvas::draw_to: an image cannot be drawn into itself, so that was left out"
            );
        }
        !is_destination
    }

    pub fn add_mesh(&mut self, style: &Style, images: &Images, mesh: &MeshRecord) {
        let page = images.page_of((mesh.bits & bits::IMAGE) as usize);
        match &mesh.geometry {
            _ if !self.may_read(page) => {}
            Geometry::Indices(range) => {
                match self.index_segments.last_mut() {
                    Some(last) if last.end == range.start => last.end = range.end,
                    _ => self.index_segments.push(range.clone()),
                }
                let start = self.index_count;
                self.index_count += range.end - range.start;
                self.add_batch(style, page, Shapes::Triangles, start..self.index_count);
            }
            Geometry::Kept(kept) => {
                let all = 0..kept.mesh.triangles().indices.len() as u32;
                self.add_batch(style, page, Shapes::Kept(kept.clone(), mesh.bits), all);
            }
        }
    }

    /// All quads in drawing order, given the canvas's.
    pub fn quads<'a>(&'a self, canvas: &'a [Quad]) -> impl Iterator<Item = &'a [Quad]> {
        self.segments.iter().map(move |(origin, range)| {
            let quads = if *origin == Origin::Canvas { canvas } else { &self.own_quads };
            &quads[range.start as usize..range.end as usize]
        })
    }

    pub fn begin_step(&mut self, destination: Option<PageId>, area: Rect, clear: Option<Color>) {
        self.steps.push(Step { destination, area, clear, batches: self.batches.len()..self.batches.len() });
    }

    /// Adds ranges of the canvas's quads, split wherever the page changes.
    pub fn add_ranges(
        &mut self,
        style: &Style,
        images: &Images,
        quads: &[Quad],
        ranges: impl Iterator<Item = Range<u32>> + Clone,
    ) {
        let is_large = self.is_software && covers_many_pixels(style, quads, ranges.clone());
        let style = &Style { is_large, ..*style };
        if let Some((style, shift)) = self.join(style)
            && ranges.clone().flatten().nth(FEW_QUADS).is_none()
            // Moved, two neighbours could round apart and open a seam.
            && ranges.clone().flatten().all(|index| quads[index as usize].bits & bits::ABUTS == 0)
        {
            for quad in ranges.flatten().map(|index| quads[index as usize]) {
                self.add_quad(&style, images.page_of((quad.bits & bits::IMAGE) as usize), moved(quad, shift));
            }
            return self.end_quads(&style);
        }
        if !images.is_scattered() {
            return self.add(style, Some(FIRST_PAGE), Origin::Canvas, ranges);
        }
        for range in ranges {
            let (mut start, mut page) = (range.start, None);
            for index in range.clone() {
                let needed = images.page_of((quads[index as usize].bits & bits::IMAGE) as usize);
                if needed.is_some() && page.is_some() && needed != page {
                    self.add(style, page, Origin::Canvas, once(start..index));
                    start = index;
                }
                page = needed.or(page);
            }
            self.add(style, page, Origin::Canvas, once(start..range.end));
        }
    }

    /// If `style` differs from the last batch's only in its translation: that one, and how far a quad has to
    /// move to be drawn in the same place under it.
    pub fn join(&self, style: &Style) -> Option<(Style, Vec2)> {
        let last = self.batches[self.steps.last()?.batches.clone()].last()?;
        let (ours, theirs) = (style.material.transform, last.style.material.transform);
        let (pixels, material) =
            (ours.translation - theirs.translation, Material { transform: theirs, ..style.material });
        if pixels == Vec2::ZERO
            || !matches!(last.shapes, Shapes::Quads)
            || (ours.matrix2, material) != (theirs.matrix2, last.style.material)
        {
            return None;
        }
        let axis = ours.matrix2.x_axis;
        let shift = Vec2::new(axis.dot(pixels), axis.perp_dot(pixels)) / axis.length_squared();
        // In pixel art, a rounding error could snap a sprite to the next pixel.
        let is_exact = !material.pixel_art || (shift * 256.0).fract() == Vec2::ZERO;
        (is_exact && pixels.abs().max_element() <= FURTHEST_SHIFT)
            .then_some((Style { material, ..*style }, shift))
    }

    /// After the last of a style, call [`end_quads`](Self::end_quads).
    #[inline]
    pub fn add_quad(&mut self, style: &Style, page: Option<PageId>, quad: Quad) {
        if page.zip(self.unbatched.1).is_some_and(|(ours, theirs)| ours != theirs) {
            self.end_quads(style);
        }
        self.unbatched.1 = page.or(self.unbatched.1);
        self.own_quads.push(quad);
    }

    pub fn end_quads(&mut self, style: &Style) {
        let end = self.own_quads.len() as u32;
        let (start, page) = std::mem::replace(&mut self.unbatched, (end, None));
        if start < end {
            self.add(style, page, Origin::Renderer, once(start..end));
        }
    }

    /// Adds a copy of `area` of `page` to the same place in a destination of the same `size`.
    pub fn add_copy(&mut self, page: PageId, size: UVec2, area: Rect, program: Program, effect: &Effect) {
        let material = Material {
            scissor: Rect { min: Vec2::ZERO, max: size.as_vec2() },
            effect: Some(self.add_effect(effect)),
            ..Material::default()
        };
        let quad = Quad {
            position: area.min,
            size: area.size(),
            region: [area.min.x, area.min.y, area.max.x, area.max.y].map(|pixel| pixel as u16),
            color: Color::WHITE,
            ..bytemuck::Zeroable::zeroed()
        };
        let style = Style::new(material, program);
        self.add_quad(&style, Some(page), quad);
        self.end_quads(&style);
    }

    fn add(
        &mut self,
        style: &Style,
        page: Option<PageId>,
        origin: Origin,
        ranges: impl Iterator<Item = Range<u32>>,
    ) {
        if !self.may_read(page) {
            return;
        }
        let mut quads = self.quad_count..self.quad_count;
        for range in ranges {
            quads.end += range.end - range.start;
            match self.segments.last_mut() {
                Some((from, last)) if (*from, last.end) == (origin, range.start) => last.end = range.end,
                _ => self.segments.push((origin, range)),
            }
        }
        self.quad_count = quads.end;
        self.add_batch(style, page, Shapes::Quads, quads);
    }

    #[inline]
    fn add_batch(&mut self, style: &Style, page: Option<PageId>, shapes: Shapes, range: Range<u32>) {
        let Some(step) = self.steps.last_mut() else { return };
        if let Some(last) = self.batches[step.batches.clone()].last_mut()
            && matches!(
                (&last.shapes, &shapes),
                (Shapes::Quads, Shapes::Quads) | (Shapes::Triangles, Shapes::Triangles)
            )
            && last.page.zip(page).is_none_or(|(ours, theirs)| ours == theirs)
            && let Some(shared) = last.style.with(style)
        {
            (last.style, last.page, last.range.end) = (shared, last.page.or(page), range.end);
        } else if !range.is_empty() {
            self.batches.push(Batch { style: *style, page, shapes, range });
            step.batches.end += 1;
        }
    }
}

fn moved(quad: Quad, shift: Vec2) -> Quad {
    if quad.bits & bits::PATCH == 0 {
        // A box has its centre in the same place.
        return Quad { position: quad.position + shift, ..quad };
    }
    let patch: PatchQuad = bytemuck::cast(quad);
    let (corners, last_corner) = (patch.corners.map(|corner| corner + shift), patch.last_corner + shift);
    bytemuck::cast(PatchQuad { corners, last_corner, ..patch })
}

/// Asked only of sprites: what has shapes is drawn with next to the dearest shader anyway.
fn covers_many_pixels(style: &Style, quads: &[Quad], ranges: impl Iterator<Item = Range<u32>>) -> bool {
    let mut units_left = MANY_PIXELS / style.material.transform.matrix2.determinant().abs();
    matches!(style.program, Program::BuiltIn(Demand::WholeTexels | Demand::Sprites))
        && ranges.flatten().any(|index| {
            units_left -= quads[index as usize].size.element_product().abs();
            units_left <= 0.0
        })
}
