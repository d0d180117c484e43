//! What a game draws into.
//!
//! ```
//! # use engine_core::prelude::*;
//! fn draw(canvas: &mut Canvas, hero: ImageId, position: Vec2, score: u32) {
//!     canvas.clear(Color::hex(0x1d2b53));
//!
//!     canvas.set_camera(Camera::at(position).zoom(2.0));
//!     canvas.rect(Rect::new(0.0, 200.0, 640.0, 16.0), Color::GRAY).rounded(4.0);
//!     canvas.sprite(Sprite::new(hero, position).flip_x(true));
//!
//!     canvas.screen_space();
//!     canvas.text(format_args!("Score {score}"), vec2(8.0, 8.0)).size(24.0);
//! }
//! ```

mod camera;
mod color;
mod mesh;
mod order;
mod outline;
mod polygon;
mod radix;
pub mod records;
mod screen;
mod seams;
mod shaders;
mod shape;
mod sprite;
mod state;
mod targets;
mod text;

pub use camera::Camera;
pub use color::Color;
pub use mesh::{Mesh, MeshBuilder, Triangles, Vertex};
pub use polygon::PolygonBuilder;
pub use screen::{Resolution, Screen};
pub use shaders::{AnyShader, StaticShader};
pub use shape::ShapeBuilder;
pub use sprite::{NinePatch, Sprite};
pub use state::Blend;
pub use targets::Offscreen;
pub use text::TextBuilder;

use std::cell::Cell;

use slotmap::Key;
use wide::f32x4;

use crate::assets::{AssetSystem, Filter, ImageId};
use crate::math::{Rect, UVec2, Vec2};
use records::{Content, Demand, Piece, Records, Run, slot};
use state::State;

pub(crate) mod prelude {
    pub use super::{
        Blend, Camera, Canvas, Color, Mesh, NinePatch, Offscreen, Resolution, Screen, Sprite, Vertex,
    };
}

const NOT_FINITE: &str = "a value is NaN or infinite";

/// One frame's drawing, as plain records. It is reused from frame to frame.
///
/// Higher layers cover lower ones, and within a layer later calls cover earlier ones. Each frame starts in
/// screen space on layer 0. What is out of view is dropped at once, and so, with one warning, is a call
/// with a NaN or infinite value.
#[derive(Default)]
pub struct Canvas {
    records: Records,
    state: State,
    /// Whether the last run has the current state.
    run_is_open: bool,
    /// Whether the last piece can take more quads of any kind.
    piece_is_open: bool,
    /// Set while it can take more sprites: the demand of its run.
    sprite_allowance: Option<Demand>,
    /// How often the viewport has changed.
    stages: u32,
    main_camera: Option<Camera>,
    /// The size of each image, by slot. This frame's off-screen pictures follow the assets' slots.
    images: Vec<Option<KnownImage>>,
    asset_slots: usize,
    /// The version of each image's pixels, by slot.
    image_versions: Vec<u64>,
    /// The images that hold what was drawn into them.
    drawn_into: Vec<ImageId>,
    drawings_are_lost: Cell<bool>,
    asset_revision: Option<u64>,
    polygon_scratch: polygon::Scratch,
    seams: seams::Seams,
    /// Those of the longest strip so far. Every strip's begin the same.
    strip_indices: Vec<u32>,
}

impl Canvas {
    /// Empties the canvas for a new frame that draws the images of `assets`. The engine calls this.
    pub fn begin(&mut self, screen: Screen, assets: &dyn AssetSystem) {
        self.records.restart(screen);
        self.stages = 0;
        self.main_camera = None;
        self.enter(State::new(screen, records::Pass::Screen));
        self.seams.clear();
        self.images.truncate(self.asset_slots);
        if self.drawings_are_lost.take() {
            self.drawn_into.clear();
        }
        if self.asset_revision.replace(assets.revision()) != Some(assets.revision()) {
            self.learn_images(assets);
        }
        self.draw_bars(&screen);
    }

    /// What has been drawn, for a renderer.
    pub fn records(&self) -> &Records {
        &self.records
    }

    /// For a renderer to say that what was drawn into images, in this frame or before, is gone.
    pub fn lose_drawings(&self) {
        self.drawings_are_lost.set(true);
    }

    fn learn_images(&mut self, assets: &dyn AssetSystem) {
        let Self { images, image_versions, drawn_into, .. } = self;
        images.clear();
        // No image has slot 0.
        images.push(None);
        assets.image_versions(&mut |id, version| {
            images.resize(images.len().max(slot(id) + 1), None);
            images[slot(id)] = assets.image(id).map(|image| KnownImage::new(id, image.size, image.filter));

            image_versions.resize(image_versions.len().max(slot(id) + 1), 0);
            let old = std::mem::replace(&mut image_versions[slot(id)], version);
            if old != version && assets.changed_pixels(id, old).is_none() {
                drawn_into.retain(|drawn| *drawn != id);
            }
        });
        let id_in = |slot: usize| Some(images.get(slot)?.as_ref()?.id);
        drawn_into.retain(|&drawn| id_in(slot(drawn)) == Some(drawn.data().as_ffi()));
        self.asset_slots = images.len();
    }

