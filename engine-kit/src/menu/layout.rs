use std::ops::Range;

use engine_core::assets::{Assets, TextStyle};
use engine_core::math::{Rect, Vec2, vec2};

use super::Menu;
use super::row::Kind;

/// The default text size is the screen's height over this, but no less than can be read.
const LINES_PER_SCREEN: f32 = 26.0;
const LEAST_DEFAULT_SIZE: f32 = 8.0;
// These are in ems.
const ROW_HEIGHT: f32 = 1.6;
const PADDING: f32 = 0.6;
const LEAST_WIDTH: f32 = 11.0;
const LEAST_CONTROL_WIDTH: f32 = 7.5;
const LIST_ARROWS: f32 = 2.5;
const LABEL_GAP: f32 = 1.5;

/// Where the parts of a menu are, in whole screen units, so that they are sharp in pixel art.
pub(super) struct Layout {
    pub text: TextStyle,
    pub panel: Rect,
    pub title: Rect,
    /// Around the rows that show.
    pub body: Rect,
    pub shown: Range<usize>,
    pub padding: f32,
    row_height: f32,
    control_width: f32,
}

impl Layout {
    pub fn new(menu: &Menu, assets: &dyn Assets, screen: Vec2) -> Self {
        let chosen = menu.style.size.filter(|size| size.is_finite() && *size > 0.0);
        let size = chosen.unwrap_or((screen.y / LINES_PER_SCREEN).round().max(LEAST_DEFAULT_SIZE));
        let layout = Self::with_size(menu, assets, screen, size);
        let fit = screen.x / (layout.panel.size().x + size);
        if fit < 1.0 { Self::with_size(menu, assets, screen, (size * fit).floor().max(1.0)) } else { layout }
    }

    fn with_size(menu: &Menu, assets: &dyn Assets, screen: Vec2, em: f32) -> Self {
        let text = TextStyle { font: menu.style.font, size: em, ..TextStyle::default() };
        let title_size = em * menu.style.title_scale;
        let width_of = |words: &str, size| assets.measure(words, &TextStyle { size, ..text }).x;
        let mut width = width_of(&menu.title, title_size).max(LEAST_WIDTH * em);
        let (mut label_width, mut control_width) = (0.0_f32, 0.0_f32);
        for row in menu.rows() {
            let label = width_of(&row.label, em);
            width = width.max(label);
            if row.has_control() {
                let value = match row.kind {
                    Kind::List => width_of(&row.value, em) + LIST_ARROWS * em,
                    Kind::Rebind => width_of(&row.value, em).max(width_of(menu.style.prompt, em)),
                    _ => 0.0,
                };
                label_width = label_width.max(label + LABEL_GAP * em);
                control_width = control_width.max(value).max(LEAST_CONTROL_WIDTH * em).ceil();
            }
        }

        let (padding, row_height) = ((PADDING * em).round(), (ROW_HEIGHT * em).round());
        let width = width.max(label_width + control_width).ceil() + 2.0 * padding;
        let title_height = if menu.title.is_empty() { 0.0 } else { (title_size * 1.3).round() + padding };
        let room = ((screen.y - title_height - 3.0 * padding) / row_height) as usize;
        let count = room.max(1).min(menu.rows().len());
        let first = menu.scroll.min(menu.rows().len() - count);
        let size = vec2(width, title_height + count as f32 * row_height) + 2.0 * padding;
        let corner = ((screen - size) / 2.0).floor();
        let inside = corner + padding;
        Self {
            text,
            panel: Rect { min: corner, max: corner + size },
            title: Rect::new(inside.x, inside.y, width, (title_height - padding).max(0.0)),
            body: Rect::new(inside.x, inside.y + title_height, width, count as f32 * row_height),
            shown: first..first + count,
            padding,
            row_height,
            control_width,
        }
    }

    pub fn row(&self, index: usize) -> Rect {
        let top = self.body.min.y + (index as f32 - self.shown.start as f32) * self.row_height;
        Rect::new(self.body.min.x, top, self.body.size().x, self.row_height)
    }

    /// The part of a row that holds its switch, track or value.
    pub fn control(&self, index: usize) -> Rect {
        let Rect { min, max } = self.row(index);
        let right = max.x - self.padding;
        Rect { min: min.with_x(right - self.control_width), max: max.with_x(right) }
    }

    pub fn row_at(&self, point: Vec2) -> Option<usize> {
        self.shown.clone().find(|index| self.row(*index).contains(point))
    }
}
