mod rebinding;
mod style;

use std::cell::RefCell;
use std::fmt::Display;

use engine_core::canvas::Canvas;
use engine_core::math::Vec2;
use engine_core::{Context, View};
use rebinding::Rebinding;
pub use style::MenuStyle;

use crate::ui::tree::{Kind, Mode, Node, Skin};
use crate::{Anchor, Ui};

// These are in ems.
const PADDING: f32 = 0.6;
const LEAST_WIDTH: f32 = 11.0;
const TITLE_LINE: f32 = 1.3;

/// Pages of rows that work by keyboard, pad, mouse and touch. One `Menu` serves all of a game's pages.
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
    /// No call ends a page, so it is laid out by `draw`, or else by the next `begin`.
    ui: RefCell<Ui>,
    page: &'static str,
    rebinding: Rebinding,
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
        let ui = self.ui.get_mut();
        ui.lay_out(ctx.assets, ctx.input);
        let goes_on = std::mem::replace(&mut self.page, page) == page && ui.was_shown(ctx);
        if goes_on {
            ui.claim_areas(ctx.input);
        }
        let has_waited = self.rebinding.update(ui, ctx, goes_on);
        ui.style = self.style.into();
        ui.begin(ctx, goes_on && !has_waited);

        let panel = ui.open_panel(page, Anchor::Center, Mode::Page);
        (ui.tree.nodes[panel].padding, ui.tree.nodes[panel].gap) = (Vec2::splat(PADDING), PADDING);
        let heading = ui.heading(title).height(TITLE_LINE * self.style.title_scale).index;
        self.shape_row(heading);
        let ui = self.ui.get_mut();
        ui.tree.nodes.pop_if(|title| title.text.start == title.text.end);
        ui.open_scroll(Node { least_width: LEAST_WIDTH + 2.0 * PADDING, ..Node::of(Kind::Column) });
    }

    /// A line of text that the focus passes over.
    pub fn note(&mut self, text: impl Display) {
        self.row(|ui| ui.label(text).muted().centered().chosen());
    }

    /// True when it is chosen.
    pub fn button(&mut self, label: impl Display) -> bool {
        self.row(|ui| ui.button(label).with(|node| node.skin = Skin::Line).chosen())
    }

    /// A switch. True when the player changed `on`.
    pub fn toggle(&mut self, label: impl Display, on: &mut bool) -> bool {
        self.row(|ui| ui.toggle(label, on))
    }

    /// A number from 0 to 1, in twentieths. True when the player changed `value`.
    pub fn slider(&mut self, label: impl Display, value: &mut f32) -> bool {
        self.row(|ui| ui.slider(label, value))
    }

    /// One of several values, each with its name. True when the player changed `value`. A value that is not
    /// among them shows as a dash, and stays until they do.
    pub fn list<T: Clone + PartialEq>(
        &mut self,
        label: impl Display,
        value: &mut T,
        choices: &[(T, impl Display)],
    ) -> bool {
        self.row(|ui| ui.list(label, value, choices))
    }

    /// Shows the controls of `action` on the device that the player used last, and lets them press a new
    /// one. True when they have. Escape cancels, and so does a left click, unless it is a separate click on
    /// the row itself.
    ///
    /// Another row of the page that had the control loses it. If that leaves it none, the two swap.
    pub fn rebind(&mut self, ctx: &mut Context, label: impl Display, action: &str) -> bool {
        let first = self.ui.get_mut().tree.nodes.len();
        let changed =
            self.rebinding.describe(self.ui.get_mut(), ctx.input, &label, action, self.style.prompt);
        self.shape_row(first);
        changed
    }

    /// Whether the player asked to leave the page: Escape, a pad's east button or a right click.
    pub fn back(&self) -> bool {
        self.ui.borrow().back()
    }

    /// Whether the focus went to another row in this frame: for a sound.
    pub fn moved(&self) -> bool {
        self.ui.borrow().moved()
    }

    /// Whether any row so far in this frame returned true: for a sound, or to save the settings.
    pub fn used(&self) -> bool {
        self.ui.borrow().used()
    }

    /// Draws the page that was described in this frame, if any, over all layers of the screen.
    pub fn draw(&self, canvas: &mut Canvas, view: &View) {
        let mut ui = self.ui.borrow_mut();
        ui.lay_out(view.assets, view.input);
        ui.draw_over(self.style.backdrop, canvas, view);
    }

    fn row(&mut self, describe: impl FnOnce(&mut Ui) -> bool) -> bool {
        let first = self.ui.get_mut().tree.nodes.len();
        let used = describe(self.ui.get_mut());
        self.shape_row(first);
        used
    }

    /// Rows are all alike, and the text shrinks where a `Ui`'s would wrap.
    fn shape_row(&mut self, first: usize) {
        let nodes = &mut self.ui.get_mut().tree.nodes[first..];
        nodes.iter_mut().for_each(|node| node.keeps_one_line = true);
        (nodes[0].padding.x, nodes[0].is_tall) = (PADDING, true);
    }
}
