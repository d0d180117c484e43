use engine_core::physics::CharacterMove;
use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::refuse::{accept, seconds};

/// How a [`Platformer`] feels. Lengths are pixels and times are seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlatformerSettings {
    /// The top speed of a run.
    pub run_speed: f32,
    /// The time from standing to that speed, and back, on the floor.
    pub run_up_time: f32,
    /// The same in the air.
    pub air_run_up_time: f32,
    /// How high a jump goes while the button is held.
    pub jump_height: f32,
    /// How long it takes to get there. These two decide the character's gravity.
    pub time_to_apex: f32,
    /// Multiplies gravity once the button is let go on the way up. 1 makes all jumps alike.
    pub jump_cut: f32,
    /// Multiplies gravity on the way down.
    pub fall_gravity: f32,
    /// The top speed of a fall.
    pub max_fall_speed: f32,
    /// How long after walking off a ledge a jump still works.
    pub coyote_time: f32,
    /// How long before landing a press of jump still counts.
    pub jump_buffer: f32,
    /// Slopes, steps and pushing.
    pub character: CharacterSettings,
}

impl PlatformerSettings {
    /// For a hero of about 24 pixels among tiles of 16.
    pub const DEFAULT: Self = Self {
        run_speed: 140.0,
        run_up_time: 0.08,
        air_run_up_time: 0.16,
        jump_height: 56.0,
        time_to_apex: 0.36,
        jump_cut: 3.0,
        fall_gravity: 1.4,
        max_fall_speed: 420.0,
        coyote_time: 0.1,
        jump_buffer: 0.12,
        character: CharacterSettings::SIDE_VIEW,
    };

    fn is_sound(&self) -> bool {
        let speeds =
            [self.run_speed, self.max_fall_speed, self.jump_height, self.jump_cut, self.fall_gravity];
        let times = [self.run_up_time, self.air_run_up_time, self.coyote_time, self.jump_buffer];
        self.time_to_apex > 0.0
            && speeds.iter().chain(&times).all(|value| (0.0..f32::INFINITY).contains(value))
    }
}

impl Default for PlatformerSettings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What the player, or an enemy's mind, wants in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlatformerInput {
    /// From -1, left, to 1, right.
    pub run: f32,
    /// Whether jump went down in this step.
    pub jump_pressed: bool,
    /// Whether jump is down.
    pub jump_held: bool,
    /// Whether to drop through the one-way platform underfoot. It wins over a jump pressed with it.
    pub drop: bool,
}

/// What happened in one step, for sounds and dust.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlatformerEvents {
    /// It jumped.
    pub jumped: bool,
    /// It landed, at this speed.
    pub landed: Option<f32>,
}

/// Runs and jumps a kinematic body over slopes, steps, and one-way and moving platforms.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// # fn example(ctx: &mut Context) -> Result {
/// let body = ctx.physics.add(Body::kinematic(Shape::rect(12.0, 22.0)))?;
/// let mut hero = Platformer::new(body, PlatformerSettings { jump_height: 64.0, ..Default::default() });
///
/// // In `before_physics_update`:
/// let input = PlatformerInput {
///     run: ctx.input.axis("run"),
///     jump_pressed: ctx.input.pressed("jump"),
///     jump_held: ctx.input.down("jump"),
///     drop: ctx.input.pressed("down"),
/// };
/// hero.update(ctx.physics, input, ctx.time.delta());
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Platformer {
    /// The body that it moves.
    pub body: BodyId,
    /// How it feels. They may change at any time.
    pub settings: PlatformerSettings,
    /// Along the floor and towards it, not counting `drift`.
    velocity: Vec2,
    /// The speed of the platform that it left, kept until it lands, so that a jump comes down on the spot.
    drift: f32,
    coyote_left: f32,
    buffer_left: f32,
    /// Whether it is rising from a jump, which the button can cut short.
    jumping: bool,
    last_move: CharacterMove,
}

impl Platformer {
    /// A controller at rest, for a kinematic `body`.
    pub fn new(body: BodyId, settings: PlatformerSettings) -> Self {
        let (velocity, last_move) = (Vec2::ZERO, CharacterMove::default());
        Self {
            body,
            settings,
            velocity,
            drift: 0.0,
            coyote_left: 0.0,
            buffer_left: 0.0,
            jumping: false,
            last_move,
        }
    }

    /// Its own speed: x to the right, and y towards the floor.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Whether it is standing on something.
    pub fn is_on_floor(&self) -> bool {
        self.last_move.floor.is_some()
    }

    /// What it met in the latest step: floor, wall and ceiling, and whether it slid, pushed or was crushed.
    pub fn last_move(&self) -> &CharacterMove {
        &self.last_move
    }

