use engine_core::assets::FontId;
use engine_core::canvas::Color;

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
        Self {
            font: None,
            size: None,
            title_scale: 1.5,
            text: Color::hex(0xe8ebf4),
            muted: Color::hex(0x8891ad),
            accent: Color::hex(0xffc857),
            panel: Color::hex(0x1a1e30),
            backdrop: Color::BLACK.with_alpha(0.5),
            prompt: "Press a button",
        }
    }
}
