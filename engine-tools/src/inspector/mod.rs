//! The inspector: the state as a tree, tweaks and a timeline, on F1. `docs/inspector.md` is its manual.
//!
//! A game adds windows of its own with the `egui` that is exported here:
//!
//! ```
//! # use engine_core::prelude::*;
//! # use engine_tools::inspector::egui;
//! # struct Game { lives: u32 }
//! # impl GameLogic for Game {
//! # fn new(_: &mut Context) -> Result<Self> { Ok(Self { lives: 3 }) }
//! fn inspect(&mut self, gui: &Gui, _: &View) {
//!     egui::Window::new("Cheats").show(gui.context(), |ui| {
//!         if ui.button("Nine lives").clicked() {
//!             self.lives = 9;
//!         }
//!     });
//! }
//! # }
//! ```

mod bar;
mod body;
mod hook;
mod input;
mod marks;
mod number;
mod painter;
mod sliders;
mod source;
mod tree;

pub use egui;
use egui::{Color32, Panel, ScrollArea, Ui};
use engine_core::input::Key;
use engine_core::physics::BodyId;
use engine_core::state::cbor;
use engine_core::{Engine, GameLogic};
use serde::{Deserialize, Serialize};

use crate::Director;
use crate::director::scrubber::{Heirloom, Mode, Scrubber};
#[doc(hidden)]
pub use crate::director::scrubber::{Order, edit::BodyField};
use crate::world::Refit;

const TOGGLE: Key = Key::F1;
const PANEL_WIDTH: f32 = 300.0;
/// Of the loop, the path through it and the chosen body.
const ACCENT: Color32 = Color32::from_rgb(255, 196, 64);

/// It only looks, and gives [`Order`]s, which the next frame carries out.
#[derive(Default)]
pub(crate) struct Inspector {
    is_open: bool,
    egui: egui::Context,
    input: input::Gate,
    painter: painter::Painter,
    tree: tree::Tree,
    sliders: sliders::Sliders,
    bar: bar::Bar,
    chosen: Option<BodyId>,
    /// Whether a click on a body is the game's.
    spares_bodies: bool,
    orders: Vec<Order>,
}

/// What outlasts a reload.
#[derive(Serialize, Deserialize)]
struct Legacy {
    is_open: bool,
    spares_bodies: bool,
    chosen: Option<BodyId>,
    open_nodes: tree::OpenNodes,
    bar: bar::Bar,
    sliders: Vec<sliders::Unsaved>,
    timeline: Option<Heirloom>,
}

impl Inspector {
    /// A timeline that is not live always shows, or the game would seem to hang.
    fn is_showing(&self, director: &Director) -> bool {
        self.is_open || (director.scrubber.mode != Mode::Live && director.why_look_only().is_none())
    }

    pub fn take_input(&mut self, director: &Director, engine: &mut Engine) {
        if !engine.config().inspector {
            return;
        }
        self.painter.reserve_font_image(engine.loaders().1);
        let (is_showing, scrubber) = (self.is_showing(director), &director.scrubber);
        let is_hotkey = |key| key == TOGGLE || (is_showing && bar::is_hotkey(key, scrubber));
        let picks = self.is_open && !self.spares_bodies;
        let taken = self.input.take(is_showing.then_some(&self.egui), picks, &is_hotkey, engine);
        for key in taken.hotkeys {
            self.is_open ^= key == TOGGLE;
            self.orders.extend(bar::order_for(key, scrubber));
        }
        if let Some(body) = taken.body {
            self.choose(body);
            self.tree.reveal(body);
        }
        if director.why_look_only().is_none() {
            self.sliders.follow_sources(&mut self.orders);
        }
        self.send_orders(director, engine);
        engine.free_cursor(self.is_showing(director));
    }

    fn choose(&mut self, body: BodyId) {
        self.chosen = Some(body);
        self.orders.push(Order::Follow(body));
    }

    fn send_orders(&mut self, director: &Director, engine: &mut Engine) {
        let orders = self.orders.drain(..).filter(|_| director.why_look_only().is_none());
        orders.for_each(|order| engine.inject(order));
    }

