//! Moving lights with soft shadows, among square pillars. The arguments are `lights LIGHTS EDGES`.

use engine_core::prelude::*;
use engine_kit::prelude::*;
use scenes::lights::{PILLAR_SIDE, RADIUS};
use scenes::{Meter, Scene};

pub struct Lights {
    meter: Meter,
    scene: Scene,
    lights: Vec<Light>,
    walls: Occluders,
}

impl GameLogic for Lights {
    fn config() -> Config {
        crate::drawing::Drawing::config()
    }

    fn new(_: &mut Context) -> Result<Self> {
        let ((scene, pillars), pillar) =
            (scenes::lights::from_arguments(), Shape::rect(PILLAR_SIDE, PILLAR_SIDE));
        let walls = Occluders::from_shapes(pillars.into_iter().map(|at| (&pillar, Vec2::from(at).into())));
        Ok(Self { meter: Meter::start(), scene, lights: Vec::new(), walls })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if self.meter.frame() {
            ctx.quit();
        }
        self.scene.advance();
        self.lights.clear();
        self.lights
            .extend(self.scene.movers.iter().map(|mover| Light::point(vec2(mover.x, mover.y), RADIUS)));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        let lighting = Lighting::new(Color::hex(0x202020), &self.lights);
        lighting.shadows(&[&self.walls]).draw(canvas, |canvas| canvas.clear(Color::GRAY));
    }
}
