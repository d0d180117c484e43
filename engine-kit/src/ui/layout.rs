//! Sizes and places one root. Widths come first, as they decide where text wraps.

use engine_core::assets::Assets;
use engine_core::math::{Rect, Vec2, vec2};

use super::UiStyle;
use super::tree::{Kind, Mode, Node, Root, Tree, children};

const X: usize = 0;
const Y: usize = 1;

/// The default text size is the screen's size over this, but no less than can be read.
const EMS_PER_SCREEN: Vec2 = vec2(22.0, 26.0);
const LEAST_DEFAULT_SIZE: f32 = 8.0;
// These are in ems.
pub(super) const ROW_HEIGHT: f32 = 1.6;
const TALLEST_ROW: f32 = 2.6;
const MARGIN: f32 = 0.5;
const LONGEST_LINE: f32 = 24.0;
const SHORTEST_LINE: f32 = 6.0;
const CONTROL_WIDTH: f32 = 7.5;
const CHOOSER_ARROWS: f32 = 2.5;
const SLOT_SIDE: f32 = 2.6;
const LEAST_SCROLL_HEIGHT: f32 = 3.0;

/// The screen, as layout needs it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Room {
    pub screen: Rect,
    pub safe: Rect,
    /// How high a button should be for a finger, while one is in use.
    pub finger: f32,
}

pub(super) fn ems(em: f32, ems: f32) -> f32 {
    if ems > 0.0 { (em * ems).round().max(1.0) } else { 0.0 }
}

pub(super) struct Layout<'a> {
    pub tree: &'a mut Tree,
    pub assets: &'a dyn Assets,
    pub style: &'a UiStyle,
    pub room: Room,
    pub em: f32,
    pub row_height: f32,
}

