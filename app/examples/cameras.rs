//! One world through two cameras, with the cursor mapped into it. The wheel zooms.

use engine_core::prelude::*;

const CELL: f32 = 64.0;

struct Cameras {
    zoom: f32,
}

impl GameLogic for Cameras {
    fn config() -> Config {
        Config {
            title: "Cameras".into(),
            resolution: Resolution::Expand(uvec2(640, 360)),
            ..Config::default()
        }
    }

    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self { zoom: 1.0 })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        self.zoom = (self.zoom * 1.1_f32.powf(ctx.input.wheel().y)).clamp(0.25, 8.0);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let (time, screen) = (view.time.elapsed().as_secs_f32(), canvas.screen());
        let hero = Vec2::from_angle(time * 0.3) * 200.0;
        let main = Camera::at(hero).zoom(self.zoom).rotation((time * 0.5).sin() * 0.2);
        let cursor = main.to_world(view.input.mouse_position(), screen);
        let corner = Rect::new(screen.size().x - 170.0, screen.size().y - 120.0, 160.0, 110.0);

        for camera in [main, Camera::at(Vec2::ZERO).zoom(0.15).viewport(corner)] {
            canvas.set_camera(camera);
            draw_ground(canvas);
            canvas.circle(hero, 20.0, Color::hex(0xffa300));
            canvas.circle(cursor, 24.0, Color::WHITE).outline(2.0 / camera.zoom);
        }

        canvas.screen_space();
        canvas.rect(corner, Color::WHITE).outline(1.5);
        canvas.text("Hero", main.to_screen(hero - vec2(0.0, 24.0), screen)).pivot(vec2(0.5, 1.0));
        canvas.text(format_args!("The cursor is at {cursor:.0}"), vec2(10.0, 10.0));
    }
}

/// The ground has no end, so only the cells in view are drawn.
fn draw_ground(canvas: &mut Canvas) {
    let visible = canvas.visible_rect();
    canvas.rect(visible, Color::hex(0x1d2b53));
    let [first, last] = [visible.min, visible.max].map(|corner| (corner / CELL).floor().as_ivec2());
    for row in first.y..=last.y {
        for column in first.x..=last.x {
            let cell = Rect::new(column as f32 * CELL, row as f32 * CELL, CELL - 6.0, CELL - 6.0);
            let color = if (row + column) % 2 == 0 { 0x2c6e5a } else { 0x35557f };
            canvas.rect(cell, Color::hex(color)).rounded(8.0);
        }
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Cameras>()
}