    #[inline(always)]
    fn known_image(&mut self, call: &'static str, image: ImageId) -> Option<KnownImage> {
        match self.images.get(slot(image)) {
            Some(&Some(known)) if known.id == image.data().as_ffi() => Some(known),
            _ => {
                self.refuse(call, "the image does not exist, or was unloaded");
                None
            }
        }
    }

    fn draw_bars(&mut self, screen: &Screen) {
        let (area, window) = (screen.area(), screen.window_size().as_vec2());
        let bars = [
            (Vec2::ZERO, window.with_y(area.min.y)),
            (Vec2::ZERO.with_y(area.max.y), window),
            (Vec2::ZERO, window.with_x(area.min.x)),
            (Vec2::ZERO.with_x(area.max.x), window),
        ];
        self.overlay(|canvas| {
            let scale = canvas.screen().scale();
            for (min, max) in bars.into_iter().filter(|(min, max)| min.cmplt(*max).all()) {
                canvas.rect(Rect { min: min / scale, max: max / scale }, Color::BLACK);
            }
        });
    }

    /// Makes the last piece ready for quads with this `demand`, sorted by the height `foot`.
    #[inline(always)]
    fn expect_quads(&mut self, demand: Demand, foot: f32) {
        if !self.piece_is_open || self.sprite_allowance < Some(demand) {
            self.open_quads(demand, foot);
        }
    }

    /// Whether something within `reach` of `center` on both axes is finite and may be seen.
    #[inline(always)]
    fn sees(&mut self, call: &'static str, center: Vec2, reach: Vec2) -> bool {
        // A NaN or infinite centre fails the comparisons, so the usual case needs no test of its own.
        let distance = (center - self.state.visible_center).abs();
        let half = self.state.visible_half_size;
        let values = f32x4::from_array([distance.x, distance.y, reach.x, reach.y]);
        let limits = f32x4::from_array([half.x + reach.x, half.y + reach.y, f32::MAX, f32::MAX]);
        if values.simd_le(limits).all() {
            return true;
        }
        if !(distance + reach).is_finite() {
            self.refuse(call, NOT_FINITE);
        }
        false
    }

    /// Kept out of line, so that the game's loops stay small.
    #[inline(never)]
    fn open_quads(&mut self, demand: Demand, foot: f32) {
        let allowed = self.raise_demand(demand);
        let start = self.records.quads.len() as u32;
        self.open_piece(foot, Content::Quads { start, end: start });
        (self.piece_is_open, self.sprite_allowance) =
            (!self.state.y_sort, (!self.state.y_sort).then_some(allowed));
    }

    #[inline]
    fn open_piece(&mut self, foot: f32, content: Content) {
        if !self.run_is_open {
            self.open_run();
        }
        let (run, layer) = (self.records.runs.len() as u32 - 1, self.state.layer);
        let depth = if self.state.y_sort { order::depth(foot) } else { 0 };
        if let Some(Piece { content: Content::Quads { end, .. }, .. }) = self.records.pieces.last_mut() {
            *end = self.records.quads.len() as u32;
        }
        self.records.pieces.push(Piece { run, content, layer, depth });
        self.close_piece();
    }

    fn open_run(&mut self) {
        let State { pass, stage, material, y_sort, .. } = self.state;
        let runs = &mut self.records.runs;
        // Sorted sprites stay in one run, so that they come out as one piece.
        let goes_on = |last: &Run| {
            (last.pass, last.stage, last.material) == (pass, stage, material)
                && (y_sort || last.demand == Demand::WholeTexels)
        };
        if !runs.last().is_some_and(goes_on) {
            runs.push(Run { pass, stage, material, demand: Demand::WholeTexels });
        }
        self.run_is_open = true;
    }

    #[inline]
    fn close_piece(&mut self) {
        (self.piece_is_open, self.sprite_allowance) = (false, None);
    }

    #[inline]
    fn close_run(&mut self) {
        self.run_is_open = false;
        self.close_piece();
    }

    /// Returns the run's demand. What was drawn before keeps its own, in a run apart, unless it may be sorted
    /// in among what follows.
    fn raise_demand(&mut self, demand: Demand) -> Demand {
        if !self.run_is_open {
            self.open_run();
        }
        let Records { runs, pieces, .. } = &mut self.records;
        let index = runs.len() - 1;
        if runs[index].demand < demand {
            if !self.state.y_sort && pieces.last().is_some_and(|piece| piece.run as usize == index) {
                runs.push(Run { demand, ..runs[index] });
            } else {
                runs[index].demand = demand;
            }
        }
        runs[index].demand.max(demand)
    }

    #[cold]
    fn refuse(&mut self, call: &'static str, reason: &'static str) {
        crate::warn_once!("Canvas::{call} was ignored: {reason}");
    }
}

#[derive(Clone, Copy)]
struct KnownImage {
    /// As one number, which compares at once.
    id: u64,
    size: [u16; 2],
    /// The same, to spare each sprite a conversion.
    texels: Vec2,
    filter: Option<Filter>,
}

impl KnownImage {
    fn new(id: ImageId, size: UVec2, filter: Option<Filter>) -> Self {
        let size = size.min(UVec2::splat(u16::MAX.into()));
        Self {
            id: id.data().as_ffi(),
            size: size.to_array().map(|side| side as u16),
            texels: size.as_vec2(),
            filter,
        }
    }
}
