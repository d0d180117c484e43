//! The actions, and what triggers them until the player says otherwise.

use engine_core::prelude::*;
use engine_kit::prelude::*;

/// The actions that can be rebound: each one's name, and its label in English and in Japanese.
pub const ACTIONS: [(&str, &str, &str); 6] = [
    ("left", "Left", "左"),
    ("right", "Right", "右"),
    ("down", "Drop down", "おりる"),
    ("jump", "Jump", "ジャンプ"),
    ("rewind", "Rewind", "まきもどし"),
    ("restart", "Restart", "やりなおし"),
];

pub fn bindings() -> Bindings {
    Bindings::new()
        .action("left", (Key::A, Key::ArrowLeft, PadButton::Left, PadButton::LeftStickLeft))
        .action("right", (Key::D, Key::ArrowRight, PadButton::Right, PadButton::LeftStickRight))
        .action("down", (Key::S, Key::ArrowDown, PadButton::Down, PadButton::LeftStickDown))
        .action("jump", (Key::Space, Key::W, Key::ArrowUp, PadButton::South))
        .action("rewind", (Key::R, PadButton::West, PadButton::LeftBumper))
        .action("restart", (Key::Backspace, PadButton::Select))
        .action("pause", (Key::Escape, PadButton::Start))
        .axis("run", ["left", "right"])
}

pub fn on_screen(font: FontId) -> TouchControls {
    TouchControls::new()
        .font(font)
        .stick(["left", "right", "", "down"])
        .button("jump", "A")
        .button("rewind", "B")
        .corner_button("pause", "II")
        .corner_button("restart", "R")
}

/// What to call an action's control in a hint: the screen's if the player uses that, the pad's if one is
/// plugged in, and otherwise the keyboard's.
pub fn label(input: &dyn Input, action: &str) -> String {
    if let Some(label) = input.touch_label(action) {
        return label.into();
    }
    let controls = input.bindings().actions.get(action).into_iter().flatten();
    let best = controls.min_by_key(|control| control.is_pad() != input.player(0).has_pad());
    best.map_or("?".into(), |control| input.label(*control))
}
