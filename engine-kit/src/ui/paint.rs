use engine_core::View;
use engine_core::assets::Assets;
use engine_core::canvas::{Canvas, Color, NinePatch};
use engine_core::math::{Rect, Vec2, vec2};

use super::glyphs::Look;
use super::layout::ems;
use super::pointer::scroll_track;
use super::tree::{Ink, Kind, Node, Skin};
use super::{Picture, Ui, UiStyle};

const BLINK_SECONDS: f32 = 1.0;

impl Ui {
    /// Draws what was described in this frame, if anything, over all layers of the screen.
    pub fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.draw_over(Color::TRANSPARENT, canvas, view);
    }

    pub(crate) fn draw_over(&self, backdrop: Color, canvas: &mut Canvas, view: &View) {
        if self.begun_at != Some(view.time.elapsed()) || self.tree.roots.is_empty() {
            return;
        }
        canvas.scoped(|canvas| {
            canvas.screen_space();
            canvas.set_layer(i32::MAX);
            canvas.set_y_sort(false);
            canvas.set_blend(Default::default());
            if backdrop.a > 0 {
                canvas.rect(canvas.screen().rect(), backdrop);
            }
            let mut painter = Painter { ui: self, style: &self.style, canvas, assets: view.assets, em: 1.0 };
            for root in &self.tree.roots {
                painter.em = root.em;
                // Shapes first and words after, since each change between the two ends a batch.
                painter.family(root.node, false, Painter::shapes);
                painter.family(root.node, false, Painter::words);
            }
            painter.lifted();
        });
    }
}

fn grown(rect: Rect, by: Vec2) -> Rect {
    Rect { min: rect.min - by, max: rect.max + by }
}

struct Painter<'a> {
    ui: &'a Ui,
    style: &'a UiStyle,
    canvas: &'a mut Canvas,
    assets: &'a dyn Assets,
    em: f32,
}

