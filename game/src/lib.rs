//! Unwind, the sample game: a wind-up robot carries keys to a stopped clock, and can turn time back.
//!
//! Its state is in two parts. The engine rewinds the `Level` together with the physics world. `Progress` is
//! kept, which is how a key stays in hand while time runs backwards.

mod controls;
mod effects;
mod hud;
mod lamps;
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
use engine_kit::prelude::*;

use hud::Hud;
use level::Level;
use menu::{PauseMenu, Restart};
use progress::Progress;
use rewind::{Flow, RewindEffect};

/// The screen, in pixels of the art: 25 tiles by 14.
const SCREEN: UVec2 = uvec2(400, 225);
/// Stored at each door, and when the player leaves.
const WORLD: SaveSlot = SaveSlot { name: "world", version: 1 };

/// The whole game.
pub struct Game {
    level: Tracked<Level>,
    progress: Progress,
    flow: Flow,
    rewind_effect: RewindEffect,
    hud: Hud,
    menu: PauseMenu,
    touch: TouchControls,
}

impl GameLogic for Game {
    fn config() -> Config {
        Config {
            id: "Unwind".into(),
            version: env!("CARGO_PKG_VERSION").into(),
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
        let mut menu = PauseMenu::new(font);
        if ctx.saves.has(WORLD) && !ctx.config.continued {
            menu.offer_to_continue(ctx);
        }
        Ok(Self {
            level: Tracked::new(Level::load(ctx, 1)?),
            progress: Progress::new(ctx),
            flow: Flow::default(),
            rewind_effect: RewindEffect::new(ctx)?,
            hud: Hud::new(ctx, font),
            menu,
            touch: controls::on_screen(font),
        })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        self.menu.update(ctx, &mut self.hud.language);
        self.touch.update(ctx, !self.menu.is_open());
        self.hud.update(ctx);
        self.rewind_effect.update(ctx, &self.flow);
        if ctx.is_quitting() && !self.menu.is_at_start() {
            ctx.timeline.store_world(WORLD);
        }
        if self.level.map.was_reloaded(ctx.assets) {
            self.level = Tracked::new(self.level.reload(ctx)?);
            ctx.timeline.forget();
        }
        match self.menu.restart.take() {
            Some(restart) => self.restart(ctx, restart),
            None => Ok(()),
        }
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed("restart") {
            self.restart(ctx, if self.level.is_won() { Restart::Game } else { Restart::Level })?;
        } else if self.level.has_faded_out() {
            self.progress.leave(&self.level);
            self.enter_level(ctx, self.level.number + 1)?;
            ctx.timeline.store_world(WORLD);
        }
        self.progress.tick(ctx, &self.level);
        if self.flow.steer(ctx, &self.level) {
            self.level.before_step(ctx);
        }
        Ok(())
    }

    fn after_physics_update(&mut self, ctx: &mut Context, contacts: &[Contact]) -> Result {
        self.level.after_step(ctx, contacts);
        self.progress.take_key(ctx, &self.level);
        self.progress.open_door(ctx, &mut self.level);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.level.draw(canvas, view, &self.progress.keys);
        self.progress.sparkles.draw(canvas, view);
        canvas.screen_space();
        self.rewind_effect.draw(canvas, view, &self.flow);
        if !self.menu.is_open() {
            self.hud.draw(canvas, view, &self.level, &self.progress);
        }
        self.menu.draw(canvas, view);
        self.touch.draw(canvas, view);
    }

    fn watch(&self, watches: &mut Watches, view: &View) {
        let position = self.level.player.position(view.physics);
        watches.add("player_x", position.x);
        watches.add("player_y", position.y);
        watches.add("level", self.level.number);
        watches.add("map_version", self.level.map.version);
        watches.add("won", self.level.is_won());
        watches.add("alive", self.level.player.is_alive());
        watches.add("keys", self.progress.keys.len());
        watches.add("coins", self.progress.coins + self.level.coins);
        watches.add("best_time", self.progress.best.unwrap_or_default() as f32);
        watches.add("language", self.hud.language.code());
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("level", &mut self.level);
        state.kept("progress", &mut self.progress);
        state.kept("flow", &mut self.flow);
    }
}

impl Game {
    fn restart(&mut self, ctx: &mut Context, restart: Restart) -> Result {
        match restart {
            Restart::Saved => ctx.timeline.load_world(WORLD),
            Restart::Level => self.enter_level(ctx, self.level.number)?,
            Restart::Game => {
                self.progress = Progress::new(ctx);
                self.enter_level(ctx, 1)?;
            }
        }
        Ok(())
    }

    fn enter_level(&mut self, ctx: &mut Context, number: usize) -> Result {
        self.progress.keys.clear();
        self.level = Tracked::new(Level::load(ctx, number)?);
        ctx.timeline.forget();
        Ok(())
    }
}
