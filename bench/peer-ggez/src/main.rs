//! The scenes on ggez.

mod context;
mod real;

use context::Context;
use ggez::conf::{WindowMode, WindowSetup};
use ggez::graphics::{
    Canvas, Color, DrawParam, Image, ImageFormat, InstanceArray, Sampler, Text, TextFragment,
};
use ggez::{ContextBuilder, GameResult, event};
use scenes::{Kind, Meter, Mover, Scene, TEXT_SIZE};

struct Game {
    scene: Scene,
    meter: Meter,
    images: Vec<Image>,
    batch: InstanceArray,
    labels: Vec<Text>,
    scale: [f32; 2],
}

impl Game {
    fn new(ctx: &Context, scene: Scene) -> GameResult<Self> {
        let meter = Meter::start();
        let images: Vec<_> = if scene.kind == Kind::Loading {
            scene
                .files()
                .map(|file| Image::from_bytes(ctx, &std::fs::read(file)?))
                .collect::<GameResult<_>>()?
        } else {
            let (format, side) = (ImageFormat::Rgba8UnormSrgb, scene.kind.image_side().into());
            scene.images().iter().map(|pixels| Image::from_pixels(ctx, pixels, format, side, side)).collect()
        };
        let mut batch = InstanceArray::new(ctx, images[0].clone());
        batch.resize(ctx, scene.movers.len());
        let scale = [scene.kind.drawn_side() / images[0].width() as f32; 2];
        Ok(Self { scale, scene, meter, images, batch, labels: Vec::new() })
    }
}

fn place(mover: &Mover) -> DrawParam {
    DrawParam::new().dest([mover.x, mover.y])
}

impl event::EventHandler<Context> for Game {
    fn update(&mut self, ctx: &mut Context) -> GameResult {
        if self.meter.frame() {
            ctx.fields.quit_requested = true;
        }
        let scene = &mut self.scene;
        scene.advance();
        if scene.kind == Kind::YSorted {
            scene.sort_by_y();
        }
        if matches!(scene.kind, Kind::TextChanging | Kind::TextNew)
            || (scene.kind == Kind::Text && self.labels.is_empty())
        {
            let label = |index| Text::new(TextFragment::new(scene.label(index).to_string()).scale(TEXT_SIZE));
            self.labels = (0..scene.movers.len()).map(label).collect();
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> GameResult {
        let mut canvas = Canvas::from_frame(ctx, Color::BLACK);
        let movers = self.scene.movers.iter();
        match self.scene.kind {
            Kind::Text | Kind::TextChanging | Kind::TextNew => {
                movers.zip(&self.labels).for_each(|(mover, label)| canvas.draw(label, place(mover)));
            }
            // An `InstanceArray` has one image, so it cannot keep the order of several.
            Kind::Mixed | Kind::Loading => {
                for (mover, image) in movers.zip(self.images.iter().cycle()) {
                    canvas.draw(image, place(mover).scale(self.scale));
                }
            }
            kind => {
                if kind == Kind::Rotated {
                    self.batch.set(movers.map(|mover| place(mover).rotation(mover.angle())));
                } else if kind == Kind::Scaled {
                    canvas.set_sampler(Sampler::nearest_clamp());
                    self.batch.set(movers.map(|mover| place(mover).scale(self.scale)));
                } else {
                    self.batch.set(movers.map(place));
                }
                canvas.draw(&self.batch, DrawParam::new());
            }
        }
        canvas.finish(ctx)
    }
}

fn main() -> GameResult {
    let kind = Kind::from_arguments();
    let [width, height] = kind.window_size().map(|side| side as f32);
    let (ctx, event_loop) = ContextBuilder::new("bench", "bench")
        .window_setup(WindowSetup::default().vsync(false))
        .window_mode(WindowMode::default().dimensions(width, height))
        .custom_build(Context::start)?;
    if kind == Kind::RealFrame {
        let game = real::Real::new(&ctx)?;
        return event::run(ctx, event_loop, game);
    }
    let game = Game::new(&ctx, Scene::from_arguments())?;
    event::run(ctx, event_loop, game)
}
