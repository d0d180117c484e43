//! A title screen, a pause menu and options, on a scene stack. Use the keyboard, a pad or the mouse.
//! With the argument `pixel`, it runs at 320×180.

use engine_core::prelude::*;
use engine_kit::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Scene {
    Title,
    Playing,
    Paused,
    Options,
}

#[derive(Clone, Copy, PartialEq)]
enum Language {
    English,
    French,
}

const LANGUAGES: [(Language, &str); 2] = [(Language::English, "English"), (Language::French, "Français")];
const FRAME_CAPS: [(FrameCap, &str); 4] = [
    (FrameCap::Display, "Auto"),
    (FrameCap::Fixed(30.0), "30"),
    (FrameCap::Fixed(60.0), "60"),
    (FrameCap::Fixed(144.0), "144"),
];

struct Menus {
    scenes: SceneStack<Scene>,
    menu: Menu,
    language: Language,
    /// From 0 at the left of the screen to 1 at the right.
    ball: Blended<f32>,
}

impl GameLogic for Menus {
    fn config() -> Config {
        let bindings = Bindings::new()
            .action("left", (Key::ArrowLeft, PadButton::Left))
            .action("right", (Key::ArrowRight, PadButton::Right))
            .action("pause", (Key::Escape, PadButton::Start))
            .axis("roll", ["left", "right"]);
        Config { title: "Menu".into(), bindings, ..Config::default() }
    }

    fn new(_: &mut Context) -> Result<Self> {
        let scenes = SceneStack::new(Scene::Title);
        Ok(Self { scenes, menu: Menu::default(), language: Language::English, ball: Blended::new(0.5) })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        let Self { scenes, menu, language, .. } = self;
        let in_french = *language == Language::French;
        let say = |english, french| if in_french { french } else { english };

        match scenes.top() {
            Scene::Title => {
                menu.begin(ctx, "title", say("Rolling Ball", "La balle qui roule"));
                if menu.button(say("Play", "Jouer")) {
                    scenes.replace(Scene::Playing);
                }
                if menu.button("Options") {
                    scenes.push(Scene::Options);
                }
                if menu.button(say("Quit", "Quitter")) {
                    ctx.quit();
                }
            }
            Scene::Playing if ctx.input.pressed("pause") => scenes.push(Scene::Paused),
            Scene::Playing => {}
            Scene::Paused => {
                menu.begin(ctx, "paused", say("Paused", "Pause"));
                if menu.button(say("Resume", "Reprendre")) || menu.back() || ctx.input.pressed("pause") {
                    scenes.pop();
                }
                if menu.button("Options") {
                    scenes.push(Scene::Options);
                }
                if menu.button(say("Give up", "Abandonner")) {
                    scenes.reset(Scene::Title);
                }
            }
            Scene::Options => {
                menu.begin(ctx, "options", "Options");
                let mut volumes = ctx.audio.volumes();
                if menu.slider("Volume", &mut volumes.master) {
                    ctx.audio.set_volumes(volumes);
                }
                let mut fullscreen = ctx.window.is_fullscreen();
                if menu.toggle(say("Fullscreen", "Plein écran"), &mut fullscreen) {
                    ctx.window.set_fullscreen(fullscreen);
                }
                let mut cap = ctx.time.frame_cap();
                if menu.list(say("Frame cap", "Images par seconde"), &mut cap, &FRAME_CAPS) {
                    ctx.time.set_frame_cap(cap);
                }
                menu.list(say("Language", "Langue"), language, &LANGUAGES);
                menu.note(say("Controls", "Commandes"));
                menu.style.prompt = say("Press a button", "Appuyez");
                menu.rebind(ctx, say("Left", "Gauche"), "left");
                menu.rebind(ctx, say("Right", "Droite"), "right");
                if menu.button(say("Back", "Retour")) || menu.back() {
                    scenes.pop();
                }
            }
        }
        ctx.time.set_paused(*scenes.top() != Scene::Playing);
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        let rolled = self.ball.get() + ctx.input.axis("roll") * 0.5 * ctx.time.delta();
        self.ball.set(ctx, rolled.clamp(0.0, 1.0));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clear(Color::hex(0x3d5a80));
        if self.scenes.iter().any(|scene| *scene == Scene::Playing) {
            let screen = canvas.screen().size();
            canvas.circle(
                screen * vec2(self.ball.blended(view), 0.85),
                screen.y / 16.0,
                Color::hex(0xee6c4d),
            );
        }
        self.menu.draw(canvas, view);
    }
}

fn main() -> std::process::ExitCode {
    app::run_with::<Menus>(|config| {
        if config.args == ["pixel"] {
            (config.resolution, config.pixel_art) = (Resolution::Integer(uvec2(320, 180)), true);
        }
        Ok(())
    })
}
