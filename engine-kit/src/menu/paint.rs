use engine_core::View;
use engine_core::canvas::{Canvas, Color};
use engine_core::math::{Rect, Vec2, vec2};

use super::layout::Layout;
use super::rebinding::PATIENCE;
use super::row::Kind;
use super::{Menu, MenuStyle};

impl Menu {
    /// Draws the page that was described in this frame, if any, over all layers of the screen.
    pub fn draw(&self, canvas: &mut Canvas, view: &View) {
        if self.begun_at != Some(view.time.elapsed()) {
            return;
        }
        canvas.scoped(|canvas| {
            canvas.screen_space();
            canvas.set_layer(i32::MAX);
            canvas.set_y_sort(false);
            canvas.set_blend(Default::default());
            let layout = Layout::new(self, view.assets, canvas.screen().size());
            let mut painter = Painter { canvas, layout: &layout, style: &self.style };
            painter.panel(&self.title);
            painter.scroll_bar(self.count);
            // Shapes first and words after, since each change between the two ends a batch.
            layout.shown.clone().for_each(|index| painter.shapes(self, index));
            layout.shown.clone().for_each(|index| painter.words(self, index));
        });
    }
}

struct Painter<'a> {
    canvas: &'a mut Canvas,
    layout: &'a Layout,
    style: &'a MenuStyle,
}

impl Painter<'_> {
    /// A length in whole units, and at least one.
    fn ems(&self, ems: f32) -> f32 {
        (self.layout.text.size * ems).round().max(1.0)
    }

    /// A box with corners that are round, unless this is pixel art.
    fn slab(&mut self, rect: Rect, radius_ems: f32, color: Color) {
        let radius = if self.canvas.screen().is_pixel_art() { 0.0 } else { self.ems(radius_ems) };
        self.canvas.rect(rect, color).rounded(radius);
    }

    /// Text at the height of the middle of `rect`; `along` is 0 for flush left and 1 for flush right.
    fn write(&mut self, words: &str, rect: Rect, along: f32, scale: f32, color: Color) {
        let (pivot, style) = (vec2(along, 0.5), self.layout.text);
        let position = rect.min + rect.size() * pivot;
        self.canvas.text(words, position).style(style).size(style.size * scale).pivot(pivot).color(color);
    }

    fn panel(&mut self, title: &str) {
        let (panel, style, edge) = (self.layout.panel, self.style, self.ems(0.06));
        self.canvas.rect(self.canvas.screen().rect(), style.backdrop);
        let border = style.panel.lerp(style.muted, 0.45);
        let radius = if self.canvas.screen().is_pixel_art() { 0.0 } else { self.ems(0.5) };
        self.slab(panel, 0.5, style.panel);
        self.canvas.rect(panel, border).rounded(radius).outline(edge);
        self.write(title, self.layout.title, 0.5, style.title_scale, style.accent);
    }

    fn scroll_bar(&mut self, count: usize) {
        let Layout { body, shown, padding, .. } = self.layout;
        if shown.len() < count {
            let (left, width) = (body.max.x + (padding / 4.0).round(), self.ems(0.2));
            let [top, bottom] = [shown.start, shown.end]
                .map(|index| body.min.y + (body.size().y * index as f32 / count as f32).round());
            self.slab(Rect::new(left, top, width, bottom - top), 0.1, self.style.muted);
        }
    }

    fn shapes(&mut self, menu: &Menu, index: usize) {
        let (style, row, control) = (self.style, self.layout.row(index), self.layout.control(index));
        let kind = menu.rows[index].kind;
        let focused = index == menu.focused();
        let mark = if focused { style.accent } else { style.text };
        let off = style.muted.with_alpha(0.4);
        let bar = |left: f32, width: f32, height: f32| {
            Rect::new(left.round(), (row.center().y - height / 2.0).floor(), width.round(), height)
        };
        if focused {
            self.slab(row, 0.3, style.accent.with_alpha(0.16));
        }
        match kind {
            Kind::Toggle(on) => {
                let (inset, knob) = (self.ems(0.12), self.ems(0.65));
                let height = knob + 2.0 * inset;
                let track = bar(control.max.x - 2.0 * height, 2.0 * height, height);
                let left = if on { track.max.x - inset - knob } else { track.min.x + inset };
                self.slab(track, 1.0, if on { style.accent } else { off });
                self.slab(bar(left, knob, knob), 1.0, if on { style.panel } else { style.text });
            }
            Kind::Slider(fraction) => {
                let (thickness, knob) = (self.ems(0.25), self.ems(0.45));
                let filled = (control.size().x - knob) * fraction;
                self.slab(bar(control.min.x, control.size().x, thickness), 1.0, off);
                self.slab(bar(control.min.x, filled, thickness), 1.0, style.accent);
                self.slab(bar(control.min.x + filled, knob, thickness + 2.0 * self.ems(0.3)), 0.15, mark);
            }
            Kind::List => {
                let (reach, width) = (self.ems(0.28), self.layout.text.size * 0.12);
                let color = if focused { style.accent } else { style.muted };
                for (x, inwards) in [(control.min.x + width, reach), (control.max.x - width, -reach)] {
                    let tip = vec2(x, row.center().y);
                    for end in [vec2(inwards, reach), vec2(inwards, -reach)] {
                        let overlap = end.normalize_or(Vec2::X) * width / 2.0;
                        self.canvas.line(tip - overlap, tip + end, width, color);
                    }
                }
            }
            Kind::Rebind => {
                if let Some(waited) = menu.waiting.filter(|_| focused) {
                    let (width, height) = (control.size().x * (1.0 - waited / PATIENCE), self.ems(0.08));
                    let left = Rect::new(control.max.x - width, control.max.y - height, width, height);
                    self.canvas.rect(left, style.accent);
                }
            }
            Kind::Note | Kind::Button => {}
        }
    }

    fn words(&mut self, menu: &Menu, index: usize) {
        let (style, row, control) = (self.style, &menu.rows[index], self.layout.control(index));
        let focused = index == menu.focused();
        let color = match row.kind {
            Kind::Note => style.muted,
            _ if focused => style.accent,
            _ => style.text,
        };
        let Rect { min, max } = self.layout.row(index);
        let inside = Rect { min: min + self.layout.padding, max: max - self.layout.padding };
        self.write(&row.label, inside, if row.has_control() { 0.0 } else { 0.5 }, 1.0, color);
        match row.kind {
            Kind::List => self.write(&row.value, control, 0.5, 1.0, color),
            Kind::Rebind if focused && menu.waiting.is_some() => {
                self.write(style.prompt, control, 1.0, 1.0, style.text);
            }
            Kind::Rebind => {
                self.write(&row.value, control, 1.0, 1.0, if focused { color } else { style.muted })
            }
            _ => {}
        }
    }
}
