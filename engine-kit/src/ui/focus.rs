//! Which widget has the focus, and what keys and pads do to it.

use engine_core::math::{Rect, Vec2};

use super::layout::{ROW_HEIGHT, ems, place};
use super::steering::Wish;
use super::tree::{Id, Kind, Node, Role, Root};
use super::{Act, Ui};

/// How much worse a step to the side is than one straight on.
const SIDEWAYS_COST: f32 = 3.0;

impl Ui {
    pub(super) fn steer(&mut self, wish: Wish, root: Root) {
        if wish.goes_back {
            self.back = self.lifted.take().is_none().then_some(root.name);
            return;
        }
        self.scroll_rows(None, wish.scrolled_rows);
        let Some(mut index) = self.focus.and_then(|id| self.tree.find(id)) else { return };
        if wish.direction.is_none() && !wish.confirms {
            return;
        }
        (self.pointer.is_in_use, self.reveals_focus) = (false, true);
        match wish.direction {
            Some(way) if way.x != 0.0 && self.tree.nodes[index].role == Role::Setting => {
                self.tell(index, Act::Nudge(way.x as i32));
            }
            Some(way) => index = self.move_focus(index, way),
            None => {}
        }
        if !wish.confirms {
            return;
        }
        if matches!(self.tree.nodes[index].kind, Kind::Field(_)) {
            self.confirm_field(index);
        } else {
            self.choose(index);
        }
    }

    /// A slot is lifted first, and then put somewhere or chosen again.
    pub(super) fn choose(&mut self, index: usize) {
        let Node { id, kind, .. } = self.tree.nodes[index];
        match (self.lifted.take(), kind) {
            (Some((lifted, from)), _) if Some(lifted) != id => {
                self.tell(index, Act::Drop { from, chooses: !matches!(kind, Kind::Slot(..)) });
            }
            (None, Kind::Slot(number, picture)) => self.lifted = picture.and(id).zip(Some(number)),
            _ => self.tell(index, Act::Choose),
        }
    }

    pub(super) fn move_focus(&mut self, from: usize, way: Vec2) -> usize {
        let to = self.neighbour(from, way).unwrap_or(from);
        self.focus = self.tree.nodes[to].id;
        to
    }

    /// The nearest widget in a direction, or else the furthest the other way.
    fn neighbour(&self, from: usize, way: Vec2) -> Option<usize> {
        let (nodes, root) = (&self.tree.nodes, self.tree.root_of(from)?.node);
        let (here, list) = (nodes[from].place.rect, nodes[from].place.scroller.filter(|list| *list != root));
        let extent = |rect: Rect, axis: Vec2| {
            let (one, other) = (rect.min.dot(axis), rect.max.dot(axis));
            (one.min(other), one.max(other))
        };
        let ((_, front), (left, right)) = (extent(here, way), extent(here, way.perp()));
        let rank = |index: usize| {
            let node = &nodes[index];
            let ((near, _), (start, end)) =
                (extent(node.place.rect, way), extent(node.place.rect, way.perp()));
            let (aside, goes_round) = ((start - right).max(left - end), near < front - 0.5);
            let is_in_same_list = list.is_some() && node.place.scroller == list;
            let is_in_reach =
                is_in_same_list || node.place.scroller.is_none_or(|list| list == root) || node.is_in_view();
            let slant = (node.place.rect.center() - here.center()).dot(way.perp()).abs();
            let cost = near + SIDEWAYS_COST * aside.max(0.0) + slant / 100.0;
            // Going round sideways stays in its row.
            let counts =
                node.can_have_focus() && is_in_reach && !(goes_round && way.x != 0.0 && aside >= 0.0);
            counts.then_some(((goes_round, !goes_round && !is_in_same_list), cost, index))
        };
        let ranked = self.tree.family(root).filter(|index| *index != from).filter_map(rank);
        ranked
            .min_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)))
            .map(|(.., index)| index)
    }

    /// Gives the focus to the active panel, where it was if the player has come back to it.
    pub(super) fn settle_focus(&mut self) {
        let nodes = &self.tree.nodes;
        let is_filled =
            |id| nodes.iter().any(|node| node.id == Some(id) && matches!(node.kind, Kind::Slot(_, Some(_))));
        self.lifted.take_if(|(id, _)| !is_filled(*id));
        let Some(root) = self.tree.active() else {
            self.trail.clear();
            (self.focus, self.steering.held) = (None, None);
            return;
        };
        let mut wanted = self.focus.map_or(0, |id| id.ordinal);
        if self.focus.is_none_or(|id| id.root != root.name) {
            self.trail.extend(self.focus);
            let earlier = self.trail.iter().position(|id| id.root == root.name);
            wanted = earlier.and_then(|index| self.trail.drain(index..).next()).map_or(0, |id| id.ordinal);
            (self.steering.held, self.reveals_focus) = (None, earlier.is_some());
            self.lifted.take_if(|_| self.focus.is_some());
        }
        let usable = nodes[self.tree.family(root.node)].iter().filter(|node| node.can_have_focus());
        self.focus = usable.filter_map(|node| node.id).min_by_key(|id| id.ordinal.abs_diff(wanted));
        if std::mem::take(&mut self.reveals_focus) {
            self.reveal_focus(root);
        }
    }

    /// Scrolls to the focus, with a row to spare on each side so that labels come into view too.
    fn reveal_focus(&mut self, root: Root) {
        let Some(focus) = self.focus.and_then(|id| self.tree.find(id)) else { return };
        let mut inner = focus;
        while let Some(outer) = self.tree.nodes[inner].place.scroller {
            let (rect, view) = (self.tree.nodes[focus].place.rect, self.tree.nodes[outer].inside());
            let spare = ems(root.em, ROW_HEIGHT).min((view.size().y - rect.size().y) / 2.0).max(0.0);
            self.scroll_by(
                outer,
                (rect.max.y + spare - view.max.y).max(0.0).min(rect.min.y - spare - view.min.y),
            );
            place(&mut self.tree, root, self.room);
            inner = outer;
        }
    }

    /// Scrolls the column under `cursor`, or else one of the active panel.
    pub(super) fn scroll_rows(&mut self, cursor: Option<Vec2>, rows: f32) {
        let of_panel = || {
            let focus = self.focus.and_then(|id| self.tree.find(id));
            let first = || {
                self.tree.family(self.tree.active()?.node).find(|index| self.tree.nodes[*index].can_scroll())
            };
            focus.and_then(|index| self.tree.nodes[index].place.scroller).or_else(first)
        };
        if rows != 0.0
            && let Some(index) =
                cursor.and_then(|cursor| self.tree.at(cursor, Node::can_scroll)).or_else(of_panel)
            && let Some(root) = self.tree.root_of(index)
        {
            self.scroll_by(index, rows * ems(root.em, ROW_HEIGHT));
        }
    }

    pub(super) fn scroll_by(&mut self, index: usize, distance: f32) {
        if let Some(scroll) = &mut self.tree.nodes[index].scroll {
            scroll.offset = (scroll.offset + distance).clamp(0.0, scroll.reach);
        }
    }

    /// Notes how far each column is scrolled, for the tree that is about to be described.
    pub(super) fn keep_offsets(&mut self) {
        self.offsets.clear();
        for root in &self.tree.roots {
            let scrolls = self.tree.nodes[self.tree.family(root.node)].iter().filter_map(|node| node.scroll);
            self.offsets.extend(
                scrolls.map(|scroll| (Id { root: root.name, ordinal: scroll.ordinal }, scroll.offset)),
            );
        }
    }
}
