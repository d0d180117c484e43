//! The game that docs/tutorial.md builds: catch the falling balls. Three misses end it.

use takt::prelude::*;

const SCREEN: UVec2 = uvec2(640, 360);
const BASKET: Vec2 = vec2(80.0, 16.0);
const RADIUS: f32 = 8.0;
const LIVES: u32 = 3;
const BEST: SaveSlot = SaveSlot { name: "best", version: 1 };
const START: Slot = Slot(0);

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Round {
    balls: Vec<BodyId>,
    caught: u32,
    missed: u32,
}

struct Catch {
    basket: BodyId,
    round: Round,
    best: u32,
}

impl GameLogic for Catch {
    fn config() -> Config {
        let bindings = Bindings::new()
            .action("left", (Key::ArrowLeft, PadButton::LeftStickLeft))
            .action("right", (Key::ArrowRight, PadButton::LeftStickRight))
            .action("rewind", (Key::R, PadButton::West))
            .action("again", (Key::Space, PadButton::South))
            .axis("steer", ["left", "right"]);
        Config {
            title: "Catch".into(),
            resolution: Resolution::Letterbox(SCREEN),
            gravity: vec2(0.0, 200.0),
            bindings,
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let basket = Body::kinematic(Shape::rect(BASKET.x, BASKET.y)).at(vec2(320.0, 330.0));
        let basket = ctx.physics.add(basket)?;
        let best = ctx.saves.load(BEST).unwrap_or_default().unwrap_or(0);
        ctx.timeline.save(START);
        Ok(Self { basket, round: Round::default(), best })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed("again") {
            ctx.timeline.restore(START);
            ctx.time.set_paused(false);
        } else if self.round.missed >= LIVES {
            ctx.time.set_paused(!ctx.input.down("rewind"));
        }
        if self.round.caught > self.best {
            self.best = self.round.caught;
            // A failure has been logged, and is no reason to stop playing.
            let _ = ctx.saves.store(BEST, &self.best);
        }
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        let now = ctx.physics.position(self.basket).ok_or("the basket is gone")?;
        let x = now.x + ctx.input.axis("steer") * 400.0 * ctx.time.delta();
        ctx.physics.move_to(self.basket, now.with_x(x.clamp(0.0, SCREEN.x as f32)));

        if ctx.time.steps().is_multiple_of(120) && self.round.missed < LIVES {
            let start = vec2(ctx.random.range(40.0..600.0), -RADIUS);
            self.round.balls.push(ctx.physics.add(Body::dynamic(Shape::circle(RADIUS)).at(start))?);
        }

        if ctx.input.down("rewind") {
            ctx.timeline.rewind(2);
        }
        Ok(())
    }

    fn after_physics_update(&mut self, ctx: &mut Context, contacts: &[Contact]) -> Result {
        let Round { balls, caught, missed } = &mut self.round;
        balls.retain(|&ball| {
            let is_caught = contacts.iter().any(|contact| contact.other(self.basket) == Some(ball));
            let is_missed = ctx.physics.position(ball).is_some_and(|at| at.y > SCREEN.y as f32 + RADIUS);
            *caught += u32::from(is_caught);
            *missed += u32::from(is_missed);
            if is_caught || is_missed {
                ctx.physics.remove(ball);
            }
            !is_caught && !is_missed
        });
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clear(Color::hex(0x1d2b53));
        if let Some(pose) = view.pose(self.basket) {
            canvas.rect(Rect::centered(pose.position, BASKET), Color::hex(0xffa300)).rounded(6.0);
        }
        for pose in self.round.balls.iter().filter_map(|&ball| view.pose(ball)) {
            canvas.circle(pose.position, RADIUS, Color::hex(0x29adff));
        }
        let (caught, lives) = (self.round.caught, LIVES.saturating_sub(self.round.missed));
        canvas.text(format_args!("Caught {caught}   Lives {lives}"), vec2(10.0, 8.0));
        canvas.text(format_args!("Best {}", self.best), vec2(10.0, 28.0)).color(Color::YELLOW);
        if lives == 0 {
            let middle = canvas.screen().rect().center();
            canvas.text("Hold R to rewind, or press Space", middle).size(24.0).pivot(vec2(0.5, 0.5));
        }
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("round", &mut self.round);
    }
}

fn main() -> std::process::ExitCode {
    takt::run::<Catch>()
}

#[test]
fn a_lost_round_can_be_rewound() -> Result {
    let mut play = takt::Harness::<Catch>::new()?;
    play.press(Key::ArrowLeft);
    play.advance(1200)?;
    assert!(play.game().round.missed >= LIVES);

    play.press(Key::R);
    play.advance(1100)?;
    assert_eq!(play.game().round.missed, 0);
    Ok(())
}
