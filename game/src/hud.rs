//! What is written over the level: the counters, its title, hints, and the ending.

use std::cell::RefCell;
use std::fmt::{self, Display};

use engine_core::prelude::*;

use crate::controls;
use crate::language::Language;
use crate::level::Level;
use crate::palette::{BRASS, CREAM, GOLD, INK, PLUM, STONE, TEAL};
use crate::progress::Progress;
use crate::thing::Kind;

/// At this size, a dot of the font is a pixel of the art.
pub const TEXT_SIZE: f32 = 10.0;
/// Seconds for which a level's title shows.
const TITLE_TIME: f32 = 3.0;
const MIDDLE: f32 = crate::SCREEN.x as f32 / 2.0;
const WIDEST_TEXT: f32 = 2.0 * MIDDLE - 24.0;
const CENTERED: Vec2 = vec2(0.5, 0.0);

pub struct Hud {
    pub language: Language,
    style: TextStyle,
    /// Room to spell a hint out in.
    words: RefCell<String>,
    /// Each action, with the name of its control.
    labels: Vec<(String, String)>,
    /// What the player's layout had on the bound keys when those were named.
    caps: Vec<Option<char>>,
    was_touch: bool,
}

impl Hud {
    pub fn new(ctx: &mut Context, font: FontId) -> Self {
        let style = TextStyle { font: Some(font), size: TEXT_SIZE, align: Align::Center, wrap: None };
        Self {
            language: Language::load(ctx),
            style,
            words: RefCell::default(),
            labels: labels(ctx.input),
            caps: Vec::new(),
            was_touch: false,
        }
    }

