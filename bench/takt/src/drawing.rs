//! The shared scenes, as a game.

use engine_core::assets::Image;
use engine_core::prelude::*;
use scenes::{Kind, Meter, PACING_FPS, STRIP_VERTICES, Scene, TEXT_SIZE};

pub struct Drawing {
    scene: Scene,
    meter: Meter,
    images: Vec<ImageId>,
    side: f32,
}

impl GameLogic for Drawing {
    fn config() -> Config {
        let kind = Kind::from_arguments();
        let frame_cap = if kind == Kind::Pacing { FrameCap::Fixed(PACING_FPS) } else { FrameCap::Uncapped };
        let (size, pixel_art) = (kind.window_size().into(), kind.is_pixel_art());
        Config { size, pixel_art, frame_cap, vsync: false, ..Config::default() }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let scene = Scene::from_arguments();
        let meter = Meter::start();
        let images: Result<_> = if scene.kind == Kind::Loading {
            scene.files().map(|file| ctx.assets.load_image(&file.to_string_lossy())).collect()
        } else {
            let size = UVec2::splat(scene.kind.image_side().into());
            scene
                .images()
                .into_iter()
                .map(|rgba| ctx.assets.add_image(Image { size, rgba, filter: None }))
                .collect()
        };
        Ok(Self { side: scene.kind.drawn_side(), scene, meter, images: images? })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if self.meter.frame() {
            ctx.quit();
        }
        self.scene.advance();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        let Self { scene, images, .. } = self;
        let side = Vec2::splat(self.side);
        let color = Color { a: 128, ..Color::WHITE };
        let movers = scene.movers.iter().map(|mover| (mover, vec2(mover.x, mover.y)));
        let sprites = movers.clone().zip(images.iter().cycle());
        let sprites = sprites.map(|((mover, at), &image)| (mover, Sprite::new(image, at)));
        canvas.clear(Color::BLACK);
        canvas.set_y_sort(scene.kind == Kind::YSorted);
        match scene.kind {
            Kind::Rotated => {
                sprites.for_each(|(mover, sprite)| canvas.sprite(sprite.rotation(mover.angle())))
            }
            Kind::Loading | Kind::Scaled => sprites.for_each(|(_, sprite)| canvas.sprite(sprite.size(side))),
            Kind::Meshes => {
                for mover in &scene.movers {
                    let strip: [_; STRIP_VERTICES] = std::array::from_fn(|index| {
                        let [x, y, u, v] = mover.strip_vertex(index);
                        Vertex::new(vec2(x, y), vec2(u, v), Color::WHITE)
                    });
                    canvas.strip(&strip).image(images[0]);
                }
            }
            Kind::Shapes => {
                for (index, (_, at)) in movers.enumerate() {
                    if index % 2 == 0 {
                        canvas.rect(Rect::centered(at, side), color);
                    } else {
                        canvas.circle(at, side.x / 2.0, color);
                    }
                }
            }
            Kind::Text | Kind::TextChanging | Kind::TextNew => {
                for (index, (_, at)) in movers.enumerate() {
                    canvas.text(scene.label(index), at).size(TEXT_SIZE);
                }
            }
            _ => sprites.for_each(|(_, sprite)| canvas.sprite(sprite)),
        }
    }
}
