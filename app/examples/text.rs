//! Sizes, colour spans, wrapping, alignment, measuring and rotation. Give a TTF or OTF file as the argument
//! to see it in place of the built-in font.

use engine_core::prelude::*;

const STORY: &str = "The lighthouse keeper counted the ships each night, and each night there was one more \
                     than had left the harbour.";
const PANEL: Color = Color::hex(0x2c3e73);

struct Text {
    style: TextStyle,
}

impl GameLogic for Text {
    fn config() -> Config {
        Config {
            title: "Text".into(),
            resolution: Resolution::Letterbox(uvec2(960, 540)),
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let font = match ctx.config.args.first() {
            Some(file) => Some(ctx.assets.load_font(&std::path::absolute(file)?.to_string_lossy())?),
            None => None,
        };
        Ok(Self { style: TextStyle { font, size: 20.0, ..TextStyle::default() } })
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let time = view.time.elapsed().as_secs_f32();
        canvas.clear(Color::hex(0x1d2b53));

        canvas.text(format_args!("{time:.1} seconds"), vec2(40.0, 30.0)).style(self.style).size(56.0);
        canvas
            .text("You found ", vec2(40.0, 120.0))
            .style(self.style)
            .span(format_args!("{} coins", 12), Color::YELLOW)
            .span(" and a ", Color::WHITE)
            .span("cursed ring", Color::hex(0xff77a8));
        // Characters that the font lacks come from one of the system's.
        canvas.text("Score 得点 ひらがな", vec2(40.0, 160.0)).style(self.style);

        for (x, align) in [(40.0, Align::Left), (345.0, Align::Center), (650.0, Align::Right)] {
            let style = TextStyle { wrap: Some(270.0), align, ..self.style };
            let size = view.assets.measure(STORY, &style);
            canvas.rect(Rect::new(x - 10.0, 220.0, 290.0, size.y + 20.0), PANEL).rounded(8.0);
            canvas.text(STORY, vec2(x, 230.0)).style(style);
        }

        let sway = (time * 2.0).cos() * 0.15;
        canvas
            .text("Game over", vec2(480.0, 455.0))
            .style(self.style)
            .size(48.0)
            .pivot(vec2(0.5, 0.5))
            .rotation(sway);
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Text>()
}
