//! The scene `real-frame`, with a Tiled map and a camera as a game has them.

use engine_core::canvas::StaticShader;
use engine_core::prelude::*;
use engine_kit::map::DrawMap;
use scenes::real::{MAP_SIDE, RealFrame, SCALE, TEXELS, TILES, round_sprite, tileset};
use scenes::{Meter, TEXT_SIZE};

static VIGNETTE: StaticShader = StaticShader {
    name: "vignette",
    source: "fn fragment(in: Fragment) -> vec4f {
        return vec4f(in.color.rgb * (1.0 - dot(in.uv - 0.5, in.uv - 0.5)), 1.0);
    }",
};

pub struct Real {
    scene: RealFrame,
    meter: Meter,
    map: Map,
    sprite: ImageId,
}

impl GameLogic for Real {
    fn config() -> Config {
        crate::drawing::Drawing::config()
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let (scene, side) = (RealFrame::default(), u32::from(TEXELS));
        image::save_buffer("tiles.png", &tileset(), side * u32::from(TILES), side, image::ColorType::Rgba8)?;
        let layers = scene.layers.each_ref().map(|cells| {
            format!(
                r#"{{"type": "tilelayer", "width": {MAP_SIDE}, "height": {MAP_SIDE}, "data": {cells:?}}}"#
            )
        });
        let (layers, cell) = (layers.join(","), format!(r#""tilewidth": {side}, "tileheight": {side}"#));
        let map = format!(
            r#"{{"orientation": "orthogonal", "width": {MAP_SIDE}, "height": {MAP_SIDE}, {cell},
            "tilesets": [{{"firstgid": 1, {cell}, "image": "tiles.png"}}], "layers": [{layers}]}}"#
        );
        let path = std::path::absolute("real.tmj")?;
        std::fs::write(&path, map)?;
        let map = ctx.assets.load_map(&path.to_string_lossy())?;
        let sprite =
            ctx.assets.add_image(Image { size: UVec2::splat(side), rgba: round_sprite(), filter: None })?;
        Ok(Self { scene, meter: Meter::start(), map, sprite })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if self.meter.frame() {
            ctx.quit();
        }
        self.scene.advance();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let middle = Vec2::from(self.scene.scroll()) + canvas.visible_rect().center();
        canvas.clear(Color::BLACK);
        canvas.scoped(|canvas| {
            canvas.set_camera(Camera::at(middle / SCALE).zoom(SCALE));
            canvas.map(&self.map, view.time.elapsed());
        });
        for mover in self.scene.sprites() {
            canvas.sprite(Sprite::new(self.sprite, vec2(mover.x, mover.y)).pivot(Vec2::ZERO).scale(SCALE));
        }
        for (mover, opacity) in self.scene.particles() {
            let particle = Sprite::new(self.sprite, vec2(mover.x, mover.y)).pivot(Vec2::ZERO).scale(0.5);
            canvas.sprite(particle.tint(Color::WHITE.with_alpha(opacity)));
        }
        for (at, _, text) in self.scene.labels() {
            canvas.text(text, at.into()).size(TEXT_SIZE);
        }
        canvas.post_process(&VIGNETTE, &[]);
    }
}