impl Layout<'_> {
    /// Gives all of `root` a size, and returns the em at which it fits.
    pub fn size(&mut self, root: Root) -> f32 {
        let chosen = self.style.size.filter(|size| size.is_finite() && *size > 0.0);
        let suited = (self.room.screen.size() / EMS_PER_SCREEN).min_element().round().max(LEAST_DEFAULT_SIZE);
        self.em = chosen.unwrap_or(suited);
        self.row_height = self.room.finger.clamp(self.ems(ROW_HEIGHT), self.ems(TALLEST_ROW));
        loop {
            let space = (self.room.safe.size() - 2.0 * self.ems(MARGIN)).floor().max(Vec2::ONE);
            let wished = vec2(self.size_along(X, root, space.x), self.size_along(Y, root, space.y));
            let fit = (space / self.tree.nodes[root.node].place.least.max(Vec2::ONE)).min_element();
            if wished.y > space.y && self.row_height > self.ems(ROW_HEIGHT) {
                self.row_height = (self.row_height - self.ems(0.2)).max(self.ems(ROW_HEIGHT));
            } else if fit < 1.0 && self.em > 1.0 {
                self.em = (self.em * fit).floor().max(1.0);
                self.row_height = self.ems(ROW_HEIGHT);
            } else {
                return self.em;
            }
        }
    }

    fn ems(&self, length: f32) -> f32 {
        ems(self.em, length)
    }

    /// Returns the length that the root would have liked.
    fn size_along(&mut self, axis: usize, root: Root, space: f32) -> f32 {
        self.tree.family(root.node).rev().for_each(|index| self.measure(axis, index));
        let place = &mut self.tree.nodes[root.node].place;
        let wished = place.size[axis];
        place.size[axis] = wished.min(space).max(place.least[axis]);
        self.tree.family(root.node).for_each(|index| self.share(axis, index));
        wished
    }

    /// Works out the least and the wished length of a node from those of its children.
    fn measure(&mut self, axis: usize, index: usize) {
        let node = &self.tree.nodes[index];
        let padding = self.ems(node.padding[axis]);
        let (set, is_tall, scrolls) = ([node.width, node.height][axis], node.is_tall, node.scroll.is_some());
        let floor = [self.ems(node.least_width), if is_tall { self.row_height } else { 0.0 }][axis];
        let (least, wished) = match node.kind {
            Kind::Column | Kind::Row | Kind::Grid(_) => self.measure_children(axis, index),
            _ => self.measure_content(axis, index),
        };
        let [mut least, mut wished] =
            [least, wished].map(|length| (length.ceil() + 2.0 * padding).max(floor));
        if scrolls && axis == Y {
            least = least.min(self.ems(LEAST_SCROLL_HEIGHT) + 2.0 * padding);
        }
        if let Some(set) = set.map(|set| self.ems(set)) {
            (least, wished) = match self.tree.nodes[index].kind {
                Kind::Column | Kind::Row | Kind::Grid(_) => (least, set.max(least)),
                Kind::Text | Kind::Bar(_) | Kind::Field(_) if axis == X => (least.min(set), set),
                _ => (set, set),
            };
        }
        let place = &mut self.tree.nodes[index].place;
        (place.least[axis], place.size[axis], place.padding[axis]) = (least, wished, padding);
    }

    fn measure_children(&self, axis: usize, index: usize) -> (f32, f32) {
        let (node, gap) = (&self.tree.nodes[index], self.ems(self.tree.nodes[index].gap));
        let (mut count, mut sum, mut most) = (0, Vec2::ZERO, Vec2::ZERO);
        for child in children(&self.tree.nodes, index) {
            let lengths = vec2(child.place.least[axis], child.place.size[axis]);
            (count, sum, most) = (count + 1, sum + lengths, most.max(lengths));
        }
        let gaps = |count: usize| gap * count.saturating_sub(1) as f32;
        match (node.kind, axis) {
            (Kind::Grid(columns), _) => {
                let cells = [columns, usize::div_ceil(count, columns)][axis];
                most * cells as f32 + gaps(cells)
            }
            (Kind::Row, X) | (Kind::Column, Y) => sum + gaps(count),
            _ => most,
        }
        .into()
    }

    fn measure_content(&mut self, axis: usize, index: usize) -> (f32, f32) {
        let (em, text) = (self.em, self.measure_text(axis, index));
        let node = &self.tree.nodes[index];
        let fixed = match (node.kind, axis) {
            (Kind::Text, X) if !node.keeps_one_line => {
                return (text.min(SHORTEST_LINE * em), text.min(LONGEST_LINE * em));
            }
            (Kind::Text, Y) if node.is_tall && node.place.wrap.is_some() => text + 0.4 * em,
            (Kind::Text, _) => text,
            (Kind::Picture(picture), _) => {
                let (size, other) = (picture.size(self.assets), [node.height, node.width][axis]);
                other.map_or(size[axis], |other| self.ems(other) * size[axis] / size[1 - axis].max(1.0))
            }
            (Kind::Slot(..), _) => self.ems(SLOT_SIDE),
            (Kind::Bar(_), X) => return (2.0 * em, CONTROL_WIDTH * em),
            (Kind::Bar(_), _) => self.ems(0.6),
            (Kind::Field(_), X) => return (4.0 * em, 9.0 * em),
            (Kind::Chooser, X) => (text + CHOOSER_ARROWS * em).max(CONTROL_WIDTH * em),
            (Kind::Value { widest, .. }, X) => {
                let other = self.assets.measure(self.tree.words(widest), &node.text_style(self.style, em));
                text.max(other.x).max(CONTROL_WIDTH * em)
            }
            (Kind::Switch(_) | Kind::Slider(_), X) => CONTROL_WIDTH * em,
            (Kind::Blank, _) => 0.0,
            _ => em,
        };
        (fixed, fixed)
    }

    fn measure_text(&mut self, axis: usize, index: usize) -> f32 {
        let Tree { nodes, text, .. } = &mut *self.tree;
        let node = &mut nodes[index];
        let width = node.place.size.x - 2.0 * node.place.padding.x;
        let wraps = axis == Y && node.kind == Kind::Text && node.place.text_size.x > width;
        if node.text.start < node.text.end && (axis == X || wraps) {
            node.place.wrap = wraps.then_some(width.max(1.0));
            let style = node.text_style(self.style, self.em);
            node.place.text_size = self.assets.measure(&text[node.text.start..node.text.end], &style);
        }
        node.place.text_size[axis]
    }

    /// Fits the children of a node to the length that it got.
    fn share(&mut self, axis: usize, index: usize) {
        let nodes = &mut self.tree.nodes;
        let Node { kind, end, gap, ref place, .. } = nodes[index];
        if end == index + 1 {
            return;
        }
        let (inside, gap) = (place.size[axis] - 2.0 * place.padding[axis], ems(self.em, gap));
        let (mut spare, mut give, mut growers, mut count) = (inside + gap, 0.0, 0.0, 0);
        for Node { place, grows, .. } in children(nodes, index) {
            spare -= place.size[axis] + gap;
            give += place.size[axis] - place.least[axis];
            (growers, count) = (growers + f32::from(*grows && axis == X), count + 1);
        }
        let mut child = index + 1;
        while let Some(node) = nodes[..end].get_mut(child) {
            let (least, size) = (node.place.least[axis], &mut node.place.size[axis]);
            let is_set = [node.width, node.height][axis].is_some();
            let stretches = match node.kind {
                Kind::Column | Kind::Row => !is_set,
                Kind::Grid(_) => !is_set && node.grows && axis == X,
                Kind::Picture(_) | Kind::Slot(..) => false,
                _ => !is_set && axis == X,
            };
            let fitted = |room: f32| if stretches { room } else { size.min(room) }.max(least);
            match (kind, axis) {
                (Kind::Grid(columns), _) => {
                    let cells = [columns, usize::div_ceil(count, columns)][axis] as f32;
                    *size = fitted(((inside + gap) / cells - gap).floor());
                }
                (Kind::Row, X) | (Kind::Column, Y) => {
                    // Each takes its share of what the earlier ones left, so that rounding loses nothing.
                    let (part, whole) = match spare < 0.0 {
                        true => (*size - least, &mut give),
                        false => (f32::from(node.grows && axis == X), &mut growers),
                    };
                    if part > 0.0 {
                        let change = (spare * part / *whole).round().max(least - *size);
                        (*size, spare, *whole) = (*size + change, spare - change, *whole - part);
                    }
                }
                _ => *size = fitted(inside),
            }
            child = node.end;
        }
    }
}

