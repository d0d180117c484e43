//! Unwind, the sample game: a wind-up robot carries keys to a stopped clock, and can turn time back.
//!
//! Its state is in two parts. The `Level` is [`Tracked`], so the engine rewinds it together with the physics
//! world. Everything else goes on regardless, which is how a key stays in hand while time runs backwards.

mod controls;
mod effects;
mod hud;
mod language;
mod level;
mod menu;
mod palette;
mod player;
mod progress;
mod rewind;
mod sounds;
mod thing;

use engine_core::prelude::*;

use hud::Hud;
use level::Level;
use menu::{PauseMenu, Restart};
use progress::Progress;
use rewind::Rewind;

/// The screen, in pixels of the art: 25 tiles by 14.
const SCREEN: UVec2 = uvec2(400, 225);

/// The whole game.
pub struct Game {
    level: Tracked<Level>,
    progress: Progress,
    rewind: Rewind,
    hud: Hud,
    menu: PauseMenu,
}

impl GameLogic for Game {
    fn config() -> Config {
        Config {
            title: "Unwind".into(),
            assets: engine_core::assets!("assets"),
            size: SCREEN * 3,
            resolution: Resolution::Letterbox(SCREEN),
            pixel_art: true,
            bindings: controls::bindings(),
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let icon = ctx.assets.load_image("icon.png")?;
        ctx.window.set_icon(ctx.assets.image(icon).ok_or("the icon is not loaded")?)?;
        let font = ctx.assets.load_font("font.ttf")?;
        sounds::load(ctx)?;
        Ok(Self {
            level: Tracked::new(Level::load(ctx, 1)?),
            progress: Progress::new(ctx),
            rewind: Rewind::new(ctx)?,
            hud: Hud::new(ctx, font),
            menu: PauseMenu::new(font),
        })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        self.menu.update(ctx, &mut self.hud.language);
        self.hud.update(ctx);
        self.rewind.update_effect(ctx);
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        // A rewind runs some steps a second time. Only the level may change in those.
        if !ctx.timeline.is_resimulating() {
            self.change_level(ctx)?;
            self.rewind.steer(ctx, &self.level);
        }
        if !self.rewind.undoes_step(ctx) {
            self.level.before_step(ctx);
        }
        Ok(())
    }

    fn after_physics_update(&mut self, ctx: &mut Context, contacts: &[Contact]) -> Result {
        let (live, kept) = (!ctx.timeline.is_resimulating(), !self.rewind.undoes_step(ctx));
        if kept {
            self.level.after_step(ctx, contacts);
        }
        if live {
            self.progress.tick(ctx, &self.level);
        }
        if live && kept {
            self.progress.take_key(ctx, &self.level);
            self.progress.open_door(ctx, &mut self.level);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.level.draw(canvas, view, &self.progress.keys);
        self.progress.sparkles.draw(canvas, view);
        canvas.screen_space();
        self.rewind.draw(canvas, view);
        if !self.menu.is_open() {
            self.hud.draw(canvas, view, &self.level, &self.progress);
        }
        self.menu.draw(canvas, view);
    }

    fn watch(&self, watches: &mut Watches, view: &View) {
        let position = self.level.player.position(view.physics);
        watches.add("player_x", position.x);
        watches.add("player_y", position.y);
        watches.add("level", self.level.number);
        watches.add("won", self.level.is_won());
        watches.add("alive", self.level.player.is_alive());
        watches.add("keys", self.progress.keys.len());
        watches.add("coins", self.progress.coins + self.level.coins);
        watches.add("best_time", self.progress.best.unwrap_or_default() as f32);
        watches.add("language", self.hud.language.code());
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add((self.level.number, self.level.coins, self.level.player.is_alive()));
    }

    fn save_state(&self) -> Option<Saved> {
        Some(self.level.save().with_heap_bytes(size_of_val(&self.level.things[..])))
    }

    fn load_state(&mut self, saved: &Saved) -> Result {
        self.level.load(saved)
    }
}

impl Game {
    /// Moves on through a door, or starts again.
    fn change_level(&mut self, ctx: &mut Context) -> Result {
        let pressed = if self.level.is_won() { Restart::Game } else { Restart::Level };
        let restart = self.menu.restart.take().or(ctx.input.pressed("restart").then_some(pressed));
        let number = if restart == Some(Restart::Game) {
            self.progress = Progress::new(ctx);
            1
        } else if self.level.has_faded_out() {
            self.progress.leave(&self.level);
            self.level.number + 1
        } else if restart.is_some() || self.level.map.was_reloaded(ctx.assets) {
            self.level.number
        } else {
            return Ok(());
        };
        self.progress.keys.clear();
        self.level = Tracked::new(Level::load(ctx, number)?);
        ctx.timeline.forget();
        Ok(())
    }
}
