use engine_core::canvas::StaticShader;
use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Ease;
use crate::refuse::seconds;

static CURTAIN: StaticShader = StaticShader { name: "a transition", source: include_str!("curtain.wgsl") };

/// How a [`Transition`] hides the screen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Curtain {
    /// Evenly.
    Fade,
    /// With an edge that moves in this direction, and then on and out.
    Wipe(Vec2),
    /// With a circle that closes on this screen point.
    Iris(Vec2),
    /// With diamonds that grow, this many screen units apart.
    Diamonds(f32),
}

/// Hides the screen, says when to change the scene, and shows it again.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// let mut transition = Transition::default();
/// transition.start(Curtain::Fade, Color::BLACK, 1.0);
/// assert!(!transition.tick(0.4));
/// assert!(transition.tick(0.4), "all is hidden: load the next level");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Transition(Option<Running>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Running {
    curtain: Curtain,
    color: Color,
    half_seconds: f32,
    /// How far this half has come, from 0 to 1.
    progress: f32,
    is_opening: bool,
}

impl Transition {
    /// Begins one that takes `seconds` in all, unless one is running.
    pub fn start(&mut self, curtain: Curtain, color: Color, seconds: f32) {
        let half_seconds = seconds!("Transition::start", seconds) / 2.0;
        self.0.get_or_insert(Running { curtain, color, half_seconds, progress: 0.0, is_opening: false });
    }

    /// Whether any of the screen is hidden, or is about to be.
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// Advances by `delta` seconds. It returns true once, at the moment when all of the screen is hidden.
    pub fn tick(&mut self, delta: f32) -> bool {
        let Some(running) = &mut self.0 else { return false };
        running.progress += seconds!("Transition::tick", delta) / running.half_seconds.max(f32::MIN_POSITIVE);
        if running.progress < 1.0 {
            return false;
        }
        self.0 = (!running.is_opening).then_some(Running { progress: 0.0, is_opening: true, ..*running });
        self.is_running()
    }

    /// Draws it over the whole screen, on the current layer.
    pub fn draw(&self, canvas: &mut Canvas) {
        let Some(Running { curtain, color, progress, is_opening, .. }) = self.0 else { return };
        let hidden = Ease::InOutQuad.at(if is_opening { 1.0 - progress } else { progress });
        let screen = canvas.screen().rect();
        let (kind, point, extent) = match curtain {
            Curtain::Fade => (0.0, Vec2::ZERO, 1.0),
            Curtain::Wipe(direction) => {
                let direction = direction.normalize_or(Vec2::X) * if is_opening { -1.0 } else { 1.0 };
                (1.0, direction, direction.abs().dot(screen.size()))
            }
            Curtain::Iris(center) => {
                (2.0, center - screen.center(), center.max(screen.max - center).length())
            }
            Curtain::Diamonds(size) => (3.0, Vec2::ZERO, size.max(1.0)),
        };
        canvas.scoped(|canvas| {
            canvas.screen_space();
            canvas.set_blend(Blend::Alpha);
            canvas.set_shader(&CURTAIN, &[point.x, point.y, extent, hidden, kind]);
            canvas.strip(&Vertex::rect(screen, Rect::centered(Vec2::ZERO, screen.size()), color));
        });
    }
}
