//! Every kind of joint. Drag bodies with the mouse, and pull hard to break the bridge.

use engine_core::prelude::*;

struct Joints {
    held: Option<JointId>,
}

fn block(physics: &mut dyn Physics, width: f32, height: f32, at: Vec2) -> Result<BodyId> {
    physics.add(Body::dynamic(Shape::rect(width, height)).at(at))
}

impl GameLogic for Joints {
    fn new(ctx: &mut Context) -> Result<Self> {
        let physics = &mut *ctx.physics;
        let room = [vec2(20.0, 0.0), vec2(20.0, 700.0), vec2(1260.0, 700.0), vec2(1260.0, 0.0)];
        physics.add(Body::fixed(Shape::chain(room)))?;

        // `None` in place of a second body joins to the world.
        let blade = block(physics, 200.0, 16.0, vec2(180.0, 540.0))?;
        physics.add_joint(Joint::hinge(blade, None, vec2(180.0, 540.0)).motor(1.5, 5e6))?;

        let lift = block(physics, 120.0, 16.0, vec2(1140.0, 640.0))?;
        physics.add_joint(Joint::slider(lift, None, Vec2::NEG_Y).limits(0.0, 300.0).motor(60.0, 2e4))?;

        let (head, handle) = (vec2(400.0, 100.0), vec2(400.0, 160.0));
        let hammer = [block(physics, 70.0, 36.0, head)?, block(physics, 14.0, 90.0, handle)?];
        physics.add_joint(Joint::weld(hammer[0], hammer[1]))?;
        physics.add_joint(Joint::rope(hammer[0], None, head, vec2(540.0, 80.0)))?;

        let weight = physics.add(Body::dynamic(Shape::circle(28.0)).at(vec2(860.0, 160.0)))?;
        physics.add_joint(Joint::spring(weight, None, vec2(860.0, 160.0), vec2(860.0, 80.0), 0.7, 0.1))?;

        let pin =
            |index: u8| vec2(400.0 + f32::from(index) * 50.0, 420.0 + f32::from(index * (12 - index)) * 2.0);
        let mut previous = None;
        for index in 0..12 {
            let span = pin(index + 1) - pin(index);
            let plank = Body::dynamic(Shape::rect(span.length(), 12.0)).angle(span.to_angle()).damping(1.0);
            let plank = physics.add(plank.at(pin(index) + span / 2.0))?;
            physics.add_joint(Joint::hinge(plank, previous, pin(index)).breaks_at(2.5e4))?;
            previous = Some(plank);
        }
        if let Some(last) = previous {
            physics.add_joint(Joint::hinge(last, None, pin(12)))?;
        }
        block(physics, 44.0, 44.0, vec2(700.0, 463.0))?;
        Ok(Self { held: None })
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        let mouse = ctx.input.mouse_position();
        if ctx.input.pressed(MouseButton::Left)
            && let Some(&body) = ctx.physics.bodies_at(mouse, QueryFilter::SOLID).first()
        {
            let grip = ctx.physics.add_joint(Joint::drag(body, mouse))?;
            self.held.replace(grip).inspect(|old| ctx.physics.remove_joint(*old));
        }
        if let Some(grip) = self.held.take_if(|_| !ctx.input.down(MouseButton::Left)) {
            ctx.physics.remove_joint(grip);
        }
        if let Some(grip) = self.held {
            ctx.physics.drag_to(grip, mouse);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clear(Color::hex(0x161b22));
        draw_outlines(canvas, view);
        canvas.text("Drag with the mouse", vec2(40.0, 20.0)).size(24.0);
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Joints>()
}
