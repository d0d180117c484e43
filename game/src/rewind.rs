//! Turning time back: when, how fast, and how it looks and sounds.

use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::palette::TEAL;
use crate::player::State;
use crate::sounds;

/// It starts at normal speed, and gains that much again with each of these steps that the key is held.
const STEPS_PER_GEAR: u32 = 70;
const TOP_SPEED: u32 = 5;
/// Seconds after the robot breaks at which time stands still, and waits to be turned back.
const STANDSTILL: f32 = 0.3;

/// Which way time is going.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Flow {
    /// How many steps the present one undoes, itself included: 0 plays on, 1 stands still, and more go back.
    undo: u32,
    /// For how many steps the key has been held.
    held: u32,
}

impl Flow {
    /// Call it at the start of each step. Returns whether time goes forwards.
    pub fn steer(&mut self, ctx: &mut Context, level: &Level) -> bool {
        let wanted = ctx.input.down("rewind") && level.player.state != State::Cheering;
        self.held = if wanted { self.held + 1 } else { 0 };
        let stands_still = !level.player.is_alive() && level.player.state_time > STANDSTILL;
        self.undo = if wanted { 1 + self.speed() } else { stands_still.into() };
        if self.undo > 0 {
            ctx.timeline.rewind(self.undo);
        }
        self.undo == 0
    }

    fn speed(&self) -> u32 {
        (1 + self.held / STEPS_PER_GEAR).min(TOP_SPEED)
    }
}

pub struct RewindEffect {
    shader: ShaderId,
    hum: Option<VoiceId>,
    /// How strongly the picture is drained of colour, and how much it ripples, from 0 to 1.
    drain: f32,
    ripple: f32,
}

impl RewindEffect {
    pub fn new(ctx: &mut Context) -> Result<Self> {
        Ok(Self { shader: ctx.assets.load_shader("rewind.wgsl")?, hum: None, drain: 0.0, ripple: 0.0 })
    }

    pub fn update(&mut self, ctx: &mut Context, flow: &Flow) {
        if flow.held > 0 && !ctx.time.is_paused() {
            self.hum.get_or_insert_with(|| ctx.audio.play(Sound::named(sounds::REWIND).looping()));
        } else if let Some(hum) = self.hum.take() {
            ctx.audio.stop(hum, 0.1);
        }
        let change = 6.0 * ctx.time.unscaled_delta();
        for (strength, on) in [(&mut self.drain, flow.undo > 0), (&mut self.ripple, flow.held > 0)] {
            *strength =
                (*strength + if on && !ctx.time.is_paused() { change } else { -change }).clamp(0.0, 1.0);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &View, flow: &Flow) {
        if self.drain > 0.0 {
            canvas.post_process(self.shader, &[self.drain, self.ripple, view.time.elapsed().as_secs_f32()]);
        }
        let arrows = if flow.held > 0 { flow.speed() + 1 } else { 0 };
        for arrow in 0..arrows {
            let tip = vec2(canvas.screen().size().x / 2.0 + 9.0 * arrow as f32 - 4.5 * arrows as f32, 14.0);
            canvas.polygon(&[tip, tip + vec2(9.0, -6.0), tip + vec2(9.0, 6.0)], TEAL);
        }
    }
}
