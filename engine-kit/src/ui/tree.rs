//! One frame's widgets as a flat list, each before its children. Its buffers are reused from frame to frame.

use std::fmt::{Display, Write};
use std::ops::Range;

use engine_core::assets::{Align, TextStyle};
use engine_core::canvas::Color;
use engine_core::math::{Rect, Vec2};

use super::{Picture, UiStyle};

/// Names a widget from frame to frame. Only those of its own sort are counted, so labels may come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Id {
    pub ordinal: usize,
    pub root: &'static str,
}

/// Bytes of [`Tree::text`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

/// What is laid out and drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Kind {
    Column,
    Row,
    /// With this many columns.
    Grid(usize),
    #[default]
    Text,
    Picture(Picture),
    Blank,
    Bar(f32),
    Switch(bool),
    Slider(f32),
    /// A text between two arrows.
    Chooser,
    /// A text that keeps room for another, over a line that runs out.
    Value {
        widest: Span,
        time_left: f32,
    },
    /// With the game's number for it. Its text is a badge.
    Slot(usize, Option<Picture>),
    /// With whether it shows the caret.
    Field(bool),
    /// Says that a dialogue waits for a press.
    More,
}

/// What input does to a widget that can have the focus.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Role {
    #[default]
    Button,
    /// A row whose last child takes left and right.
    Setting,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Skin {
    #[default]
    None,
    Panel,
    Button,
    /// Shows only the focus.
    Line,
    Well,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Ink {
    #[default]
    Plain,
    Muted,
    Accent,
    Own(Color),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scroll {
    /// Among its root's scrolling columns.
    pub ordinal: usize,
    pub offset: f32,
    /// The greatest offset, which is 0 if all fits.
    pub reach: f32,
}

/// What the game described. Lengths are in ems.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    pub kind: Kind,
    /// The index after its last descendant.
    pub end: usize,
    pub id: Option<Id>,
    pub role: Role,
    pub text: Span,
    pub tooltip: Span,
    /// How many characters show, if not all.
    pub revealed: Option<usize>,
    pub skin: Skin,
    pub ink: Ink,
    pub is_heading: bool,
    pub is_disabled: bool,
    /// It keeps its room.
    pub is_hidden: bool,
    /// Whether it takes a share of what a row has to spare.
    pub grows: bool,
    pub keeps_one_line: bool,
    /// Whether it is at least as high as a button.
    pub is_tall: bool,
    /// From 0 for flush left to 1 for flush right.
    pub align: f32,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub least_width: f32,
    pub padding: Vec2,
    pub gap: f32,
    pub scroll: Option<Scroll>,
    pub place: Place,
}

/// What layout has made of a node, in whole screen units, so that it is sharp in pixel art.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub rect: Rect,
    /// What the scrolling columns around it let be seen.
    pub clip: Rect,
    /// The nearest of those columns.
    pub scroller: Option<usize>,
    pub padding: Vec2,
    pub text_size: Vec2,
    pub wrap: Option<f32>,
    pub least: Vec2,
    /// First what it would like, and then what it gets.
    pub size: Vec2,
}

