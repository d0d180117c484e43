//! Going on from another process: `--resume`, and the game's side of `cargo takt dev`. And `--clip`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use serde_json::Value;

use crate::process::{game, report, report_in, write};
use crate::walkthrough::game_file;

fn walkthrough(steps: &str) -> Command {
    let mut command = game();
    command.args(["--steps", steps, "--script"]).arg(game_file("walkthrough.txt"));
    command
}

/// As `cargo takt dev` starts it, with its input held open.
fn run_under_dev(command: &mut Command, folder: &Path) -> (Value, String) {
    command.args(["--headless", "--report", "-", "--hand-over"]).arg(folder);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let _input = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    (report_in(&output), String::from_utf8_lossy_owned(output.stderr))
}

#[test]
fn the_next_process_goes_on_from_the_same_step_to_the_same_hash() {
    let folder = tempfile::tempdir().unwrap();
    // The robot rests at this step, so no key is lost between the two.
    let script = write(folder.path(), "keys.txt", "0.1 down ArrowRight\n1 up ArrowRight");
    let play = |steps| {
        let mut command = game();
        command.args(["--steps", steps, "--script"]).arg(&script);
        command
    };
    run_under_dev(&mut play("240"), folder.path());
    let (second, log) = run_under_dev(&mut play("120"), folder.path());
    assert_eq!(log, "info: the new code goes on from step 242\n");
    let unbroken = report(&mut play("360"));
    assert_eq!((&second["state_hash"], &second["watches"]), (&unbroken["state_hash"], &unbroken["watches"]));
}

#[test]
#[cfg(feature = "inspector")]
fn a_timeline_that_was_dragged_back_plays_on_to_its_old_end_in_the_next_process() {
    use app::inspector::Order;

    use crate::walkthrough::{Harness, number};

    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path().join("run.takt");
    let mut play =
        Harness::with(|config| (config.inspector, config.record) = (true, Some(recording.clone()))).unwrap();
    play.press(engine_core::input::Key::ArrowRight);
    play.advance(180).unwrap();
    let end = number(&play, "player_x") as f32;
    [Order::Seek(30), Order::Play].into_iter().for_each(|order| play.send(order));
    play.advance(2).unwrap();
    play.finish().unwrap();

    let x_after = |frames: &str| {
        let (run, _) =
            run_under_dev(game().args(["--frames", frames, "--resume"]).arg(&recording), folder.path());
        run["watches"]["player_x"].as_f64().unwrap() as f32
    };
    assert!(x_after("185") < end - 50.0);
    assert_eq!(x_after("200"), end);

    // Where the world no longer fits, the input of both is played again, with the steps that lay ahead.
    let file = folder.path().join("hand-over");
    let mut bytes = std::fs::read(&file).unwrap();
    let worlds: Vec<_> = (0..bytes.len()).filter(|at| bytes[*at..].starts_with(b"TAKTWRLD")).collect();
    worlds.into_iter().for_each(|at| bytes[at] = b'X');
    std::fs::write(file, bytes).unwrap();
    let refused = game().args(["--headless", "--hand-over"]).arg(folder.path()).output().unwrap();
    assert_eq!(refused.status.code(), Some(75));
    let (run, log) = run_under_dev(game().args(["--frames", "400"]), folder.path());
    assert!(log.contains("replaying the input") && !log.contains("warn"), "{log}");
    assert_eq!(run["watches"]["player_x"].as_f64().unwrap() as f32, end);
}

#[test]
fn resume_plays_the_recording_and_then_the_player() {
    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path().join("run.takt");
    let recorded = report(walkthrough("240").arg("--record").arg(&recording));
    let resume = |steps: &str, script: &str| {
        let mut command = game();
        command.args(["--steps", steps, "--resume"]).arg(&recording);
        report(command.arg("--script").arg(write(folder.path(), "keys.txt", script)))
    };
    assert_eq!(resume("240", "")["state_hash"], recorded["state_hash"]);
    let x = |run: &Value| run["watches"]["player_x"].as_f64().unwrap();
    // The recording ends with the right arrow down, which must not stick.
    assert!((x(&resume("360", "")) - x(&recorded)).abs() < 15.0);
    assert!(x(&resume("360", "2.1 down ArrowLeft")) < x(&recorded) - 50.0);
}

#[test]
fn a_clip_lasts_as_long_as_the_run_and_ends_on_its_last_picture() {
    let folder = tempfile::tempdir().unwrap();
    let [clip, screenshot] = ["run.gif", "last.png"].map(|name| folder.path().join(name));
    let mut command = walkthrough("120");
    report(
        command
            .args(["--fps", "20", "--size", "400x225", "--clip"])
            .arg(&clip)
            .arg("--screenshot")
            .arg(&screenshot),
    );
    let decoder = GifDecoder::new(BufReader::new(File::open(clip).unwrap())).unwrap();
    let frames = decoder.into_frames().collect_frames().unwrap();
    let lasts: std::time::Duration =
        frames.iter().map(|frame| std::time::Duration::from(frame.delay())).sum();
    assert_eq!(lasts.as_millis(), 1000);
    let (shown, real) = (frames.last().unwrap().buffer(), image::open(screenshot).unwrap().into_rgba8());
    let error: usize =
        shown.iter().zip(real.iter()).map(|(one, other)| usize::from(one.abs_diff(*other))).sum();
    assert!(shown.dimensions() == real.dimensions() && error < 2 * real.len(), "{error}");
    assert_ne!(frames[0].buffer(), shown);
}