    pub fn update(&mut self, ctx: &Context) {
        let is_new_layout = !caps(ctx.input).eq(self.caps.iter().copied());
        let is_new_device = std::mem::replace(&mut self.was_touch, ctx.input.is_touch()) != self.was_touch
            || !ctx.input.pad_changes().is_empty();
        if ctx.time.is_paused() || is_new_device || is_new_layout {
            (self.labels, self.caps) = (labels(ctx.input), caps(ctx.input).collect());
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &View, level: &Level, progress: &Progress) {
        if level.is_won() {
            return self.ending(canvas, level, progress);
        }
        self.counters(canvas, level, progress);
        if level.clock < TITLE_TIME {
            self.title(canvas, level);
        }
        if let Some(hint) = self.hint(view, level, progress) {
            self.hint_panel(canvas, view, hint);
        }
    }

    /// It grows with its text, since a player's own controls may have long names.
    fn hint_panel(&self, canvas: &mut Canvas, view: &View, hint: &str) {
        let mut words = self.words.borrow_mut();
        words.clear();
        words.extend(self.pieces(hint).map(|(piece, _)| piece));
        let is_too_wide = view.assets.measure(&words, &self.style).x > WIDEST_TEXT;
        let style = TextStyle { wrap: is_too_wide.then_some(WIDEST_TEXT), ..self.style };
        let text = view.assets.measure(&words, &style);
        // Even sides keep the edges on whole pixels.
        let size = ((text + vec2(16.0, 4.0)).max(vec2(260.0, 30.0)) / 2.0).ceil() * 2.0;
        let panel = Rect::new(MIDDLE - size.x / 2.0, 24.0, size.x, size.y + 1.0);
        self.panel(canvas, panel);
        self.caption_in(style, canvas, hint, panel.min.y + size.y / 2.0);
    }

    /// A band along the bottom, which slides away at the end.
    fn title(&self, canvas: &mut Canvas, level: &Level) {
        let top = 185.0 + (160.0 * (level.clock - TITLE_TIME) + 44.0).max(0.0);
        canvas.rect(Rect::new(0.0, top, 2.0 * MIDDLE, 40.0), INK.with_alpha(0.8));
        self.heading(canvas, self.language.read(&level.map.properties), top + 1.0);
        self.caption(canvas, self.language.pick("{pause} for the menu", "{pause} でメニュー"), top + 32.0);
    }

    fn counters(&self, canvas: &mut Canvas, level: &Level, progress: &Progress) -> Option<()> {
        self.write(canvas, Stopwatch(progress.seconds), vec2(7.0, 5.0), Vec2::ZERO, CREAM);
        self.write(canvas, progress.coins + level.coins, vec2(65.0, 5.0), Vec2::ZERO, GOLD);
        if let Some(coin) = level.map.tile_of_class("coin") {
            canvas.sprite(level.sprite(coin, vec2(56.0, 11.0))?);
        }
        for (place, key) in level.all(Kind::Key).enumerate() {
            let icon = level.sprite(key.tile, vec2(92.0 + 15.0 * place as f32, 11.0))?;
            let faded = icon.flash(STONE.with_alpha(0.6)).tint(Color::WHITE.with_alpha(0.5));
            canvas.sprite(if place < progress.keys.len() { icon } else { faded });
        }
        Some(())
    }

    fn hint<'a>(&self, view: &View, level: &'a Level, progress: &Progress) -> Option<&'a str> {
        if !level.player.is_alive() {
            Some(self.language.pick(
                "That need not have happened. Hold {rewind} to rewind,\nor press {restart} to start the level again.",
                "{rewind} を長おしで、なかったことに。\n{restart} でステージをやりなおす。",
            ))
        } else if level.touched(view.physics, Kind::Door).is_some() && !level.is_unlocked_by(&progress.keys) {
            Some(self.language.pick(
                "It takes every key to wind this clock.\nWalk back, or hold {rewind}.",
                "この時計をまくには、カギがたりない。\n歩いてもどるか、{rewind} を長おし。",
            ))
        } else {
            Some(self.language.read(&level.touched(view.physics, Kind::Sign)?.properties))
        }
    }

    fn ending(&self, canvas: &mut Canvas, level: &Level, progress: &Progress) {
        let language = self.language;
        self.heading(canvas, language.pick("Good morning, world!", "おはよう、せかい！"), 28.0);
        self.panel(canvas, Rect::new(MIDDLE - 90.0, 60.0, 180.0, 108.0));
        self.caption(canvas, language.pick("The great clock ticks again.", "大時計がまた動きだした。"), 75.0);

        let mut row = |y, name, value: &dyn Display, color| {
            self.write(canvas, name, vec2(MIDDLE - 56.0, y), Vec2::ZERO, STONE);
            self.write(canvas, value, vec2(MIDDLE + 56.0, y), Vec2::X, color);
        };
        let coins = progress.coins + level.coins;
        let all_coins = coins + progress.missed_coins + level.all(Kind::Coin).count();
        let best = progress.best.unwrap_or(progress.seconds);
        let (record, color) = match best == progress.seconds {
            true => (language.pick("New record!", "新記録！"), GOLD),
            false => (language.pick("Best time", "ベスト"), CREAM),
        };
        row(91.0, language.pick("Coins", "コイン"), &format_args!("{coins} / {all_coins}"), CREAM);
        row(106.0, language.pick("Time", "タイム"), &Stopwatch(progress.seconds), CREAM);
        row(121.0, record, &Stopwatch(best), color);
        self.caption(canvas, language.pick("Press {restart} to play again", "{restart} でもう一度"), 152.0);
    }

    fn panel(&self, canvas: &mut Canvas, rect: Rect) {
        canvas.rect(Rect::centered(rect.center(), rect.size() + 2.0), INK);
        canvas.rect(rect, BRASS);
        canvas.rect(Rect::centered(rect.center(), rect.size() - 2.0), PLUM);
    }

    /// Centres `text`, with the player's own control in place of each `{action}`.
    fn caption(&self, canvas: &mut Canvas, text: &str, y: f32) {
        self.caption_in(self.style, canvas, text, y);
    }

    fn caption_in(&self, style: TextStyle, canvas: &mut Canvas, text: &str, y: f32) {
        let mut line = canvas.text("", vec2(MIDDLE, y));
        line.style(style).pivot(Vec2::splat(0.5));
        for (piece, color) in self.pieces(text) {
            line.span(piece, color);
        }
    }

    fn pieces<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (&'a str, Color)> {
        text.split(['{', '}']).map(|piece| match self.labels.iter().find(|(action, _)| *action == piece) {
            Some((_, label)) => (label.as_str(), TEAL),
            None => (piece, CREAM),
        })
    }

    fn heading(&self, canvas: &mut Canvas, text: &str, y: f32) {
        let edge = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|way| (way, INK));
        for (way, color) in edge.into_iter().chain([(Vec2::ZERO, GOLD)]) {
            let mut line = canvas.text(text, vec2(MIDDLE, y) + 2.0 * way);
            line.style(self.style).size(2.0 * TEXT_SIZE).pivot(CENTERED).color(color);
        }
    }

    /// Small text, with a shadow.
    fn write(&self, canvas: &mut Canvas, text: impl Display, position: Vec2, pivot: Vec2, color: Color) {
        for (drop, color) in [(Vec2::Y, INK), (Vec2::ZERO, color)] {
            canvas.text(&text, position + drop).style(self.style).pivot(pivot).color(color);
        }
    }
}

fn labels(input: &dyn Input) -> Vec<(String, String)> {
    input.bindings().actions.keys().map(|action| (action.clone(), controls::label(input, action))).collect()
}

fn caps(input: &dyn Input) -> impl Iterator<Item = Option<char>> {
    input.bindings().actions.values().flatten().map(|control| match control {
        Control::Key(key) => input.key_cap(*key),
        _ => None,
    })
}

/// Shows seconds as `1:07.3`.
struct Stopwatch(f64);

impl Display for Stopwatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0 * 10.0) as u64;
        write!(f, "{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
    }
}
