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
mod order;
mod outline;
mod polygon;
mod radix;
pub mod records;
mod screen;
mod shape;
mod sprite;
mod state;
mod text;

pub use camera::Camera;
pub use color::Color;
pub use polygon::PolygonBuilder;
pub use screen::{Resolution, Screen};
pub use shape::ShapeBuilder;
pub use sprite::{NinePatch, Sprite};
pub use state::Blend;
pub use text::TextBuilder;

use crate::assets::{AssetSystem, ImageId};
use crate::math::{Rect, UVec2, Vec2};
use records::{Content, Demand, Piece, Records, Run, slot};
use state::State;

pub(crate) mod prelude {
    pub use super::{Blend, Camera, Canvas, Color, NinePatch, Resolution, Screen, Sprite};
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
    /// Whether the last piece can take more quads.
    piece_is_open: bool,
    /// How often the viewport has changed.
    stages: u32,
    main_camera: Option<Camera>,
    /// By slot.
    image_sizes: Vec<Option<(ImageId, [u16; 2])>>,
    asset_revision: Option<u64>,
    polygon_scratch: polygon::Scratch,
}

impl Canvas {
    /// The most numbers that a shader's uniforms can hold.
    pub const MAX_UNIFORMS: usize = 64;

    /// Empties the canvas for a new frame that draws the images of `assets`. The engine calls this.
    pub fn begin(&mut self, screen: Screen, assets: &dyn AssetSystem) {
        self.records.restart(screen);
        self.stages = 0;
        self.main_camera = None;
        self.enter(State::new(screen, records::Pass::Screen));
        if self.asset_revision.replace(assets.revision()) != Some(assets.revision()) {
            self.learn_image_sizes(assets);
        }
        self.draw_bars(&screen);
    }

    /// What has been drawn, for a renderer.
    pub fn records(&self) -> &Records {
        &self.records
    }

    fn learn_image_sizes(&mut self, assets: &dyn AssetSystem) {
        let sizes = &mut self.image_sizes;
        sizes.clear();
        assets.image_versions(&mut |id, _| {
            sizes.resize(sizes.len().max(slot(id) + 1), None);
            let narrow = |size: UVec2| size.to_array().map(|side| side.min(u16::MAX.into()) as u16);
            sizes[slot(id)] = assets.image(id).map(|image| (id, narrow(image.size)));
        });
    }

    #[inline]
    fn image_size(&mut self, call: &'static str, image: ImageId) -> Option<[u16; 2]> {
        match self.image_sizes.get(slot(image)) {
            Some(&Some((id, size))) if id == image => Some(size),
            _ => {
                self.refuse(call, "the image does not exist");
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

    /// Whether something within `reach` of `center` on both axes is finite and may be seen. If so, the last
    /// piece is ready for its quads, sorted by the height `foot`.
    #[inline(always)]
    fn admit(&mut self, call: &'static str, center: Vec2, reach: Vec2, foot: f32) -> bool {
        // A NaN or infinite centre fails the comparison, so the usual case needs no test of its own.
        let gap = (center - self.state.visible_center).abs() - reach;
        let half = self.state.visible_half_size;
        if gap.x <= half.x && gap.y <= half.y && reach.element_sum() < f32::INFINITY {
            if !self.piece_is_open {
                self.open_quads(foot);
            }
            return true;
        }
        if !gap.is_finite() {
            self.refuse(call, NOT_FINITE);
        }
        false
    }

    /// Kept out of line, so that the game's loop over its sprites stays small.
    #[inline(never)]
    fn open_quads(&mut self, foot: f32) {
        let start = self.records.quads.len() as u32;
        self.open_piece(foot, Content::Quads { start, end: start });
        self.piece_is_open = !self.state.y_sort;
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
        self.piece_is_open = false;
    }

    fn open_run(&mut self) {
        let State { pass, stage, material, .. } = self.state;
        let runs = &mut self.records.runs;
        if runs.last().is_none_or(|last| (last.pass, last.stage, last.material) != (pass, stage, material)) {
            runs.push(Run { pass, stage, material, demand: Demand::Sprites });
        }
        self.run_is_open = true;
    }

    #[inline]
    fn close_run(&mut self) {
        (self.run_is_open, self.piece_is_open) = (false, false);
    }

    #[inline]
    fn demand(&mut self, demand: Demand) {
        if let Some(run) = self.records.runs.last_mut() {
            run.demand = run.demand.max(demand);
        }
    }

    #[cold]
    fn refuse(&mut self, call: &'static str, reason: &'static str) {
        crate::warn_once!("Canvas::{call} was ignored: {reason}");
    }
}
