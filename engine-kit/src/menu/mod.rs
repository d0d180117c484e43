mod layout;
mod navigation;
mod paint;
mod rebinding;
mod row;
mod style;

use std::fmt::Display;
use std::time::Duration;

use engine_core::Context;
use engine_core::math::Vec2;

use crate::refuse::accept;
use layout::Layout;
use navigation::{Command, Held};
use row::{Kind, Row, overwrite};
pub use style::MenuStyle;

/// The presses that take a slider from one end to the other.
const SLIDER_NOTCHES: f32 = 20.0;

/// Pages of rows that work by keyboard, pad and mouse. One `Menu` serves all of a game's pages.
///
/// Describe the page in every `frame_update` in which it is open. So labels can change at any time, values
/// stay in the game's own variables, and a menu that is not described is closed.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// fn pause_page(menu: &mut Menu, ctx: &mut Context) {
///     menu.begin(ctx, "pause", "Paused");
///     if menu.button("Resume") || menu.back() {
///         ctx.time.set_paused(false);
///     }
///     let mut volumes = ctx.audio.volumes();
///     if menu.slider("Music", &mut volumes.music) {
///         ctx.audio.set_volumes(volumes);
///     }
///     menu.rebind(ctx, "Jump", "jump");
/// }
///
/// fn draw(menu: &Menu, canvas: &mut Canvas, view: &View) {
///     menu.draw(canvas, view);
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Menu {
    /// Its font and colours.
    pub style: MenuStyle,
    page: &'static str,
    /// The pages that led to this one, each with its focus and scroll.
    trail: Vec<(&'static str, usize, usize)>,
    title: String,
    /// The first `count` are in use.
    rows: Vec<Row>,
    count: usize,
    focus: usize,
    scroll: usize,
    /// The run's clock at the latest `begin`.
    begun_at: Option<Duration>,
    command: Option<Command>,
    held: Held,
    cursor: Vec2,
    on_pad: bool,
    /// For how many seconds a rebinding row has waited for a press.
    waiting: Option<f32>,
    moved: bool,
    used: bool,
}

impl Menu {
    /// A closed menu with this look. `Menu::default()` has the default one.
    pub fn new(style: MenuStyle) -> Self {
        Self { style, ..Self::default() }
    }

    /// Starts to describe a page, and reads this frame's input. The rows follow, from the top down.
    ///
    /// `page` is any name that tells it from the game's other pages; going back to one restores its focus.
    /// A page ignores input in its first frame, so the press that opened it does nothing more.
    pub fn begin(&mut self, ctx: &mut Context, page: &'static str, title: impl Display) {
        self.read_input(ctx, page);
        overwrite(&mut self.title, title);
    }

    fn read_input(&mut self, ctx: &mut Context, page: &'static str) {
        let (now, seconds) = (ctx.time.elapsed(), ctx.time.unscaled_delta());
        let since = self.begun_at.replace(now).map(|then| now.saturating_sub(then).as_secs_f32());
        // The margin is for rounding.
        let was_open = since.is_some_and(|since| since <= seconds * 1.001);
        self.on_pad = navigation::pressed_on_pad(ctx.input).unwrap_or(self.on_pad);
        (self.command, self.moved, self.used) = (None, false, false);
        self.focus = self.focused();

        if !was_open || page != self.page {
            self.stop_waiting(ctx.input);
            self.turn_to(page, was_open);
        } else if self.waiting.is_some() {
            let layout = Layout::new(self, ctx.assets, ctx.window.screen().size());
            self.command = self.await_press(ctx.input, seconds, &layout);
        } else {
            let (layout, focus) = (Layout::new(self, ctx.assets, ctx.window.screen().size()), self.focus);
            self.command = self.navigate(ctx.input, seconds, &layout);
            self.moved = self.focus != focus;
        }
        (self.cursor, self.count) = (ctx.input.mouse_position(), 0);
    }

    fn turn_to(&mut self, page: &'static str, was_open: bool) {
        if was_open {
            self.trail.push((self.page, self.focus, self.scroll));
        } else {
            self.trail.clear();
        }
        let earlier = self.trail.iter().position(|(name, ..)| *name == page);
        let place = earlier.and_then(|index| self.trail.drain(index..).next());
        (self.page, self.focus, self.scroll) = place.unwrap_or((page, 0, 0));
        self.held = Held::default();
    }

    /// A line of text that the focus passes over.
    pub fn note(&mut self, text: impl Display) {
        self.add(Kind::Note, text);
    }

    /// True when it is chosen.
    pub fn button(&mut self, label: impl Display) -> bool {
        let command = self.add(Kind::Button, label);
        self.report(command == Some(Command::Confirm))
    }

    /// A switch. True when the player changed `on`.
    pub fn toggle(&mut self, label: impl Display, on: &mut bool) -> bool {
        let changed = match self.add(Kind::Toggle(*on), label) {
            Some(Command::Confirm) => true,
            Some(Command::Nudge(way)) => *on != (way > 0),
            _ => false,
        };
        *on ^= changed;
        self.rows[self.count - 1].kind = Kind::Toggle(*on);
        self.report(changed)
    }

    /// A number from 0 to 1, in twentieths. True when the player changed `value`.
    pub fn slider(&mut self, label: impl Display, value: &mut f32) -> bool {
        let valid = accept!(value.is_finite(), "Menu::slider: refused the value {value}, and showed 0");
        let shown = if valid { value.clamp(0.0, 1.0) } else { 0.0 };
        let notch = match self.add(Kind::Slider(shown), label) {
            Some(Command::Nudge(way)) => shown * SLIDER_NOTCHES + way as f32,
            Some(Command::Drag(fraction)) => fraction * SLIDER_NOTCHES,
            _ => return false,
        };
        let chosen = notch.clamp(0.0, SLIDER_NOTCHES).round() / SLIDER_NOTCHES;
        self.rows[self.count - 1].kind = Kind::Slider(chosen);
        self.report(std::mem::replace(value, chosen) != chosen)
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
        let after = match self.add(Kind::List, label) {
            _ if count == 0 => None,
            Some(Command::Nudge(..0)) => Some((before.unwrap_or(0) + count - 1) % count),
            Some(Command::Nudge(_) | Command::Confirm) => Some(before.map_or(0, |index| (index + 1) % count)),
            _ => before,
        };
        let name = after.map_or(&"-" as &dyn Display, |index| &choices[index].1);
        overwrite(&mut self.rows[self.count - 1].value, name);
        let changed = after.filter(|_| after != before).map(|index| value.clone_from(&choices[index].0));
        self.report(changed.is_some())
    }

    /// Whether the player asked to leave the page: Escape, a pad's east button or a right click.
    pub fn back(&self) -> bool {
        self.command == Some(Command::Back)
    }

    /// Whether the focus went to another row in this frame: for a sound.
    pub fn moved(&self) -> bool {
        self.moved
    }

    /// Whether any row so far in this frame returned true: for a sound, or to save the settings.
    pub fn used(&self) -> bool {
        self.used
    }

    /// Appends a row, and returns the command if it is for that row.
    fn add(&mut self, kind: Kind, label: impl Display) -> Option<Command> {
        if self.count == self.rows.len() {
            self.rows.push(Row::default());
        }
        let row = &mut self.rows[self.count];
        if std::mem::replace(&mut row.kind, kind) != kind {
            row.named.clear();
        }
        overwrite(&mut row.label, label);
        self.count += 1;
        self.command.filter(|_| self.count - 1 == self.focus)
    }

    fn report(&mut self, used: bool) -> bool {
        self.used |= used;
        used
    }

    fn rows(&self) -> &[Row] {
        &self.rows[..self.count]
    }

    /// The focus, or the nearest row that can take it. Past the end if there is none.
    fn focused(&self) -> usize {
        let usable = (0..self.count).filter(|index| self.rows[*index].kind != Kind::Note);
        usable.min_by_key(|index| index.abs_diff(self.focus)).unwrap_or(self.count)
    }
}
