//! The `loading` scene, behind a loading screen that runs at 120 FPS.

use std::time::Instant;

use engine_core::prelude::*;
use scenes::{Meter, SIDE, Scene, report};

pub struct Preloading {
    scene: Scene,
    meter: Meter,
    paths: Vec<String>,
    images: Vec<ImageId>,
    frame_starts: Vec<Instant>,
}

impl GameLogic for Preloading {
    fn config() -> Config {
        Config { frame_cap: FrameCap::Fixed(120.0), ..crate::drawing::Drawing::config() }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let (scene, meter) = (Scene::from_arguments(), Meter::start());
        let paths: Vec<String> = scene.files().map(|file| file.to_string_lossy().into()).collect();
        paths.iter().for_each(|path| ctx.assets.preload(path));
        Ok(Self { scene, meter, paths, images: Vec::new(), frame_starts: Vec::new() })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        self.frame_starts.push(Instant::now());
        if ctx.assets.preload_progress() < 1.0 {
            return Ok(());
        }
        if self.meter.frame() {
            let frames = self.frame_starts.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64() * 1e3);
            report("longest_frame_ms", frames.reduce(f64::max));
            ctx.quit();
        } else if self.images.is_empty() {
            ctx.time.set_frame_cap(FrameCap::Uncapped);
            self.images = self.paths.iter().map(|path| ctx.assets.load_image(path)).collect::<Result<_>>()?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        for (mover, &image) in self.scene.movers.iter().zip(&self.images) {
            canvas.sprite(Sprite::new(image, vec2(mover.x, mover.y)).size(Vec2::splat(SIDE.into())));
        }
    }
}
