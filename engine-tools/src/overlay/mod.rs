//! What is drawn over the game: the FPS read-out, and the debug overlay with its keys.

mod lobby;
mod panel;
mod timings;

use engine_core::Engine;
use engine_core::prelude::*;
pub use timings::Phase;
use timings::Timings;

use crate::Director;
#[cfg(feature = "inspector")]
use crate::inspector::Inspector;
#[cfg(not(feature = "inspector"))]
use crate::no_inspector::Inspector;
use crate::world::Refit;

const TOGGLE: Key = Key::F3;
const PAUSE: Key = Key::F5;
const SINGLE_STEP: Key = Key::F6;
const SLOW_DOWN: Key = Key::F7;
const SCRUB_BACK: Key = Key::F8;
const KEY_HELP: &str = "F5 pause   F6 step   F7 slow   F8 back";
/// Halving past this returns to full speed.
const SLOWEST_SCALE: f32 = 1.0 / 16.0;

const BACKDROP: Color = Color::rgba(12, 14, 22, 205);
const FPS_SIZE: Vec2 = vec2(156.0, 24.0);
const TEXT_SIZE: f32 = 14.0;
const MARGIN: f32 = 8.0;

/// The FPS read-out, and the debug panel with its keys.
#[derive(Default)]
pub struct Overlay {
    /// `None` while the overlay is hidden, and then nothing is measured.
    timings: Option<Box<Timings>>,
    lobby: lobby::Lobby,
    inspector: Inspector,
}

impl Overlay {
    /// Times a phase, while the panel is open.
    pub fn note_end_of(&mut self, phase: Phase) {
        if let Some(timings) = &mut self.timings {
            timings.note_end_of(phase);
        }
    }

    /// Keeps the keys and clicks that are meant for the inspector from the game.
    pub fn take_input(&mut self, director: &Director, engine: &mut Engine) {
        self.inspector.take_input(director, engine);
    }

    /// What the inspector of the next process goes on from. It moves the simulation, so call it last.
    pub(crate) fn hand_over(
        &self,
        director: &Director,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Vec<u8> {
        self.inspector.hand_over(director, engine, game)
    }

    /// Goes on from that. Call it before the first frame.
    pub(crate) fn inherit(&mut self, handed_over: &[u8], refit: Option<&Refit>, engine: &mut Engine) {
        self.inspector.inherit(handed_over, refit, engine);
    }

    /// The keys arrive as ordinary input, so a recording repeats what they did.
    pub fn read_keys(&mut self, director: &Director, engine: &mut Engine) {
        let input = engine.view().input;
        if input.pressed(TOGGLE) && engine.config().debug_overlay {
            self.timings = self.timings.take().xor(Some(Box::default()));
        }
        if self.timings.is_none() {
            return;
        }
        let [pause, single_step, slow_down] = [PAUSE, SINGLE_STEP, SLOW_DOWN].map(|key| input.pressed(key));
        let scrub =
            (input.down(SCRUB_BACK) || input.pressed(SCRUB_BACK)) && director.remembered_steps().is_some();

        let time = engine.time_mut();
        time.set_paused((time.is_paused() != pause) || single_step || scrub);
        if slow_down {
            time.set_scale(if time.scale() > SLOWEST_SCALE { time.scale() / 2.0 } else { 1.0 });
        }
        if single_step {
            engine.step_once();
        }
        if scrub {
            let steps =
                engine.time().unscaled_delta() * engine.time().scale() * engine.config().physics_hz as f32;
            engine.frame_context().timeline.rewind((steps.round() as u32).max(1));
        }
    }

    /// Draws over what the game has drawn.
    pub fn draw(&mut self, director: &Director, engine: &mut Engine, game: &mut dyn GameLogic) {
        if !engine.display().visible {
            return;
        }
        if let Some(timings) = &self.timings {
            panel::draw(timings, director, engine, game);
        }
        if engine.config().online.is_some() {
            let (canvas, view) = engine.canvas();
            canvas.overlay(|canvas| self.lobby.draw(canvas, &view));
        }
        self.inspector.draw(director, engine, game);
        if engine.config().show_fps {
            let (canvas, view) = engine.canvas();
            canvas.overlay(|canvas| draw_fps(canvas, &view));
        }
    }
}

fn draw_fps(canvas: &mut Canvas, view: &View) {
    let stats = view.time.stats();
    let frame = Rect::new(canvas.screen().size().x - FPS_SIZE.x - MARGIN, MARGIN, FPS_SIZE.x, FPS_SIZE.y);
    canvas.rect(frame, BACKDROP).rounded(5.0);
    let mut label = if stats.fps > 0.0 {
        let decimals = usize::from(stats.fps < 1000.0);
        canvas.text(
            format_args!("{:.decimals$} FPS   max {:.0} ms", stats.fps, stats.frame_ms.max),
            frame.center(),
        )
    } else {
        canvas.text("measuring FPS", frame.center())
    };
    label.size(TEXT_SIZE).pivot(Vec2::splat(0.5));
}