    /// Throws it at `velocity`, as a spring, a stomp or a blow does. The jump button cannot cut this short.
    pub fn launch(&mut self, velocity: Vec2) {
        if accept!(velocity.is_finite(), "Platformer::launch: refused a velocity of {velocity}") {
            *self = Self { velocity, ..Self::new(self.body, self.settings) };
        }
    }

    /// Teleports it to `position`, at rest.
    pub fn respawn(&mut self, physics: &mut dyn Physics, position: Vec2) {
        physics.teleport(self.body, position);
        self.launch(Vec2::ZERO);
    }

    /// Advances by one step of `seconds`. Call it in `before_physics_update`.
    pub fn update(
        &mut self,
        physics: &mut dyn Physics,
        input: PlatformerInput,
        seconds: f32,
    ) -> PlatformerEvents {
        let seconds = seconds!("Platformer::update", seconds);
        let settings = self.settings;
        if !accept!(settings.is_sound(), "Platformer::update: refused {settings:?}") || seconds == 0.0 {
            return PlatformerEvents::default();
        }
        let run = if accept!(input.run.is_finite(), "Platformer::update: refused a run of {}", input.run) {
            input.run
        } else {
            0.0
        };
        let down = -settings.character.up.normalize_or(Vec2::NEG_Y);
        // Right stays right on screen when the character walks on the ceiling.
        let right = if down.y < 0.0 { down.perp() } else { -down.perp() };
        let own_frame = |world: Vec2| vec2(world.dot(right), world.dot(down));

        let was_on_floor = self.is_on_floor();
        let platform = own_frame(self.last_move.floor_velocity);
        self.run(run.clamp(-1.0, 1.0), seconds);
        let jumped = self.jump_if_due(input, platform, seconds);
        let fall = self.fall(input.jump_held, seconds);

        let motion = right * (self.velocity.x + self.drift) * seconds + down * fall;
        let character = CharacterSettings { drop_through: input.drop, ..settings.character };
        let moved = physics.move_character(self.body, motion, &character);
        self.last_move = moved;

        let landed = (moved.floor.is_some() && !was_on_floor).then_some(self.velocity.y);
        // A crate gives way, so the run goes on and sets the pace of the push.
        if moved.wall.is_some() && !moved.pushing {
            (self.velocity.x, self.drift) = (0.0, 0.0);
        }
        if moved.ceiling.is_some() {
            self.velocity.y = self.velocity.y.max(0.0);
        }
        if moved.floor.is_some() {
            (self.velocity.y, self.drift, self.coyote_left) = (0.0, 0.0, settings.coyote_time);
        } else if was_on_floor && !jumped {
            self.drift = platform.x;
            self.velocity.y += platform.y.max(0.0);
            if input.drop {
                self.coyote_left = 0.0;
            }
        }
        PlatformerEvents { jumped, landed }
    }

    fn run(&mut self, run: f32, seconds: f32) {
        let PlatformerSettings { run_speed, run_up_time, air_run_up_time, .. } = self.settings;
        let time = if self.is_on_floor() { run_up_time } else { air_run_up_time };
        let change = run_speed * seconds / time.max(seconds);
        self.velocity.x += (run * run_speed - self.velocity.x).clamp(-change, change);
    }

    fn jump_if_due(&mut self, input: PlatformerInput, platform: Vec2, seconds: f32) -> bool {
        let on_floor = self.is_on_floor();
        if input.jump_pressed && !input.drop {
            self.buffer_left = self.settings.jump_buffer + seconds / 2.0;
        }
        let due = self.buffer_left > 0.0 && (on_floor || self.coyote_left > 0.0);
        self.buffer_left = (self.buffer_left - seconds).max(0.0);
        self.coyote_left = (self.coyote_left - seconds).max(0.0);
        if due {
            // A rising platform adds to the jump, but a sinking one takes nothing from it.
            self.velocity.y =
                -2.0 * self.settings.jump_height / self.settings.time_to_apex + platform.y.min(0.0);
            self.drift += platform.x;
            (self.buffer_left, self.coyote_left, self.jumping) = (0.0, 0.0, true);
        }
        due
    }

    /// Applies gravity, and returns how far down that takes it in this step.
    fn fall(&mut self, jump_held: bool, seconds: f32) -> f32 {
        let PlatformerSettings { jump_height, time_to_apex, jump_cut, fall_gravity, .. } = self.settings;
        let before = self.velocity.y;
        self.jumping &= before < 0.0;
        let factor = match before < 0.0 {
            true if self.jumping && !jump_held => jump_cut,
            true => 1.0,
            false => fall_gravity,
        };
        let gravity = factor * 2.0 * jump_height / (time_to_apex * time_to_apex);
        self.velocity.y = (before + gravity * seconds).min(self.settings.max_fall_speed.max(before));
        // The mean of the two speeds gives the same arc at any step rate.
        (before + self.velocity.y) / 2.0 * seconds
    }
}
