//! Delve: light three braziers in a dungeon that is new each time, alone or with a friend, here or online.

mod dungeon;
mod hero;
mod picture;
mod screens;
mod thing;
mod world;

use engine_core::math::{cells, cos, sin};
use engine_core::prelude::*;
use engine_kit::prelude::*;
use serde::{Deserialize, Serialize};
pub(crate) use {dungeon::*, hero::*, screens::*, thing::*, world::*};

const SCREEN: UVec2 = uvec2(400, 225);
const SAVE: SaveSlot = SaveSlot { name: "world", version: 1 };
const WAYS: [&str; 4] = ["left", "right", "up", "down"];
const SOUNDS: &str = "boom click coin crackle dash gift hit hurt kindle roar shot smash swing won";

pub(crate) struct Delve {
    pub world: World,
    pub screens: Screens,
}

fn sound(name: &str) -> Sound {
    Sound::named(&format!("delve/sounds/{name}.ogg")).range(320.0)
}

impl GameLogic for Delve {
    fn config() -> Config {
        let mut bindings = Bindings::new().action("pause", (Key::Escape, PadButton::Start));
        for (action, key, friends_key, pad) in [
            ("left", Key::A, Key::ArrowLeft, PadButton::LeftStickLeft),
            ("right", Key::D, Key::ArrowRight, PadButton::LeftStickRight),
            ("up", Key::W, Key::ArrowUp, PadButton::LeftStickUp),
            ("down", Key::S, Key::ArrowDown, PadButton::LeftStickDown),
            ("attack", Key::Space, Key::Period, PadButton::West),
            ("dash", Key::ShiftLeft, Key::Slash, PadButton::South),
            ("use", Key::Q, Key::M, PadButton::East),
            ("bag", Key::E, Key::Comma, PadButton::North),
        ] {
            bindings = bindings.action(action, (key, pad)).action_for(1, action, friends_key);
        }
        Config {
            id: "Delve".into(),
            title: "Delve".into(),
            assets: engine_core::assets!("examples/assets"),
            size: SCREEN * 3,
            resolution: Resolution::Expand(SCREEN),
            pixel_art: true,
            bindings: bindings.vector("walk", WAYS),
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        for name in SOUNDS.split(' ') {
            _ = ctx.audio.load_sound(ctx.assets, &format!("delve/sounds/{name}.ogg"))?;
        }
        ctx.audio.play(sound("crackle").looping().range(140.0));
        ctx.audio.set_reverb(Bus::Effects, 0.25, 0.0);
        Ok(Self { world: World::generate(ctx)?, screens: Screens::new(ctx)? })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        let world = &self.world;
        self.screens.update(ctx, world);
        if ctx.is_quitting() && world.has_begun() {
            ctx.timeline.store_world(SAVE);
        }
        let ear = world.heroes_at(ctx.net).next().map_or(world.hearth, |hero| hero.at.get());
        let flame = world.nearest(ear, |kind| matches!(kind, Kind::Torch | Kind::Fire));
        ctx.audio.set_place(sound("crackle"), flame.unwrap_or(ear));
        ctx.audio.set_listeners(world.heroes_at(ctx.net).map(|hero| hero.at.get()));
        ctx.audio.set_low_pass(Bus::Music, ctx.time.is_paused().then_some(600.0), 0.3);
        let piece = ["delve/sounds/depths.ogg", "delve/sounds/battle.ogg"][world.count(Kind::Warden).min(1)];
        ctx.audio.load_music(ctx.assets, piece).map(|music| ctx.audio.play_music(music, 1.5))
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        self.world.step(ctx)
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("world", &mut self.world);
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.world.draw(canvas, view);
        self.screens.draw(canvas, view, &self.world);
    }

    fn watch(&self, watches: &mut Watches, _: &View) {
        watches.add("won", self.world.is_won);
        watches.add("fires", self.world.count(Kind::Fire));
        watches.add("players", self.world.heroes.iter().flatten().count());
        watches.add("falls", self.world.falls);
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Delve>()
}
