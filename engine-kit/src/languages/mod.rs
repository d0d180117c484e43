//! A game's texts in several languages, from Fluent files.

mod argument;
mod language;

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub use argument::Argument;
use engine_core::saves::SaveSlot;
use engine_core::{Context, Result, StateHasher, warn_once};
use language::Language;

const SLOT: SaveSlot = SaveSlot { name: "language", version: 1 };
/// More formatted texts than a screen shows. A running clock makes a new one every frame.
const MOST_REMEMBERED: usize = 2048;

/// The game's texts in each of its languages, and which of those the player reads.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// # fn show(ctx: &mut Context, canvas: &mut Canvas) -> Result {
/// let words = Languages::load(ctx, "text", &["en", "ja"])?;
/// canvas.text(words.get("title"), vec2(8.0, 8.0));
/// canvas.text(words.format("coins", &[("count", 3.into())]), vec2(8.0, 32.0));
/// # Ok(())
/// # }
/// ```
///
/// Each player of a match has a language of their own, so this is no serde value and cannot be declared as
/// state. Keep keys there, and translate them in `frame_update` and `draw`.
pub struct Languages {
    all: Vec<Language>,
    current: usize,
    /// By the hash of the key and the arguments.
    formatted: RefCell<HashMap<u64, Rc<str>>>,
}

impl Languages {
    /// Reads `FOLDER/CODE.ftl` for each code, such as `"en"` or `"pt-BR"`. It starts in the language that the
    /// player last chose, or else in the first.
    pub fn load(ctx: &mut Context, folder: &str, codes: &[&str]) -> Result<Self> {
        if codes.is_empty() {
            return Err("Languages::load: no language was named".into());
        }
        let slash = if folder.is_empty() || folder.ends_with('/') { "" } else { "/" };
        let read = |code: &&str| Language::read(ctx.assets, &format!("{folder}{slash}{code}.ftl"), code);
        let all = codes.iter().map(read).collect::<Result<Vec<_>>>()?;
        let chosen: Option<String> = ctx.saves.load(SLOT).unwrap_or_default();
        let current = codes.iter().position(|code| chosen.as_deref() == Some(code)).unwrap_or(0);
        Ok(Self { all, current, formatted: RefCell::default() })
    }

    /// Reads again each file that was saved. Call it in every `frame_update`.
    pub fn update(&mut self, ctx: &Context) {
        for old in self.all.iter_mut().filter(|old| ctx.assets.changed_files().contains(&old.path)) {
            match Language::read(ctx.assets, &old.path, &old.code) {
                Ok(new) => {
                    log::info!("reloaded {}", new.path);
                    *old = new;
                    self.formatted.get_mut().clear();
                }
                Err(error) => log::warn!("{error}; keeping the version already loaded"),
            }
        }
    }

    /// The code of the language in use.
    pub fn current(&self) -> &str {
        &self.all[self.current].code
    }

    /// Changes the language, for later runs too. Call it in `frame_update`.
    pub fn choose(&mut self, ctx: &mut Context, code: &str) {
        match self.all.iter().position(|language| language.code == code) {
            Some(index) => self.switch_to(ctx, index),
            None => warn_once!("Languages::choose: {code:?} was not loaded"),
        }
    }

    /// Chooses the language after this one, or the first after the last.
    pub fn choose_next(&mut self, ctx: &mut Context) {
        self.switch_to(ctx, (self.current + 1) % self.all.len());
    }

    fn switch_to(&mut self, ctx: &mut Context, index: usize) {
        if std::mem::replace(&mut self.current, index) != index {
            self.formatted.get_mut().clear();
            // A failure has been logged, and is no reason to stop playing.
            let _ = ctx.saves.store(SLOT, &self.current());
        }
    }

    /// The message `key`, or its attribute `key.name`. One that is missing is its key, with one warning.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.all[self.current].plain(key)
    }

    /// The same for a message with variables, which also choose its plural forms. The result is kept, so
    /// asking again allocates nothing.
    pub fn format(&self, key: &str, arguments: &[(&str, Argument)]) -> Rc<str> {
        let mut hasher = StateHasher::default();
        (key, arguments).hash(&mut hasher);
        let (hash, mut formatted) = (hasher.finish(), self.formatted.borrow_mut());
        if formatted.len() == MOST_REMEMBERED {
            formatted.clear();
        }
        formatted.entry(hash).or_insert_with(|| self.all[self.current].format(key, arguments)).clone()
    }
}
