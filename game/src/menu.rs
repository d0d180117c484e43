//! The pause menu. The engine keeps the volumes, bindings and window settings that it changes.

use engine_core::prelude::*;
use engine_kit::prelude::*;

use crate::controls::{self, ACTIONS};
use crate::language::Language;
use crate::palette::{CREAM, GOLD, INK, PLUM, STONE};
use crate::{hud, sounds};

#[derive(Clone, Copy, PartialEq)]
pub enum Restart {
    /// From where the last run left off.
    Saved,
    Level,
    Game,
}

#[derive(Clone, Copy)]
enum Page {
    /// Shown at the start, if there is a game to go on with.
    Start,
    Pause,
    Options,
    Controls,
}

pub struct PauseMenu {
    /// What the player has just chosen.
    pub restart: Option<Restart>,
    page: Option<Page>,
    menu: Menu,
}

impl PauseMenu {
    pub fn new(font: FontId) -> Self {
        let style = MenuStyle {
            font: Some(font),
            size: Some(hud::TEXT_SIZE),
            title_scale: 2.0,
            text: CREAM,
            muted: STONE,
            accent: GOLD,
            panel: PLUM,
            backdrop: INK.with_alpha(0.55),
            ..MenuStyle::default()
        };
        Self { restart: None, page: None, menu: Menu::new(style) }
    }

    pub fn offer_to_continue(&mut self, ctx: &mut Context) {
        self.page = Some(Page::Start);
        ctx.time.set_paused(true);
    }

    pub fn is_at_start(&self) -> bool {
        matches!(self.page, Some(Page::Start))
    }

    pub fn is_open(&self) -> bool {
        self.page.is_some()
    }

    pub fn update(&mut self, ctx: &mut Context, language: &mut Language) {
        let was_open = self.is_open();
        self.page = match self.page {
            None => ctx.input.pressed("pause").then_some(Page::Pause),
            Some(Page::Start) => self.start(ctx, *language),
            Some(Page::Pause) => self.pause(ctx, *language),
            Some(Page::Options) => Some(self.options(ctx, language)),
            Some(Page::Controls) => Some(self.controls(ctx, *language)),
        };
        if self.is_open() != was_open {
            ctx.time.set_paused(self.is_open());
        }
        if was_open && (self.menu.moved() || self.menu.used()) {
            sounds::play(ctx, sounds::CLICK);
        }
    }

    fn start(&mut self, ctx: &mut Context, language: Language) -> Option<Page> {
        self.menu.begin(ctx, "start", language.pick("Unwind", "アンワインド"));
        let goes_on = self.menu.button(language.pick("Continue", "つづきから"));
        let begins = self.menu.button(language.pick("New game", "はじめから"));
        self.restart = goes_on.then_some(Restart::Saved);
        (!goes_on && !begins).then_some(Page::Start)
    }

    fn pause(&mut self, ctx: &mut Context, language: Language) -> Option<Page> {
        let (menu, mut next) = (&mut self.menu, Some(Page::Pause));
        menu.begin(ctx, "pause", language.pick("Unwind", "アンワインド"));
        if menu.button(language.pick("Resume", "つづける")) || menu.back() || ctx.input.pressed("pause") {
            next = None;
        }
        if menu.button(language.pick("Options", "せってい")) {
            next = Some(Page::Options);
        }
        if menu.button(language.pick("Controls", "そうさ")) {
            next = Some(Page::Controls);
        }
        if menu.button(language.pick("Restart level", "ステージをやりなおす")) {
            (self.restart, next) = (Some(Restart::Level), None);
        }
        if menu.button(language.pick("New game", "はじめから")) {
            (self.restart, next) = (Some(Restart::Game), None);
        }
        if menu.button(language.pick("Quit", "おわる")) {
            ctx.quit();
        }
        next
    }

    fn options(&mut self, ctx: &mut Context, language: &mut Language) -> Page {
        let menu = &mut self.menu;
        menu.begin(ctx, "options", language.pick("Options", "せってい"));
        if menu.list(language.pick("Language", "ことば"), language, &Language::ALL) {
            language.store(ctx);
        }

        let mut volumes = ctx.audio.volumes();
        let music = menu.slider(language.pick("Music", "音楽"), &mut volumes.music);
        if menu.slider(language.pick("Sounds", "効果音"), &mut volumes.effects) || music {
            ctx.audio.set_volumes(volumes);
        }

        let mut cap = ctx.time.frame_cap();
        let caps = [
            (FrameCap::Display, language.pick("Display", "画面と同じ")),
            (FrameCap::Fixed(30.0), "30"),
            (FrameCap::Fixed(60.0), "60"),
            (FrameCap::Fixed(120.0), "120"),
            (FrameCap::Fixed(144.0), "144"),
            (FrameCap::Uncapped, language.pick("None", "なし")),
        ];
        // With no way to turn vsync off, no cap is the same as the display's.
        let caps = &caps[..caps.len() - usize::from(!ctx.window.can_set_vsync())];
        if menu.list(language.pick("Frame cap", "フレーム上限"), &mut cap, caps) {
            ctx.time.set_frame_cap(cap);
        }

        let (mut vsync, mut fullscreen) = (ctx.window.vsync(), ctx.window.is_fullscreen());
        if ctx.window.can_set_vsync() && menu.toggle(language.pick("Vsync", "垂直同期"), &mut vsync) {
            ctx.window.set_vsync(vsync);
        }
        if menu.toggle(language.pick("Fullscreen", "フルスクリーン"), &mut fullscreen) {
            ctx.window.set_fullscreen(fullscreen);
        }
        if self.goes_back(*language) { Page::Pause } else { Page::Options }
    }

    fn controls(&mut self, ctx: &mut Context, language: Language) -> Page {
        self.menu.style.prompt = language.pick("Press a button", "ボタンをおしてください");
        self.menu.begin(ctx, "controls", language.pick("Controls", "そうさ"));
        for (action, english, japanese) in ACTIONS {
            self.menu.rebind(ctx, language.pick(english, japanese), action);
        }
        if self.menu.button(language.pick("Reset all", "もとにもどす")) {
            ctx.input.set_bindings(controls::bindings()).expect("the engine checked them at the start");
        }
        if self.goes_back(language) { Page::Pause } else { Page::Controls }
    }

    fn goes_back(&mut self, language: Language) -> bool {
        self.menu.button(language.pick("Back", "もどる")) || self.menu.back()
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.menu.draw(canvas, view);
    }
}
