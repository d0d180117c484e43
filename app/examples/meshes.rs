//! Meshes given in each frame and kept, a polygon with holes, a mask, an image that changes, a shader with a
//! palette, and rich text.

use std::f32::consts::TAU;

use engine_core::canvas::StaticShader;
use engine_core::math::Affine2;
use engine_core::prelude::*;

const SIZE: UVec2 = uvec2(640, 360);
const INK: Color = Color::hex(0x10141f);
const GOLD: Color = Color::hex(0xffc845);

static PALETTE: StaticShader = StaticShader {
    name: "palette",
    source: "fn fragment(in: Fragment) -> vec4f {
        let brightness = dot(in.color.rgb, vec3f(0.3, 0.6, 0.1));
        return vec4f(sample_image(0, vec2f(brightness, 0.5)).rgb, in.color.a);
    }",
};

struct Meshes {
    bird: ImageId,
    checks: ImageId,
    palette: ImageId,
    graph: ImageId,
    column: u32,
    wheel: Mesh,
}

impl GameLogic for Meshes {
    fn config() -> Config {
        Config {
            title: "Meshes".into(),
            assets: engine_core::assets!("examples/assets"),
            size: SIZE * 3 / 2,
            resolution: Resolution::Letterbox(SIZE),
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let checks =
            Image::from_fn(uvec2(2, 2), |at| [Color::WHITE, Color::hex(0xb0b0b0)][(at.x ^ at.y) as usize]);
        let greens = [0x0f380f, 0x306230, 0x8bac0f, 0xcadc9f].map(Color::hex);
        let palette = Image::from_fn(uvec2(4, 1), |at| greens[at.x as usize]);
        let [checks, palette] =
            [checks, palette].map(|image| Image { filter: Some(Filter::Nearest), ..image });
        let bird = ctx.assets.load_image("drawing/bird.png")?;
        ctx.assets.set_filter(bird, Filter::Nearest);

        let hue = |turn: f32| {
            let [r, g, b] =
                [0.0, 1.0, 2.0].map(|third| (128.0 + 127.0 * (turn - third * TAU / 3.0).cos()) as u8);
            Color::rgb(r, g, b)
        };
        let rim =
            (0..48).map(|at| at as f32 * TAU / 48.0).map(|turn| (Vec2::from_angle(turn) * 56.0, hue(turn)));
        let vertices =
            rim.chain([(Vec2::ZERO, Color::WHITE)]).map(|(at, color)| Vertex::new(at, Vec2::ZERO, color));
        Ok(Self {
            bird,
            checks: ctx.assets.add_image(checks)?,
            palette: ctx.assets.add_image(palette)?,
            graph: ctx.assets.add_image(Image::from_fn(uvec2(120, 80), |_| INK))?,
            column: 0,
            wheel: Mesh::new(vertices.collect(), (0..48).flat_map(|at| [at, (at + 1) % 48, 48]).collect())?,
        })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        let top = 40.0 + 30.0 * (ctx.time.elapsed().as_secs_f32() * 5.0).sin();
        let bar = Image::from_fn(uvec2(1, 80), |at| if at.y as f32 > top { GOLD } else { INK });
        self.column = (self.column + 1) % 120;
        ctx.assets.update_image(self.graph, uvec2(self.column, 0), &bar)
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let time = view.time.elapsed().as_secs_f32();
        let (screen, scrolled) = (canvas.screen().rect(), Rect::new(time * 0.2, time * 0.1, 16.0, 9.0));
        canvas.strip(&Vertex::rect(screen, scrolled, Color::hex(0x2b3a5c))).image(self.checks).repeat();

        let flag: [[Vertex; 2]; 24] = std::array::from_fn(|column| {
            let along = column as f32 / 23.0;
            let wave = along * 7.0 - time * 4.0;
            let color = Color::GRAY.lerp(Color::WHITE, 0.75 + 0.25 * wave.cos());
            let top = vec2(24.0 + 130.0 * along, 28.0 + 10.0 * along * wave.sin());
            [0.0, 1.0].map(|down| Vertex::new(top + vec2(0.0, 100.0 * down), vec2(along, down), color))
        });
        canvas.strip(flag.as_flattened()).tint(Color::hex(0xd04648));
        canvas.strip(flag.as_flattened()).image(self.bird);

        canvas.mesh(&self.wheel).transform(Affine2::from_angle_translation(time, vec2(240.0, 80.0)));

        let ring = |center: Vec2, radius: fn(usize) -> f32| -> [Vec2; 32] {
            std::array::from_fn(|at| {
                center + Vec2::from_angle(at as f32 * TAU / 32.0 + time / 2.0) * radius(at)
            })
        };
        let cog = ring(vec2(390.0, 80.0), |at| if at % 4 < 2 { 58.0 } else { 46.0 });
        canvas.polygon_with_holes(&cog, &[&ring(vec2(390.0, 80.0), |_| 20.0)], GOLD);
        canvas.sprite(Sprite::new(self.graph, vec2(545.0, 80.0)));

        let star = ring(vec2(90.0, 220.0), |at| 40.0 + 6.0 * (at % 8).abs_diff(4) as f32);
        let big_bird = |x| Sprite::new(self.bird, vec2(x, 220.0)).size(Vec2::splat(112.0));
        canvas.masked(
            |canvas| _ = canvas.polygon(&star, Color::WHITE),
            |canvas| {
                canvas.clear(Color::hex(0x7fb5a0));
                canvas.sprite(big_bird(90.0));
            },
        );
        canvas.scoped(|canvas| {
            canvas.set_shader_with(&PALETTE, &[], &[self.palette]);
            canvas.sprite(big_bird(240.0));
        });
        let knot: [Vec2; 61] = std::array::from_fn(|at| {
            let turn = at as f32 * TAU / 60.0;
            vec2(390.0 + 56.0 * turn.sin(), 220.0 + 44.0 * (2.0 * turn).sin())
        });
        canvas.polyline(&knot, 10.0, Color::WHITE.with_alpha(0.5));

        let mut score = canvas.text("+250", vec2(545.0, 220.0));
        score.size(36.0).pivot(vec2(0.5, 0.5)).scale(1.0 + 0.3 * (time * 3.0).sin());
        score.color(GOLD).outline(2.5, INK).shadow(vec2(0.0, 4.0), INK.with_alpha(0.5));
        drop(score);

        canvas
            .text("Follow the ", vec2(320.0, 320.0))
            .image(self.bird)
            .span(" bird", GOLD)
            .span(", one letter at a time.", Color::WHITE)
            .size(26.0)
            .pivot(vec2(0.5, 0.5))
            .outline(1.5, INK)
            .reveal((time * 20.0) as usize % 80);
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Meshes>()
}
