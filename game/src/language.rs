//! English or Japanese. Both versions of a text stand side by side where it is used.

use engine_core::assets::Properties;
use engine_core::prelude::*;

const SLOT: SaveSlot = SaveSlot { name: "language", version: 1 };

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    English,
    Japanese,
}

impl Language {
    pub const ALL: [(Self, &str); 2] = [(Self::English, "English"), (Self::Japanese, "日本語")];

    /// The one that the player last chose.
    pub fn load(ctx: &mut Context) -> Self {
        let code: Option<String> = ctx.saves.load(SLOT).unwrap_or_default();
        if code.as_deref() == Some(Self::Japanese.code()) { Self::Japanese } else { Self::English }
    }

    pub fn store(self, ctx: &mut Context) {
        // A failure has been logged, and is no reason to stop playing.
        let _ = ctx.saves.store(SLOT, &self.code());
    }

    pub fn pick<T>(self, english: T, japanese: T) -> T {
        match self {
            Self::English => english,
            Self::Japanese => japanese,
        }
    }

    /// The text of a map or a sign, from its property `en` or `ja`.
    pub fn read(self, properties: &Properties) -> &str {
        properties
            .text(self.code())
            .filter(|text| !text.is_empty())
            .or(properties.text("en"))
            .unwrap_or_default()
    }

    pub fn code(self) -> &'static str {
        self.pick("en", "ja")
    }
}
