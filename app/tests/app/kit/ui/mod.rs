//! The UI, driven as a player would through the example `inventory` and through screens of the tests' own.

mod commands;
#[path = "../../../../examples/inventory.rs"]
#[expect(dead_code, reason = "its `main` is not run")]
mod example;
mod fields;
mod inventory;
mod layout;

use engine_core::input::{InputEvent, Typed};
use engine_core::prelude::*;
use engine_kit::prelude::*;
use example::Inventory;

type Harness<G> = app::Harness<G>;

pub fn tap<G: GameLogic, C: Into<Control> + Copy>(
    game: &mut Harness<G>,
    controls: impl IntoIterator<Item = C>,
) {
    for control in controls {
        match control.into() {
            Control::Key(key) => game.tap(key),
            other => [true, false].into_iter().for_each(|down| game.send(InputEvent::control(other, down))),
        }
        game.advance(2).unwrap();
    }
}

fn send<G: GameLogic>(game: &mut Harness<G>, event: InputEvent) {
    game.send(event);
    game.advance(2).unwrap();
}

pub fn type_in<G: GameLogic>(game: &mut Harness<G>, text: &str) {
    text.chars().for_each(|letter| game.send(InputEvent::Typed(Typed::Char(letter))));
    game.advance(2).unwrap();
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Mouse,
    Finger,
}

impl Pointer {
    /// Presses at the first point and lets go at the last. With one point, it all happens within a frame.
    pub fn trace<G: GameLogic>(self, game: &mut Harness<G>, points: &[Vec2]) {
        for (index, &point) in points.iter().enumerate() {
            match self {
                Self::Mouse => game.send(InputEvent::CursorAt(point)),
                Self::Finger => game.send(InputEvent::Touch(0, Some(point))),
            }
            if self == Self::Mouse && index == 0 {
                game.send(InputEvent::Mouse(MouseButton::Left, true));
            }
            game.advance((points.len() > 1).into()).unwrap();
        }
        send(
            game,
            if self == Self::Mouse {
                InputEvent::Mouse(MouseButton::Left, false)
            } else {
                InputEvent::Touch(0, None)
            },
        );
    }
}

/// The texts of the latest frame, each as far as it is revealed.
fn texts<G: GameLogic>(game: &mut Harness<G>) -> Vec<String> {
    let records = game.parts_mut().0.canvas().0.records();
    let shown = records.texts.iter().map(|text| {
        let whole = &records.characters[text.bytes.clone()];
        whole.get(..text.revealed as usize).unwrap_or(whole).replace('\u{a0}', "|")
    });
    shown.collect()
}

pub fn shows<G: GameLogic>(game: &mut Harness<G>, words: &str) -> bool {
    texts(game).iter().any(|text| text.contains(words))
}

fn place(game: &Harness<Inventory>, text: &str) -> Vec2 {
    game.game().screens[0].ui.find(text).unwrap_or_else(|| panic!("{text:?} is not shown")).center()
}

/// The example, past its name field.
fn named(change: impl FnOnce(&mut Config)) -> Harness<Inventory> {
    let mut game = Harness::with(change).unwrap();
    game.advance(1).unwrap();
    type_in(&mut game, "Ada");
    tap(&mut game, [Key::Enter]);
    game
}

/// A game that is nothing but what a test describes.
#[derive(Default)]
struct Sketch {
    ui: Ui,
    describe: Option<fn(&mut Ui, &mut Notes)>,
    notes: Notes,
    /// The presses that reached `frame_update` and the steps.
    seen: [Vec<Control>; 2],
    moved: [Vec2; 2],
}

#[derive(Default)]
struct Notes {
    text: String,
    chosen: Vec<usize>,
    value: f32,
}

fn pressed(input: &dyn Input) -> impl Iterator<Item = Control> {
    Control::all().filter(|control| input.pressed(*control))
}

impl GameLogic for Sketch {
    fn config() -> Config {
        let ways = ["left", "right", "up", "down"];
        let mut bindings = Bindings::new().action("use", Key::F).action_for(1, "use", Key::O);
        for (way, keys) in ways.into_iter().zip([
            [Key::A, Key::J],
            [Key::D, Key::L],
            [Key::W, Key::ArrowUp],
            [Key::S, Key::K],
        ]) {
            bindings = bindings.action(way, keys[0]).action_for(1, way, keys[1]);
        }
        Config { bindings: bindings.vector("move", ways), ..Config::default() }
    }

    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        self.seen[0].extend(pressed(ctx.input));
        if let Some(describe) = self.describe {
            self.ui.show(ctx, |ui, _| describe(ui, &mut self.notes));
        }
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        self.seen[1].extend(pressed(ctx.input));
        self.moved = [0, 1].map(|player| ctx.input.player(player).vector("move"));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.ui.draw(canvas, view);
    }
}

fn sketch(size: UVec2, describe: fn(&mut Ui, &mut Notes)) -> Harness<Sketch> {
    let mut game = Harness::<Sketch>::with(|config| config.size = size).unwrap();
    game.parts_mut().1.describe = Some(describe);
    game.advance(2).unwrap();
    game
}

fn rect(game: &Harness<Sketch>, text: &str) -> Rect {
    game.game().ui.find(text).unwrap_or_else(|| panic!("{text:?} is not shown"))
}

const WINDOW: UVec2 = uvec2(1280, 720);
