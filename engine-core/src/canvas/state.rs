//! The settings that apply to whatever is drawn next.

use serde::{Deserialize, Serialize};

use super::records::{Material, Pass, SHRUNK, bits};
use super::{Camera, Canvas, Color, NOT_FINITE, Screen};
use crate::math::{Affine2, Rect, Vec2, vec2};

/// How a colour meets what is beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Blend {
    /// Covers it, as far as it is opaque.
    #[default]
    Alpha,
    /// Brightens it: fire, sparks, light.
    Additive,
    /// Darkens it: shadows, light maps.
    Multiply,
    /// Keeps the greater of the two, channel by channel.
    Lighten,
    /// Makes it transparent, as far as it is opaque: a hole in fog. On the screen, that shows as black.
    Erase,
}

/// Rough clips lie on a grid of this many pixels, so that their size seldom changes.
const ROUGH_GRID: f32 = 64.0;

#[derive(Clone, Copy, Default)]
pub(super) struct State {
    screen: Screen,
    camera: Option<Camera>,
    translation: Vec2,
    /// In physical pixels.
    clip: Rect,
    pub pass: Pass,
    /// Whether this is the space of the game's screen, as it also is in an off-screen view of it.
    pub shows_screen: bool,
    pub stage: u32,
    pub layer: i32,
    pub y_sort: bool,
    /// What every quad's own bits are combined with.
    pub bits: u32,
    pub material: Material,
    pub visible_center: Vec2,
    pub visible_half_size: Vec2,
    /// [`SHRUNK`] in the current units.
    pub shrunk_texel: f32,
    /// Pixels a unit.
    scale: f32,
    /// As `takt_view_snaps` in the renderer's shader.
    snaps: bool,
}

impl State {
    pub fn new(screen: Screen, pass: Pass) -> Self {
        Self { screen, pass, shows_screen: pass == Pass::Screen, clip: screen.area(), ..Self::default() }
            .placed()
    }

    /// The same view, with all other settings as a frame starts with them.
    pub fn afresh(self) -> Self {
        let material = Material { blend: Blend::Alpha, effect: None, ..self.material };
        Self { layer: 0, y_sort: false, bits: 0, material, clip: material.scissor, ..self }
    }

    /// Clipped to at least `rect`.
    pub fn roughly_clipped(self, rect: Rect) -> Self {
        let Rect { min, max } = bounds(self.material.transform, rect);
        let size = ((max - min + 4.0) / ROUGH_GRID).ceil() * ROUGH_GRID;
        let rough = Rect { min: min.floor() - 1.0, max: min.floor() - 1.0 + size };
        Self { clip: narrowed(self.clip, Affine2::IDENTITY, rough), ..self }.placed()
    }

    fn viewport(&self) -> Option<Rect> {
        self.camera.and_then(|camera| camera.viewport)
    }

    /// Works out all that follows from the screen, camera, translation and clip.
    fn placed(mut self) -> Self {
        let screen = self.screen;
        let to_window =
            Affine2::from_translation(screen.area().min) * Affine2::from_scale(Vec2::splat(screen.scale()));
        let transform = match self.camera {
            Some(camera) => {
                Camera { position: camera.position - self.translation, ..camera }.to_pixels(&screen)
            }
            None => {
                let moved = to_window * Affine2::from_translation(self.translation);
                let whole = Affine2 { translation: moved.translation.round(), ..moved };
                if screen.is_pixel_art() { whole } else { moved }
            }
        };
        let scissor = self.viewport().map_or(self.clip, |viewport| narrowed(self.clip, to_window, viewport));
        self.material = Material { transform, scissor, pixel_art: screen.is_pixel_art(), ..self.material };
        let visible = bounds(transform.inverse(), scissor);
        self.scale = self.material.scale();
        // A pixel more, for soft edges and snapping.
        self.visible_half_size = visible.size() / 2.0 + 1.0 / self.scale;
        self.visible_center = visible.center();
        self.shrunk_texel = SHRUNK / self.scale;
        self.snaps = transform.matrix2.x_axis.y == 0.0 && self.scale.fract() == 0.0;
        self
    }

    /// Whether no pixel of a hard sprite blends two texels. In pixel art, one does if an edge between enlarged
    /// texels falls inside it.
    #[inline(always)]
    pub fn keeps_texels_whole(&self, size: Vec2, texels: Vec2, rotation: f32) -> bool {
        let pixels = size * self.scale;
        let is_whole = || (pixels / texels).as_ivec2().as_vec2() * texels == pixels;
        !self.material.pixel_art
            || (pixels.x <= texels.x && pixels.y <= texels.y)
            || (self.snaps && rotation == 0.0 && (size == texels || is_whole()))
    }
}

/// The upright rectangle around `rect` once it is transformed.
pub(super) fn bounds(transform: Affine2, rect: Rect) -> Rect {
    let corners = [rect.min, vec2(rect.max.x, rect.min.y), vec2(rect.min.x, rect.max.y), rect.max];
    let [a, b, c, d] = corners.map(|corner| transform.transform_point2(corner));
    Rect { min: a.min(b).min(c).min(d), max: a.max(b).max(c).max(d) }
}

