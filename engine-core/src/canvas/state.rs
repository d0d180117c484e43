//! The settings that apply to whatever is drawn next.

use serde::{Deserialize, Serialize};

use super::records::{Effect, Material, Pass, SHRUNK, Target, bits};
use super::{Camera, Canvas, Color, NOT_FINITE, Resolution, Screen};
use crate::assets::{ImageId, ShaderId};
use crate::math::{Affine2, Rect, Vec2, uvec2, vec2};

/// How a colour meets what is beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blend {
    /// Covers it, as far as it is opaque.
    #[default]
    Alpha,
    /// Brightens it: fire, sparks, light.
    Additive,
    /// Darkens it: shadows, light maps.
    Multiply,
}

#[derive(Clone, Copy, Default)]
pub(super) struct State {
    screen: Screen,
    camera: Option<Camera>,
    translation: Vec2,
    /// In physical pixels.
    clip: Rect,
    pub pass: Pass,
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
}

impl State {
    pub fn new(screen: Screen, pass: Pass) -> Self {
        Self { screen, pass, clip: screen.area(), ..Self::default() }.placed()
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
        // A pixel more, for soft edges and snapping.
        self.visible_half_size = visible.size() / 2.0 + 1.0 / self.material.scale();
        self.visible_center = visible.center();
        self.shrunk_texel = SHRUNK / self.material.scale();
        self
    }
}

/// The upright rectangle around `rect` once it is transformed.
fn bounds(transform: Affine2, rect: Rect) -> Rect {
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
    /// Sets the background of the screen, or inside [`draw_to`](Self::draw_to) that of the image. It lies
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
        if self.state.pass == Pass::Screen && (camera.viewport.is_none() || self.main_camera.is_none()) {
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
        self.piece_is_open &= layer == self.state.layer;
        self.state.layer = layer;
    }

    /// While on, what is lower on the screen covers what is higher on the same layer, and all of it covers
    /// what was drawn there unsorted. Sprites and texts count by their pivot, shapes by their bottom.
    pub fn set_y_sort(&mut self, y_sort: bool) {
        self.piece_is_open &= y_sort == self.state.y_sort;
        self.state.y_sort = y_sort;
    }

    /// Chooses how colours meet what is beneath them.
    #[inline]
    pub fn set_blend(&mut self, blend: Blend) {
        let multiply = blend == Blend::Multiply;
        if multiply != self.state.material.multiply {
            self.close_run();
        }
        self.state.material.multiply = multiply;
        self.state.bits = if blend == Blend::Additive { bits::ADDITIVE } else { 0 };
    }

    /// Colours all that follows with `shader`, until the scope ends. `uniforms` fill its uniform variable.
    pub fn set_shader(&mut self, shader: ShaderId, uniforms: &[f32]) {
        let Some(effect) = self.effect("set_shader", shader, uniforms) else { return };
        if self.records.effects.last() != Some(&effect) {
            self.records.effects.push(effect);
        }
        self.state.material.effect = Some(self.records.effects.len() as u32 - 1);
        self.close_run();
    }

    /// Passes the finished screen through `shader`. Several apply in the order of the calls.
    pub fn post_process(&mut self, shader: ShaderId, uniforms: &[f32]) {
        let effect = self.effect("post_process", shader, uniforms);
        self.records.post_effects.extend(effect);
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

    /// Draws into `image`, in its own pixels and with fresh settings. The image keeps the result from frame
    /// to frame, on the GPU only. All such drawing is done, in the order of the calls, before the screen's.
    pub fn draw_to(&mut self, image: ImageId, draw: impl FnOnce(&mut Self)) {
        let Some([width, height]) = self.image_size("draw_to", image) else { return };
        let pixel_art = self.records.screen.is_pixel_art();
        let screen =
            Screen::new(uvec2(width.into(), height.into()), 1.0).fitted(Resolution::Window, pixel_art);
        let mut saved = self.state;
        let pass = self.add_target(image);
        self.enter(State::new(screen, pass));
        draw(self);
        // An outer target may go on to use this one, so the rest of it has to come later.
        if let Pass::Target(outer) = saved.pass {
            saved.pass = self.add_target(self.records.targets[outer as usize].image);
        }
        self.enter(saved);
    }

    fn add_target(&mut self, image: ImageId) -> Pass {
        self.records.targets.push(Target { image, clear: None });
        Pass::Target(self.records.targets.len() as u32 - 1)
    }

    fn effect(&mut self, call: &'static str, shader: ShaderId, values: &[f32]) -> Option<Effect> {
        let mut uniforms = [0.0; Self::MAX_UNIFORMS];
        if values.len() > uniforms.len() {
            self.refuse(call, "there are more than 64 uniforms");
        } else if !values.iter().all(|value| value.is_finite()) {
            self.refuse(call, NOT_FINITE);
        } else {
            uniforms[..values.len()].copy_from_slice(values);
            return Some(Effect { shader, uniforms });
        }
        None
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
