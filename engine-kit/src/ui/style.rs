use engine_core::assets::FontId;
use engine_core::canvas::{Color, NinePatch};
use engine_core::math::{Vec2, vec2};

/// How a [`Ui`](super::Ui) looks. Every length follows from the size of the text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UiStyle {
    /// `None` is the built-in font.
    pub font: Option<FontId>,
    /// The size of the text, which is one em; `None` suits it to the screen. It shrinks for what would not fit.
    pub size: Option<f32>,
    /// How many times larger a heading is. A pixel font wants 1 or 2.
    pub title_scale: f32,
    /// Labels.
    pub text: Color,
    /// Edges, and what is off or of less weight.
    pub muted: Color,
    /// Headings, the focus, and what is on.
    pub accent: Color,
    /// The box behind a panel.
    pub panel: Color,
    /// Drawn in place of the box of a panel or tooltip.
    pub panel_skin: Option<NinePatch>,
    /// Drawn in place of a button's box.
    pub button_skin: Option<NinePatch>,
    /// Drawn in place of the box of a slot or text field.
    pub slot_skin: Option<NinePatch>,
    /// What a player with a pad or a finger can type, in capitals.
    pub letters: &'static str,
}

impl Default for UiStyle {
    fn default() -> Self {
        Self {
            font: None,
            size: None,
            title_scale: 1.5,
            text: Color::hex(0xe8ebf4),
            muted: Color::hex(0x8891ad),
            accent: Color::hex(0xffc857),
            panel: Color::hex(0x1a1e30),
            panel_skin: None,
            button_skin: None,
            slot_skin: None,
            letters: "ABCDEFGHIJKLMNOPQRSTUVWXYZ-'.:0123456789",
        }
    }
}

/// The part of the screen's safe area that a panel or overlay keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named for its place")]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// From (0, 0) at the top left to (1, 1).
    pub(super) fn pivot(self) -> Vec2 {
        vec2(f32::from(self as u8 % 3), f32::from(self as u8 / 3)) / 2.0
    }
}