/// The whole pixels of `pixels` that the transformed `rect` covers too.
fn narrowed(pixels: Rect, transform: Affine2, rect: Rect) -> Rect {
    let other = bounds(transform, Rect { min: rect.min, max: rect.max.max(rect.min) });
    let min = other.min.round().max(pixels.min).min(pixels.max);
    Rect { min, max: other.max.round().min(pixels.max).max(min) }
}

impl Canvas {
    /// Sets the background of the screen, or of the picture that is being drawn into. It lies
    /// under everything, whenever it is set.
    pub fn clear(&mut self, color: Color) {
        match self.state.pass {
            Pass::Target(index) => self.records.targets[index as usize].clear = Some(color),
            Pass::Screen => self.records.clear = Some(color),
            Pass::Overlay => self.refuse("clear", "the overlay has no background"),
        }
    }

    /// The space being drawn in: the game's screen, or that of the overlay or of a target image.
    pub fn screen(&self) -> Screen {
        self.state.screen
    }

    /// What can be seen, in the units that are drawn in now. Nothing outside it needs to be drawn.
    pub fn visible_rect(&self) -> Rect {
        bounds(self.state.material.transform.inverse(), self.state.material.scissor)
    }

    /// The current camera. `None` in screen space.
    pub fn camera(&self) -> Option<Camera> {
        self.state.camera
    }

    /// The last camera of this frame that filled the screen, or else the first with a viewport.
    pub fn main_camera(&self) -> Option<Camera> {
        self.main_camera
    }

    /// Draws in world units, as `camera` sees them.
    ///
    /// Layers order what shares a viewport. What follows a change of viewport covers all that came before.
    pub fn set_camera(&mut self, camera: Camera) {
        if !camera.is_valid() {
            return self.refuse("set_camera", "a value is NaN or infinite, or the zoom is not above 0");
        }
        if self.state.shows_screen && (camera.viewport.is_none() || self.main_camera.is_none()) {
            self.main_camera = Some(camera);
        }
        self.change(State { camera: Some(camera), translation: Vec2::ZERO, ..self.state }.placed());
    }

    /// Draws in screen units, from the top-left corner.
    pub fn screen_space(&mut self) {
        self.change(State { camera: None, translation: Vec2::ZERO, ..self.state }.placed());
    }

    /// Moves all that follows by `offset`, until the camera changes or the scope ends.
    pub fn translate(&mut self, offset: Vec2) {
        if !offset.is_finite() {
            return self.refuse("translate", NOT_FINITE);
        }
        self.enter(State { translation: self.state.translation + offset, ..self.state }.placed());
    }

    /// Keeps all that follows inside `rect`, and inside any earlier clip, until the scope ends. Under a
    /// turned camera, it is the upright rectangle around `rect` that counts.
    pub fn clip(&mut self, rect: Rect) {
        if !rect.size().is_finite() {
            return self.refuse("clip", NOT_FINITE);
        }
        let clip = narrowed(self.state.clip, self.state.material.transform, rect);
        self.enter(State { clip, ..self.state }.placed());
    }

    /// The current layer.
    pub fn layer(&self) -> i32 {
        self.state.layer
    }

    /// Draws on `layer`. Higher layers cover lower ones.
    #[inline]
    pub fn set_layer(&mut self, layer: i32) {
        if std::mem::replace(&mut self.state.layer, layer) != layer {
            self.close_piece();
        }
    }

    /// While on, what is lower on the screen covers what is higher on the same layer, and all of it covers
    /// what was drawn there unsorted. Sprites and texts count by their pivot, shapes by their bottom.
    pub fn set_y_sort(&mut self, y_sort: bool) {
        if std::mem::replace(&mut self.state.y_sort, y_sort) != y_sort {
            self.close_piece();
        }
    }

    /// Chooses how colours meet what is beneath them.
    #[inline]
    pub fn set_blend(&mut self, blend: Blend) {
        let of_material = if blend == Blend::Additive { Blend::Alpha } else { blend };
        if of_material != self.state.material.blend {
            self.close_run();
        }
        self.state.material.blend = of_material;
        self.state.bits = if blend == Blend::Additive { bits::ADDITIVE } else { 0 };
    }

    /// Runs `draw`, then puts back the camera, translation, clip, layer, sorting, blending and shader.
    pub fn scoped<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let saved = self.state;
        let result = draw(self);
        self.change(State { stage: self.state.stage, ..saved });
        result
    }

    /// Draws on top of everything, in the window's logical pixels, untouched by any setting, virtual
    /// resolution or shader of the game's.
    pub fn overlay<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let saved = self.state;
        self.stages += 1;
        self.enter(State {
            stage: self.stages,
            ..State::new(self.records.screen.whole_window(), Pass::Overlay)
        });
        let result = draw(self);
        self.enter(saved);
        result
    }

    /// Like `enter`, for a state whose viewport may differ.
    fn change(&mut self, mut state: State) {
        state.pass = self.state.pass;
        if state.viewport() != self.state.viewport() {
            self.stages += 1;
            state.stage = self.stages;
        }
        self.enter(state);
    }

    pub(super) fn enter(&mut self, state: State) {
        self.state = state;
        self.close_run();
    }
}
