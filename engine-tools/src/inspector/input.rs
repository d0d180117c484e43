//! Shares the window's events out between egui and the game.

use egui::{Modifiers, PointerButton, Pos2, RawInput};
use engine_core::input::{Control, InputEvent, Key, MouseButton, Typed};
use engine_core::math::Vec2;
use engine_core::physics::BodyId;
use engine_core::window::WindowEvent;
use engine_core::{Engine, Event};

use super::body;
use super::marks::Lens;

/// egui handles a panel's edge from this far outside it.
const GRAB_MARGIN: f32 = 5.0;
/// Every device can hold a font texture of this size.
const LONGEST_TEXTURE_SIDE: usize = 2048;

#[derive(Default)]
pub struct Gate {
    /// What the panels left of the window in the latest frame.
    pub free_area: Option<egui::Rect>,
    /// In physical pixels.
    cursor: Vec2,
    modifiers: Modifiers,
    /// A release goes where its press went, so that nothing sticks.
    held: Vec<Control>,
    events: Vec<egui::Event>,
}

#[derive(Default)]
pub struct Taken {
    pub hotkeys: Vec<Key>,
    /// The one that was clicked.
    pub body: Option<BodyId>,
}

impl Gate {
    /// `egui` is `None` while nothing shows. With `picks`, a click on a body is taken too.
    pub fn take(
        &mut self,
        egui: Option<&egui::Context>,
        picks: bool,
        is_hotkey: &dyn Fn(Key) -> bool,
        engine: &mut Engine,
    ) -> Taken {
        let (lens, mut taken) = (Lens::of(engine), Taken::default());
        let is_typing = egui.is_some_and(egui::Context::text_edit_focused);
        let mut verdicts = Vec::new();
        for timed in engine.events() {
            let Event::Input(event) = &timed.event else {
                if timed.event == Event::Window(WindowEvent::Focused(false)) {
                    self.modifiers = Modifiers::NONE;
                }
                verdicts.push(false);
                continue;
            };
            if let InputEvent::CursorAt(pixel) = event {
                self.cursor = *pixel;
            }
            let pointer = lens.point_of_pixel(self.cursor);
            let is_over = egui.is_some_and(|egui| self.covers(egui, pointer));
            let is_ours = match *event {
                InputEvent::Key(key, down) => {
                    let is_hotkey = down && !is_typing && is_hotkey(key);
                    taken.hotkeys.extend(is_hotkey.then_some(key));
                    self.hold(key.into(), down, is_hotkey || is_typing)
                }
                InputEvent::Mouse(button, down) => {
                    let may_pick = picks && down && !is_over && button == MouseButton::Left;
                    let body = may_pick.then(|| body::at(self.cursor, &lens, engine.physics())).flatten();
                    taken.body = body.or(taken.body);
                    self.hold(button.into(), down, is_over || body.is_some())
                }
                InputEvent::CursorAt(_) => {
                    is_over || self.held.iter().any(|held| matches!(held, Control::Mouse(_)))
                }
                InputEvent::Wheel(_) => is_over,
                // A held hotkey may type too.
                InputEvent::Typed(_) | InputEvent::Composing(_) => {
                    is_typing || self.held.iter().any(|held| matches!(held, Control::Key(_)))
                }
                _ => false,
            };
            self.tell_egui(event, pointer, is_typing);
            verdicts.push(is_ours);
        }
        if egui.is_none() {
            self.events.clear();
        }
        let mut verdicts = verdicts.into_iter();
        engine.take_events(|_| verdicts.next() == Some(true));
        taken
    }

    fn covers(&self, egui: &egui::Context, point: Pos2) -> bool {
        let is_on_panel = self.free_area.is_some_and(|free| {
            let margin = if free.max.x < egui.viewport_rect().max.x { GRAB_MARGIN } else { 0.0 };
            !free.with_max_x(free.max.x - margin).contains(point)
        });
        is_on_panel || egui.layer_id_at(point).is_some_and(|layer| layer.order != egui::Order::Background)
    }

    fn hold(&mut self, control: Control, down: bool, is_wanted: bool) -> bool {
        let was_held = self.held.extract_if(.., |held| *held == control).count() > 0;
        self.held.extend((down && is_wanted).then_some(control));
        if down { is_wanted } else { was_held }
    }

    /// It gets every click, as one beside a text field leaves that field.
    fn tell_egui(&mut self, event: &InputEvent, pos: Pos2, is_typing: bool) {
        let modifiers = self.modifiers;
        let key_event =
            |key, pressed| egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        match *event {
            InputEvent::CursorAt(_) => self.events.push(egui::Event::PointerMoved(pos)),
            InputEvent::Mouse(button, pressed) => {
                let button = match button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    MouseButton::Middle => PointerButton::Middle,
                    MouseButton::Back => PointerButton::Extra1,
                    MouseButton::Forward => PointerButton::Extra2,
                };
                self.events.push(egui::Event::PointerButton { pos, button, pressed, modifiers });
            }
            InputEvent::Wheel(notches) => self.events.push(egui::Event::MouseWheel {
                unit: egui::MouseWheelUnit::Line,
                delta: -egui::vec2(notches.x, notches.y),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
                modifiers,
            }),
            InputEvent::Key(key, down) => {
                let Modifiers { alt, ctrl, shift, mac_cmd, command } = &mut self.modifiers;
                match key {
                    Key::ShiftLeft | Key::ShiftRight => *shift = down,
                    Key::AltLeft | Key::AltRight => *alt = down,
                    Key::ControlLeft | Key::ControlRight => *ctrl = down,
                    Key::MetaLeft | Key::MetaRight => *mac_cmd = down && cfg!(target_os = "macos"),
                    // Editing keys come as typed text, with their repeat.
                    _ if !is_typing || Typed::by(key).is_some() => {}
                    _ => self.events.extend(egui::Key::from_name(key.into()).map(|key| key_event(key, down))),
                }
                *command = if cfg!(target_os = "macos") { *mac_cmd } else { *ctrl };
                if self.modifiers != modifiers {
                    self.events.push(egui::Event::ModifiersChanged(self.modifiers));
                }
            }
            InputEvent::Typed(typed) if is_typing => {
                let key = match typed {
                    Typed::Char(letter) => return self.events.push(egui::Event::Text(letter.into())),
                    Typed::Backspace => egui::Key::Backspace,
                    Typed::Delete => egui::Key::Delete,
                    Typed::Left => egui::Key::ArrowLeft,
                    Typed::Right => egui::Key::ArrowRight,
                    Typed::Home => egui::Key::Home,
                    Typed::End => egui::Key::End,
                    Typed::Enter => egui::Key::Enter,
                    // egui finds the shortcut among the keys.
                    Typed::SelectAll => return,
                };
                self.events.extend([key_event(key, true), key_event(key, false)]);
            }
            _ => {}
        }
    }

    /// All that has happened since the last call.
    pub fn for_egui(&mut self, engine: &Engine) -> RawInput {
        let scale = engine.window().scale_factor();
        let size = engine.window().size().as_vec2() / scale;
        let mut input = RawInput {
            screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(size.x, size.y))),
            max_texture_side: Some(LONGEST_TEXTURE_SIDE),
            time: Some(engine.time().elapsed().as_secs_f64()),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        input
    }
}
