use std::time::Duration;

use crate::canvas::Screen;
use crate::input::{
    Bindings, Control, Input, InputEvent, InputSystem, Key, PadButton, PadEvent, PadId, Typed,
};
use crate::math::{uvec2, vec2};
use crate::window::WindowEvent;
use crate::{Config, Result, Startup, TimedEvent};

/// The contract of [`InputSystem`]. It feeds events of its own, as a replay does.
pub fn input(start: impl Fn(&Startup) -> Result<Box<dyn InputSystem>>) {
    let bindings = Bindings::new()
        .action("jump", (Key::Space, PadButton::South))
        .action("left", Key::A)
        .action("right", Key::D)
        .axis("run", ["left", "right"]);
    let startup = Startup { config: Config { bindings, ..Config::default() }, surface: None };
    let promises: [fn(&mut dyn InputSystem); 10] = [
        a_tap_is_seen_by_one_frame_and_one_step,
        a_timed_event_waits_for_its_step,
        losing_focus_releases_what_is_held,
        discarded_presses_reach_no_step,
        a_steady_input_gives_equal_steps,
        a_given_step_ignores_and_spares_the_live_state,
        the_cursor_is_in_screen_units,
        text_reaches_frames_only,
        a_captured_press_goes_nowhere_else,
        pads_answer_for_their_own_players,
    ];
    for promise in promises {
        promise(&mut *start(&startup).expect("input starts"));
    }
}

fn frame(input: &mut dyn InputSystem, events: impl IntoIterator<Item = TimedEvent>) -> &mut dyn Input {
    input.update(&Vec::from_iter(events), &Screen::new(uvec2(200, 100), 2.0));
    input
}

fn step<T>(input: &mut dyn InputSystem, ends_at_ms: u64, look: impl FnOnce(&dyn Input) -> T) -> T {
    input.begin_step(Duration::from_millis(ends_at_ms));
    let seen = look(input);
    input.end_step();
    seen
}

fn key(key: Key, down: bool) -> TimedEvent {
    InputEvent::Key(key, down).into()
}

/// Pressed, down and released.
fn jump(input: &dyn Input) -> [bool; 3] {
    [input.pressed("jump"), input.down("jump"), input.released("jump")]
}

fn a_tap_is_seen_by_one_frame_and_one_step(input: &mut dyn InputSystem) {
    assert_eq!(jump(frame(input, [key(Key::Space, true), key(Key::Space, false)])), [true, false, true]);
    assert_eq!(jump(frame(input, [])), [false; 3], "the next frame does not see it");
    assert_eq!(step(input, 10, jump), [true, false, true], "it waits through a frame without steps");
    assert_eq!(jump(input), [false; 3], "after the step, the frame is answered for again");
    assert_eq!(step(input, 20, jump), [false; 3]);
}

fn a_timed_event_waits_for_its_step(input: &mut dyn InputSystem) {
    let press = TimedEvent { at: Some(Duration::from_millis(20)), ..key(Key::Space, true) };
    assert!(frame(input, [press]).pressed("jump"));
    let steps = [10, 20, 30, 40].map(|end| step(input, end, |input| input.pressed("jump")));
    assert_eq!(steps, [false, false, true, false]);
}

fn losing_focus_releases_what_is_held(input: &mut dyn InputSystem) {
    frame(input, [key(Key::Space, true)]);
    step(input, 10, jump);
    assert_eq!(jump(frame(input, [WindowEvent::Focused(false).into()])), [false, false, true]);
    assert_eq!(step(input, 20, jump), [false, false, true]);
}

fn discarded_presses_reach_no_step(input: &mut dyn InputSystem) {
    frame(input, [key(Key::Space, true)]);
    input.discard_step_presses();
    assert_eq!(jump(input), [true, true, false], "the frame keeps its press");
    assert_eq!(step(input, 10, jump), [false, true, false], "the key is still held");
}

fn a_steady_input_gives_equal_steps(input: &mut dyn InputSystem) {
    frame(input, [key(Key::D, true)]);
    let memory = step(input, 0, |input| input.press_memory());
    (0..memory).for_each(|_| step(input, 0, |_| ()));
    let settled = input.step_input().clone();
    assert_eq!(step(input, 0, |input| input.axis("run")), 1.0);
    assert_eq!(*input.step_input(), settled);
}

fn a_given_step_ignores_and_spares_the_live_state(input: &mut dyn InputSystem) {
    frame(input, [key(Key::Space, true), key(Key::A, true)]);
    step(input, 10, jump);
    let stored = input.step_input().clone();
    let live = frame(input, [key(Key::Space, false), key(Key::A, false), key(Key::J, true)]);
    live.set_bindings(Bindings::new().action("jump", Key::J)).expect("the bindings are valid");
    step(input, 20, jump);
    let latest = input.step_input().clone();
    frame(input, [key(Key::J, false)]);

    input.begin_given_step(&stored);
    let given: &mut dyn Input = input;
    assert_eq!((jump(given), given.axis("run")), ([true, true, false], -1.0), "rebinding changes nothing");
    given.set_capturing(true);
    given.set_bindings(Bindings::new()).expect("the bindings are valid");
    input.end_step();

    assert_eq!(*input.step_input(), latest);
    assert!(!input.menu().capturing);
    assert_eq!(step(input, 30, jump), [false, false, true], "the waiting release is still there");
}

fn the_cursor_is_in_screen_units(input: &mut dyn InputSystem) {
    let mouse = |input: &dyn Input| (input.mouse_position(), input.mouse_motion());
    frame(input, [InputEvent::CursorAt(vec2(100.0, 40.0)).into()]);
    let expected = (vec2(55.0, 10.0), vec2(5.0, -10.0));
    assert_eq!(mouse(frame(input, [InputEvent::CursorAt(vec2(110.0, 20.0)).into()])), expected);
    assert_eq!(step(input, 10, mouse), expected);
}

fn text_reaches_frames_only(input: &mut dyn InputSystem) {
    let typed = Typed::Char('z');
    assert_eq!(frame(input, [InputEvent::Typed(typed).into()]).typed(), [typed]);
    assert!(step(input, 10, |input| input.typed().is_empty()));
    assert!(frame(input, []).typed().is_empty());
}

fn a_captured_press_goes_nowhere_else(input: &mut dyn InputSystem) {
    input.set_capturing(true);
    let seen = frame(input, [key(Key::Space, true)]);
    assert_eq!((seen.captured(), seen.is_capturing()), (Some(Control::Key(Key::Space)), false));
    assert_eq!(jump(seen), [false; 3]);
    let seen = frame(input, [key(Key::Space, false)]);
    assert_eq!((seen.captured(), jump(seen)), (None, [false; 3]));
    assert_eq!(step(input, 10, jump), [false; 3]);
}

fn pads_answer_for_their_own_players(input: &mut dyn InputSystem) {
    let pad = |id, event| TimedEvent::from(InputEvent::Pad(PadId(id), event));
    let plug = |id| pad(id, PadEvent::Connected { name: "Pad".into(), rumbles: false });
    let seen = frame(input, [plug(70), plug(60), pad(60, PadEvent::Button(PadButton::South, 1.0))]);
    assert_eq!([0, 1, 2].map(|number| seen.player(number).has_pad()), [true, true, false]);
    assert_eq!([0, 1, 2].map(|number| seen.player(number).pressed("jump")), [false, true, false]);
    assert!(seen.pressed("jump"));
    assert!(!seen.rumble(1, 1.0, 0.1), "a pad that cannot rumble says so");
}
