use engine_core::TimedEvent;
use engine_core::input::InputEvent;
use engine_core::prelude::*;
use engine_core::window::WindowEvent;

use crate::rig::{Rig, down};

fn typed(stroke: Typed) -> TimedEvent {
    InputEvent::Typed(stroke).into()
}

/// The window's tests check that a real AZERTY keyboard sends these events.
#[test]
fn on_azerty_the_key_at_w_moves_up_and_types_z() {
    let mut rig = Rig::new();
    let input = rig.frame([InputEvent::KeyCap(Key::W, 'z').into(), down(Key::W), typed(Typed::Char('z'))]);
    let mut text = String::new();
    input.type_into(&mut text);
    assert_eq!((input.vector("move"), &*text, &*input.label(Key::W)), (vec2(0.0, -1.0), "z", "Z"));
}

#[test]
fn a_field_takes_characters_and_backspaces_in_order_up_to_enter() {
    let mut rig = Rig::new();
    let mut text = String::from("得点");
    assert!(
        !rig.frame([Typed::Backspace, Typed::Char('é'), Typed::Char('x')].map(typed)).type_into(&mut text)
    );
    assert!(rig.frame([Typed::Backspace, Typed::Enter, Typed::Char('y')].map(typed)).type_into(&mut text));
    assert_eq!(text, "得é");
}

#[test]
fn unfinished_text_stays_until_it_changes_or_focus_goes() {
    let mut rig = Rig::new();
    rig.frame([InputEvent::Composing("にほ".into()).into()]);
    assert_eq!(rig.frame([]).composing(), "にほ");
    assert_eq!(rig.frame([WindowEvent::Focused(false).into()]).composing(), "");
}

#[test]
fn a_script_edits_a_field_as_the_real_keys_do() {
    let script =
        "0.1 type abc\n0.2 tap Backspace\n0.3 tap ArrowLeft\n0.4 type d\n0.5 down Enter\n0.6 up Enter";
    let [frames, _] = Rig::with_script(script).unwrap().play(60, 1, false, |input| input.typed().to_vec());
    let [a, b, c, d] = ['a', 'b', 'c', 'd'].map(Typed::Char);
    assert_eq!(frames.concat(), [a, b, c, Typed::Backspace, Typed::Left, d, Typed::Enter]);
}