impl Painter<'_> {
    fn ems(&self, length: f32) -> f32 {
        ems(self.em, length)
    }

    /// Paints a node and all in it. A line that is lit lights its children.
    fn family(&mut self, index: usize, is_in_lit_line: bool, paint: fn(&mut Painter, usize, bool)) {
        let Ui { tree, focus, pointer, .. } = self.ui;
        let node = &tree.nodes[index];
        if node.is_hidden || !node.is_in_view() {
            return;
        }
        let is_lit = is_in_lit_line || (node.id.is_some() && (node.id == *focus || node.id == pointer.hover));
        paint(self, index, is_lit);
        let children = |painter: &mut Painter| {
            let mut child = index + 1;
            while child < node.end {
                painter.family(child, is_lit && node.skin == Skin::Line, paint);
                child = tree.nodes[child].end;
            }
        };
        if node.can_scroll() {
            self.clipped(tree.nodes[index + 1].place.clip, children)
        } else {
            children(self)
        }
    }

    fn clipped(&mut self, clip: Rect, paint: impl FnOnce(&mut Painter)) {
        let Self { ui, style, assets, em, .. } = *self;
        self.canvas.scoped(|canvas| {
            canvas.clip(clip);
            paint(&mut Painter { ui, style, canvas, assets, em });
        });
    }

    /// Corners are round, unless this is pixel art.
    fn radius(&self, radius_ems: f32) -> f32 {
        if self.canvas.screen().is_pixel_art() { 0.0 } else { self.ems(radius_ems) }
    }

    fn slab(&mut self, rect: Rect, radius_ems: f32, color: Color) {
        let radius = self.radius(radius_ems);
        self.canvas.rect(rect, color).rounded(radius);
    }

    fn edge(&mut self, rect: Rect, radius_ems: f32, color: Color) {
        let (radius, width) = (self.radius(radius_ems), self.ems(0.06));
        self.canvas.rect(rect, color).rounded(radius).outline(width);
    }

    fn ink(&self, node: &Node, is_lit: bool) -> Color {
        match node.ink {
            _ if node.is_disabled => self.style.panel.lerp(self.style.muted, 0.7),
            Ink::Own(color) => color,
            Ink::Muted if !is_lit => self.style.muted,
            Ink::Plain if !is_lit => self.style.text,
            _ => self.style.accent,
        }
    }

    fn patch_or(
        &mut self,
        patch: Option<NinePatch>,
        rect: Rect,
        radius_ems: f32,
        fill: Color,
        edge: Option<Color>,
    ) {
        if let Some(patch) = patch {
            return self.canvas.nine_patch(patch, rect);
        }
        self.slab(rect, radius_ems, fill);
        edge.into_iter().for_each(|edge| self.edge(rect, radius_ems, edge));
    }

    fn skin(&mut self, node: &Node, is_lit: bool) {
        let (style, rect) = (self.style, node.place.rect);
        let between = |fraction| style.panel.lerp(style.muted, fraction);
        let is_held = node.id.is_some() && node.id == self.ui.pointer.held();
        let glow = style.accent.with_alpha(if is_held { 0.32 } else { 0.16 });
        match node.skin {
            Skin::None => {}
            Skin::Panel => self.patch_or(style.panel_skin, rect, 0.5, style.panel, Some(between(0.45))),
            Skin::Button => {
                self.patch_or(
                    style.button_skin,
                    rect,
                    0.3,
                    between(if node.is_disabled { 0.08 } else { 0.2 }),
                    None,
                );
            }
            Skin::Well => {
                let fill = style.panel.lerp(Color::BLACK, 0.35);
                self.patch_or(style.slot_skin, rect, 0.3, fill, Some(between(0.35)));
            }
            // With no padding its label lines up with the plain ones, and the light reaches out.
            Skin::Line if is_lit && node.padding.x == 0.0 => {
                self.slab(grown(rect, vec2(self.ems(0.4), 0.0)), 0.3, glow)
            }
            Skin::Line if is_lit => self.slab(rect, 0.3, glow),
            Skin::Line => {}
        }
        if is_lit && matches!(node.skin, Skin::Button | Skin::Well) {
            if !matches!(node.kind, Kind::Field(_)) {
                self.slab(rect, 0.3, glow);
            }
            self.edge(rect, 0.3, style.accent);
        }
    }

    fn shapes(painter: &mut Painter, index: usize, is_lit: bool) {
        let node = &painter.ui.tree.nodes[index];
        painter.skin(node, is_lit);
        painter.content(node, is_lit);
        painter.scroll_bar(node);
        painter.caps(index);
    }

    fn content(&mut self, node: &Node, is_lit: bool) {
        let (style, rect) = (self.style, node.inside());
        let off = style.muted.with_alpha(0.4);
        let strip = |left: f32, width: f32, height: f32| {
            Rect::new(left.round(), (rect.center().y - height / 2.0).floor(), width.round(), height)
        };
        let tint = if let Ink::Own(color) = node.ink { color } else { Color::WHITE };
        match node.kind {
            Kind::Picture(picture) => self.picture(picture, rect, tint),
            Kind::Slot(_, Some(picture)) => {
                let is_away = node.is_disabled || self.ui.lifted.is_some_and(|(id, _)| Some(id) == node.id);
                self.picture(picture, self.in_slot(rect), if is_away { tint.with_alpha(0.3) } else { tint });
            }
            Kind::Bar(filled) => {
                let inner = grown(rect, Vec2::splat(-self.ems(0.06)));
                // What is not quite empty or full never looks it.
                let width = match filled * inner.size().x {
                    width if filled > 0.0 && filled < 1.0 => width.floor().max(1.0),
                    width => width,
                };
                self.slab(rect, 0.3, style.panel.lerp(Color::BLACK, 0.35));
                self.slab(inner, 0.25, style.panel.lerp(style.muted, 0.25));
                self.slab(
                    Rect { max: inner.max.with_x(inner.min.x + width), ..inner },
                    0.25,
                    self.ink(node, false),
                );
            }
            Kind::Switch(on) => {
                let (inset, knob) = (self.ems(0.12), self.ems(0.65));
                let height = knob + 2.0 * inset;
                let track = strip(rect.max.x - 2.0 * height, 2.0 * height, height);
                let left = if on { track.max.x - inset - knob } else { track.min.x + inset };
                self.slab(track, 1.0, if on { style.accent } else { off });
                self.slab(strip(left, knob, knob), 1.0, if on { style.panel } else { style.text });
            }
            Kind::Slider(fraction) => {
                let (thickness, knob) = (self.ems(0.25), self.ems(0.45));
                let (filled, height) = ((rect.size().x - knob) * fraction, thickness + 2.0 * self.ems(0.3));
                self.slab(strip(rect.min.x, rect.size().x, thickness), 1.0, off);
                self.slab(strip(rect.min.x, filled, thickness), 1.0, style.accent);
                self.slab(strip(rect.min.x + filled, knob, height), 0.15, self.ink(node, is_lit));
            }
            Kind::Chooser => {
                let (color, inset) = (if is_lit { style.accent } else { style.muted }, self.em * 0.12);
                self.arrow(rect.center().with_x(rect.min.x + inset), Vec2::NEG_X, color);
                self.arrow(rect.center().with_x(rect.max.x - inset), Vec2::X, color);
            }
            Kind::Value { time_left, .. } => {
                let (width, height) = (rect.size().x * time_left, self.ems(0.08));
                self.canvas.rect(
                    Rect::new(rect.max.x - width, rect.max.y + self.ems(0.2), width, height),
                    style.accent,
                );
            }
            Kind::More => {
                let seconds = self.ui.begun_at.unwrap_or_default().as_secs_f32();
                let bob = if (seconds / BLINK_SECONDS).fract() < 0.5 { 0.0 } else { self.ems(0.12) };
                self.arrow(rect.center() + vec2(0.0, bob), Vec2::Y, style.accent);
            }
            _ => {}
        }
    }

    fn in_slot(&self, slot: Rect) -> Rect {
        grown(slot, Vec2::splat(-self.ems(0.25)))
    }

    fn arrow(&mut self, tip: Vec2, way: Vec2, color: Color) {
        let (reach, width) = (self.ems(0.28), self.em * 0.12);
        for end in [way.perp() - way, -way.perp() - way] {
            self.canvas.line(tip - end.normalize() * width / 2.0, tip + end * reach, width, color);
        }
    }

    /// As large as fits. Pixel art is enlarged by whole numbers only, and keeps to its grid.
    fn picture(&mut self, picture: Picture, rect: Rect, tint: Color) {
        let size = picture.size(self.assets).max(Vec2::ONE);
        let fit = (rect.size() / size).min_element();
        let scale = if self.canvas.screen().is_pixel_art() && fit > 1.0 { fit.floor() } else { fit };
        let center = (rect.center() - size * scale / 2.0).floor() + size * scale / 2.0;
        if let Some((sprite, _)) = picture.sprite(self.assets, center) {
            self.canvas.sprite(sprite.scale(scale).tint(tint));
        }
    }

    fn scroll_bar(&mut self, node: &Node) {
        if let Some(scroll) = node.scroll.filter(|_| node.can_scroll()) {
            let track = scroll_track(node, self.em);
            let room = track.size().y;
            let length = (room * room / (room + scroll.reach)).max(self.em).min(room).round();
            let top = track.min.y + ((room - length) * scroll.offset / scroll.reach).round();
            self.slab(
                Rect::new(track.min.x + self.ems(0.2), top, self.ems(0.2), length),
                0.1,
                self.style.muted,
            );
        }
    }

    fn caps(&mut self, index: usize) {
        let (style, node) = (self.style, &self.ui.tree.nodes[index]);
        let is_revealed = |first: usize| node.revealed.is_none_or(|count| first < count);
        for cap in
            self.ui.glyphs.caps.iter().filter(|cap| cap.node == index && is_revealed(cap.characters.start))
        {
            let [min, max] = [cap.rect.min, cap.rect.max].map(|corner| (corner + node.text_corner()).round());
            let rect = Rect { min, max };
            let (Look::Face(lit) | Look::Cross(lit)) = cap.look else {
                self.slab(rect, 0.25, style.panel.lerp(style.muted, 0.3));
                self.edge(rect, 0.25, style.muted);
                continue;
            };
            let side = self.ems(0.33);
            let middle = (rect.center() - side / 2.0).floor();
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                let (min, color) = (middle + way * side, if way == lit { style.accent } else { style.muted });
                let radius = if matches!(cap.look, Look::Face(_)) { 1.0 } else { 0.0 };
                self.slab(Rect { min, max: min + side }, radius, color);
            }
        }
    }

    fn words(painter: &mut Painter, index: usize, is_lit: bool) {
        let Painter { ui, style, em, .. } = *painter;
        let node = &ui.tree.nodes[index];
        let (words, text_style) = (ui.tree.words(node.text), node.text_style(style, em));
        match node.kind {
            Kind::Field(is_edited) => painter.field(node, is_edited),
            _ if words.is_empty() => {}
            Kind::Blank => {}
            Kind::Slot(..) => {
                let (corner, rim) = (node.place.rect.max - vec2(ems(em, 0.2), 0.0), ems(em, 0.08));
                painter
                    .canvas
                    .text(words, corner)
                    .style(text_style)
                    .pivot(Vec2::ONE)
                    .color(style.text)
                    .outline(rim, style.panel);
            }
            _ => {
                let color = painter.ink(node, is_lit);
                let mut text = painter.canvas.text(words, node.text_anchor());
                text.style(text_style).pivot(node.text_pivot()).color(color);
                node.revealed.into_iter().for_each(|count| _ = text.reveal(count));
            }
        }
    }

    fn field(&mut self, node: &Node, is_edited: bool) {
        let (marks, style, line) = (&self.ui.entry.marks, self.style, self.ems(0.08));
        let (inside, height) = (node.inside(), self.ems(1.2));
        // The copy above the letters is of another width than the field.
        let slid =
            if node.id.is_some() { marks.slid } else { (marks.caret - inside.size().x).max(0.0).ceil() };
        let start = inside.min.x - if is_edited { slid } else { 0.0 };
        let top = (inside.center().y - height / 2.0).floor();
        let stretch = |(from, to): (f32, f32)| Rect {
            min: vec2((start + from.min(to)).round(), top),
            max: vec2((start + from.max(to)).round(), top + height),
        };
        self.clipped(grown(inside, vec2(line, 0.0)), |painter| {
            if is_edited {
                for selected in &marks.selected {
                    painter.canvas.rect(stretch(*selected), style.accent.with_alpha(0.35));
                }
                if let Some(Rect { min, max }) = marks.composing.map(stretch) {
                    painter.canvas.rect(Rect { min: min.with_y(max.y - line), max }, style.text);
                }
                if (marks.seconds / BLINK_SECONDS).fract() < 0.6 {
                    painter.canvas.rect(stretch((marks.caret, marks.caret + line)), style.accent);
                }
            }
            let (words, color) = (painter.ui.tree.words(node.text), painter.ink(node, false));
            let text_style = node.text_style(style, painter.em);
            painter
                .canvas
                .text(words, node.text_anchor().with_x(start))
                .style(text_style)
                .pivot(node.text_pivot())
                .color(color);
        });
    }

    /// The picture that has been picked up: under the cursor, or raised over the focus.
    fn lifted(&mut self) {
        let Ui { tree, pointer, focus, lifted, .. } = self.ui;
        let Some(from) = lifted.and_then(|(id, _)| tree.find(id)) else { return };
        let (Kind::Slot(_, Some(picture)), Some(root)) = (tree.nodes[from].kind, tree.root_of(from)) else {
            return;
        };
        self.em = root.em;
        let over = focus.filter(|id| id.root == root.name).and_then(|id| tree.find(id)).unwrap_or(from);
        let raised = tree.nodes[over].place.rect.center() + vec2(self.ems(0.4), -self.ems(0.6));
        let center = if pointer.carries() { pointer.cursor } else { raised };
        self.picture(
            picture,
            self.in_slot(Rect::centered(center, tree.nodes[from].place.size)),
            Color::WHITE,
        );
    }
}
