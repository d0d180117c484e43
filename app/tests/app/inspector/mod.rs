//! The inspector, on a small game that jumps.

mod panels;
mod timeline;
mod tweaks;

use std::sync::{Arc, Mutex};

use app::inspector::{Order, egui};
use ciborium::Value;
use engine_core::input::InputEvent;
use engine_core::prelude::*;
use engine_core::tweaks::{Site, Tweak};
use serde::{Deserialize, Serialize};

const FLOOR: f32 = 300.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Mood {
    Calm,
    Cross,
}

#[derive(Clone, Serialize, Deserialize)]
struct Level {
    crates: Vec<BodyId>,
    hero: BodyId,
    lives: u8,
    mood: Mood,
    /// The sum of a tweak over all steps.
    odometer: f32,
    /// From a file, in `frame_update`.
    gusts: usize,
}

struct Hopper {
    level: Tracked<Level>,
    /// A `tweak!` in a file of the test's own.
    site: Option<&'static Site>,
    from_file: f32,
    /// What `frame_update` was sent.
    presses: Vec<Control>,
    typed: String,
    texts: Texts,
}

impl GameLogic for Hopper {
    fn config() -> Config {
        Config { title: "Hopper".into(), size: uvec2(1000, 700), ..Config::default() }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        ctx.physics.add(Body::fixed(Shape::rect(4000.0, 20.0)).at(vec2(0.0, FLOOR + 20.0)))?;
        let mut add = |x| ctx.physics.add(Body::dynamic(Shape::rect(20.0, 20.0)).at(vec2(x, FLOOR)));
        let (crates, hero) = (vec![add(500.0)?], add(400.0)?);
        let level = Level { crates, hero, lives: 3, mood: Mood::Calm, odometer: 0.0, gusts: 0 };
        let (presses, typed, texts) = Default::default();
        Ok(Self { level: Tracked::new(level), site: None, from_file: 0.0, presses, typed, texts })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        let controls = [Key::F1.into(), Key::Digit7.into(), Key::Space.into(), MouseButton::Left.into()];
        self.presses.extend(controls.into_iter().filter(|control: &Control| ctx.input.pressed(*control)));
        ctx.input.type_into(&mut self.typed);
        self.from_file = self.site.map_or(0.0, |site| engine_core::tweaks::read(site, 5.0));
        if let Ok(gusts) = ctx.assets.read("gusts.txt")
            && gusts.len() != self.level.gusts
        {
            self.level.gusts = gusts.len();
        }
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.down(Key::R) {
            ctx.timeline.rewind(2);
            return Ok(());
        }
        let pace = tweak!(1.0);
        self.level.odometer += pace;
        let jump_speed = tweak!(300.0) + 100.0 * self.level.gusts as f32;
        if ctx.input.pressed(Key::Space) {
            ctx.physics.set_velocity(self.level.hero, vec2(0.0, -jump_speed));
        }
        Ok(())
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("level", &mut self.level);
    }

    fn inspect(&mut self, gui: &Gui, _: &View) {
        gui.context::<egui::Context>().add_plugin(self.texts.clone());
        egui::Window::new("Cheats").show(gui.context(), |ui| {
            let level = &mut *self.level;
            if ui.button("Nine lives").clicked() {
                level.lives = 9;
            }
        });
    }
}

/// Each text that egui drew in its latest frame, and where.
#[derive(Clone, Default)]
struct Texts(Arc<Mutex<Vec<(String, egui::Rect)>>>);

impl egui::Plugin for Texts {
    fn debug_name(&self) -> &'static str {
        "texts"
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        let texts = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => Some((text.galley.text().into(), text.visual_bounding_rect())),
            _ => None,
        });
        *self.0.lock().unwrap() = texts.collect();
    }
}

type Harness = app::Harness<Hopper>;

fn start(change: impl FnOnce(&mut Config)) -> Harness {
    Harness::with(|config| {
        config.inspector = true;
        change(config);
    })
    .unwrap()
}

/// It is carried out in the one frame that this runs.
fn order<G: GameLogic>(play: &mut app::Harness<G>, order: Order) {
    play.send(order);
    play.advance(1).unwrap();
}

fn set(field: &str, value: impl Into<Value>) -> Order {
    Order::Set(vec!["level".into(), field.into()], value.into())
}

/// For the `tweak!` whose literal is `literal`.
fn tweak(literal: f64, value: f64) -> Order {
    let mut id = None;
    Tweak::each(|tweak| id = id.take().or((tweak.literal == literal).then(|| tweak.id())));
    Order::Tweak(id.unwrap(), value)
}

fn height(play: &Harness) -> f32 {
    FLOOR - play.view().physics.position(play.game().level.hero).unwrap().y
}

/// The most that the hero rises in so many frames.
fn apex(play: &mut Harness, frames: u32) -> f32 {
    let next_height = |_| {
        play.advance(1).unwrap();
        height(play)
    };
    (0..frames).map(next_height).fold(0.0, f32::max)
}

/// Stands for 30 steps, and takes 120 to jump and land. Returns the height of the jump.
fn jump(play: &mut Harness) -> f32 {
    play.advance(30).unwrap();
    play.tap(Key::Space);
    apex(play, 120)
}

fn open(play: &mut Harness) {
    play.tap(Key::F1);
    play.advance(4).unwrap();
}

fn texts(play: &Harness) -> Vec<(String, egui::Rect)> {
    play.game().texts.0.lock().unwrap().clone()
}

#[track_caller]
fn place_of(play: &Harness, start: &str) -> Vec2 {
    let all = texts(play);
    let Some((_, rect)) = all.iter().find(|(text, _)| text.starts_with(start)) else {
        panic!("{start:?} is not among {:?}", all.iter().map(|(text, _)| text).collect::<Vec<_>>())
    };
    vec2(rect.center().x, rect.center().y)
}

/// The first text to the right of a label.
fn field_of(play: &Harness, label: &str) -> (String, Vec2) {
    let row = place_of(play, label);
    let fields = texts(play).into_iter().map(|(text, rect)| (text, vec2(rect.center().x, rect.center().y)));
    let in_row = fields.filter(|(_, place)| (place.y - row.y).abs() < 6.0 && place.x > row.x);
    in_row.min_by(|one, other| one.1.x.total_cmp(&other.1.x)).unwrap()
}

fn drag(play: &mut Harness, from: Vec2, to: Vec2) {
    let button = |down| InputEvent::Mouse(MouseButton::Left, down);
    for event in [InputEvent::CursorAt(from), button(true), InputEvent::CursorAt(to), button(false)] {
        play.send(event);
        play.advance(2).unwrap();
    }
}

fn click_at(play: &mut Harness, place: Vec2) {
    drag(play, place, place);
}

#[track_caller]
fn click(play: &mut Harness, text: &str) {
    click_at(play, place_of(play, text));
    // A node takes a moment to unfold.
    play.advance(30).unwrap();
}

/// Replaces what a field holds, as a person would.
fn type_in(play: &mut Harness, label: &str, text: &str) {
    click_at(play, field_of(play, label).1);
    play.press(Key::ControlLeft);
    play.tap(Key::A);
    play.release(Key::ControlLeft);
    play.tap(Key::Digit7);
    text.chars().for_each(|letter| play.send(InputEvent::Typed(Typed::Char(letter))));
    play.advance(1).unwrap();
    play.tap(Key::Enter);
    play.advance(4).unwrap();
}
