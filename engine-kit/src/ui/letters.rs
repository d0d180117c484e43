//! The grid of letters that a pad or a finger types with. Its strokes reach the field in the next frame.

use engine_core::input::Typed;
use engine_core::math::vec2;

use super::editor::Stroke;
use super::tree::{Kind, Node, Skin};
use super::{Anchor, Ui};

const COLUMNS: usize = 10;
/// In ems.
const KEY_GAP: f32 = 0.2;
const KEY_WIDTH: f32 = 1.8;

impl Ui {
    pub(super) fn describe_letters(&mut self) {
        let Some(text) = self.edited_text().filter(|_| self.entry.has_letters) else { return };
        let mut typed = None;
        self.panel("Ui's letters", Anchor::Bottom, |ui| {
            // The grid may cover the field, so it shows the text too.
            let copy = Node {
                text,
                skin: Skin::Well,
                is_tall: true,
                padding: vec2(0.4, 0.0),
                ..Node::of(Kind::Field(true))
            };
            ui.add(copy);
            let keys = ui.grid(COLUMNS, |ui| {
                for capital in ui.style.letters.chars() {
                    let small = capital.to_lowercase().next().unwrap_or(capital);
                    let letter = if ui.entry.capitals { capital } else { small };
                    if ui
                        .button(letter)
                        .with(|key| (key.padding.x, key.least_width) = (0.0, KEY_WIDTH))
                        .chosen()
                    {
                        typed = Some(Typed::Char(letter));
                    }
                }
            });
            keys.gap(KEY_GAP);
            let others = ui.row(|ui| {
                let flips = ui.button("Aa").chosen();
                ui.entry.capitals = ui.entry.capitals != flips && typed.is_none();
                for (label, stroke) in
                    [("___", Typed::Char(' ')), ("<x", Typed::Backspace), ("OK", Typed::Enter)]
                {
                    typed = ui.button(label).chosen().then_some(stroke).or(typed);
                }
            });
            others.gap(KEY_GAP);
        });
        self.entry.strokes.extend(typed.map(Stroke::from));
        self.entry.has_letters = !self.back() && typed != Some(Typed::Enter);
        self.back = None;
    }
}
