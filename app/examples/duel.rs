//! Knock the others off the platform. Two to four play, on the arrows and Space, on A, D, S and W, or on pads.
//! Each joins at their first press. With `--host` and `--join` it plays online, and has no code for that.

use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

const SCREEN: UVec2 = uvec2(960, 540);
const PLATFORM: Rect = Rect::new(180.0, 400.0, 600.0, 28.0);
const RADIUS: f32 = 22.0;
const CRATE: f32 = 30.0;
const COLORS: [u32; 4] = [0xffa300, 0x29adff, 0xff5c8a, 0x5be37d];
const CENTER: Vec2 = vec2(0.5, 0.5);

#[derive(Clone, Serialize, Deserialize)]
struct Fighter {
    body: BodyId,
    falls: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Duel {
    fighters: [Option<Fighter>; 4],
    crates: Vec<BodyId>,
}

fn drop_point(random: &mut Random) -> Vec2 {
    vec2(random.range(PLATFORM.min.x + 60.0..PLATFORM.max.x - 60.0), -40.0)
}

/// Drops a body that has fallen off back in from the top, and says whether it did.
fn respawn(ctx: &mut Context, body: BodyId) -> bool {
    let has_fallen = ctx.physics.position(body).is_some_and(|at| at.y > SCREEN.y as f32 + 80.0);
    if has_fallen {
        ctx.physics.teleport(body, drop_point(ctx.random));
        ctx.physics.set_velocity(body, Vec2::ZERO);
    }
    has_fallen
}

impl GameLogic for Duel {
    fn config() -> Config {
        let bindings = Bindings::new()
            .action("left", (Key::ArrowLeft, PadButton::LeftStickLeft))
            .action("right", (Key::ArrowRight, PadButton::LeftStickRight))
            .action("dive", (Key::ArrowDown, PadButton::West))
            .action("jump", (Key::Space, Key::ArrowUp, PadButton::South))
            .axis("roll", ["left", "right"])
            .action_for(1, "left", Key::A)
            .action_for(1, "right", Key::D)
            .action_for(1, "dive", Key::S)
            .action_for(1, "jump", Key::W);
        let (resolution, gravity) = (Resolution::Letterbox(SCREEN), vec2(0.0, 1400.0));
        Config { title: "Duel".into(), size: SCREEN, resolution, gravity, bindings, ..Config::default() }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        ctx.physics
            .add(Body::fixed(Shape::rect(PLATFORM.size().x, PLATFORM.size().y)).at(PLATFORM.center()))?;
        let place = |level: u8| vec2(PLATFORM.center().x, PLATFORM.min.y - CRATE * (f32::from(level) + 0.5));
        let stack = (0..4).map(|level| {
            ctx.physics.add(Body::dynamic(Shape::rect(CRATE, CRATE)).at(place(level)).mass(0.3))
        });
        Ok(Self { crates: stack.collect::<Result<_>>()?, fighters: Default::default() })
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        for (number, seat) in self.fighters.iter_mut().enumerate() {
            let input = ctx.input.player(number);
            let (roll, jumps, dives) = (input.axis("roll"), input.pressed("jump"), input.pressed("dive"));
            if seat.is_none() && (roll != 0.0 || jumps) {
                let ball = Body::dynamic(Shape::circle(RADIUS)).at(drop_point(ctx.random));
                *seat = Some(Fighter {
                    body: ctx.physics.add(ball.mass(1.0).bounce(0.55).damping(0.8))?,
                    falls: 0,
                });
            }
            let Some(Fighter { body, falls }) = seat else { continue };
            let velocity = ctx.physics.velocity(*body).unwrap_or_default();
            ctx.physics.apply_force(*body, vec2(roll * 1100.0, 0.0));
            if jumps && !ctx.physics.touching(*body).is_empty() {
                ctx.physics.set_velocity(*body, velocity.with_y(-680.0));
            } else if dives {
                ctx.physics.set_velocity(*body, velocity.with_y(900.0));
            }
            *falls += u32::from(respawn(ctx, *body));
        }
        self.crates.iter().for_each(|body| _ = respawn(ctx, *body));
        Ok(())
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("duel", self);
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clear(Color::hex(0x1d2b53));
        canvas.rect(PLATFORM, Color::hex(0x83769c)).rounded(8.0);
        for pose in self.crates.iter().filter_map(|&body| view.pose(body)) {
            canvas
                .rect(Rect::centered(pose.position, Vec2::splat(CRATE)), Color::hex(0xab7a4e))
                .rounded(3.0)
                .rotation(pose.angle);
        }
        for (number, (seat, color)) in self.fighters.iter().zip(COLORS.map(Color::hex)).enumerate() {
            let corner = vec2(210.0 + 180.0 * number as f32, 490.0);
            let Some((fighter, pose)) =
                seat.as_ref().and_then(|fighter| Some((fighter, view.pose(fighter.body)?)))
            else {
                canvas.text("Jump to join", corner).size(20.0).pivot(CENTER).color(color.with_alpha(0.4));
                continue;
            };
            canvas.circle(pose.position, RADIUS, color);
            canvas
                .text(number + 1, pose.position)
                .size(26.0)
                .pivot(CENTER)
                .rotation(pose.angle)
                .color(Color::BLACK);
            canvas
                .text(format_args!("Falls: {}", fighter.falls), corner)
                .size(24.0)
                .pivot(CENTER)
                .color(color);
        }
    }

    fn watch(&self, watches: &mut Watches, _: &View) {
        watches.add("players", self.fighters.iter().flatten().count());
        watches.add("falls", self.fighters.iter().flatten().map(|fighter| fighter.falls).sum::<u32>());
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Duel>()
}
