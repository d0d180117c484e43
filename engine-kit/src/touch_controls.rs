//! A stick and buttons on a touch screen.

use engine_core::input::{TouchControl, TouchZone};
use engine_core::prelude::*;

// Lengths are logical pixels, of which a fingertip covers about 45.
const STICK_RADIUS: f32 = 56.0;
const BUTTON_RADIUS: f32 = 36.0;
const CORNER_RADIUS: f32 = 22.0;
const MARGIN: f32 = 24.0;
const GAP: f32 = 12.0;
/// How much lower the second column of buttons lies, along the arc of a thumb.
const STAGGER: f32 = 24.0;
/// What the frame rate takes of the top right corner.
const FPS_HEIGHT: f32 = 28.0;
/// In a window with a shorter side, all of it shrinks.
const SHORTEST_SIDE: f32 = 360.0;
/// A thumb that is not looked at lands wide, so a control reaches this much further than it is drawn.
const REACH: f32 = 1.4;

const SHADE: Color = Color::hex(0x10121a);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Corner {
    BottomLeft,
    BottomRight,
    TopRight,
}

/// An on-screen stick and buttons that work the actions of this machine's first player. They appear at the
/// first touch, go at the next key, click or pad button, and keep to the window's safe area.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// # fn play(ctx: &mut Context, canvas: &mut Canvas, view: &View) {
/// let mut touch = TouchControls::new().stick(["left", "right", "up", "down"]).button("jump", "A");
/// touch.update(ctx, !ctx.time.is_paused()); // in `frame_update`
/// touch.draw(canvas, view);
/// # }
/// ```
///
/// They belong to this machine, like a menu, and are no part of the game's state.
#[derive(Clone, Debug, Default)]
pub struct TouchControls {
    corners: Vec<Corner>,
    zones: Vec<TouchZone>,
    font: Option<FontId>,
}

impl TouchControls {
    /// No controls yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a stick for the left thumb, with its actions for left, right, up and down. Any may be `""`.
    #[must_use]
    pub fn stick(self, actions: [&'static str; 4]) -> Self {
        self.with(Corner::BottomLeft, TouchControl::Stick(actions))
    }

    /// Adds a button for the right thumb, with a label of a letter or two. The first is the nearest.
    #[must_use]
    pub fn button(self, action: &'static str, label: &'static str) -> Self {
        self.with(Corner::BottomRight, TouchControl::Button { action, label })
    }

    /// Adds a small button at the top right, out of the thumbs' way: for the menu, say.
    #[must_use]
    pub fn corner_button(self, action: &'static str, label: &'static str) -> Self {
        self.with(Corner::TopRight, TouchControl::Button { action, label })
    }

    /// Writes the labels in this font.
    #[must_use]
    pub fn font(self, font: FontId) -> Self {
        Self { font: Some(font), ..self }
    }

    fn with(mut self, corner: Corner, control: TouchControl) -> Self {
        self.corners.push(corner);
        self.zones.push(TouchZone { center: Vec2::ZERO, reach: 0.0, control });
        self
    }

    /// Call it in every `frame_update`. Unless `is_active`, they are hidden and hold nothing, and every finger
    /// is left to the game: for while a menu is open.
    pub fn update(&mut self, ctx: &mut Context, is_active: bool) {
        let safe = ctx.window.safe_pixels();
        let unit = ctx.window.scale_factor().min(safe.size().min_element() / SHORTEST_SIDE);
        for (index, (corner, zone)) in self.corners.iter().zip(&mut self.zones).enumerate() {
            let earlier = self.corners[..index].iter().filter(|other| *other == corner).count();
            let (origin, offset, radius) = match corner {
                Corner::BottomLeft => {
                    let up = earlier as f32 * (2.0 * STICK_RADIUS + MARGIN);
                    (
                        safe.min.with_y(safe.max.y),
                        vec2(1.0, -1.0) * (MARGIN + STICK_RADIUS) - vec2(0.0, up),
                        STICK_RADIUS,
                    )
                }
                Corner::BottomRight => {
                    let cell = vec2((earlier % 2) as f32, (earlier / 2) as f32);
                    let lift = vec2(0.0, STAGGER * (1.0 - cell.x));
                    (
                        safe.max,
                        -(cell * (2.0 * BUTTON_RADIUS + GAP) + lift + MARGIN + BUTTON_RADIUS),
                        BUTTON_RADIUS,
                    )
                }
                Corner::TopRight => {
                    let along = earlier as f32 * (2.0 * CORNER_RADIUS + MARGIN);
                    let down = if ctx.config.show_fps { FPS_HEIGHT } else { 0.0 };
                    (
                        safe.max.with_y(safe.min.y),
                        vec2(-1.0, 1.0) * (GAP + CORNER_RADIUS) + vec2(-along, down),
                        CORNER_RADIUS,
                    )
                }
            };
            zone.center = origin + offset * unit;
            zone.reach = if is_active { radius * REACH * unit } else { 0.0 };
        }
        ctx.input.set_touch_zones(&self.zones);
    }

    /// Draws them over everything, black bars included, if the player is using touch.
    pub fn draw(&self, canvas: &mut Canvas, view: &View) {
        if !view.input.is_touch() {
            return;
        }
        let value = |action: &str| if action.is_empty() { 0.0 } else { view.input.player(0).value(action) };
        canvas.overlay(|canvas| {
            let scale = canvas.screen().scale();
            for zone in self.zones.iter().filter(|zone| zone.reach > 0.0) {
                let (center, radius) = (zone.center / scale, zone.reach / REACH / scale);
                match zone.control {
                    TouchControl::Button { action, label } => {
                        disc(canvas, center, radius, value(action));
                        // A pixel font is sharp at whole multiples of its size, which is most often 10.
                        let size = 10.0 * (radius / 12.0).round().max(1.0);
                        let style = TextStyle { font: self.font, size, ..TextStyle::default() };
                        let fit = (1.6 * radius / view.assets.measure(label, &style).x).min(1.0);
                        canvas.text(label, center).style(style).size(size * fit).pivot(Vec2::splat(0.5));
                    }
                    TouchControl::Stick(actions) => {
                        disc(canvas, center, radius, 0.0);
                        let mut tilt = Vec2::ZERO;
                        for (action, way) in actions.into_iter().zip(TouchControl::WAYS) {
                            tilt += way * value(action);
                            if !action.is_empty() {
                                chevron(canvas, center + way * 0.8 * radius, way * 0.14 * radius);
                            }
                        }
                        disc(canvas, center + tilt.clamp_length_max(1.0) * 0.5 * radius, 0.45 * radius, 0.5);
                    }
                }
            }
        });
    }
}

/// Dark with a light rim, so that it shows on any picture. It lights up as it is `pressed`, from 0 to 1.
fn disc(canvas: &mut Canvas, center: Vec2, radius: f32, pressed: f32) {
    canvas.circle(center, radius, SHADE.with_alpha(0.35));
    canvas.circle(center, radius, Color::WHITE.with_alpha(0.06 + 0.3 * pressed));
    canvas.circle(center, radius, Color::WHITE.with_alpha(0.5)).outline(2.0);
}

fn chevron(canvas: &mut Canvas, tip: Vec2, way: Vec2) {
    for side in [way.perp(), -way.perp()] {
        canvas.line(tip, tip - way + side, 2.5, Color::WHITE);
    }
}
