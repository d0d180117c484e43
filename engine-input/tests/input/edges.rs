use engine_core::input::{InputEvent, InputSystem, StepInput};
use engine_core::prelude::*;
use engine_core::window::WindowEvent;

use crate::rig::{Rig, down, edges, up, warnings};

#[test]
fn a_hundred_taps_are_a_hundred_presses_for_frames_and_for_steps_at_any_rate() {
    // At 7 ms apart, several taps fall into one frame, and some into one step.
    for gap in [0.007, 0.037] {
        let line = |n| format!("{0} tap Space\n{0} move {1} {2}\n", f64::from(n) * gap, n * 3, n % 2);
        let script: String = (0..100).map(line).collect();
        for (fps, as_devices) in [30, 60, 144, 1000].into_iter().flat_map(|fps| [(fps, false), (fps, true)]) {
            let look =
                |input: &dyn Input| (input.pressed("jump"), input.released("jump"), input.mouse_motion());
            for seen in Rig::with_script(&script).unwrap().play(fps, 4, as_devices, look) {
                let presses = seen.iter().filter(|seen| seen.0).count();
                let releases = seen.iter().filter(|seen| seen.1).count();
                let motion: Vec2 = seen.iter().map(|seen| seen.2).sum();
                assert_eq!(
                    (presses, releases, motion),
                    (100, 100, vec2(297.0, 1.0)),
                    "{fps} FPS, {gap} s apart"
                );
            }
        }
    }
}

#[test]
fn a_tap_between_two_frames_is_pressed_and_released_once_and_not_held() {
    let mut rig = Rig::new();
    assert_eq!(edges(rig.frame([down(Key::Q), up(Key::Q)]), Key::Q), [true, false, true]);
    assert_eq!(rig.step(|input| edges(input, Key::Q)), [true, false, true]);
    assert_eq!(rig.step(|input| edges(input, Key::Q)), [false; 3]);
    assert_eq!(edges(rig.frame([]), Key::Q), [false; 3]);
}

#[test]
fn losing_focus_releases_keys_and_buttons_once_and_its_return_presses_nothing() {
    let both = |input: &mut dyn Input| [edges(input, Key::Space), edges(input, MouseButton::Left)];
    let mut rig = Rig::new();
    rig.frame([down(Key::Space), down(MouseButton::Left)]);
    rig.step(both);

    // X11 and Windows release the key themselves, and no platform releases the button.
    assert_eq!(
        both(rig.frame([up(Key::Space), WindowEvent::Focused(false).into()])),
        [[false, false, true]; 2]
    );
    assert_eq!(rig.step(both), [[false, false, true]; 2]);

    let regained = [WindowEvent::Focused(true).into(), up(Key::Space), up(MouseButton::Left)];
    assert_eq!(both(rig.frame(regained)), [[false; 3]; 2]);
    assert_eq!(rig.step(both), [[false; 3]; 2]);
}

#[test]
fn key_repeat_is_never_a_press() {
    let mut rig = Rig::new();
    rig.frame([down(Key::Space)]);
    rig.step(|_| ());
    assert_eq!(edges(rig.frame([down(Key::Space), down(Key::Space)]), "jump"), [false, true, false]);
    assert_eq!(rig.step(|input| edges(input, "jump")), [false, true, false]);
}

#[test]
fn a_pause_discards_presses_and_motion_but_not_the_release_of_a_held_key() {
    let mut rig = Rig::new();
    rig.frame([down(Key::D)]);
    rig.step(|_| ());
    let motion = InputEvent::LockedMotion(vec2(9.0, 9.0)).into();
    rig.frame([down(Key::Space), up(Key::Space), up(Key::D), down(Wheel::Up), motion]);
    rig.input.discard_step_presses();
    rig.step(|input| {
        assert_eq!(edges(input, "jump"), [false; 3]);
        assert!(!input.pressed_within("jump", 10));
        assert_eq!(edges(input, "right"), [false, false, true]);
        assert_eq!((input.mouse_motion(), input.wheel(), input.axis("zoom")), (Vec2::ZERO, Vec2::ZERO, 0.0));
    });
}

#[test]
fn a_press_is_remembered_for_as_many_steps_as_are_asked_about() {
    let mut rig = Rig::new();
    rig.frame([down(Key::Space), up(Key::Space)]);
    let seen: Vec<_> =
        (0..70).map(|_| rig.step(|input| [1, 12, 60].map(|n| input.pressed_within("jump", n)))).collect();
    assert_eq!([0, 1, 2].map(|window| seen.iter().take_while(|step| step[window]).count()), [1, 12, 60]);
    assert_eq!(*rig.input.step_input(), StepInput::default(), "then it is forgotten");

    let too_far =
        warnings(|| (0..3).for_each(|_| assert!(!rig.step(|input| input.pressed_within("jump", 61)))));
    assert_eq!(too_far, ["pressed_within: asked about 61 steps, but this hook remembers 60"]);
}

#[test]
fn the_cursor_follows_a_letterbox_and_a_resize_without_moving() {
    let letterbox = |size| Screen::new(size, 1.25).fitted(Resolution::Letterbox(uvec2(320, 180)), false);
    let mut rig = Rig::new();
    rig.screen = letterbox(uvec2(640, 400));
    assert_eq!(
        rig.frame([InputEvent::CursorAt(vec2(100.0, 60.0)).into()]).mouse_position(),
        vec2(50.0, 20.0)
    );
    rig.screen = letterbox(uvec2(1280, 720));
    let input = rig.frame([]);
    assert_eq!((input.mouse_position(), input.mouse_motion()), (vec2(25.0, 15.0), Vec2::ZERO));
    let input = rig.frame([InputEvent::LockedMotion(vec2(8.0, -4.0)).into()]);
    assert_eq!((input.mouse_position(), input.mouse_motion()), (vec2(25.0, 15.0), vec2(2.0, -1.0)));
}

#[test]
fn a_touchpad_adds_up_to_whole_notches() {
    let mut rig = Rig::new();
    let seen = [0; 8].map(|_| {
        let input = rig.frame([InputEvent::Wheel(vec2(0.0, -0.25)).into()]);
        assert_eq!((input.wheel().y, input.down("zoom_in")), (-0.25, false));
        input.axis("zoom")
    });
    assert_eq!(seen, [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn events_that_are_not_finite_change_nothing() {
    use engine_core::input::{PadEvent, PadId};
    let mut rig = Rig::new();
    let pad = |event| InputEvent::Pad(PadId(0), event);
    let events = [
        InputEvent::CursorAt(Vec2::NAN),
        InputEvent::LockedMotion(Vec2::INFINITY),
        InputEvent::Wheel(Vec2::NAN),
        pad(PadEvent::Stick(Stick::Left, Vec2::NAN)),
        pad(PadEvent::Button(PadButton::South, f32::NAN)),
    ];
    assert_eq!(*rig.frame(events.map(Into::into)).state(), StepInput { pads: 1, ..StepInput::default() });
}
