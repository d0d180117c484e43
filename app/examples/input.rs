//! Actions, rebinding, text entry, pads and the cursor. The keys are listed on screen.

use engine_core::input::MAX_PLAYERS;
use engine_core::prelude::*;
use engine_kit::Blended;

const NAME_FIELD: Rect = Rect::new(20.0, 150.0, 300.0, 32.0);
const FAINT: Color = Color::hex(0x2c3450);

struct Playground {
    /// One for each player. Player 0 also has the keyboard.
    dots: [Blended<Vec2>; MAX_PLAYERS],
    crosshair: Vec2,
    /// The wheel changes it.
    crosshair_radius: f32,
    name: String,
    is_typing: bool,
    is_cursor_locked: bool,
    dash_controls: String,
    news: String,
}

impl GameLogic for Playground {
    fn config() -> Config {
        let bindings = Bindings::new()
            .action("left", (Key::A, Key::ArrowLeft, PadButton::LeftStickLeft))
            .action("right", (Key::D, Key::ArrowRight, PadButton::LeftStickRight))
            .action("up", (Key::W, Key::ArrowUp, PadButton::LeftStickUp))
            .action("down", (Key::S, Key::ArrowDown, PadButton::LeftStickDown))
            .vector("move", ["left", "right", "up", "down"])
            .action("dash", (Key::Space, PadButton::South));
        Config { title: "Input".into(), size: uvec2(800, 450), bindings, ..Config::default() }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        ctx.window.set_cursor_visible(false);
        Ok(Self {
            dots: std::array::from_fn(|player| Blended::new(vec2(120.0 + 80.0 * player as f32, 320.0))),
            crosshair: Vec2::ZERO,
            crosshair_radius: 8.0,
            name: "Player".into(),
            is_typing: false,
            is_cursor_locked: false,
            dash_controls: describe(ctx.input, "dash"),
            news: "Plug in a pad to join".into(),
        })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if let Some(control) = ctx.input.captured().filter(|control| *control != Key::Escape.into()) {
            ctx.input.rebind("dash", control)?;
            self.dash_controls = describe(ctx.input, "dash");
        }
        if self.is_typing {
            self.is_typing = !ctx.input.type_into(&mut self.name);
        } else {
            self.is_typing = ctx.input.pressed(Key::Enter);
            self.is_cursor_locked ^= ctx.input.pressed(Key::Tab);
            if ctx.input.pressed(Key::F1) {
                ctx.input.set_capturing(true);
            }
        }
        // A pause keeps the letters of a name from moving anyone.
        ctx.time.set_paused(self.is_typing);
        ctx.window.set_text_entry(self.is_typing.then_some(NAME_FIELD));

        if self.is_cursor_locked {
            ctx.window.set_cursor_grab(CursorGrab::Locked);
            self.crosshair =
                (self.crosshair + ctx.input.mouse_motion()).rem_euclid(ctx.window.screen().size());
        } else {
            ctx.window.set_cursor_grab(CursorGrab::Free);
            self.crosshair = ctx.input.mouse_position();
        }
        self.crosshair_radius = (self.crosshair_radius + ctx.input.wheel().y).clamp(2.0, 40.0);

        for change in ctx.input.pad_changes() {
            let verb = if change.connected { "plugged in" } else { "unplugged" };
            self.news = format!("Player {} {verb} {}", change.player + 1, change.name);
        }
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        for (number, dot) in self.dots.iter_mut().enumerate() {
            let player = ctx.input.player(number);
            let speed = if player.pressed_within("dash", 15) { 900.0 } else { 200.0 };
            dot.set(ctx, dot.get() + player.vector("move") * speed * ctx.time.delta());
            if player.pressed("dash") {
                ctx.input.rumble(number, 0.6, 0.15);
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clear(Color::hex(0x151a2b));
        for (number, dot) in self.dots.iter().enumerate().rev() {
            let is_playing = number == 0 || view.input.player(number).has_pad();
            canvas.circle(dot.blended(view), 18.0, if is_playing { Color::hex(0xffb347) } else { FAINT });
        }

        let dash = if view.input.is_capturing() { "press anything, or Escape" } else { &self.dash_controls };
        canvas.text(format_args!("Move: arrows or left stick.  Dash: {dash}"), vec2(20.0, 50.0));
        canvas.text("F1: rebind dash.  Enter: type a name.  Tab: lock the cursor", vec2(20.0, 80.0));
        canvas.text(&self.news, vec2(20.0, 110.0));

        canvas.rect(NAME_FIELD, if self.is_typing { Color::hex(0x3d5a9e) } else { FAINT }).rounded(4.0);
        canvas.text(&self.name, NAME_FIELD.min + 6.0).span(view.input.composing(), Color::YELLOW);
        canvas.circle(self.crosshair, self.crosshair_radius, Color::WHITE).outline(2.0);
    }

    fn watch(&self, watches: &mut Watches, _: &View) {
        watches.add("x", self.dots[0].get().x);
        watches.add("y", self.dots[0].get().y);
        watches.add("crosshair_radius", self.crosshair_radius);
        watches.add("name", self.name.as_str());
        watches.add("dash", self.dash_controls.as_str());
    }
}

fn describe(input: &dyn Input, action: &str) -> String {
    let labels: Vec<_> =
        input.bindings().controls(action).iter().map(|control| input.label(*control)).collect();
    labels.join(" or ")
}

fn main() -> std::process::ExitCode {
    app::run::<Playground>()
}
