use std::hash::{Hash, Hasher};

use fluent_bundle::FluentValue;

use crate::ButtonGlyph;

/// Fluent panics at the plural of a number whose whole part is no `u64`.
const LARGEST_COUNT: f64 = 1e19;

/// The value of a variable in a message. A number, a text or a [`ButtonGlyph`] converts into this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument<'a> {
    /// It can choose a plural form.
    Number(f64),
    /// It is shown as it is, whatever it holds.
    Text(&'a str),
    /// In a [`Ui`](crate::Ui), it shows as the player's own control.
    Glyph(ButtonGlyph<'a>),
}

impl<'a> Argument<'a> {
    pub(super) fn to_fluent(self) -> FluentValue<'a> {
        match self {
            Self::Number(number) if !(0.0..LARGEST_COUNT).contains(&number.abs()) => {
                number.to_string().into()
            }
            // An `f32` has to show as 0.1, and not as the 0.10000000149011612 that it widens to.
            Self::Number(number) if number.fract() != 0.0 && f64::from(number as f32) == number => {
                (number as f32).to_string().parse().unwrap_or(number).into()
            }
            Self::Number(number) => number.into(),
            Self::Text(text) => text.into(),
            Self::Glyph(glyph) => glyph.to_string().into(),
        }
    }
}

impl Hash for Argument<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Number(number) => (0_u8, number.to_bits()).hash(hasher),
            Self::Text(text) => (1_u8, text).hash(hasher),
            Self::Glyph(glyph) => (2_u8, glyph.0).hash(hasher),
        }
    }
}

impl<'a> From<&'a str> for Argument<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a String> for Argument<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<ButtonGlyph<'a>> for Argument<'a> {
    fn from(glyph: ButtonGlyph<'a>) -> Self {
        Self::Glyph(glyph)
    }
}

macro_rules! from_numbers {
    ($($kind:ty)*) => {$(
        impl From<$kind> for Argument<'_> {
            fn from(number: $kind) -> Self {
                Self::Number(number as f64)
            }
        }
    )*};
}

from_numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 f32 f64);
