use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

/// A place on the keyboard, named for what a US layout has there. `Key::W` is the same place on
/// AZERTY, where it types "z".
///
/// In files and scripts a key goes by its W3C code, which is the name here, with `Key` before a
/// letter: `KeyW`.
// Recordings store a variant's position, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, EnumIter, IntoStaticStr)]
#[expect(missing_docs, reason = "each is the key of that name")]
#[rustfmt::skip]
pub enum Key {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    Backquote, Backslash, BracketLeft, BracketRight, Comma, Equal, Minus, Period, Quote, Semicolon, Slash,
    IntlBackslash, IntlRo, IntlYen,
    Space, Enter, Tab, Backspace, Escape, CapsLock, ContextMenu,
    ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, MetaLeft, MetaRight,
    ArrowLeft, ArrowRight, ArrowUp, ArrowDown,
    Insert, Delete, Home, End, PageUp, PageDown, PrintScreen, ScrollLock, Pause,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24,
    Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    NumLock, NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide,
    NumpadDecimal, NumpadComma, NumpadEqual, NumpadEnter,
    Convert, NonConvert, KanaMode, Lang1, Lang2,
}
