use engine_core::TimedEvent;
use engine_core::input::{Finger, InputEvent, TouchControl, TouchZone};
use engine_core::prelude::*;
use engine_core::window::WindowEvent;

use crate::rig::*;

const STICK: TouchZone = TouchZone {
    center: vec2(100.0, 300.0),
    reach: 60.0,
    control: TouchControl::Stick(["left", "right", "up", "down"]),
};
const JUMP: TouchZone = TouchZone {
    center: vec2(500.0, 300.0),
    reach: 40.0,
    control: TouchControl::Button { action: "jump", label: "A" },
};

fn touch(id: u64, x: f32, y: f32) -> TimedEvent {
    InputEvent::Touch(id, Some(vec2(x, y))).into()
}

fn lift(id: u64) -> TimedEvent {
    InputEvent::Touch(id, None).into()
}

fn with_controls(mut rig: Rig) -> Rig {
    rig.input.set_touch_zones(&[STICK, JUMP]);
    rig
}

fn fingers(input: &mut dyn Input) -> Vec<(usize, Vec2, [bool; 3])> {
    let brief =
        |Finger { number, position, pressed, down, released }| (number, position, [pressed, down, released]);
    input.fingers().map(brief).collect()
}

#[test]
fn frames_and_steps_follow_several_fingers_in_screen_units() {
    let mut rig = Rig::new();
    rig.screen = Screen::new(uvec2(640, 360), 2.0);
    let landed = [(0, vec2(5.0, 10.0), [true, true, false]), (1, vec2(50.0, 0.0), [true, true, false])];
    assert_eq!(fingers(rig.frame([touch(77, 10.0, 20.0), touch(5, 100.0, 0.0)])), landed);
    rig.frame([]);
    assert_eq!(rig.step(fingers), landed);

    let later = [(0, vec2(5.0, 10.0), [false, false, true]), (1, vec2(60.0, 0.0), [false, true, false])];
    assert_eq!(fingers(rig.frame([lift(77), touch(5, 120.0, 0.0)])), later);
    assert_eq!(rig.step(fingers), later);
    assert_eq!(rig.step(fingers), later[1..]);
}

#[test]
fn only_the_first_finger_is_the_mouse() {
    let mut rig = Rig::new();
    let input =
        rig.frame([InputEvent::CursorAt(Vec2::ZERO).into(), touch(1, 10.0, 20.0), touch(2, 99.0, 99.0)]);
    assert_eq!((input.mouse_position(), input.mouse_motion()), (vec2(10.0, 20.0), Vec2::ZERO));
    assert_eq!(edges(input, "fire"), [true, true, false]);
    let input = rig.frame([touch(1, 13.0, 20.0), touch(2, 0.0, 0.0)]);
    assert_eq!(
        (input.mouse_motion(), edges(input, MouseButton::Left)),
        (vec2(3.0, 0.0), [false, true, false])
    );
    let input = rig.frame([lift(1), touch(2, 50.0, 50.0)]);
    assert_eq!((input.mouse_position().x, edges(input, MouseButton::Left)), (13.0, [false, false, true]));
}

#[test]
fn a_finger_on_a_control_works_its_action_and_is_no_click() {
    let mut rig = with_controls(Rig::new());
    let input = rig.frame([touch(1, 140.0, 300.0), touch(2, 510.0, 290.0)]);
    assert_eq!((input.axis("run"), edges(input, "jump")), (1.0, [true, true, false]));
    assert_eq!((input.down("fire"), input.mouse_position(), fingers(input)), (false, Vec2::ZERO, vec![]));
    assert!(rig.step(|input| input.player(0).pressed("jump") && !input.player(1).down("jump")));

    // They keep hold outside the zone, and a third finger is the first that is free.
    let input = rig.frame([touch(1, 0.0, 300.0), touch(2, 300.0, 0.0), touch(3, 300.0, 100.0)]);
    assert_eq!((input.axis("run"), input.down("jump"), input.pressed("fire")), (-1.0, true, true));
    let input = rig.frame([lift(1), lift(2), touch(3, 500.0, 300.0)]);
    assert_eq!((input.axis("run"), edges(input, "jump")), (0.0, [false, false, true]));
}

