//! The `horde` example as it is, a sky full of particles, a menu, and a screen of widgets.

#[expect(dead_code, reason = "it has a `main` of its own")]
#[path = "../../../app/examples/horde.rs"]
mod horde;

use std::process::ExitCode;

use engine_core::prelude::*;
use engine_kit::prelude::*;
use scenes::Meter;

pub fn run(scene: &str) -> ExitCode {
    // Off screen, every frame is rendered and has two steps, however long the software driver takes.
    let at_60_fps = |config: &mut Config| {
        (config.headless, config.offscreen, config.frame_cap) = (true, true, FrameCap::Fixed(60.0));
        config.args.remove(0);
        Ok(())
    };
    match scene {
        "horde" => app::run_with::<Metered<horde::Horde>>(at_60_fps),
        "particles" => app::run_with::<Metered<Sky>>(at_60_fps),
        "ui" => app::run_with::<Metered<Widgets>>(at_60_fps),
        "ui-unrendered" => app::run_with::<Metered<Widgets>>(|config| {
            at_60_fps(config).inspect(|()| config.offscreen = false)
        }),
        _ => app::run_with::<Metered<Options>>(at_60_fps),
    }
}

struct Metered<G>(G, Meter);

impl<G: GameLogic> GameLogic for Metered<G> {
    fn config() -> Config {
        G::config()
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        Ok(Self(G::new(ctx)?, Meter::start()))
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if self.1.frame() {
            ctx.quit();
        }
        self.0.frame_update(ctx)
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        self.0.before_physics_update(ctx)
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.0.draw(canvas, view);
    }
}

/// Bursts of 100, all in view, each replaced as it dies.
struct Sky(Particles, u32);

impl GameLogic for Sky {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self(Particles::new(), scenes::argument(2)))
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        self.0.update(ctx);
        while self.0.count() < self.1 {
            let life = ctx.random.range(0.5..1.0);
            let emitter =
                Emitter { life: life..life, gravity: vec2(0.0, 40.0), drag: 1.0, ..Emitter::DEFAULT };
            let place = vec2(ctx.random.range(0.1..0.9), ctx.random.range(0.1..0.9));
            self.0.burst(emitter, place * ctx.window.screen().size(), 100);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.0.draw(canvas, view);
    }
}

/// Ten rows, two of each kind.
struct Options(Menu);

impl GameLogic for Options {
    fn config() -> Config {
        Config { bindings: Bindings::new().action("jump", Key::Space), ..Config::default() }
    }

    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self(Menu::default()))
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        let menu = &mut self.0;
        menu.begin(ctx, "options", "Options");
        for number in 1..=2 {
            menu.button(format_args!("Button {number}"));
            menu.toggle(format_args!("Toggle {number}"), &mut true);
            menu.slider(format_args!("Slider {number}"), &mut 0.5);
            menu.list(format_args!("List {number}"), &mut 0, &[(0, "First"), (1, "Second")]);
            menu.rebind(ctx, format_args!("Jump {number}"), "jump");
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.0.draw(canvas, view);
    }
}

/// Labels, buttons, bars and switches in turn.
struct Widgets(Ui, Vec<String>);

impl GameLogic for Widgets {
    fn new(_: &mut Context) -> Result<Self> {
        let labels = (0..scenes::argument::<u32>(2)).map(|number| format!("Item {number}")).collect();
        Ok(Self(Ui::new(UiStyle { size: Some(13.0), ..UiStyle::default() }), labels))
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        let describe = |ui: &mut Ui| {
            for (number, label) in self.1.iter().enumerate() {
                match number % 4 {
                    0 => _ = ui.label(label),
                    1 => _ = ui.button(label),
                    2 => _ = ui.bar(0.5).width(4.6),
                    _ => _ = ui.toggle(label, &mut true),
                }
            }
        };
        self.0.show(ctx, |ui, _| {
            _ = ui.panel("grid", Anchor::TopLeft, |ui| _ = ui.grid(scenes::UI_COLUMNS, describe))
        });
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.0.draw(canvas, view);
    }
}
