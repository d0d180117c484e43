use std::fmt::Display;

use engine_core::canvas::Color;
use engine_core::math::Vec2;

use super::tree::{Ink, Kind, Node, Skin};
use super::{Act, Ui};
use crate::refuse::accept;

/// Longer than any screen, in ems.
const LONGEST: f32 = 1000.0;

/// A widget that has just been described: adjust it, and ask what the player did. Lengths are in ems.
pub struct Widget<'a> {
    pub(super) ui: &'a mut Ui,
    pub(crate) index: usize,
    pub(crate) act: Option<Act>,
}

fn length(call: &str, ems: f32) -> Option<f32> {
    accept!((0.0..=LONGEST).contains(&ems), "Widget::{call}: refused {ems} ems, as it must be 0 to {LONGEST}")
        .then_some(ems)
}

impl Widget<'_> {
    pub(crate) fn with(self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.ui.tree.nodes[self.index]);
        self
    }

    /// Whether it was clicked, tapped or confirmed. A text field is chosen at Enter.
    pub fn chosen(&self) -> bool {
        matches!(self.act, Some(Act::Choose | Act::Drop { chooses: true, .. }))
    }

    /// The number of the [slot](Ui::slot) that was put on it.
    pub fn dropped(&self) -> Option<usize> {
        if let Some(Act::Drop { from, .. }) = self.act { Some(from) } else { None }
    }

    /// Text that appears beside it while it is pointed at or has the focus.
    pub fn tooltip(self, text: impl Display) -> Self {
        let tooltip = self.ui.tree.write(&text);
        self.with(|node| node.tooltip = tooltip)
    }

    /// For a slot: a count or other short text in its corner.
    pub fn badge(self, text: impl Display) -> Self {
        let text = self.ui.tree.write(&text);
        self.with(|node| match node.kind {
            Kind::Slot(..) => node.text = text,
            _ => engine_core::warn_once!("Widget::badge: only a slot has one"),
        })
    }

    /// If not, it is dimmed and the focus passes over it.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { act: self.act.filter(|_| enabled), ..self }.with(|node| node.is_disabled = !enabled)
    }

    /// The colour of its text or bar, or the tint of its picture.
    pub fn color(self, color: Color) -> Self {
        self.with(|node| node.ink = Ink::Own(color))
    }

    /// Gives it the style's muted colour.
    pub fn muted(self) -> Self {
        self.with(|node| node.ink = Ink::Muted)
    }

    /// Centres its text, or what is in a row.
    pub fn centered(self) -> Self {
        self.with(|node| node.align = 0.5)
    }

    /// In a row, it takes a share of the room that is left.
    pub fn grow(self) -> Self {
        self.with(|node| node.grows = true)
    }

    /// Its width, where the screen allows. A picture keeps its shape.
    pub fn width(self, ems: f32) -> Self {
        self.with(|node| (node.width, node.grows) = (length("width", ems), false))
    }

    /// Its height.
    pub fn height(self, ems: f32) -> Self {
        self.with(|node| node.height = length("height", ems))
    }

    /// Both.
    pub fn size(self, width: f32, height: f32) -> Self {
        self.width(width).height(height)
    }

    /// The room between what it holds.
    pub fn gap(self, ems: f32) -> Self {
        self.with(|node| node.gap = length("gap", ems).unwrap_or(node.gap))
    }

    /// Takes its box away.
    pub fn bare(self) -> Self {
        self.with(|node| node.skin = if node.id.is_some() { Skin::Line } else { Skin::None })
    }

    /// Puts it in a box like a panel's.
    pub fn boxed(self) -> Self {
        self.with(|node| (node.skin, node.padding) = (Skin::Panel, Vec2::splat(0.5)))
    }
}
