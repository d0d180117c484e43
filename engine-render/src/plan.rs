//! A frame as the GPU will get it: render passes, their draw calls, and the quads and triangles of those in order.

use std::iter::once;
use std::ops::Range;

use engine_core::canvas::records::{Demand, Effect, Geometry, KeptMesh, Material, MeshRecord, Quad, bits};
use engine_core::canvas::{AnyShader, Color};
use engine_core::math::{Rect, UVec2, Vec2};

use crate::atlas::{FIRST_PAGE, PageId};
use crate::bindings::Block;
use crate::images::Images;
use crate::shader_images::Slots;

/// Which shader draws a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Program {
    /// The engine's cheapest that meets the demand.
    BuiltIn(Demand),
    /// Undoes the conversion that an sRGB output is about to make.
    Decode,
    /// The game's own.
    Custom(AnyShader, Fit),
}

/// How a picture lies under a game's shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fit {
    Any,
    /// Each texel is on one pixel, so that it needs no filter.
    Exact,
}

impl Fit {
    /// Only [`Canvas::cover`](engine_core::canvas::Canvas::cover) and its like are looked for.
    pub fn of(material: &Material, quads: &[Quad]) -> Self {
        let &[Quad { position, size, region: [0, 0, width, height], offset, rotation, flash, bits, .. }] =
            quads
        else {
            return Self::Any;
        };
        let is_exact = material.transform == Default::default()
            && (Rect { min: position, max: position + size }) == material.scissor
            && size == Vec2::new(width.into(), height.into())
            && (offset, rotation, flash.a) == (Vec2::ZERO, 0.0, 0)
            && bits & (bits::BOX | bits::PATCH | bits::TRANSPOSED) == 0;
        if is_exact { Self::Exact } else { Self::Any }
    }
}

impl Program {
    /// One that does the work of both.
    fn with(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::BuiltIn(ours), Self::BuiltIn(theirs)) => Some(Self::BuiltIn(ours.max(theirs))),
            _ => (self == other).then_some(self),
        }
    }
}

/// How quads are to be drawn.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// Its `effect` is an index into [`Plan::blocks`].
    pub material: Material,
    pub program: Program,
}

/// What a batch is made of.
#[derive(PartialEq)]
pub(crate) enum Shapes {
    Quads,
    /// Of meshes that were given in this frame.
    Triangles,
    /// With the bits of its record.
    Kept(KeptMesh, u32),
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
    pub steps: Vec<Step>,
    pub batches: Vec<Batch>,
    /// The uniforms of effects. The painter appends one view for each batch.
    pub blocks: Vec<Block>,
    /// The images of each effect.
    pub effect_images: Vec<Slots>,
    pub quad_count: u32,
    pub index_count: u32,
    index_segments: Vec<Range<u32>>,
    /// Glyphs and copies of the screen.
    own_quads: Vec<Quad>,
    /// Naming the canvas's quads, and not copying them here, saves a pass over them.
    segments: Vec<(Origin, Range<u32>)>,
}

impl Plan {
    pub fn clear(&mut self) {
        self.steps.clear();
        self.batches.clear();
        self.blocks.clear();
        self.own_quads.clear();
        self.segments.clear();
        self.effect_images.clear();
        self.index_segments.clear();
        (self.quad_count, self.index_count) = (0, 0);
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
        ranges: impl Iterator<Item = Range<u32>>,
    ) {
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

    pub fn add_quad(&mut self, style: &Style, page: PageId, quad: Quad) {
        let index = self.own_quads.len() as u32;
        self.own_quads.push(quad);
        self.add(style, Some(page), Origin::Renderer, once(index..index + 1));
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
        self.add_quad(&Style { material, program }, page, quad);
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
            && last.style.material == style.material
            && last.page.zip(page).is_none_or(|(ours, theirs)| ours == theirs)
            && let Some(program) = last.style.program.with(style.program)
        {
            (last.style.program, last.page, last.range.end) = (program, last.page.or(page), range.end);
        } else if !range.is_empty() {
            self.batches.push(Batch { style: *style, page, shapes, range });
            step.batches.end += 1;
        }
    }
}
