use engine_core::input::InputEvent;
use engine_core::prelude::*;

use crate::rig::{Rig, bindings, down, edges, up, warnings};

#[test]
fn each_control_presses_an_action_and_the_last_one_releases_it() {
    let mut rig = Rig::new();
    assert_eq!(edges(rig.frame([down(Key::Space)]), "jump"), [true, true, false]);
    assert_eq!(edges(rig.frame([down(PadButton::South)]), "jump"), [true, true, false]);
    assert_eq!(edges(rig.frame([up(Key::Space)]), "jump"), [false, true, false]);
    assert_eq!(edges(rig.frame([up(PadButton::South), down(Key::Z)]), "jump"), [true, true, true]);
    assert_eq!(edges(rig.frame([up(Key::Z)]), "jump"), [false, false, true]);
}

#[test]
fn opposite_keys_cancel_and_a_diagonal_is_no_faster() {
    let mut rig = Rig::new();
    assert_eq!(rig.frame([down(Key::A)]).axis("run"), -1.0);
    assert_eq!(rig.frame([down(Key::D)]).axis("run"), 0.0);
    let input = rig.frame([up(Key::A), down(Key::W)]);
    assert_eq!(input.axis("run"), 1.0);
    assert!(input.vector("move").abs_diff_eq(vec2(1.0, -1.0).normalize(), 1e-6));
}

#[test]
fn a_misspelt_name_reads_as_nothing_and_warns_once() {
    let mut rig = Rig::new();
    let lines = warnings(|| {
        for _ in 0..3 {
            let input = rig.frame([down(Key::Space)]);
            assert!(!input.down("jmup") && !input.pressed("jmup") && !input.down("fire"));
            assert_eq!((input.axis("jump"), input.axis("run")), (0.0, 0.0));
        }
    });
    assert_eq!(lines.len(), 2, "{lines:?}");
    assert!(lines[0].contains(r#"no action "jmup"; the actions are ["down", "fire", "jump""#), "{lines:?}");
    assert!(lines[1].contains(r#"no axis "jump""#), "{lines:?}");
}

#[test]
fn any_kind_of_control_can_be_captured_and_bound() {
    let kinds: [Control; 4] =
        [Key::K.into(), MouseButton::Right.into(), Wheel::Down.into(), PadButton::North.into()];
    for control in kinds {
        let mut rig = Rig::new();
        rig.frame([down(Key::Enter)]).set_capturing(true);
        assert!(
            rig.frame([down(Key::Enter), up(Key::Enter)]).is_capturing(),
            "the key that began it is not taken"
        );
        let input = rig.frame([down(control)]);
        assert_eq!(input.captured(), Some(control));
        input.rebind("jump", control).unwrap();
        assert_eq!(edges(rig.frame([up(control)]), "jump"), [false; 3]);
        assert_eq!(rig.step(|input| edges(input, "jump")), [false; 3]);
        assert!(rig.frame([down(control)]).pressed("jump"));
    }
}

#[test]
fn rebinding_keeps_the_controls_of_the_other_device() {
    let mut rig = Rig::new();
    let input = rig.frame([]);
    input.rebind("jump", MouseButton::Right).unwrap();
    assert_eq!(input.bindings().controls("jump"), [MouseButton::Right.into(), PadButton::South.into()]);
    input.rebind("jump", PadButton::East).unwrap();
    assert_eq!(input.bindings().controls("jump"), [MouseButton::Right.into(), PadButton::East.into()]);
    assert_eq!(input.rebind("hop", Key::H).unwrap_err().to_string(), r#"rebind: there is no action "hop""#);
    assert!(!rig.frame([down(Key::Space)]).down("jump"));
}

#[test]
fn bindings_that_cannot_work_are_refused_by_name() {
    let mut three = bindings();
    three.axes.get_mut("move").unwrap().pop();
    let cases = [
        (bindings().axis("aim", ["left", "rihgt"]), r#"the axis "aim" uses "rihgt", which is not an action"#),
        (three, r#"the axis "move" has 3 actions, but needs 2 or 4"#),
        (Bindings { dead_zone: 1.0, ..bindings() }, "dead_zone is 1, but must be from 0 to below 1"),
        (Bindings { dead_zone: f32::NAN, ..bindings() }, "dead_zone is NaN, but must be from 0 to below 1"),
    ];
    let mut rig = Rig::new();
    for (bad, message) in cases {
        assert_eq!(
            Config { bindings: bad.clone(), ..Config::default() }.check().unwrap_err().to_string(),
            message
        );
        assert_eq!(rig.input.set_bindings(bad).unwrap_err().to_string(), message);
        assert_eq!(*rig.input.bindings(), bindings());
    }
}

#[test]
fn labels_read_as_a_player_would_say_them() {
    let mut rig = Rig::new();
    let input = rig.frame([]);
    let keys = [Key::W, Key::Digit7, Key::ShiftLeft, Key::ArrowUp, Key::PageUp, Key::F11, Key::Numpad5];
    assert_eq!(
        keys.map(|key| input.label(key)),
        ["W", "7", "Left Shift", "Up Arrow", "Page Up", "F11", "Numpad 5"]
    );
    assert_eq!(input.label(MouseButton::Right), "Mouse Right");
    assert_eq!(input.label(PadButton::LeftStickUp), "Pad Left Stick Up");

    let input =
        rig.frame([InputEvent::KeyCap(Key::Minus, 'ß').into(), InputEvent::KeyCap(Key::Quote, 'ä').into()]);
    assert_eq!([input.label(Key::Minus), input.label(Key::Quote)], ["ß", "Ä"]);
}

#[test]
fn a_key_is_in_use_if_it_is_bound_asked_about_or_could_be_captured() {
    use engine_core::input::InputSystem;
    let mut rig = Rig::new();
    rig.frame([]).pressed(Key::F3);
    rig.step(|input| input.down(Key::Lang2));
    let used = [Key::Space, Key::F3, Key::Lang2, Key::F5].map(|key| rig.input.uses_key(key));
    assert_eq!(used, [true, true, true, false]);
    rig.frame([]).set_capturing(true);
    assert!(rig.input.uses_key(Key::F5));
}