impl Node {
    pub fn of(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    pub fn can_have_focus(&self) -> bool {
        self.id.is_some() && !self.is_disabled && !self.is_hidden
    }

    pub fn is_at(&self, point: Vec2) -> bool {
        self.place.rect.contains(point) && self.place.clip.contains(point)
    }

    pub fn is_in_view(&self) -> bool {
        self.place.rect.overlaps(self.place.clip)
    }

    pub fn can_scroll(&self) -> bool {
        self.scroll.is_some_and(|scroll| scroll.reach > 0.0)
    }

    /// Its rectangle, less the padding.
    pub fn inside(&self) -> Rect {
        let Place { rect, padding, .. } = self.place;
        Rect { min: rect.min + padding, max: rect.max - padding }
    }

    pub fn text_style(&self, style: &UiStyle, em: f32) -> TextStyle {
        let size = if self.is_heading { em * style.title_scale } else { em };
        let align = [Align::Left, Align::Center, Align::Right][(self.align * 2.0) as usize];
        TextStyle { font: style.font, size, wrap: self.place.wrap, align }
    }

    /// The point of its text that `align` names, at half its height.
    pub fn text_anchor(&self) -> Vec2 {
        self.inside().min + self.inside().size() * self.text_pivot()
    }

    pub fn text_pivot(&self) -> Vec2 {
        Vec2::new(self.align, 0.5)
    }

    pub fn text_corner(&self) -> Vec2 {
        self.text_anchor() - self.place.text_size * self.text_pivot()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    /// Works by pointer alone.
    Overlay,
    /// Has the keys if it is the last with something to choose.
    Panel,
    /// A menu's: it always has the keys, and a click acts as the button goes down.
    Page,
    /// For the widget in this rectangle.
    Tooltip(Rect),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Root {
    pub name: &'static str,
    pub node: usize,
    pub mode: Mode,
    pub pivot: Vec2,
    /// How many ids it has given out, to widgets and to scrolling columns.
    pub widgets: usize,
    pub scrolls: usize,
    pub em: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
    /// From the back to the front.
    pub roots: Vec<Root>,
    pub text: String,
    /// The containers that are being filled.
    pub open: Vec<usize>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.roots.clear();
        self.text.clear();
        self.open.clear();
    }

    pub fn write(&mut self, words: &dyn Display) -> Span {
        let start = self.text.len();
        // A `String` takes anything, so an error is the value's own; what it wrote until then is shown.
        let _ = write!(self.text, "{words}");
        Span { start, end: self.text.len() }
    }

    pub fn words(&self, span: Span) -> &str {
        &self.text[span.start..span.end]
    }

    pub fn push(&mut self, node: Node) -> usize {
        self.nodes.push(Node { end: self.nodes.len() + 1, ..node });
        self.nodes.len() - 1
    }

    pub fn close(&mut self) {
        if let Some(index) = self.open.pop() {
            self.nodes[index].end = self.nodes.len();
        }
    }

    pub fn family(&self, index: usize) -> Range<usize> {
        index..self.nodes[index].end
    }

    pub fn root_of(&self, index: usize) -> Option<Root> {
        self.roots.iter().copied().find(|root| self.family(root.node).contains(&index))
    }

    pub fn find(&self, id: Id) -> Option<usize> {
        self.nodes.iter().position(|node| node.id == Some(id))
    }

    /// The root that has the keys.
    pub fn active(&self) -> Option<Root> {
        let has_choice = |root: &Root| self.nodes[self.family(root.node)].iter().any(Node::can_have_focus);
        let takes_keys =
            |root: &&Root| root.mode == Mode::Page || (root.mode == Mode::Panel && has_choice(root));
        self.roots.iter().rfind(takes_keys).copied()
    }

    /// The foremost node at `point` that is `wanted`. Panels behind the active one answer to nothing.
    pub fn at(&self, point: Vec2, wanted: impl Fn(&Node) -> bool) -> Option<usize> {
        let active = self.active().map_or(0, |root| root.node);
        for root in self.roots.iter().rev().filter(|root| !matches!(root.mode, Mode::Tooltip(_))) {
            let is_alive = root.mode == Mode::Overlay || root.node >= active;
            let is_hit =
                |index: &usize| is_alive && self.nodes[*index].is_at(point) && wanted(&self.nodes[*index]);
            let (found, own) = (self.family(root.node).rfind(is_hit), &self.nodes[root.node]);
            if found.is_some() || (own.skin != Skin::None && own.is_at(point)) {
                return found;
            }
        }
        None
    }
}

pub(super) fn children(nodes: &[Node], parent: usize) -> impl Iterator<Item = &Node> + Clone {
    let (mut next, end) = (parent + 1, nodes[parent].end);
    std::iter::from_fn(move || nodes[..end].get(next).inspect(|child| next = child.end))
}
