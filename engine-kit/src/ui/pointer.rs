//! What the mouse, or a first finger, does to the widgets that the player saw.

use engine_core::input::{Claim, Input, MouseButton, Source, StepInput};
use engine_core::math::{Rect, Vec2};

use super::layout::ems;
use super::tree::{Id, Kind, Mode, Node, Role, Skin};
use super::{Act, Ui};

/// A press that moves further than this many ems is a drag.
const DRAG_FROM: f32 = 0.5;
/// How far left of a slider a press still counts for it, in ems.
const SLIDER_MARGIN: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Gesture {
    /// It is a click if it ends on its widget.
    Undecided,
    Scroll,
    ScrollBar,
    Slide,
    Carry,
    Select,
}

#[derive(Clone, Copy, Debug)]
struct Press {
    gesture: Gesture,
    widget: Option<Id>,
    from: Vec2,
    /// Where it was when it last scrolled.
    latest: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pointer {
    pub cursor: Vec2,
    pub is_finger: bool,
    /// False once keys or a pad have been used, so that a cursor that merely lies there does nothing.
    pub is_in_use: bool,
    pub hover: Option<Id>,
    press: Option<Press>,
}

impl Pointer {
    pub fn held(&self) -> Option<Id> {
        self.press
            .filter(|press| press.gesture == Gesture::Undecided)?
            .widget
            .filter(|id| self.hover == Some(*id))
    }

    pub fn is_down(&self) -> bool {
        self.press.is_some()
    }

    pub fn carries(&self) -> bool {
        self.press.is_some_and(|press| press.gesture == Gesture::Carry)
    }
}

/// The strip beside a scrolling column that holds its bar.
pub(super) fn scroll_track(node: &Node, em: f32) -> Rect {
    let inside = node.inside();
    Rect::new(inside.max.x, inside.min.y, ems(em, 0.6), inside.size().y)
}

impl Ui {
    pub(super) fn point(&mut self, input: &StepInput) {
        let (cursor, button) =
            (input.mouse_position, input.read(Source::Control(MouseButton::Left.into()), None));
        let (button, has_moved) = (button.unwrap_or_default(), cursor != self.pointer.cursor);
        self.pointer.cursor = cursor;
        let under = self.tree.at(cursor, Node::can_have_focus);
        if has_moved || button.pressed() {
            self.pointer.is_in_use |= self.tree.at(cursor, |_| true).is_some();
        }
        let is_free = self.pointer.press.is_none_or(|press| press.gesture == Gesture::Carry);
        if let Some(index) = under.filter(|_| has_moved && is_free) {
            // Passing over must neither begin nor end typing.
            let is_field = |index: usize| matches!(self.tree.nodes[index].kind, Kind::Field(_));
            if !is_field(index) && !self.focus.and_then(|id| self.tree.find(id)).is_some_and(is_field) {
                self.focus_on(index);
            }
        }
        if self.steering.player.is_none() || self.tree.at(cursor, |_| true).is_some() {
            self.scroll_rows(Some(cursor), input.wheel.y);
        }

        self.drag();
        if button.released || !button.down {
            self.release(under);
        }
        if button.pressed() {
            self.press(under);
            if !button.down {
                self.release(under);
            }
        }
        let Pointer { is_in_use, is_finger, press, .. } = self.pointer;
        let hovers =
            press.map_or(!is_finger, |press| matches!(press.gesture, Gesture::Undecided | Gesture::Carry));
        self.pointer.hover =
            under.filter(|_| is_in_use && hovers).and_then(|index| self.tree.nodes[index].id);
    }

    fn focus_on(&mut self, index: usize) {
        let id = self.tree.nodes[index].id;
        if id.map(|id| id.root) == self.focus.map(|id| id.root) {
            self.focus = id;
        }
    }

    fn em_at(&self, index: usize) -> f32 {
        self.tree.root_of(index).map_or(1.0, |root| root.em)
    }

    /// The control of a setting, and how far along it `point` is, unless that is on the label.
    fn along(&self, index: usize, point: Vec2) -> Option<(Kind, f32)> {
        let node = &self.tree.nodes[index];
        let control = &self.tree.nodes[node.end - 1];
        let (rect, margin) = (control.place.rect, ems(self.em_at(index), SLIDER_MARGIN));
        (node.role == Role::Setting && point.x >= rect.min.x - margin)
            .then(|| (control.kind, (point.x - rect.min.x) / rect.size().x))
    }

    fn scroll_bar_at(&self, point: Vec2) -> Option<usize> {
        let has_bar =
            |node: &Node, index| node.can_scroll() && scroll_track(node, self.em_at(index)).contains(point);
        (0..self.tree.nodes.len()).rfind(|index| has_bar(&self.tree.nodes[*index], *index))
    }

