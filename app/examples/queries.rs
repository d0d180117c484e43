//! Asking the physics world. A fan of rays and a cast ball start at the mouse; what is near it is marked.

use std::f32::consts::TAU;

use engine_core::prelude::*;

/// Rays pass through glass, but the ball does not.
const GLASS: Layers = Layers::nth(1);
const BALL: f32 = 18.0;

struct Queries {
    eye: Vec2,
}

impl GameLogic for Queries {
    fn new(ctx: &mut Context) -> Result<Self> {
        let arrow = [vec2(-50.0, -40.0), vec2(50.0, 0.0), vec2(-50.0, 40.0), vec2(-20.0, 0.0)];
        let shapes = [
            Shape::rect(90.0, 40.0),
            Shape::circle(32.0),
            Shape::capsule(36.0, 100.0),
            Shape::polygon(arrow),
        ];
        for (index, shape) in (0..18_u8).zip(shapes.into_iter().cycle()) {
            let place = vec2(140.0 + f32::from(index % 6) * 200.0, 140.0 + f32::from(index / 6) * 220.0);
            let layers = if index % 5 == 0 { GLASS } else { Layers::DEFAULT };
            ctx.physics
                .add(Body::kinematic(shape).at(place).spin(ctx.random.range(-1.0..1.0)).layers(layers))?;
        }
        Ok(Self { eye: vec2(640.0, 280.0) })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.mouse_motion() != Vec2::ZERO {
            self.eye = ctx.input.mouse_position();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clear(Color::hex(0x161b22));
        for ray in 0..120_u8 {
            let end = self.eye + Vec2::from_angle(f32::from(ray) * TAU / 120.0) * 600.0;
            let hit = view.physics.cast_ray(self.eye, end, QueryFilter::SOLID.on(!GLASS));
            canvas.line(self.eye, hit.map_or(end, |hit| hit.point), 1.0, Color::YELLOW.with_alpha(0.25));
        }
        draw_outlines(canvas, view);

        let way = Vec2::from_angle(view.time.elapsed().as_secs_f32() * 0.4 + 0.6);
        let (ball, end) = (Shape::circle(BALL), self.eye + way * 900.0);
        if let Some(hit) = view.physics.cast_shape(&ball, self.eye.into(), end, QueryFilter::SOLID) {
            canvas.circle(self.eye + way * hit.distance, BALL, Color::hex(0x79c0ff));
            canvas.line(hit.point, hit.point + hit.normal * 40.0, 2.0, Color::WHITE);
        }

        canvas.circle(self.eye, 130.0, Color::GRAY).outline(1.0);
        for body in view.physics.bodies_in(&Shape::circle(130.0), self.eye.into(), QueryFilter::SOLID) {
            if let Some(pose) = view.pose(body) {
                canvas.circle(pose.position, 6.0, Color::hex(0xff7b72));
            }
        }
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Queries>()
}
