//! A first game: steer the ball with the arrow keys, and knock the tower over.

use engine_core::prelude::*;

const BRICK: Vec2 = vec2(40.0, 40.0);
const FLOOR: Rect = Rect::new(-2000.0, 660.0, 5280.0, 60.0);

struct Hello {
    ball: BodyId,
    bricks: Vec<BodyId>,
}

impl GameLogic for Hello {
    fn config() -> Config {
        let bindings = Bindings::new()
            .action("left", (Key::ArrowLeft, PadButton::LeftStickLeft))
            .action("right", (Key::ArrowRight, PadButton::LeftStickRight))
            .axis("roll", ["left", "right"]);
        Config { title: "Hello".into(), bindings, ..Config::default() }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        ctx.physics.add(Body::fixed(Shape::rect(FLOOR.size().x, FLOOR.size().y)).at(FLOOR.center()))?;
        let ball = ctx.physics.add(Body::dynamic(Shape::circle(36.0)).at(vec2(300.0, 600.0)))?;
        let mut bricks = Vec::new();
        for row in 0..8 {
            let place = vec2(800.0, FLOOR.min.y - BRICK.y * (row as f32 + 0.5));
            bricks.push(ctx.physics.add(Body::dynamic(Shape::rect(BRICK.x, BRICK.y)).at(place))?);
        }
        Ok(Self { ball, bricks })
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        ctx.physics.set_spin(self.ball, ctx.input.axis("roll") * 16.0);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clear(Color::hex(0x1d2b53));
        canvas.rect(FLOOR, Color::hex(0x008751));
        for pose in self.bricks.iter().filter_map(|&brick| view.pose(brick)) {
            let brick = Rect::centered(pose.position, BRICK);
            canvas.rect(brick, Color::hex(0xffa300)).rounded(5.0).rotation(pose.angle);
        }
        if let Some(pose) = view.pose(self.ball) {
            canvas.circle(pose.position, 36.0, Color::hex(0x29adff));
        }
        canvas.text("Roll with the arrow keys", vec2(24.0, 20.0)).size(28.0);
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Hello>()
}
