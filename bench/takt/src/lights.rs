//! Moving lights with soft shadows, among square pillars. The arguments are `lights LIGHTS EDGES`.

use engine_core::prelude::*;
use engine_kit::prelude::*;
use scenes::{Meter, argument};

const SIZE: UVec2 = uvec2(1280, 720);
const RADIUS: f32 = 150.0;

pub struct Lights {
    meter: Meter,
    lights: Vec<Light>,
    walls: Occluders,
}

impl GameLogic for Lights {
    fn config() -> Config {
        Config { size: SIZE, frame_cap: FrameCap::Uncapped, vsync: false, ..Config::default() }
    }

    fn new(_: &mut Context) -> Result<Self> {
        let mut random = Random::new(1);
        let mut place = || vec2(random.range(0.0..1.0), random.range(0.0..1.0)) * SIZE.as_vec2();
        let lights = (0..argument::<usize>(2)).map(|_| Light::point(place(), RADIUS)).collect();
        let pillar = Shape::rect(12.0, 12.0);
        let walls =
            Occluders::from_shapes((0..argument::<usize>(3).div_ceil(4)).map(|_| (&pillar, place().into())));
        Ok(Self { meter: Meter::start(), lights, walls })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if self.meter.frame() {
            ctx.quit();
        }
        self.lights.iter_mut().for_each(|light| light.position = (light.position + 1.0) % SIZE.as_vec2());
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        let lighting = Lighting::new(Color::hex(0x202020), &self.lights);
        lighting.shadows(&[&self.walls]).draw(canvas, |canvas| canvas.clear(Color::GRAY));
    }
}
