//! A frame as the GPU will get it: render passes, their draw calls, and the quads of those in order.

use std::iter::once;
use std::ops::Range;

use engine_core::assets::ShaderId;
use engine_core::canvas::Color;
use engine_core::canvas::records::{Demand, Material, Quad, bits};
use engine_core::math::{Rect, UVec2, Vec2};

use crate::atlas::{FIRST_PAGE, PageId};
use crate::bindings::Block;
use crate::images::Images;

/// Which shader draws a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Program {
    /// The engine's cheapest that meets the demand.
    BuiltIn(Demand),
    /// Undoes the conversion that an sRGB output is about to make.
    Decode,
    /// The game's own.
    Custom(ShaderId),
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

/// One draw call.
pub(crate) struct Batch {
    pub style: Style,
    /// `None` while it holds only shapes, which any page suits.
    pub page: Option<PageId>,
    pub quads: Range<u32>,
}

/// One render pass.
pub(crate) struct Step {
    /// `None` is the output.
    pub destination: Option<PageId>,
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
    pub quad_count: u32,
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
        self.quad_count = 0;
    }

    /// All quads in drawing order, given the canvas's.
    pub fn quads<'a>(&'a self, canvas: &'a [Quad]) -> impl Iterator<Item = &'a [Quad]> {
        self.segments.iter().map(move |(origin, range)| {
            let quads = if *origin == Origin::Canvas { canvas } else { &self.own_quads };
            &quads[range.start as usize..range.end as usize]
        })
    }

    pub fn begin_step(&mut self, destination: Option<PageId>, clear: Option<Color>) {
        self.steps.push(Step { destination, clear, batches: self.batches.len()..self.batches.len() });
    }

    /// Adds ranges of the canvas's quads, split wherever the page changes.
    pub fn add_ranges(
        &mut self,
        style: &Style,
        images: &Images,
        quads: &[Quad],
        ranges: impl Iterator<Item = Range<u32>>,
    ) {
        if !images.scattered {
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
    pub fn add_copy(&mut self, page: PageId, size: UVec2, area: Rect, program: Program, uniforms: Block) {
        self.blocks.push(uniforms);
        let material = Material {
            scissor: Rect { min: Vec2::ZERO, max: size.as_vec2() },
            effect: Some(self.blocks.len() as u32 - 1),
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
        let Some(step) = self.steps.last_mut() else { return };
        if page.is_some() && page == step.destination {
            engine_core::warn_once!(
                "Canvas::draw_to: an image cannot be drawn into itself, so that was left out"
            );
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

        if let Some(last) = self.batches[step.batches.clone()].last_mut()
            && last.style.material == style.material
            && last.page.zip(page).is_none_or(|(ours, theirs)| ours == theirs)
            && let Some(program) = last.style.program.with(style.program)
        {
            (last.style.program, last.page, last.quads.end) = (program, last.page.or(page), quads.end);
        } else if !quads.is_empty() {
            self.batches.push(Batch { style: *style, page, quads });
            step.batches.end += 1;
        }
    }
}
