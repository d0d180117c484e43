use engine_core::assets::FontId;
use engine_core::canvas::Color;

use crate::UiStyle;

/// How a [`Menu`](super::Menu) looks. Every length follows from the size of the text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MenuStyle {
    /// `None` is the built-in font.
    pub font: Option<FontId>,
    /// The size of the text; `None` suits it to the screen. It shrinks if a row would not fit across.
    pub size: Option<f32>,
    /// How many times larger the title is. A pixel font wants 1 or 2.
    pub title_scale: f32,
    /// Labels.
    pub text: Color,
    /// Notes, and the parts of controls that are off.
    pub muted: Color,
    /// The title, the row in focus, and the parts of controls that are on.
    pub accent: Color,
    /// The box behind the rows.
    pub panel: Color,
    /// Covers the whole screen behind the box.
    pub backdrop: Color,
    /// What a rebinding row says while it waits.
    pub prompt: &'static str,
}

impl Default for MenuStyle {
    fn default() -> Self {
        let UiStyle { font, size, title_scale, text, muted, accent, panel, .. } = UiStyle::default();
        let backdrop = Color::BLACK.with_alpha(0.5);
        Self { font, size, title_scale, text, muted, accent, panel, backdrop, prompt: "Press a button" }
    }
}

impl From<MenuStyle> for UiStyle {
    fn from(MenuStyle { font, size, title_scale, text, muted, accent, panel, .. }: MenuStyle) -> Self {
        Self { font, size, title_scale, text, muted, accent, panel, ..Self::default() }
    }
}
