use std::fmt;

use serde::Serialize;

/// One value that a game publishes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Watch {
    /// Yes or no.
    Flag(bool),
    /// A whole number.
    Integer(i64),
    /// A measurement.
    Number(f32),
    /// Anything else.
    Text(String),
}

macro_rules! watch_from {
    ($variant:ident: $($source:ty),+ => |$value:ident| $converted:expr) => {$(
        impl From<$source> for Watch {
            fn from($value: $source) -> Self {
                Self::$variant($converted)
            }
        }
    )+};
}
watch_from!(Flag: bool => |value| value);
watch_from!(Integer: i32, u32, u64, usize => |value| value as i64);
watch_from!(Number: f32 => |value| value);
watch_from!(Text: &str => |value| value.to_owned());

impl fmt::Display for Watch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Number(value) => write!(f, "{value:.2}"),
            Self::Text(value) => value.fmt(f),
        }
    }
}

/// Named values for the report and the debug overlay, in the order in which they were added.
#[derive(Clone, Debug, Default)]
pub struct Watches(Vec<(&'static str, Watch)>);

impl Watches {
    /// Publishes `value` as `name`.
    pub fn add(&mut self, name: &'static str, value: impl Into<Watch>) {
        self.0.push((name, value.into()));
    }

    /// Every name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Watch)> {
        self.0.iter().map(|(name, value)| (*name, value))
    }
}
