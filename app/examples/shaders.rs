//! A shader for sprites, one for the whole screen, and a render target that holds the light.
//! Save either shader in `assets/drawing` while this runs.

use engine_core::prelude::*;

const SIZE: UVec2 = uvec2(320, 180);

struct Shaders {
    bird: ImageId,
    light: ImageId,
    dissolve: ShaderId,
    crt: ShaderId,
}

impl GameLogic for Shaders {
    fn config() -> Config {
        Config {
            title: "Shaders".into(),
            assets: engine_core::assets!("examples/assets"),
            resolution: Resolution::Integer(SIZE),
            pixel_art: true,
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        Ok(Self {
            bird: ctx.assets.load_image("drawing/bird.png")?,
            light: ctx.assets.add_image(Image::blank(SIZE))?,
            dissolve: ctx.assets.load_shader("drawing/dissolve.wgsl")?,
            crt: ctx.assets.load_shader("drawing/crt.wgsl")?,
        })
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let time = view.time.elapsed().as_secs_f32();
        canvas.clear(Color::hex(0x7fb5a0));

        for place in (0..4).map(|index| index as f32) {
            canvas.scoped(|canvas| {
                canvas.set_shader(self.dissolve, &[(time * 0.25 + place / 4.0).fract()]);
                canvas.sprite(Sprite::new(self.bird, vec2(61.0 + place * 66.0, 90.0)).scale(3.0));
            });
        }

        canvas.draw_to(self.light, |canvas| {
            canvas.clear(Color::hex(0x404060));
            canvas.set_blend(Blend::Additive);
            for radius in [50.0, 65.0, 80.0] {
                canvas.circle(vec2(160.0 + time.cos() * 70.0, 90.0), radius, Color::hex(0x403018));
                canvas.circle(vec2(160.0 - time.cos() * 70.0, 90.0), radius, Color::hex(0x283440));
            }
        });
        canvas.set_blend(Blend::Multiply);
        canvas.sprite(Sprite::stretched(self.light, canvas.screen().rect()));

        canvas.post_process(self.crt, &[]);
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Shaders>()
}
