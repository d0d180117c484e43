//! What the inspector draws into the game's world: the chosen body, and the hero's path through a loop.

use egui::{Align2, Color32, FontId, Painter, Pos2, Stroke, Ui};
use engine_core::Engine;
use engine_core::canvas::{Camera, Screen};
use engine_core::math::Vec2;
use engine_core::physics::BodyId;

use super::ACCENT;
use crate::director::scrubber::Scrubber;
use crate::director::scrubber::stretch::Trace;

/// Dots at even times show the speed by their gaps.
const DOTS_PER_SECOND: u32 = 20;
const FIRST_PATH: Color32 = Color32::from_rgb(225, 235, 255);
/// Under each line, so that it shows on any background.
const SHADOW: Color32 = Color32::from_black_alpha(150);

/// Between the world, as the game last drew it, and the window.
pub struct Lens {
    camera: Option<Camera>,
    screen: Screen,
    scale_factor: f32,
}

impl Lens {
    pub fn of(engine: &mut Engine) -> Self {
        let (canvas, view) = engine.canvas();
        Self {
            camera: canvas.main_camera(),
            screen: view.window.screen(),
            scale_factor: view.window.scale_factor(),
        }
    }

    pub fn point_of_pixel(&self, pixel: Vec2) -> Pos2 {
        egui::pos2(pixel.x, pixel.y) / self.scale_factor
    }

    pub fn world_of_pixel(&self, pixel: Vec2) -> Vec2 {
        let on_screen = self.screen.point_at(pixel);
        self.camera.map_or(on_screen, |camera| camera.to_world(on_screen, self.screen))
    }

    fn point_of_world(&self, world: Vec2) -> Pos2 {
        let on_screen = self.camera.map_or(world, |camera| camera.to_screen(world, self.screen));
        self.point_of_pixel(self.screen.pixel_at(on_screen))
    }
}

pub fn draw(ui: &Ui, lens: &Lens, chosen: Option<BodyId>, scrubber: &Scrubber, engine: &Engine) {
    let painter = ui.painter();
    if let Some(stretch) = &scrubber.stretch {
        let steps_per_dot = (engine.config().physics_hz / DOTS_PER_SECOND).max(1) as usize;
        let has_changed = stretch.first_path != stretch.path;
        if has_changed {
            draw_path(painter, lens, &stretch.first_path, steps_per_dot, FIRST_PATH.gamma_multiply(0.7));
        }
        draw_path(painter, lens, &stretch.path, steps_per_dot, ACCENT);
        draw_height(painter, lens, &stretch.path);
    }
    if let Some(pose) = chosen.and_then(|body| engine.view().pose(body)) {
        for stroke in [Stroke::new(4.0, SHADOW), Stroke::new(2.0, ACCENT)] {
            painter.circle_stroke(lens.point_of_world(pose.position), 8.0 - stroke.width / 2.0, stroke);
        }
    }
}

fn draw_path(painter: &Painter, lens: &Lens, path: &Trace, steps_per_dot: usize, color: Color32) {
    for unbroken in path.split(Option::is_none) {
        let mut points: Vec<_> = unbroken.iter().flatten().map(|point| lens.point_of_world(*point)).collect();
        let dots: Vec<_> = points.iter().step_by(steps_per_dot).copied().collect();
        // A line has no direction where the hero stands still.
        points.dedup_by(|next, last| next.distance(*last) < 1.0);
        painter.line(points.clone(), Stroke::new(3.5, SHADOW.gamma_multiply(f32::from(color.a()) / 255.0)));
        painter.line(points, Stroke::new(1.5, color));
        dots.into_iter().for_each(|dot| _ = painter.circle_filled(dot, 2.5, color));
    }
}

/// Writes over the top of the path how far that is above its start.
fn draw_height(painter: &Painter, lens: &Lens, path: &Trace) -> Option<()> {
    let start = path.iter().flatten().next()?;
    let top = path
        .iter()
        .flatten()
        .min_by(|one, other| one.y.total_cmp(&other.y))
        .filter(|top| start.y - top.y >= 1.0)?;
    let text =
        painter.layout_no_wrap(format!("{:.1} up", start.y - top.y), FontId::proportional(13.0), ACCENT);
    let place =
        Align2::CENTER_BOTTOM.anchor_size(lens.point_of_world(*top) - egui::vec2(0.0, 10.0), text.size());
    painter.rect_filled(place.expand2(egui::vec2(4.0, 1.0)), 3, Color32::from_black_alpha(200));
    painter.galley(place.min, text, ACCENT);
    Some(())
}
