//! What a sprite can do, in pixel-art mode at a virtual resolution. Resize the window.

use engine_core::prelude::*;

struct Sprites {
    bird: ImageId,
    panel: NinePatch,
}

impl GameLogic for Sprites {
    fn config() -> Config {
        Config {
            title: "Sprites".into(),
            assets: engine_core::assets!("examples/assets"),
            resolution: Resolution::Integer(uvec2(320, 180)),
            pixel_art: true,
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let panel = ctx.assets.load_image("drawing/panel.png")?;
        Ok(Self {
            bird: ctx.assets.load_image("drawing/bird.png")?,
            panel: NinePatch::new(panel, Rect::new(4.0, 4.0, 4.0, 4.0)),
        })
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let time = view.time.elapsed().as_secs_f32();
        canvas.clear(Color::hex(0x4f8f6b));

        let bird = Sprite::new(self.bird, vec2(24.0, 22.0));
        let gallery = [
            ("region", Blend::Alpha, bird.region(Rect::new(5.0, 0.0, 11.0, 8.0))),
            ("flip", Blend::Alpha, bird.flip_x(true)),
            ("rotation", Blend::Alpha, bird.rotation(time)),
            ("scale", Blend::Alpha, bird.scale(2.0)),
            ("tint", Blend::Alpha, bird.tint(Color::hex(0x80ffff))),
            ("flash", Blend::Alpha, bird.flash(Color::WHITE.with_alpha(1.0 - time.fract()))),
            ("additive", Blend::Additive, bird),
            ("multiply", Blend::Multiply, bird),
        ];
        for (place, (name, blend, sprite)) in (0..).zip(gallery) {
            canvas.scoped(|canvas| {
                canvas.translate(vec2(52.0, 10.0) + uvec2(place % 4, place / 4).as_vec2() * 56.0);
                canvas.nine_patch(self.panel, Rect::new(0.0, 0.0, 48.0, 52.0));
                canvas.text(name, vec2(24.0, 38.0)).size(7.0).pivot(vec2(0.5, 0.0));
                canvas.set_blend(blend);
                canvas.sprite(sprite);
            });
        }

        // Whoever stands nearer covers the others, whatever the order of the calls.
        canvas.set_y_sort(true);
        for follower in 0..24 {
            let heading = Vec2::from_angle(time * 0.4 + follower as f32 * std::f32::consts::TAU / 24.0);
            let feet = vec2(160.0, 157.0) + heading * vec2(70.0, 14.0);
            canvas.sprite(Sprite::new(self.bird, feet).pivot(vec2(0.5, 1.0)).flip_x(heading.y > 0.0));
        }
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Sprites>()
}
