use std::collections::{BTreeMap, BTreeSet};

use engine_core::TimedEvent;
use engine_core::input::{Control, InputEvent, Key, Typed};
use winit::event::KeyEvent;
use winit::keyboard::{Key as Logical, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::clipboard::{Clipboard, Transfer};

const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Turns winit's key events into presses by place, and text by layout.
#[derive(Default)]
pub(crate) struct Keyboard {
    pub modifiers: ModifiersState,
    pub clipboard: Clipboard,
    /// Keys that were already down when focus came back. X11 reports their first repeat as a press.
    held_from_elsewhere: BTreeSet<Key>,
    had_focus_before: bool,
    caps: BTreeMap<Key, char>,
    down: BTreeSet<Key>,
}

impl Keyboard {
    pub fn lose_focus(&mut self) {
        self.held_from_elsewhere.clear();
        self.had_focus_before = true;
        self.down.clear();
    }

    pub fn receive(&mut self, event: &KeyEvent, is_synthetic: bool, events: &mut Vec<TimedEvent>) {
        let key = key_at(event.physical_key);
        if !event.state.is_pressed() {
            self.held_from_elsewhere.retain(|held| Some(*held) != key);
            self.down.retain(|held| Some(*held) != key);
            events.extend(key.map(|key| InputEvent::Key(key, false).into()));
            // A browser on a Mac reports no release of a key while Cmd is held.
            if IN_BROWSER && matches!(key, Some(Key::MetaLeft | Key::MetaRight)) {
                self.release_all(events);
            }
        } else if is_synthetic {
            // The first focus is read only after loading, when it lists the keys pressed meanwhile too.
            self.held_from_elsewhere.extend(key.filter(|_| self.had_focus_before));
        } else if !key.is_some_and(|key| self.held_from_elsewhere.contains(&key)) {
            // A page can miss a press, or have let go of a key that is still held. Its repeat mends that.
            let is_press = |key: &Key| !event.repeat || (IN_BROWSER && !self.down.contains(key));
            if let Some(key) = key.filter(is_press) {
                // Not every platform can list its layout, so it is also learnt from plain presses.
                if let Logical::Character(text) = &event.logical_key
                    && let (Ok(cap), true) = (text.parse(), self.modifiers.is_empty())
                {
                    self.note_cap(key, cap, events);
                }
                self.down.insert(key);
                events.push(InputEvent::Key(key, true).into());
            }
            self.type_with(event, events);
        }
    }

    /// For when releases may have gone elsewhere.
    pub fn release_all(&mut self, events: &mut Vec<TimedEvent>) {
        events
            .extend(std::mem::take(&mut self.down).into_iter().map(|key| InputEvent::Key(key, false).into()));
    }

    pub fn note_cap(&mut self, key: Key, cap: char, events: &mut Vec<TimedEvent>) {
        let varies_by_layout = key <= Key::IntlYen;
        if varies_by_layout && !cap.is_control() && self.caps.insert(key, cap) != Some(cap) {
            events.push(InputEvent::KeyCap(key, cap).into());
        }
    }

    fn type_with(&mut self, event: &KeyEvent, events: &mut Vec<TimedEvent>) {
        let editing = match event.logical_key {
            Logical::Named(NamedKey::Backspace) => Typed::Backspace,
            Logical::Named(NamedKey::Delete) => Typed::Delete,
            Logical::Named(NamedKey::ArrowLeft) => Typed::Left,
            Logical::Named(NamedKey::ArrowRight) => Typed::Right,
            Logical::Named(NamedKey::Home) => Typed::Home,
            Logical::Named(NamedKey::End) => Typed::End,
            Logical::Named(NamedKey::Enter) => Typed::Enter,
            Logical::Named(NamedKey::Insert) if self.modifiers.shift_key() => {
                return self.clipboard.serve_shortcut(Transfer::Paste, events);
            }
            // Ctrl with Alt is how Windows keyboards without AltGr reach their third level.
            _ if self.modifiers.super_key()
                || (self.modifiers.control_key() && !self.modifiers.alt_key()) =>
            {
                let transfer = match shortcut_letter(event) {
                    Some(Key::A) if self.clipboard.selection.is_some() => {
                        return events.push(InputEvent::Typed(Typed::SelectAll).into());
                    }
                    Some(Key::X) => Transfer::Cut,
                    Some(Key::C) => Transfer::Copy,
                    Some(Key::V) => Transfer::Paste,
                    _ => return,
                };
                return self.clipboard.serve_shortcut(transfer, events);
            }
            _ => return events.extend(typing(event.text.as_deref().unwrap_or_default())),
        };
        events.push(InputEvent::Typed(editing).into());
    }
}

/// Shortcuts go by the layout, or by the key's place where the layout has no Latin letters.
fn shortcut_letter(event: &KeyEvent) -> Option<Key> {
    match &event.logical_key {
        Logical::Character(letter) if letter.is_ascii() => match letter.parse() {
            Ok(Control::Key(key)) => Some(key),
            _ => None,
        },
        _ => key_at(event.physical_key),
    }
}

/// An event for each printable character.
pub(crate) fn typing(text: &str) -> impl Iterator<Item = TimedEvent> {
    let printable = text.chars().filter(|letter| !letter.is_control());
    printable.map(|letter| InputEvent::Typed(Typed::Char(letter)).into())
}

pub(crate) fn key_at(place: PhysicalKey) -> Option<Key> {
    let PhysicalKey::Code(code) = place else { return None };
    macro_rules! keys {
        ($($theirs:ident => $ours:ident)*; $($same:ident)*) => {
            match code {
                $(KeyCode::$theirs => Some(Key::$ours),)*
                $(KeyCode::$same => Some(Key::$same),)*
                _ => None,
            }
        };
    }
    keys! {
        KeyA => A KeyB => B KeyC => C KeyD => D KeyE => E KeyF => F KeyG => G KeyH => H KeyI => I
        KeyJ => J KeyK => K KeyL => L KeyM => M KeyN => N KeyO => O KeyP => P KeyQ => Q KeyR => R
        KeyS => S KeyT => T KeyU => U KeyV => V KeyW => W KeyX => X KeyY => Y KeyZ => Z
        SuperLeft => MetaLeft SuperRight => MetaRight;
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
        Backquote Backslash BracketLeft BracketRight Comma Equal Minus Period Quote Semicolon Slash
        IntlBackslash IntlRo IntlYen Space Enter Tab Backspace Escape CapsLock ContextMenu
        ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
        ArrowLeft ArrowRight ArrowUp ArrowDown Insert Delete Home End PageUp PageDown PrintScreen ScrollLock Pause
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
        Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        NumLock NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadComma NumpadEqual
        NumpadEnter Convert NonConvert KanaMode Lang1 Lang2
    }
}
