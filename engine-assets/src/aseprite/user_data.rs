//! The text, colour and properties that an artist gave to a part of a sprite.
//!
//! The library's parser for this chunk recurses without a limit, and overflows on a short one.

use engine_core::assets::{Properties, Property, UserData};
use engine_core::canvas::Color;

use crate::limits::NESTING;

const HAS_TEXT: u32 = 1;
const HAS_COLOR: u32 = 2;
const HAS_PROPERTIES: u32 = 4;
/// The properties of extensions have other keys.
const ARTISTS_PROPERTIES: u32 = 0;

/// `None` if the chunk is damaged.
pub(super) fn parse(body: &[u8]) -> Option<UserData> {
    let (mut rest, mut data) = (Rest(body), UserData::default());
    let flags = rest.dword()?;
    if flags & HAS_TEXT != 0 {
        data.text = rest.text()?;
    }
    if flags & HAS_COLOR != 0 {
        let [r, g, b, a] = rest.take()?;
        data.color = (a > 0).then_some(Color::rgba(r, g, b, a));
    }
    if flags & HAS_PROPERTIES != 0 {
        let (_bytes, maps) = (rest.dword()?, rest.dword()?);
        for _ in 0..maps {
            if let (ARTISTS_PROPERTIES, properties) = (rest.dword()?, rest.properties(0)?) {
                data.properties = properties;
            }
        }
    }
    Some(data)
}

/// What is still to be read.
struct Rest<'a>(&'a [u8]);

impl Rest<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn word(&mut self) -> Option<u16> {
        self.take().map(u16::from_le_bytes)
    }

    fn dword(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn long(&mut self) -> Option<i32> {
        self.take().map(i32::from_le_bytes)
    }

    fn text(&mut self) -> Option<String> {
        let length = usize::from(self.word()?);
        Some(String::from_utf8_lossy(self.0.split_off(..length)?).into())
    }

    fn properties(&mut self, depth: usize) -> Option<Properties> {
        (0..self.dword()?).map(|_| Some((self.text()?, self.value(0, depth)?))).collect()
    }

    fn members(&mut self, names: &[&str]) -> Option<Property> {
        let members = names.iter().map(|name| Some((name.to_string(), Property::Int(self.long()?.into()))));
        members.collect::<Option<_>>().map(Property::Class)
    }

    /// `kind` is the specification's number for the type, or 0 if that comes first.
    fn value(&mut self, kind: u16, depth: usize) -> Option<Property> {
        let kind = if kind == 0 { self.word()? } else { kind };
        Some(match kind {
            1 => Property::Bool(self.take()? != [0]),
            2 => Property::Int(i8::from_le_bytes(self.take()?).into()),
            3 => Property::Int(u8::from_le_bytes(self.take()?).into()),
            4 => Property::Int(self.word()?.cast_signed().into()),
            5 => Property::Int(self.word()?.into()),
            6 => Property::Int(self.long()?.into()),
            7 => Property::Int(self.dword()?.into()),
            8 | 9 => Property::Int(i64::from_le_bytes(self.take()?)),
            10 => Property::Float(f64::from(self.long()?) / 65_536.0),
            11 => Property::Float(f32::from_le_bytes(self.take()?).into()),
            12 => Property::Float(f64::from_le_bytes(self.take()?)),
            13 => Property::Text(self.text()?),
            14 => self.members(&["x", "y"])?,
            15 => self.members(&["width", "height"])?,
            16 => self.members(&["x", "y", "width", "height"])?,
            17 if depth < NESTING => {
                let (count, kind) = (self.dword()?, self.word()?);
                Property::List((0..count).map(|_| self.value(kind, depth + 1)).collect::<Option<_>>()?)
            }
            18 if depth < NESTING => Property::Class(self.properties(depth + 1)?),
            19 => Property::Text(format!("{:032x}", u128::from_be_bytes(self.take()?))),
            _ => return None,
        })
    }
}
