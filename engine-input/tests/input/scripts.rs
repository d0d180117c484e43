use engine_core::input::{InputSystem, StepInput};
use engine_core::prelude::*;
use engine_core::window::WindowEvent;
use engine_input::Script;

use crate::rig::Rig;

const EVERY_VERB: &str = "\
# Run, jump and look around.
0.25 down ArrowRight
0.30 move 100 50.5
0.40 tap  MouseLeft   # fire
0.50 tap  WheelUp
0.60 stick left 1 0 1
0.70 down PadSouth 1
0.80 unplug 1
0.85 plug 1
0.90 tap  Space
0.95 type 42 点
1.00 up   ArrowRight
";

fn steps(script: impl AsRef<[u8]>, fps: u32) -> Vec<StepInput> {
    let [_, steps] = Rig::with_script(script).unwrap().play(fps, 2, false, |input| input.state().clone());
    steps
}

#[test]
fn each_event_goes_to_the_step_that_contains_its_time() {
    let [frames, steps] = Rig::with_script(EVERY_VERB).unwrap().play(60, 2, false, |input| {
        let player = input.player(1);
        let facts = [
            input.pressed(Key::ArrowRight),
            input.mouse_position() == vec2(100.0, 50.5),
            input.pressed("fire"),
            input.wheel() == vec2(0.0, -1.0) && input.pressed("zoom_in"),
            player.axis("run") == 1.0,
            player.pressed("jump"),
            player.released("jump") && !player.has_pad(),
            input.player(0).pressed("jump") && player.has_pad(),
            input.released(Key::ArrowRight),
        ];
        let mut text = String::new();
        input.type_into(&mut text);
        (facts, text)
    });
    let first_steps: Vec<_> = (0..9).filter_map(|fact| steps.iter().position(|step| step.0[fact])).collect();
    assert_eq!(first_steps, [30, 36, 48, 60, 72, 84, 96, 108, 120]);
    assert_eq!(frames.into_iter().map(|frame| frame.1).collect::<String>(), "42 点");
}

#[test]
fn steps_see_the_same_at_any_frame_rate() {
    for fps in [1, 30, 144, 1000] {
        assert_eq!(steps(EVERY_VERB, fps), steps(EVERY_VERB, 60), "{fps} FPS");
    }
}

#[test]
fn a_script_plays_the_same_however_it_was_saved() {
    let utf16 = format!("\u{feff}{EVERY_VERB}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 9] = [
        format!("\u{feff}{EVERY_VERB}").into(),
        EVERY_VERB.replace('\n', "\r\n").into(),
        EVERY_VERB.replace('\n', "\r").into(),
        EVERY_VERB.replace('\n', " \n\n\t").replace(' ', "\t\u{a0}").into(),
        EVERY_VERB.to_uppercase().into(),
        EVERY_VERB.to_lowercase().trim_end().into(),
        EVERY_VERB.lines().rev().collect::<Vec<_>>().join("\n").into(),
        [b"# caf\xe9 in Latin-1\n", EVERY_VERB.as_bytes()].concat(),
        utf16,
    ];
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(steps(variant, 60), steps(EVERY_VERB, 60), "variant {index}");
    }
}

#[test]
fn a_bad_line_is_one_message_with_the_file_its_number_and_the_cause() {
    let cases = [
        ("soon tap Space", r#"expected a time in seconds, such as 0.25, but found "soon""#),
        ("0,5 tap Space", r#"but found "0,5""#),
        ("-1 tap Space", r#"but found "-1""#),
        ("nan tap Space", r#"but found "nan""#),
        ("1e99 tap Space", r#"but found "1e99""#),
        (
            "1 press Space",
            r#"expected down, up, tap, move, touch, lift, stick, type, plug or unplug, but found "press""#,
        ),
        ("1 tap", "expected a key or button, but the line ends"),
        ("1 tap Spcae", r#""Spcae" is not a key or button, such as Space, KeyW"#),
        ("1 tap Space KeyW", r#"expected a player from 0 to 7, but found "KeyW""#),
        ("1 tap Space 1 KeyW", r#"expected the end of the line, but found "KeyW""#),
        ("1 down WheelUp", "the wheel cannot be held: use tap"),
        ("1 move 5 inf", r#"expected a pixel, such as 320, but found "inf""#),
        ("1 stick left 0 2", r#"expected a number from -1 to 1, but found "2""#),
        ("1 stick middle 0 0", "expected left or right"),
        ("1 tap PadSouth 8", r#"expected a pad from 0 to 7, but found "8""#),
        ("1 type", "expected printable text"),
        (&"9".repeat(5000), "a word of 5000 bytes"),
    ];
    for (line, cause) in cases {
        let error = Rig::with_script(format!("0 tap KeyA\r\n\r\n{line}\r\n")).err().expect(line).to_string();
        assert!(
            error.contains("台本 1.txt: line 3: ") && error.contains(cause) && !error.contains('\n'),
            "{error}"
        );
    }
}

#[test]
fn a_missing_or_huge_script_is_refused_by_name() {
    let missing = Rig::start(Config { script: Some("no such script.txt".into()), ..Config::default() });
    assert!(missing.err().unwrap().to_string().starts_with("script no such script.txt: "));
    assert!(
        Rig::with_script(vec![b'\n'; 17 << 20]).err().unwrap().to_string().ends_with("it is over 16 MiB")
    );
}

#[test]
fn a_script_has_events_left_until_its_last_is_played() {
    let mut rig = Rig::with_script("1.5 tap Space").unwrap();
    rig.play(60, 1, false, |_| ());
    assert!(rig.input.has_script_left());
    rig.input.poll(std::time::Duration::from_secs(2), &mut Vec::new());
    assert!(!rig.input.has_script_left());
}

#[test]
fn the_real_windows_focus_does_not_disturb_a_script() {
    let mut rig = Rig::with_script("0.5 down KeyD").unwrap();
    rig.play(60, 1, false, |_| ());
    assert!(rig.frame([WindowEvent::Focused(false).into()]).down("right"));
    assert!(rig.step(|input| input.down("right")));
}

#[test]
fn a_mutated_script_plays_with_finite_values_or_names_a_line() {
    let pieces =
        ["", " ", "\n", "\r", "#", "-", ".", "9", "e38", "nan", "\0", "é", "\u{feff}", "Pad", " 7", "tap "];
    let mut random = Random::new(7);
    let mut below = |limit: usize| random.below(limit as u32) as usize;
    let (mut played, mut refused) = (0, 0);
    for _ in 0..3000 {
        let mut bytes = EVERY_VERB.as_bytes().to_vec();
        for _ in 0..=below(3) {
            let start = below(bytes.len());
            let end = (start + below(4)).min(bytes.len());
            bytes.splice(start..end, pieces[below(pieces.len())].bytes());
        }
        let text = String::from_utf8_lossy(&bytes);
        match text.parse::<Script>() {
            Ok(mut script) => {
                let mut events = Vec::new();
                script.play_before(std::time::Duration::MAX, &mut events);
                assert!(events.is_sorted_by_key(|event| event.at), "{text:?}");
                let mut rig = Rig::new();
                let input = rig.frame(events);
                assert!((input.mouse_position() + input.mouse_motion() + input.vector("move")).is_finite());
                played += 1;
            }
            Err(error) => {
                let error = error.to_string();
                assert!(error.starts_with("line ") && !error.contains(char::is_control), "{error:?}");
                refused += 1;
            }
        }
    }
    assert!(played > 300 && refused > 300, "{played} played and {refused} were refused");
}
