//! Run with the arrows, and jump with Space. Change this file while `cargo takt dev` runs.

// A shipped game opens no console window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use serde::{Deserialize, Serialize};
use takt::prelude::*;

const SCREEN: UVec2 = uvec2(320, 180);
const RUN_SPEED: f32 = 110.0;
const GROUND: [Rect; 5] = [
    Rect::new(0.0, 160.0, 320.0, 20.0),
    Rect::new(-16.0, -180.0, 16.0, 360.0),
    Rect::new(320.0, -180.0, 16.0, 360.0),
    Rect::new(120.0, 124.0, 56.0, 8.0),
    Rect::new(216.0, 88.0, 56.0, 8.0),
];

/// All that play changes. The engine rewinds it, saves it, and carries it over to new code.
#[derive(Clone, Serialize, Deserialize)]
struct Level {
    hero: Platformer,
    coins: Vec<Vec2>,
    score: u32,
}

struct Game {
    level: Level,
    hero_image: ImageId,
}

impl GameLogic for Game {
    fn config() -> Config {
        let bindings = Bindings::new()
            .action("left", (Key::ArrowLeft, PadButton::LeftStickLeft))
            .action("right", (Key::ArrowRight, PadButton::LeftStickRight))
            .action("jump", (Key::Space, PadButton::South))
            .axis("run", ["left", "right"]);
        Config {
            // Players' saves are kept under the id, so it stays when the title changes.
            id: "GAME_NAME".into(),
            title: "GAME_NAME".into(),
            version: env!("CARGO_PKG_VERSION").into(),
            assets: takt::assets!("assets"),
            size: SCREEN * 3,
            resolution: Resolution::Letterbox(SCREEN),
            pixel_art: true,
            bindings,
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let icon = ctx.assets.load_image("icon.png")?;
        ctx.window.set_icon(ctx.assets.image(icon).ok_or("the icon is not loaded")?)?;
        for block in GROUND {
            ctx.physics.add(Body::fixed(Shape::rect(block.size().x, block.size().y)).at(block.center()))?;
        }
        let body = ctx.physics.add(Body::kinematic(Shape::rect(12.0, 16.0)).at(vec2(32.0, 140.0)))?;
        let settings = PlatformerSettings { run_speed: RUN_SPEED, ..PlatformerSettings::DEFAULT };
        let coins = vec![vec2(88.0, 150.0), vec2(148.0, 112.0), vec2(244.0, 76.0)];
        let level = Level { hero: Platformer::new(body, settings), coins, score: 0 };
        Ok(Self { level, hero_image: ctx.assets.load_image("hero.png")? })
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        let level = &mut self.level;
        let input = PlatformerInput {
            run: ctx.input.axis("run"),
            jump_pressed: ctx.input.pressed("jump"),
            jump_held: ctx.input.down("jump"),
            drop: false,
        };
        level.hero.update(ctx.physics, input, ctx.time.delta());

        let hero = ctx.physics.position(level.hero.body).ok_or("the hero is gone")?;
        level.score += level.coins.extract_if(.., |coin| coin.distance(hero) < 12.0).count() as u32;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clear(Color::hex(0x1d2b53));
        for block in GROUND {
            canvas.rect(block, Color::hex(0x008751));
        }
        for &coin in &self.level.coins {
            canvas.circle(coin, 4.0, Color::hex(0xffec27));
        }
        if let Some(pose) = view.pose(self.level.hero.body) {
            canvas.sprite(Sprite::new(self.hero_image, pose.position));
        }
        canvas.text(format_args!("Coins {}", self.level.score), vec2(6.0, 4.0)).size(10.0);
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("level", &mut self.level);
    }
}

fn main() -> std::process::ExitCode {
    takt::run::<Game>()
}

#[test]
fn running_right_takes_the_first_coin() -> Result {
    let mut play = takt::Harness::<Game>::new()?;
    play.press(Key::ArrowRight);
    play.advance(120)?;
    assert_eq!(play.game().level.score, 1);
    Ok(())
}
