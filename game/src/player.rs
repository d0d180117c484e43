//! The robot: how it moves, sounds and looks.

use engine_core::prelude::*;
use engine_kit::prelude::*;
use serde::{Deserialize, Serialize};

use crate::palette::CREAM;
use crate::{effects, sounds};

const SIZE: Vec2 = vec2(10.0, 16.0);
/// The share of its speed that it keeps behind a crate.
const PUSH_PACE: f32 = 0.55;
/// Landing any slower, in pixels a second, raises no dust.
const HARD_LANDING: f32 = 120.0;

/// It clears two tiles and not three, and a gap of three with ease.
fn feel() -> PlatformerSettings {
    PlatformerSettings {
        run_speed: tweak!(112.0),
        jump_height: tweak!(42.0),
        time_to_apex: tweak!(0.34),
        fall_gravity: tweak!(1.4),
        ..PlatformerSettings::DEFAULT
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum State {
    Playing,
    Broken,
    Cheering,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
    pub motor: Platformer,
    pub state: State,
    /// Seconds since the state changed.
    pub state_time: f32,
    animation: Animation,
    faces_left: bool,
    /// Above 0 it is drawn tall and thin, and below 0 squashed.
    stretch: f32,
}

impl Player {
    pub fn spawn(ctx: &mut Context, position: Vec2) -> Result<Self> {
        let body = ctx.physics.add(Body::kinematic(Shape::rect(SIZE.x, SIZE.y)).at(position))?;
        Ok(Self {
            motor: Platformer::new(body, feel()),
            state: State::Playing,
            state_time: 0.0,
            animation: Animation::new(ctx.assets.load_sheet("hero.aseprite")?, "idle").pivot(vec2(0.5, 1.0)),
            faces_left: false,
            stretch: 0.0,
        })
    }

    pub fn position(&self, physics: &dyn Physics) -> Vec2 {
        physics.position(self.motor.body).unwrap_or_default()
    }

    pub fn is_alive(&self) -> bool {
        self.state != State::Broken
    }

    pub fn enter(&mut self, state: State) {
        (self.state, self.state_time) = (state, 0.0);
    }

    pub fn update(&mut self, ctx: &mut Context, particles: &mut Particles) {
        let seconds = ctx.time.delta();
        let input =
            if self.state == State::Playing { self.read_input(ctx.input) } else { Default::default() };
        self.motor.settings = feel();
        let events = self.motor.update(ctx.physics, input, seconds);

        let feet = self.position(ctx.physics) + vec2(0.0, SIZE.y / 2.0);
        let landed_hard = events.landed.is_some_and(|speed| speed > HARD_LANDING);
        if events.jumped || landed_hard {
            sounds::play(ctx, if events.jumped { sounds::JUMP } else { sounds::LAND });
            particles.burst(effects::DUST, feet, 6);
            self.stretch = if events.jumped { 0.25 } else { -0.25 };
        }
        self.stretch -= self.stretch * 14.0 * seconds;
        self.state_time += seconds;
        if input.run != 0.0 {
            self.faces_left = input.run < 0.0;
        }

        self.animation.play(self.pose(input.run));
        self.animation.update(ctx);
        if self.animation.tag() == "run" && (self.animation.entered(0) || self.animation.entered(3)) {
            particles.burst(effects::DUST, feet, 1);
        }
    }

    fn read_input(&self, input: &dyn Input) -> PlatformerInput {
        PlatformerInput {
            run: input.axis("run") * if self.motor.last_move().pushing { PUSH_PACE } else { 1.0 },
            jump_pressed: input.pressed("jump"),
            jump_held: input.down("jump"),
            drop: input.pressed("down"),
        }
    }

    /// The tag of hero.aseprite to play.
    fn pose(&self, run: f32) -> &'static str {
        match self.state {
            State::Broken => "broken",
            State::Cheering => "cheer",
            _ if self.motor.velocity().y < 0.0 => "jump",
            _ if !self.motor.is_on_floor() => "fall",
            _ if run == 0.0 => "idle",
            _ if self.motor.last_move().wall.is_some() => "push",
            _ => "run",
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &View) {
        let Some(pose) = view.pose(self.motor.body) else { return };
        let flash = if self.is_alive() { 0.0 } else { (1.0 - self.state_time * 5.0).max(0.0) };
        let sprite = self.animation.sprite(view, pose.position + vec2(0.0, SIZE.y / 2.0));
        let shaped = sprite.scale_xy(vec2(1.0 - self.stretch, 1.0 + self.stretch)).flip_x(self.faces_left);
        canvas.sprite(shaped.flash(CREAM.with_alpha(flash)));
    }
}