#[test]
fn the_stick_is_analogue_and_forgives_a_slant() {
    let mut rig = with_controls(Rig::new());
    let mut tilt = |x: f32, y: f32| rig.frame([touch(0, 100.0 + x, 300.0 + y)]).vector("move");
    assert_eq!(tilt(2.0, -1.0), Vec2::ZERO);
    assert!(tilt(0.0, -11.5).abs_diff_eq(vec2(0.0, -0.5), 1e-5));
    assert_eq!(tilt(40.0, 15.0), Vec2::X);
    assert!(tilt(-30.0, 30.0).abs_diff_eq(vec2(-1.0, 1.0).normalize(), 1e-5));
    assert!(tilt(3e38, -3e38).is_finite());
}

#[test]
fn a_control_that_goes_lets_go_and_its_finger_never_clicks() {
    let mut rig = with_controls(Rig::new());
    rig.frame([touch(1, 500.0, 300.0), touch(2, 140.0, 300.0)]).set_touch_zones(&[
        TouchZone { reach: 0.0, ..JUMP },
        TouchZone { center: vec2(90.0, 300.0), ..STICK },
    ]);
    let input = rig.frame([touch(1, 501.0, 300.0)]);
    assert_eq!(
        (edges(input, "jump"), input.down("fire"), input.down("right")),
        ([false, false, true], false, true)
    );
    assert!(!rig.step(|input| input.down("jump")));
    assert!(rig.frame([lift(1), touch(1, 500.0, 300.0)]).pressed("fire"));
}

#[test]
fn touch_lasts_until_another_device_is_pressed() {
    let mut rig = with_controls(Rig::new());
    assert_eq!(rig.frame([]).touch_label("jump"), None);
    let input = rig.frame([touch(0, 1.0, 1.0), lift(0)]);
    assert_eq!(
        ["jump", "left", "fire"].map(|action| input.touch_label(action)),
        [Some("A"), Some("←"), None]
    );
    assert!(!rig.step(|input| input.is_touch()) && rig.frame([up(Key::A)]).is_touch());
    assert!(!rig.frame([down(PadButton::South)]).is_touch());
}

#[test]
fn a_touch_cancels_a_capture() {
    let mut rig = Rig::new();
    rig.frame([]).set_capturing(true);
    let input = rig.frame([touch(0, 1.0, 1.0)]);
    assert_eq!((input.is_capturing(), input.captured(), input.pressed("fire")), (false, None, false));
}

#[test]
fn losing_focus_lifts_every_finger_and_odd_events_do_nothing() {
    let mut rig = with_controls(Rig::new());
    let many = (1..30).map(|id| touch(id, 300.0, 10.0));
    let input =
        rig.frame([lift(9), touch(40, f32::NAN, 0.0), touch(0, 500.0, 300.0)].into_iter().chain(many));
    assert_eq!(input.fingers().count(), 9);
    let input = rig.frame([WindowEvent::Focused(false).into()]);
    assert!(
        input.released("jump") && input.released("fire") && input.fingers().all(|finger| finger.released)
    );
}

#[test]
fn a_script_touches_the_same_steps_at_any_frame_rate() {
    let script = "0.104 touch 140 300\n0.204 touch 500 300 1\n0.304 lift 1\n0.404 touch 60 300\n0.504 lift";
    let [slow, fast] = [7, 144].map(|fps| {
        let mut rig = with_controls(Rig::with_script(script).unwrap());
        let [_, steps] = rig.play(fps, 1, false, |input| (input.axis("run"), input.down("jump")));
        steps
    });
    assert_eq!(slow, fast);
    let runs: Vec<_> = slow.chunk_by(PartialEq::eq).map(|run| (run[0].0, run[0].1, run.len())).collect();
    assert_eq!(
        runs[..5],
        [(0.0, false, 12), (1.0, false, 12), (1.0, true, 12), (1.0, false, 12), (-1.0, false, 12)]
    );
    let error = Rig::with_script("1 lift 10").err().unwrap().to_string();
    assert!(error.contains("a finger from 0 to 9"), "{error}");
}
