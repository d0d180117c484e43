//! The scene `real-frame`.

use ggez::graphics::{
    Canvas, Color, DrawParam, Image, ImageFormat, InstanceArray, Rect, Sampler, Shader, ShaderBuilder, Text,
    TextFragment,
};
use ggez::{GameResult, event};
use scenes::real::{RealFrame, SCALE, TEXELS, TILES, round_sprite, tileset};
use scenes::{Kind, Meter, TEXT_SIZE};

use crate::context::Context;
use crate::place;

const VIGNETTE: &str = "
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;

@fragment
fn fs_main(@location(0) uv: vec2f, @location(1) color: vec4f) -> @location(0) vec4f {
    return vec4f(textureSample(picture, nearest, uv).rgb * (1.0 - dot(uv - 0.5, uv - 0.5)), 1.0);
}";

pub struct Real {
    scene: RealFrame,
    meter: Meter,
    tiles: InstanceArray,
    sprites: InstanceArray,
    labels: Vec<Text>,
    target: Image,
    vignette: Shader,
}

fn text(label: impl ToString) -> Text {
    Text::new(TextFragment::new(label.to_string()).scale(TEXT_SIZE))
}

impl Real {
    pub fn new(ctx: &Context) -> GameResult<Self> {
        let (scene, side) = (RealFrame::default(), u32::from(TEXELS));
        let batch = |pixels: Vec<u8>, width| {
            InstanceArray::new(
                ctx,
                Image::from_pixels(ctx, &pixels, ImageFormat::Rgba8UnormSrgb, width, side),
            )
        };
        let [width, height] = Kind::RealFrame.window_size();
        Ok(Self {
            tiles: batch(tileset(), side * u32::from(TILES)),
            sprites: batch(round_sprite(), side),
            labels: scene.labels().map(|(.., label)| text(label)).collect(),
            target: Image::new_canvas_image(ctx, width, height, 1),
            vignette: ShaderBuilder::new().fragment_code(VIGNETTE).build(ctx)?,
            scene,
            meter: Meter::start(),
        })
    }
}

impl event::EventHandler<Context> for Real {
    fn update(&mut self, ctx: &mut Context) -> GameResult {
        ctx.fields.quit_requested |= self.meter.frame();
        self.scene.advance();
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> GameResult {
        let (scene, share) = (&self.scene, 1.0 / f32::from(TILES));
        self.tiles.set((0..scene.layers.len()).flat_map(|layer| scene.visible_tiles(layer)).map(
            |(at, tile)| {
                DrawParam::new()
                    .src(Rect::new(f32::from(tile) * share, 0.0, share, 1.0))
                    .dest(at)
                    .scale([SCALE; 2])
            },
        ));
        let sprites = scene.sprites().iter().map(|mover| place(mover).scale([SCALE; 2]));
        let particles = scene
            .particles()
            .map(|(mover, a)| place(mover).scale([0.5; 2]).color(Color { a, ..Color::WHITE }));
        self.sprites.set(sprites.chain(particles));

        let mut canvas = Canvas::from_image(ctx, self.target.clone(), Color::BLACK);
        canvas.set_sampler(Sampler::nearest_clamp());
        canvas.draw(&self.tiles, DrawParam::new());
        canvas.draw(&self.sprites, DrawParam::new());
        for ((at, has_changed, label), kept) in scene.labels().zip(&mut self.labels) {
            if has_changed {
                *kept = text(label);
            }
            canvas.draw(kept, DrawParam::new().dest(at));
        }
        canvas.finish(ctx)?;

        let mut canvas = Canvas::from_frame(ctx, Color::BLACK);
        canvas.set_sampler(Sampler::nearest_clamp());
        canvas.set_shader(&self.vignette);
        canvas.draw(&self.target, DrawParam::new());
        canvas.finish(ctx)
    }
}
