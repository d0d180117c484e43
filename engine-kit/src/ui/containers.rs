//! What holds other widgets.

use engine_core::math::Vec2;

use super::tree::{Id, Kind, Mode, Node, Root, Scroll, Skin};
use super::{Anchor, Ui, Widget};
use crate::refuse::accept;

// These are in ems.
pub(super) const GAP: f32 = 0.35;
const ROW_GAP: f32 = 0.5;
const PANEL_PADDING: f32 = 0.9;

impl Ui {
    /// A column in a box, which scrolls if it is too high for the screen. `name` tells it from the others.
    ///
    /// The last panel with something to choose has the focus, and those before it answer to nothing. It
    /// ignores input in its first frame, so the press that opened it does nothing more.
    pub fn panel(
        &mut self,
        name: &'static str,
        anchor: Anchor,
        describe: impl FnOnce(&mut Self),
    ) -> Widget<'_> {
        let index = self.open_panel(name, anchor, Mode::Panel);
        self.fill(index, describe)
    }

    /// A column with no box, as for a HUD. It never takes keys or pads; its buttons work by mouse and touch.
    pub fn overlay(
        &mut self,
        name: &'static str,
        anchor: Anchor,
        describe: impl FnOnce(&mut Self),
    ) -> Widget<'_> {
        let index = self.open_root(name, anchor, Mode::Overlay, Node { gap: GAP, ..Node::of(Kind::Column) });
        self.fill(index, describe)
    }

    /// From left to right. Buttons and text fields share what room is left, and labels wrap if there is none.
    pub fn row(&mut self, describe: impl FnOnce(&mut Self)) -> Widget<'_> {
        let index = self.open(Node { gap: ROW_GAP, align: self.side(), ..Node::of(Kind::Row) });
        self.fill(index, describe)
    }

    /// From the top down.
    pub fn column(&mut self, describe: impl FnOnce(&mut Self)) -> Widget<'_> {
        let index = self.open(Node { gap: GAP, ..Node::of(Kind::Column) });
        self.fill(index, describe)
    }

    /// Cells of one size, filled row by row.
    pub fn grid(&mut self, columns: usize, describe: impl FnOnce(&mut Self)) -> Widget<'_> {
        accept!(columns > 0, "Ui::grid: refused 0 columns, and used 1");
        let index = self.open(Node { gap: GAP, ..Node::of(Kind::Grid(columns.max(1))) });
        self.fill(index, describe)
    }

    /// A column that scrolls, where it has a [`height`](Widget::height) or its panel would not fit the screen.
    pub fn scroll(&mut self, describe: impl FnOnce(&mut Self)) -> Widget<'_> {
        let index = self.open_scroll(Node { gap: GAP, ..Node::of(Kind::Column) });
        self.fill(index, describe)
    }

    fn fill(&mut self, index: usize, describe: impl FnOnce(&mut Self)) -> Widget<'_> {
        describe(self);
        self.tree.close();
        Widget { ui: self, index, act: None }
    }

    pub(crate) fn open_panel(&mut self, name: &'static str, anchor: Anchor, mode: Mode) -> usize {
        let node = Node {
            gap: GAP,
            padding: Vec2::splat(PANEL_PADDING),
            skin: Skin::Panel,
            ..Node::of(Kind::Column)
        };
        let index = self.open_root(name, anchor, mode, node);
        self.let_scroll(index);
        index
    }

    /// Inside another, it is only a column.
    pub(super) fn open_root(&mut self, name: &'static str, anchor: Anchor, mode: Mode, node: Node) -> usize {
        if !self.tree.open.is_empty() {
            return self.open(node);
        }
        accept!(
            self.tree.roots.iter().all(|root| root.name != name),
            "Ui: two panels are both named {name:?}"
        );
        let node = self.tree.push(node);
        self.tree.roots.push(Root {
            name,
            node,
            mode,
            pivot: anchor.pivot(),
            widgets: 0,
            scrolls: 0,
            em: 1.0,
        });
        *self.tree.open.push_mut(node)
    }

    pub(crate) fn open_scroll(&mut self, node: Node) -> usize {
        let index = self.open(node);
        self.let_scroll(index);
        index
    }

    fn let_scroll(&mut self, index: usize) {
        let Some(root) = self.tree.roots.last_mut() else { return };
        let id = Id { root: root.name, ordinal: root.scrolls };
        root.scrolls += 1;
        let offset = self.offsets.iter().find(|(known, _)| *known == id).map_or(0.0, |(_, offset)| *offset);
        self.tree.nodes[index].scroll = Some(Scroll { ordinal: id.ordinal, offset, reach: 0.0 });
    }

    pub(crate) fn open(&mut self, node: Node) -> usize {
        let index = self.add(node).index;
        *self.tree.open.push_mut(index)
    }

    pub(crate) fn add(&mut self, node: Node) -> Widget<'_> {
        accept!(!self.tree.open.is_empty(), "Ui: a widget outside any panel or overlay is not shown");
        Widget { index: self.tree.push(node), ui: self, act: None }
    }

    /// Lets a node have the focus. The widget knows what the player did to it.
    pub(crate) fn enlist(&mut self, index: usize) -> Widget<'_> {
        let id = self.tree.roots.last_mut().map(|root| {
            root.widgets += 1;
            Id { root: root.name, ordinal: root.widgets - 1 }
        });
        self.tree.nodes[index].id = id;
        let act = self.act.filter(|(target, _)| Some(*target) == id).map(|(_, act)| act);
        Widget { ui: self, index, act }
    }

    /// Where text lines up: at the left of a panel, and at an overlay's own side.
    pub(super) fn side(&self) -> f32 {
        self.tree.roots.last().filter(|root| root.mode == Mode::Overlay).map_or(0.0, |root| root.pivot.x)
    }
}