    pub fn draw(&mut self, director: &Director, engine: &mut Engine, game: &mut dyn GameLogic) {
        if !engine.config().inspector || !self.is_showing(director) {
            return;
        }
        self.tree.refresh(engine, game);
        self.find_hero(&director.scrubber, engine);
        let lens = marks::Lens::of(engine);
        let context = self.egui.clone();
        context.set_theme(egui::Theme::Dark);
        let output = context.run_ui(self.input.for_egui(engine), |ui| {
            marks::draw(ui, &lens, self.chosen.filter(|_| self.is_open), &director.scrubber, engine);
            let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(8);
            Panel::bottom("timeline").frame(frame).resizable(false).show(ui, |ui| {
                ui.add_enabled_ui(director.why_look_only().is_none(), |ui| {
                    self.bar.show(ui, &director.scrubber, engine.config().physics_hz, &mut self.orders);
                });
            });
            if self.is_open {
                let panel = Panel::right("inspector").frame(frame).default_size(PANEL_WIDTH);
                panel.show(ui, |ui| self.show_panel(ui, director, engine));
                hook::show(ui.ctx(), engine, game, &mut self.orders);
            }
            self.input.free_area = Some(ui.available_rect_before_wrap());
        });
        self.painter.paint(&context, output, engine);
        self.send_orders(director, engine);
    }

    fn show_panel(&mut self, ui: &mut Ui, director: &Director, engine: &Engine) {
        let (scrubber, look_only) = (&director.scrubber, director.why_look_only());
        ui.heading("Inspector");
        ui.separator();
        let looping = scrubber.stretch.as_ref().map(|_| "Changes apply from the start of the loop.");
        look_only.or(looping).map(|note| ui.colored_label(ACCENT, note));
        let mut clicked = None;
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            section(ui, "Tweaks", |ui| {
                ui.add_enabled_ui(look_only.is_none(), |ui| {
                    self.sliders.show(ui, &scrubber.tweaks, &mut self.orders)
                });
            });
            section(ui, "Body", |ui| {
                let mut picks = !self.spares_bodies;
                ui.checkbox(&mut picks, "Click a body to see it");
                self.spares_bodies = !picks;
                self.chosen.inspect(|id| body::show(ui, *id, engine.physics(), &mut self.orders));
            });
            section(ui, "State", |ui| clicked = self.tree.show(ui, self.chosen, &mut self.orders));
        });
        clicked.inspect(|body| self.choose(*body));
    }

    /// A loop needs a body to trace, and a level that is built again has new ones.
    fn find_hero(&mut self, scrubber: &Scrubber, engine: &Engine) {
        if scrubber.stretch.as_ref().is_some_and(|stretch| stretch.lacks_hero())
            && scrubber.hero.is_none_or(|hero| engine.physics().state(hero).is_none())
            && let Some(hero) = self.tree.likely_hero(engine.physics())
        {
            self.chosen = self.chosen.map(|_| hero);
            self.orders.push(Order::Follow(hero));
        }
    }

    pub fn hand_over(&self, director: &Director, engine: &mut Engine, game: &mut dyn GameLogic) -> Vec<u8> {
        let legacy = Legacy {
            is_open: self.is_open,
            spares_bodies: self.spares_bodies,
            chosen: self.chosen,
            open_nodes: self.tree.open_nodes.clone(),
            bar: self.bar.clone(),
            sliders: self.sliders.unsaved(&director.scrubber.tweaks),
            timeline: director.scrubber.heirloom(engine, game),
        };
        cbor::encode(&legacy).expect("it is plain data")
    }

    pub fn inherit(&mut self, handed_over: &[u8], refit: Option<&Refit>, engine: &mut Engine) {
        if handed_over.is_empty() || !engine.config().inspector {
            return;
        }
        let legacy: Legacy = match cbor::decode("", handed_over) {
            Ok(legacy) => legacy,
            Err(cause) => return log::warn!("the inspector starts afresh: {cause}"),
        };
        (self.is_open, self.spares_bodies, self.chosen) =
            (legacy.is_open, legacy.spares_bodies, legacy.chosen);
        (self.tree.open_nodes, self.bar) = (legacy.open_nodes, legacy.bar);
        // Without a world to go on from, playing the input again makes the rest.
        let Some(refit) = refit else { return };
        legacy.sliders.iter().filter_map(sliders::Unsaved::order).for_each(|order| engine.inject(order));
        match legacy.timeline.map(|timeline| timeline.refitted(refit)) {
            Some(Ok(timeline)) => engine.inject(Order::Inherit(Box::new(timeline))),
            Some(Err(cause)) => {
                log::warn!("the timeline starts afresh, as its past no longer fits the code: {cause}")
            }
            None => {}
        }
    }
}

fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let title = egui::RichText::new(title).strong();
    egui::CollapsingHeader::new(title).default_open(true).show_unindented(ui, contents);
    ui.separator();
}
