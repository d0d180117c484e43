//! A player's own key or button, shown inside a text.

use std::fmt;
use std::ops::Range;

use engine_core::assets::{Assets, INLINE_IMAGE};
use engine_core::input::{Control, Input, PadButton};
use engine_core::math::{Rect, Vec2};

use super::Ui;
use super::tree::{Kind, Root, Span};

/// Control characters, which no text field lets in, so that a player's words never become a glyph.
const OPEN: char = '\u{1}';
const CLOSE: char = '\u{2}';
const UNBREAKABLE_SPACE: char = '\u{a0}';

/// Stands for an action in any text of a [`Ui`], which shows its player's key, pad button or on-screen button.
///
/// `ui.label(format_args!("{} opens the door", ButtonGlyph("use")));`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ButtonGlyph<'a>(pub &'a str);

impl fmt::Display for ButtonGlyph<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{OPEN}{}{CLOSE}", self.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Look {
    /// A box around its name.
    Key,
    /// Four buttons, of which the one this way is lit. Makers name them differently, but place them alike.
    Face(Vec2),
    /// The same for the d-pad.
    Cross(Vec2),
}

#[derive(Clone, Debug)]
pub(super) struct Cap {
    pub node: usize,
    pub characters: Range<usize>,
    pub look: Look,
    /// From the corner of the node's text.
    pub rect: Rect,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Glyphs {
    pub caps: Vec<Cap>,
    /// Controls with their key caps and names, since naming them allocates.
    names: Vec<(Control, Option<char>, String)>,
    spelled: String,
}

fn control_of(action: &str, player: usize, on_pad: bool, input: &dyn Input) -> Option<Control> {
    let bindings = input.bindings();
    let own = bindings.actions.iter().filter(|(name, _)| bindings.owner(name) == Some((action, player)));
    let all = own.flat_map(|(_, controls)| controls).chain(bindings.controls(action));
    all.copied().min_by_key(|control| control.is_pad() != on_pad)
}

impl Glyphs {
    fn spell_name(spelled: &mut String, name: &str) -> Look {
        let letters = name.chars().map(|letter| if letter == ' ' { UNBREAKABLE_SPACE } else { letter });
        spelled.extend([UNBREAKABLE_SPACE].into_iter().chain(letters).chain([UNBREAKABLE_SPACE]));
        Look::Key
    }

    fn spell(&mut self, control: Control, input: &dyn Input) -> Look {
        use PadButton::*;
        let look = match control {
            Control::Pad(South) => Look::Face(Vec2::Y),
            Control::Pad(East) => Look::Face(Vec2::X),
            Control::Pad(West) => Look::Face(Vec2::NEG_X),
            Control::Pad(North) => Look::Face(Vec2::NEG_Y),
            Control::Pad(Down) => Look::Cross(Vec2::Y),
            Control::Pad(Right) => Look::Cross(Vec2::X),
            Control::Pad(Left) => Look::Cross(Vec2::NEG_X),
            Control::Pad(Up) => Look::Cross(Vec2::NEG_Y),
            _ => {
                let cap = if let Control::Key(key) = control { input.key_cap(key) } else { None };
                let (.., name) =
                    match self.names.iter().position(|known| (known.0, known.1) == (control, cap)) {
                        Some(index) => &self.names[index],
                        None => &*self.names.push_mut((control, cap, input.label(control))),
                    };
                return Self::spell_name(&mut self.spelled, name.trim_start_matches("Pad "));
            }
        };
        self.spelled.push(INLINE_IMAGE);
        look
    }
}

impl Ui {
    /// Replaces each [`ButtonGlyph`] in the texts of `root` with the room that it needs.
    pub(super) fn spell_glyphs(&mut self, root: Root, input: &dyn Input) {
        if !self.tree.text.contains(OPEN) {
            return;
        }
        let (player, glyphs) = (self.local_player(), &mut self.glyphs);
        let on_pad = self.steering.on_pad.unwrap_or(player > 0 && input.player(player).has_pad());
        for node in self.tree.family(root.node) {
            let mut rest = self.tree.words(self.tree.nodes[node].text);
            if self.tree.nodes[node].kind != Kind::Text || !rest.contains(OPEN) {
                continue;
            }
            glyphs.spelled.clear();
            while let Some((before, (action, after))) =
                rest.split_once(OPEN).and_then(|(before, rest)| Some((before, rest.split_once(CLOSE)?)))
            {
                glyphs.spelled.push_str(before);
                let start = glyphs.spelled.chars().count();
                let touched = input.touch_label(action).filter(|_| player == 0);
                let look = match (touched, control_of(action, player, on_pad, input)) {
                    (Some(label), _) => Glyphs::spell_name(&mut glyphs.spelled, label),
                    (_, Some(control)) => glyphs.spell(control, input),
                    _ => {
                        engine_core::warn_once!("ButtonGlyph: no control is bound to {action:?}");
                        Glyphs::spell_name(&mut glyphs.spelled, "-")
                    }
                };
                let characters = start..glyphs.spelled.chars().count();
                glyphs.caps.push(Cap { node, characters, look, rect: Rect::default() });
                rest = after;
            }
            glyphs.spelled.push_str(rest);
            let text: Span = self.tree.write(&glyphs.spelled);
            self.tree.nodes[node].text = text;
        }
    }

    pub(super) fn measure_caps(&mut self, first: usize, em: f32, assets: &dyn Assets) {
        for cap in &mut self.glyphs.caps[first..] {
            let node = &self.tree.nodes[cap.node];
            let (words, style) = (self.tree.words(node.text), node.text_style(&self.style, em));
            let rects = self.character_rects.of(words, style, node.place.text_size, assets);
            let own = rects.get(cap.characters.clone()).unwrap_or_default().iter().copied();
            let around =
                |one: Rect, other: Rect| Rect { min: one.min.min(other.min), max: one.max.max(other.max) };
            cap.rect = own.reduce(around).unwrap_or_default();
        }
    }
}
