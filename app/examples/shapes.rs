//! Anti-aliased shapes, filled and outlined, and a clip rectangle.

use std::f32::consts::TAU;

use engine_core::prelude::*;

const BLUE: Color = Color::hex(0x29adff);
const ORANGE: Color = Color::hex(0xffa300);
const PINK: Color = Color::hex(0xff77a8);

struct Shapes;

impl GameLogic for Shapes {
    fn config() -> Config {
        Config {
            title: "Shapes".into(),
            resolution: Resolution::Letterbox(uvec2(640, 360)),
            ..Config::default()
        }
    }

    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let time = view.time.elapsed().as_secs_f32();
        canvas.clear(Color::hex(0x1d2b53));

        canvas.rect(Rect::new(40.0, 40.0, 80.0, 80.0), BLUE);
        canvas.rect(Rect::new(160.0, 40.0, 80.0, 80.0), BLUE).rounded(16.0).rotation(time);
        canvas.rect(Rect::new(280.0, 40.0, 80.0, 80.0), BLUE).rounded(16.0).outline(4.0);
        canvas.circle(vec2(440.0, 80.0), 40.0, ORANGE);
        canvas.circle(vec2(560.0, 80.0), 40.0, ORANGE).outline(4.0);

        let star = |center: Vec2| -> [Vec2; 10] {
            std::array::from_fn(|tip| {
                center + Vec2::from_angle(tip as f32 * TAU / 10.0 - time) * [48.0, 22.0][tip % 2]
            })
        };
        canvas.polygon(&star(vec2(80.0, 195.0)), PINK);
        canvas.polygon(&star(vec2(200.0, 195.0)), PINK.with_alpha(0.6)).outline(6.0);

        for (width, y) in [(0.25, 160.0), (1.0, 178.0), (3.0, 196.0), (8.0, 214.0)] {
            canvas.line(vec2(280.0, y), vec2(360.0, y + 16.0), width, Color::WHITE).rounded(width);
        }

        canvas.scoped(|canvas| {
            let window = Rect::new(400.0, 155.0, 200.0, 80.0);
            canvas.clip(window);
            canvas.rect(window, Color::BLACK.with_alpha(0.4));
            canvas.circle(window.center() + Vec2::from_angle(time) * 60.0, 60.0, ORANGE);
        });

        let wave: [Vec2; 141] = std::array::from_fn(|index| {
            let x = index as f32 * 4.0;
            vec2(40.0 + x, 300.0 + (x / 20.0 + time * 3.0).sin() * 24.0)
        });
        canvas.polyline(&wave, 3.0, Color::hex(0x00e436));
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Shapes>()
}