/// Gives all of `root` its place, once it has its size and its scrolling offsets.
pub(super) fn place(tree: &mut Tree, root: Root, room: Room) {
    let (family, margin) = (tree.family(root.node), ems(root.em, MARGIN));
    let (first, place) = (room.safe.min + margin, &mut tree.nodes[root.node].place);
    let last = room.safe.max - margin - place.size;
    let corner = match root.mode {
        Mode::Tooltip(widget) => {
            let (gap, left) = (ems(root.em, 0.2), widget.center().x - place.size.x / 2.0);
            let below = widget.max.y + gap;
            vec2(left, if below <= last.y { below } else { widget.min.y - gap - place.size.y })
                .min(last)
                .max(first)
        }
        _ => first + (last - first) * root.pivot,
    };
    place.rect = Rect { min: corner.floor(), max: corner.floor() + place.size };
    (place.clip, place.scroller) = (room.screen, None);
    // What is narrower than its column goes to the middle of a panel, and to an overlay's own side.
    let side = if root.mode == Mode::Overlay { root.pivot.x } else { 0.5 };
    for index in family {
        if tree.nodes[index].end > index + 1 {
            place_children(&mut tree.nodes, index, root.em, side);
        }
    }
}

fn place_children(nodes: &mut [Node], index: usize, em: f32, side: f32) {
    let Node { kind, end, align, place, .. } = nodes[index];
    let (inside, gap) = (nodes[index].inside(), ems(em, nodes[index].gap));
    let sizes = children(nodes, index).map(|child| child.place.size + gap);
    let (count, sum) = sizes.fold((0, Vec2::ZERO), |(count, sum), size| (count + 1, sum + size));
    let (mut pen, mut clip, mut scroller) = (inside.min, place.clip, place.scroller);
    if let Some(scroll) = &mut nodes[index].scroll {
        scroll.reach = (sum.y - gap - inside.size().y).max(0.0);
        scroll.offset = scroll.offset.clamp(0.0, scroll.reach);
        if scroll.reach > 0.0 {
            (clip.min.y, clip.max.y) = (clip.min.y.max(inside.min.y), clip.max.y.min(inside.max.y));
            (pen.y, scroller) = (pen.y - scroll.offset.round(), Some(index));
        }
    }
    if kind == Kind::Row {
        pen.x += (inside.size().x + gap - sum.x).max(0.0) * align;
    }
    let (mut child, mut number) = (index + 1, 0);
    while let Some(node) = nodes[..end].get_mut(child) {
        let size = node.place.size;
        let corner = match kind {
            Kind::Grid(columns) => {
                let pitch = ((inside.size() + gap)
                    / vec2(columns as f32, usize::div_ceil(count, columns) as f32))
                .floor();
                pen + pitch * vec2((number % columns) as f32, (number / columns) as f32)
                    + (pitch - gap - size) / 2.0
            }
            Kind::Row => pen + vec2(0.0, (inside.size().y - size.y) / 2.0),
            _ => pen + vec2((inside.size().x - size.x) * side, 0.0),
        };
        match kind {
            Kind::Row => pen.x += size.x + gap,
            Kind::Column => pen.y += size.y + gap,
            _ => {}
        }
        node.place.rect = Rect { min: corner.floor(), max: corner.floor() + size };
        (node.place.clip, node.place.scroller) = (clip, scroller);
        (child, number) = (node.end, number + 1);
    }
}
