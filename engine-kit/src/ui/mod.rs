//! An immediate UI. A frame reads input against the tree that the player saw, lets the game describe a new
//! one, and lays that out.

mod character_rects;
mod containers;
mod dialogue;
mod editor;
mod focus;
mod glyphs;
mod layout;
mod letters;
mod paint;
mod picture;
mod pointer;
mod steering;
mod style;
mod text_field;
mod tooltip;
pub(crate) mod tree;
mod widget;
mod widgets;

use std::time::Duration;

use character_rects::CharacterRects;
use dialogue::Speech;
use engine_core::Context;
use engine_core::assets::Assets;
use engine_core::input::{Command, Input, MAX_PLAYERS, Source};
use engine_core::math::Rect;
pub use glyphs::ButtonGlyph;
use glyphs::Glyphs;
use layout::{Layout, Room};
pub use picture::{NO_PICTURE, Picture};
use pointer::Pointer;
use serde::Serialize;
use steering::Steering;
pub use style::{Anchor, UiStyle};
use text_field::Entry;
use tree::{Id, Tree};
pub use widget::Widget;

use crate::refuse::accept;

/// How many logical pixels high a button should be for a finger.
const FINGER_PIXELS: f32 = 44.0;

/// What the player did to one widget in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Act {
    Choose,
    /// One notch left (-1) or right (1).
    Nudge(i32),
    /// To this fraction of a slider's length, or past its ends.
    Slide(f32),
    /// The slot of this number was put on it.
    Drop {
        from: usize,
        chooses: bool,
    },
}

/// Panels and widgets that work by mouse, keyboard, pad and touch. It is no part of the game's state.
///
/// Describe all that is open in each `frame_update`. What the player chooses reaches the fixed hooks through
/// [`send`](Self::send), and what the UI takes does not reach the game.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// fn frame_update(ui: &mut Ui, ctx: &mut Context, prices: &[(&str, u32)]) {
///     ui.show(ctx, |ui, _| {
///         ui.panel("shop", Anchor::Center, |ui| {
///             ui.heading("Shop");
///             for (number, (name, price)) in prices.iter().enumerate() {
///                 if ui.button(name).tooltip(format_args!("{price} gold")).chosen() {
///                     ui.send(&number);
///                 }
///             }
///         });
///     });
/// }
///
/// fn before_physics_update(ctx: &mut Context, bought: &mut Vec<usize>) {
///     bought.extend(ctx.input.player(0).commands::<usize>());
/// }
///
/// fn draw(ui: &Ui, canvas: &mut Canvas, view: &View) {
///     ui.draw(canvas, view);
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Ui {
    /// Its font, colours and skins.
    pub style: UiStyle,
    pub(crate) tree: Tree,
    is_laid_out: bool,
    room: Room,
    /// The run's clock at the latest `begin`.
    begun_at: Option<Duration>,
    seconds: f32,
    /// Its player's number in the fixed hooks.
    number: usize,
    pub(crate) steering: Steering,
    pointer: Pointer,
    focus: Option<Id>,
    reveals_focus: bool,
    /// The focus in each of the panels that led to the active one.
    trail: Vec<Id>,
    offsets: Vec<(Id, f32)>,
    /// The slot that has been picked up, and its number.
    lifted: Option<(Id, usize)>,
    act: Option<(Id, Act)>,
    /// The panel that the player asked to leave.
    back: Option<&'static str>,
    moved: bool,
    pub(crate) used: bool,
    commands: Vec<Command>,
    entry: Entry,
    speech: Speech,
    glyphs: Glyphs,
    character_rects: CharacterRects,
    /// The node whose tooltip is due, and for how many seconds it has been.
    dwell: Option<(usize, f32)>,
}

impl Ui {
    /// A UI that anybody at this machine can steer.
    pub fn new(style: UiStyle) -> Self {
        Self { style, ..Self::default() }
    }

    /// Gives it to the first (0) or a later player at this machine. Only their keys and pad steer it, and
    /// the others play on.
    #[must_use]
    pub fn for_player(mut self, local: usize) -> Self {
        if accept!(local < MAX_PLAYERS, "Ui::for_player: refused {local}, as players are below {MAX_PLAYERS}")
        {
            self.steering.player = Some(local);
        }
        self
    }

    /// Lets a two-dimensional axis and an action of the bindings move and choose, beside the usual controls.
    #[must_use]
    pub fn steered_by(mut self, vector: &str, action: &str) -> Self {
        self.steering.own = Some((Source::axis_ends(vector), Source::action(action)));
        self
    }

    /// Reads this frame's input, and lets `describe` say what is open. In a match, a UI whose player has no
    /// place in it shows nothing.
    pub fn show(&mut self, ctx: &mut Context, describe: impl FnOnce(&mut Self, &mut Context)) {
        if let Some(number) = ctx.net.status.number_of(self.local_player()) {
            self.number = number;
            self.begin(ctx, true);
            describe(self, ctx);
            self.end(ctx);
        }
    }

    /// Its player's number in the fixed hooks, which online is not their number at this machine.
    pub fn player(&self) -> usize {
        self.number
    }

