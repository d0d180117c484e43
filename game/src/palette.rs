//! The colours that code draws with. They come from the art's palette.

use engine_core::prelude::*;

pub const INK: Color = Color::hex(0x1a1428);
pub const PLUM: Color = Color::hex(0x2a2040);
pub const STONE: Color = Color::hex(0x9189a8);
pub const CREAM: Color = Color::hex(0xfff4dc);
pub const BRASS: Color = Color::hex(0xcc8838);
pub const GOLD: Color = Color::hex(0xf5c04a);
pub const CORAL: Color = Color::hex(0xe88a80);
pub const TEAL: Color = Color::hex(0x34d1c4);
