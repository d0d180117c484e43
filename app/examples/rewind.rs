//! Snapshots, rewind and a save. Click to drop a ball, hold R to rewind, press Z to undo a drop.

use engine_core::prelude::*;

const FLOOR: Rect = Rect::new(340.0, 620.0, 600.0, 24.0);
const RADIUS: f32 = 22.0;
const MOST_BALLS: SaveSlot = SaveSlot { name: "most balls", version: 1 };

struct Rewind {
    balls: Vec<BodyId>,
    most_balls: usize,
}

impl GameLogic for Rewind {
    fn new(ctx: &mut Context) -> Result<Self> {
        ctx.physics.add(Body::fixed(Shape::rect(FLOOR.size().x, FLOOR.size().y)).at(FLOOR.center()))?;
        let most_balls = ctx.saves.load(MOST_BALLS).unwrap_or_default().unwrap_or(0);
        ctx.timeline.save(Slot(0));
        Ok(Self { balls: Vec::new(), most_balls })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if self.balls.len() > self.most_balls {
            self.most_balls = self.balls.len();
            // A failure has been logged, and is no reason to stop playing.
            let _ = ctx.saves.store(MOST_BALLS, &self.most_balls);
        }
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        let drops = self.balls.len() as u32;
        if ctx.input.down(Key::R) {
            // This step and one more: backwards at normal speed.
            ctx.timeline.rewind(2);
        } else if ctx.input.pressed(Key::Z) {
            ctx.timeline.restore(Slot(drops.saturating_sub(1)));
        } else if ctx.input.pressed(MouseButton::Left) {
            let ball = Body::dynamic(Shape::circle(RADIUS)).at(ctx.input.mouse_position()).bounce(0.6);
            self.balls.push(ctx.physics.add(ball)?);
            ctx.timeline.save(Slot(drops + 1));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clear(Color::hex(if view.input.down(Key::R) { 0x3b2552 } else { 0x1d2b53 }));
        canvas.rect(FLOOR, Color::GRAY).rounded(6.0);
        for pose in self.balls.iter().filter_map(|&ball| view.pose(ball)) {
            canvas.circle(pose.position, RADIUS, Color::hex(0xffa300));
        }
        let help = "Click to drop a ball, hold R to rewind, press Z to undo";
        canvas.text(format_args!("{help}\nMost balls: {}", self.most_balls), vec2(24.0, 20.0)).size(24.0);
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("balls", &mut self.balls);
        state.kept("most balls", &mut self.most_balls);
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Rewind>()
}