    /// Makes `command` part of its player's input, as [`Input::send`](Input#method.send) does.
    pub fn send(&mut self, command: &impl Serialize) {
        self.commands.extend(Command::new(self.local_player(), command));
    }

    /// Whether the player asked to leave the panel that was described last: Escape, a pad's east button or a
    /// right click.
    pub fn back(&self) -> bool {
        self.tree.roots.last().is_some_and(|root| self.back == Some(root.name))
    }

    /// Whether the focus went to another widget in this frame: for a sound.
    pub fn moved(&self) -> bool {
        self.moved
    }

    /// Whether any widget so far in this frame was chosen or changed: for a sound.
    pub fn used(&self) -> bool {
        self.used
    }

    /// Where the foremost widget with this text or tooltip is, or the [`blank`](Self::blank) of this name, once
    /// `show` has returned.
    pub fn find(&self, text: &str) -> Option<Rect> {
        let has_text =
            |node: &&tree::Node| [node.text, node.tooltip].iter().any(|span| self.tree.words(*span) == text);
        let before_tooltip = self.tree.roots.iter().find(|root| matches!(root.mode, tree::Mode::Tooltip(_)));
        let nodes = &self.tree.nodes[..before_tooltip.map_or(self.tree.nodes.len(), |root| root.node)];
        nodes
            .iter()
            .filter(|node| node.is_in_view() && !node.is_hidden)
            .rfind(has_text)
            .map(|node| node.place.rect)
    }

    fn local_player(&self) -> usize {
        self.steering.player.unwrap_or(0)
    }

    /// Whether the frame before this one described anything.
    pub(crate) fn was_shown(&self, ctx: &Context) -> bool {
        // The margin is for rounding.
        let is_latest =
            |then| ctx.time.elapsed().saturating_sub(then).as_secs_f32() <= ctx.time.unscaled_delta() * 1.001;
        self.begun_at.is_some_and(is_latest)
    }

    pub(crate) fn begin(&mut self, ctx: &mut Context, listens: bool) {
        if !self.was_shown(ctx) {
            self.tree.clear();
            self.settle_focus();
            (self.pointer, self.speech, self.entry.has_letters) = Default::default();
        }
        (self.begun_at, self.seconds) = (Some(ctx.time.elapsed()), ctx.time.unscaled_delta());
        (self.act, self.back, self.moved, self.used) = (None, None, false, false);
        let (input, focus) = (&*ctx.input, self.focus);
        self.steering.note_device(input.with_claimed());
        self.pointer.is_finger = input.is_touch();
        if listens {
            self.read_typing(input);
            self.point(input.with_claimed());
            if let Some(root) = self.tree.active() {
                let wish = self.steering.read(input.with_claimed(), self.seconds, self.entry.is_typing);
                self.steer(wish, root);
            }
            self.moved = self.focus != focus;
        }
        self.pointer.cursor = input.with_claimed().mouse_position;

        let screen = ctx.window.screen();
        (self.room.screen, self.room.safe) = (screen.rect(), ctx.window.safe_area());
        // Rows must not grow from under a first touch.
        if !self.pointer.is_down() {
            let finger = FINGER_PIXELS * ctx.window.scale_factor() / screen.scale();
            self.room.finger = if self.pointer.is_finger { finger.round() } else { 0.0 };
        }
        self.keep_offsets();
        self.tree.clear();
        self.is_laid_out = false;
    }

    fn end(&mut self, ctx: &mut Context) {
        self.describe_letters();
        self.speech.end_frame();
        self.lay_out(ctx.assets, ctx.input);
        self.describe_tooltip(ctx.assets, ctx.input);
        self.place_caret(ctx);
        self.character_rects.end_frame();
        self.claim_areas(ctx.input);
        if self.tree.active().is_some() {
            self.steering.claim(ctx.input);
        }
        self.commands.drain(..).for_each(|command| ctx.input.send_command(command));
    }

    /// Ends the description, unless that has been done.
    pub(crate) fn lay_out(&mut self, assets: &dyn Assets, input: &dyn Input) {
        if !std::mem::replace(&mut self.is_laid_out, true) {
            (0..self.tree.open.len()).for_each(|_| self.tree.close());
            self.glyphs.caps.clear();
            (0..self.tree.roots.len()).for_each(|root| self.lay_out_root(root, assets, input));
            self.settle_focus();
        }
    }

    fn lay_out_root(&mut self, root: usize, assets: &dyn Assets, input: &dyn Input) {
        let (described, first_cap) = (self.tree.roots[root], self.glyphs.caps.len());
        self.spell_glyphs(described, input);
        let (tree, style, room) = (&mut self.tree, &self.style, self.room);
        let em = Layout { tree, assets, style, room, em: 0.0, row_height: 0.0 }.size(described);
        tree.roots[root].em = em;
        let root = tree.roots[root];
        layout::place(tree, root, room);
        self.measure_caps(first_cap, em, assets);
    }

    fn tell(&mut self, index: usize, act: Act) {
        self.act = self.tree.nodes[index].id.zip(Some(act));
    }
}