    fn press(&mut self, under: Option<usize>) {
        let cursor = self.pointer.cursor;
        let widget = under.and_then(|index| self.tree.nodes[index].id);
        let mut gesture =
            if self.scroll_bar_at(cursor).is_some() { Gesture::ScrollBar } else { Gesture::Undecided };
        if let Some(index) = under {
            self.focus_on(index);
            let node = &self.tree.nodes[index];
            // Where a drag may scroll, nothing happens before it is clear that this is none.
            let is_certain = node.place.scroller.is_none();
            if matches!(node.kind, Kind::Field(_)) && !self.pointer.is_finger {
                self.point_in_field(index, cursor.x, false);
                gesture = Gesture::Select;
            } else if is_certain && matches!(self.along(index, cursor), Some((Kind::Slider(_), _))) {
                gesture = Gesture::Slide;
            } else if is_certain && self.tree.root_of(index).is_some_and(|root| root.mode == Mode::Page) {
                return self.click(index);
            }
        } else if gesture == Gesture::Undecided && self.tree.at(cursor, Node::can_scroll).is_none() {
            return self.lifted = None;
        }
        self.pointer.press = Some(Press { gesture, widget, from: cursor, latest: cursor });
        if gesture == Gesture::Slide {
            self.drag();
        }
    }

    fn drag(&mut self) {
        let Some(mut press) = self.pointer.press else { return };
        let (cursor, widget) = (self.pointer.cursor, press.widget.and_then(|id| self.tree.find(id)));
        let (travel, column) = (cursor - press.from, self.tree.at(press.from, Node::can_scroll));
        if press.gesture == Gesture::Undecided
            && widget.or(column).is_some_and(|index| travel.length() > DRAG_FROM * self.em_at(index))
        {
            let is_on_slider =
                matches!(widget.and_then(|index| self.along(index, press.from)), Some((Kind::Slider(_), _)));
            if let Some(Kind::Slot(number, Some(_))) = widget.map(|index| self.tree.nodes[index].kind) {
                (press.gesture, self.lifted) = (Gesture::Carry, press.widget.zip(Some(number)));
            } else if is_on_slider && travel.x.abs() > travel.y.abs() {
                press.gesture = Gesture::Slide;
            } else if column.is_some() {
                press.gesture = Gesture::Scroll;
            }
        }
        match (press.gesture, widget) {
            (Gesture::Scroll, _) => {
                let distance = std::mem::replace(&mut press.latest, cursor).y - cursor.y;
                column.into_iter().for_each(|column| self.scroll_by(column, distance));
            }
            (Gesture::ScrollBar, _) => {
                let distance = cursor.y - std::mem::replace(&mut press.latest, cursor).y;
                if let Some(column) = self.scroll_bar_at(press.from) {
                    let node = &self.tree.nodes[column];
                    let reach = node.scroll.map_or(0.0, |scroll| scroll.reach);
                    self.scroll_by(column, distance * (1.0 + reach / node.inside().size().y.max(1.0)));
                }
            }
            (Gesture::Slide, Some(index)) => {
                self.tell(index, Act::Slide(self.along(index, cursor).map_or(0.0, |(_, along)| along)));
            }
            (Gesture::Select, Some(index)) if travel != Vec2::ZERO => {
                self.point_in_field(index, cursor.x, true)
            }
            _ => {}
        }
        self.pointer.press = Some(press);
    }

    fn release(&mut self, under: Option<usize>) {
        let Some(press) = self.pointer.press.take() else { return };
        let is_home = under.is_some_and(|index| self.tree.nodes[index].id == press.widget);
        match (press.gesture, under) {
            (Gesture::Undecided, Some(index)) if is_home => self.click(index),
            (Gesture::Carry, _) => {
                if let Some(((_, from), index)) = self.lifted.take().zip(under).filter(|_| !is_home) {
                    self.tell(index, Act::Drop { from, chooses: false });
                }
            }
            _ => {}
        }
    }

    fn click(&mut self, index: usize) {
        match (self.tree.nodes[index].kind, self.along(index, self.pointer.cursor)) {
            (Kind::Field(_), _) => self.open_letters(index),
            (_, Some((Kind::Slider(_), along))) => self.tell(index, Act::Slide(along)),
            (_, Some((Kind::Chooser, ..0.25))) => self.tell(index, Act::Nudge(-1)),
            _ => self.choose(index),
        }
    }

    /// Keeps clicks on all that has a box, or answers to them, from the game.
    pub(crate) fn claim_areas(&self, input: &mut dyn Input) {
        for root in self.tree.roots.iter().filter(|root| !matches!(root.mode, Mode::Tooltip(_))) {
            let mut index = root.node;
            while let Some(node) = self.tree.nodes[..self.tree.nodes[root.node].end].get(index) {
                let is_solid = node.skin != Skin::None || node.id.is_some() || node.can_scroll();
                if is_solid {
                    let mut area = node.place.rect;
                    if node.can_scroll() {
                        area.max.x = area.max.x.max(scroll_track(node, root.em).max.x);
                    }
                    input.claim(Claim::Area(area));
                }
                index = if is_solid { node.end } else { index + 1 };
            }
        }
    }

    pub(crate) fn is_focus_at(&self, point: Vec2) -> bool {
        self.tree.at(point, Node::can_have_focus).is_some_and(|index| self.tree.nodes[index].id == self.focus)
    }
}
