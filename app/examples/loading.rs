//! A loading screen. Its files are read while it goes on drawing. Space unloads them, and starts again.

use engine_core::prelude::*;
use engine_kit::map::DrawMap;

const MAP: &str = "garden/garden.tmx";
const BIRD: &str = "drawing/bird.png";
const BLIP: &str = "sound/blip.wav";

struct Level {
    map: Map,
    bird: ImageId,
    blip: Sound,
}

#[derive(Default)]
struct Loading {
    level: Option<Level>,
    progress: f32,
    frames_waited: u32,
    times_loaded: u32,
}

fn preload(ctx: &mut Context) {
    ctx.assets.preload(MAP);
    ctx.assets.preload(BIRD);
    ctx.audio.preload_sound(ctx.assets, BLIP);
}

impl GameLogic for Loading {
    fn config() -> Config {
        Config {
            title: "Loading".into(),
            assets: engine_core::assets!("examples/assets"),
            resolution: Resolution::Integer(uvec2(320, 180)),
            pixel_art: true,
            bindings: Bindings::new().action("again", Key::Space),
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        preload(ctx);
        Ok(Self::default())
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if let Some(level) = self.level.take_if(|_| ctx.input.pressed("again")) {
            ctx.assets.unload(MAP);
            ctx.assets.unload(BIRD);
            ctx.audio.unload_sound(level.blip);
            preload(ctx);
        }
        self.progress = ctx.assets.preload_progress();
        if self.progress < 1.0 {
            self.frames_waited += 1;
        } else if self.level.is_none() {
            let (map, bird) = (ctx.assets.load_map(MAP)?, ctx.assets.load_image(BIRD)?);
            let blip = ctx.audio.load_sound(ctx.assets, BLIP)?;
            ctx.audio.play(blip);
            self.level = Some(Level { map, bird, blip });
            self.times_loaded += 1;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        if let Some(level) = &self.level {
            canvas.map(&level.map, view.time.elapsed());
            canvas.sprite(Sprite::new(level.bird, vec2(160.0, 90.0)));
        } else {
            canvas.rect(Rect::new(58.0, 84.0, 204.0, 12.0), Color::WHITE).outline(1.0);
            canvas.rect(Rect::new(60.0, 86.0, 200.0 * self.progress, 8.0), Color::WHITE);
        }
    }

    fn watch(&self, watches: &mut Watches, _: &View) {
        watches.add("frames_waited", self.frames_waited);
        watches.add("times_loaded", self.times_loaded);
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Loading>()
}
