//! A game that runs on a physics of its own. One line in `main` plugs it in; the game does not know.

#[path = "custom_physics/marbles.rs"]
mod marbles;

use engine_core::Starter;
use engine_core::prelude::*;

use crate::marbles::Marbles;

const RADIUS: f32 = 12.0;

struct Pachinko {
    pegs: Vec<BodyId>,
    balls: Vec<BodyId>,
}

impl GameLogic for Pachinko {
    fn new(ctx: &mut Context) -> Result<Self> {
        let mut game = Self { pegs: Vec::new(), balls: Vec::new() };
        for index in 0..84_u8 {
            let (row, column) = (f32::from(index / 14), f32::from(index % 14));
            let place = vec2(100.0 + column * 80.0 + row % 2.0 * 40.0, 220.0 + row * 80.0);
            game.pegs.push(ctx.physics.add(Body::fixed(Shape::circle(RADIUS)).at(place))?);
        }
        for _ in 0..60 {
            let place = vec2(ctx.random.range(100.0..1180.0), ctx.random.range(-400.0..180.0));
            game.balls.push(ctx.physics.add(Body::dynamic(Shape::circle(RADIUS)).at(place).bounce(0.5))?);
        }
        Ok(game)
    }

    fn after_physics_update(&mut self, ctx: &mut Context, _: &[Contact]) -> Result {
        for &ball in &self.balls {
            if ctx.physics.position(ball).is_some_and(|position| position.y > 740.0) {
                ctx.physics.teleport(ball, vec2(ctx.random.range(100.0..1180.0), -20.0));
                ctx.physics.set_velocity(ball, Vec2::ZERO);
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clear(Color::hex(0x1d2b53));
        for (bodies, color) in [(&self.pegs, Color::hex(0x83769c)), (&self.balls, Color::hex(0xffa300))] {
            for pose in bodies.iter().filter_map(|&body| view.pose(body)) {
                canvas.circle(pose.position, RADIUS, color);
            }
        }
    }
}

fn main() -> std::process::ExitCode {
    app::run_on::<Pachinko>(|subsystems| {
        subsystems.physics = Starter::new(|startup| Ok(Marbles::new(&startup.config)))
    })
}
