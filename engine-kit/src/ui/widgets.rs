//! Labels, pictures, buttons, slots and settings.

use std::fmt::Display;

use engine_core::math::vec2;

use super::tree::{Ink, Kind, Node, Role, Skin};
use super::{Act, Picture, Ui, Widget};
use crate::refuse::accept;

/// The presses that take a slider from one end to the other.
const SLIDER_NOTCHES: f32 = 20.0;
/// In ems.
const LABEL_GAP: f32 = 1.5;

fn fraction(call: &str, value: f32) -> f32 {
    let is_valid = accept!(value.is_finite(), "{call}: refused the value {value}, and showed 0");
    if is_valid { value.clamp(0.0, 1.0) } else { 0.0 }
}

impl Ui {
    /// Text, which wraps where it must.
    pub fn label(&mut self, text: impl Display) -> Widget<'_> {
        let (text, align) = (self.tree.write(&text), self.side());
        self.add(Node { text, align, ..Node::default() })
    }

    /// Large, centred text.
    pub fn heading(&mut self, text: impl Display) -> Widget<'_> {
        self.label(text).centered().with(|node| (node.is_heading, node.ink) = (true, Ink::Accent))
    }

    /// A picture, at one unit a texel unless it is given a size.
    pub fn image(&mut self, picture: impl Into<Picture>) -> Widget<'_> {
        self.add(Node::of(Kind::Picture(picture.into())))
    }

    /// Room to give a size to. The game can [`find`](Self::find) it by its name and draw there.
    pub fn blank(&mut self, name: &str) -> Widget<'_> {
        let text = self.tree.write(&name);
        self.add(Node { text, ..Node::of(Kind::Blank) })
    }

    /// A bar that is filled from 0 to 1.
    pub fn bar(&mut self, filled: f32) -> Widget<'_> {
        self.add(Node { ink: Ink::Accent, ..Node::of(Kind::Bar(fraction("bar", filled))) })
    }

    /// Ask it whether it was [`chosen`](Widget::chosen).
    pub fn button(&mut self, label: impl Display) -> Widget<'_> {
        let index = self.label(label).centered().grow().index;
        let node = &mut self.tree.nodes[index];
        (node.skin, node.is_tall, node.padding) = (Skin::Button, true, vec2(0.6, 0.0));
        self.enlist_choice(index)
    }

    /// A place for an item, under a `number` of the game's own. A player drags its picture to another widget, or
    /// chooses first this and then that, which is then told what was [`dropped`](Widget::dropped). Choosing the
    /// same slot twice is [`chosen`](Widget::chosen).
    pub fn slot(&mut self, number: usize, picture: Option<impl Into<Picture>>) -> Widget<'_> {
        let kind = Kind::Slot(number, picture.map(Into::into));
        let index = self.add(Node { skin: Skin::Well, ..Node::of(kind) }).index;
        self.enlist_choice(index)
    }

    fn enlist_choice(&mut self, index: usize) -> Widget<'_> {
        let widget = self.enlist(index);
        widget.ui.used |= widget.chosen() || widget.dropped().is_some();
        widget
    }

    /// A switch. True when the player changed `on`.
    pub fn toggle(&mut self, label: impl Display, on: &mut bool) -> bool {
        let changed = match self.open_setting(&label) {
            Some(Act::Choose) => true,
            Some(Act::Nudge(way)) => *on != (way > 0),
            _ => false,
        };
        *on ^= changed;
        self.close_setting(Node::of(Kind::Switch(*on)), changed)
    }

    /// A number from 0 to 1, in twentieths. True when the player changed `value`.
    pub fn slider(&mut self, label: impl Display, value: &mut f32) -> bool {
        let shown = fraction("slider", *value);
        let notch = match self.open_setting(&label) {
            Some(Act::Nudge(way)) => shown * SLIDER_NOTCHES + way as f32,
            Some(Act::Slide(along)) => along * SLIDER_NOTCHES,
            _ => return self.close_setting(Node::of(Kind::Slider(shown)), false),
        };
        let chosen = notch.clamp(0.0, SLIDER_NOTCHES).round() / SLIDER_NOTCHES;
        self.close_setting(Node::of(Kind::Slider(chosen)), std::mem::replace(value, chosen) != chosen)
    }

    /// One of several values, each with its name. True when the player changed `value`. A value that is not
    /// among them shows as a dash, and stays until they do.
    pub fn list<T: Clone + PartialEq>(
        &mut self,
        label: impl Display,
        value: &mut T,
        choices: &[(T, impl Display)],
    ) -> bool {
        let before = choices.iter().position(|(choice, _)| choice == value);
        let count = choices.len();
        let after = match self.open_setting(&label) {
            _ if count == 0 => None,
            Some(Act::Nudge(..0)) => Some((before.unwrap_or(0) + count - 1) % count),
            Some(Act::Nudge(_) | Act::Choose) => Some(before.map_or(0, |index| (index + 1) % count)),
            _ => before,
        };
        let text = self.tree.write(after.map_or(&"-" as &dyn Display, |index| &choices[index].1));
        let changed = after.filter(|_| after != before).map(|index| value.clone_from(&choices[index].0));
        self.close_setting(Node { text, align: 0.5, ..Node::of(Kind::Chooser) }, changed.is_some())
    }

    /// Begins a row with a label, whose control follows.
    pub(crate) fn open_setting(&mut self, label: &dyn Display) -> Option<Act> {
        let row = Node {
            skin: Skin::Line,
            role: Role::Setting,
            is_tall: true,
            gap: LABEL_GAP,
            ..Node::of(Kind::Row)
        };
        let index = self.open(row);
        self.label(label).grow().with(|node| node.align = 0.0);
        self.enlist(index).act
    }

    pub(crate) fn close_setting(&mut self, control: Node, changed: bool) -> bool {
        self.add(control);
        self.tree.close();
        self.used |= changed;
        changed
    }
}
