//! What a player and a machine can do to a running game.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, thread};

use engine_core::testing::{Process, wait_for};
use serde_json::Value;

use crate::play::Play;
use crate::process::{game, report, report_in};

fn player_x(report: &Value) -> f64 {
    report["watches"]["player_x"].as_f64().unwrap()
}

#[test]
fn real_keys_move_the_player_and_the_run_replays_in_a_new_process() {
    let Some(mut play) = Play::start() else { return };
    play.play_a_second();
    let first_frame = image::open(play.file("first.png")).unwrap().into_rgb8();
    let palette: HashSet<_> = first_frame.pixels().map(|pixel| pixel.0).collect();
    let shown = play.pixels();
    let known: Vec<_> = shown.iter().filter(|color| palette.contains(*color)).collect();
    assert_eq!(shown.len(), 960 * 540);
    assert!(known.len() > shown.len() * 8 / 10, "the window shows something else");
    assert!(HashSet::<_>::from_iter(known).len() >= 12, "the window is nearly blank");

    play.desktop.xdotool("keydown Right key space");
    play.process.signal("STOP");
    play.desktop.xdotool("sleep 0.3 key space");
    play.process.signal("CONT");
    play.play_a_second();
    play.desktop.xdotool("keyup Right key r");
    let played = play.interrupt();

    assert!(player_x(&played) > player_x(&report(game().arg("--frames=1"))) + 30.0, "{played}");
    assert!(played["frame_ms"]["max"].as_f64() > Some(250.0), "the frames were meant to be uneven");
    play.assert_replays_to(&played);
}

#[test]
fn a_storm_of_window_changes_leaves_a_game_that_runs_and_replays() {
    let Some(mut play) = Play::start() else { return };
    play.desktop.xdotool("keydown Right");
    for round in 0..40 {
        let (window, side) = (&play.window, 1 + round * 37 % 700);
        play.desktop.xdotool(&format!("windowsize {window} {side} {}", 701 - side));
        if round % 8 == 0 {
            play.desktop.xdotool(&format!("windowminimize --sync {window} windowactivate --sync {window}"));
        }
    }
    play.play_a_second();
    let played = play.interrupt();
    play.assert_replays_to(&played);
}

#[test]
fn a_killed_run_replays_its_whole_seconds_and_says_so() {
    let Some(mut play) = Play::start() else { return };
    play.play_a_second();
    play.play_a_second();
    play.process.signal("KILL");
    play.process.wait();

    let output =
        game().args(["--headless", "--report=-", "--replay"]).arg(play.file("run.takt")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cut short"));
    assert!(report_in(&output)["seconds"].as_f64() >= Some(2.0));
}

#[test]
fn losing_focus_on_busy_cores_releases_the_keys_and_the_run_replays() {
    let Some(mut play) = Play::start() else { return };
    let _other = Process(play.desktop.command("xlogo").spawn().unwrap());
    let other = play.desktop.xdotool("search --sync --onlyvisible --class xlogo");
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| wait_busily(&done));
        }
        for _ in 0..5 {
            let away = format!("keydown Right windowactivate --sync {other} keyup Right");
            play.desktop.xdotool(&format!("windowactivate --sync {} {away}", play.window));
        }
        play.play_a_second();
        done.store(true, Ordering::Relaxed);
    });
    // A stuck key would run the hero to a wall and rest there, so only the opposite key shows it.
    play.desktop.xdotool(&format!("windowactivate --sync {}", play.window));
    // A key that is down by the time the game reads of its focus counts as held from another window.
    (0..2).for_each(|_| play.play_a_second());
    play.desktop.xdotool("keydown Left");
    (0..4).for_each(|_| play.play_a_second());
    play.desktop.xdotool("keyup Left");
    play.play_a_second();
    let played = play.interrupt();
    play.assert_replays_to(&played);
    assert!(player_x(&played) < player_x(&report(game().arg("--frames=1"))) - 30.0, "{played}");

    let mut replay = game();
    let earlier = (played["steps"].as_u64().unwrap() - 60).to_string();
    let earlier = report(replay.args(["--steps", &earlier, "--replay"]).arg(play.file("run.takt")));
    assert_eq!(earlier["watches"]["player_x"], played["watches"]["player_x"], "a key is stuck");
}

/// It gives up after a minute, so that a failing test ends.
fn wait_busily(done: &AtomicBool) {
    let start = std::time::Instant::now();
    while !done.load(Ordering::Relaxed) && start.elapsed().as_secs() < 60 {}
}

/// Taps each key in a frame of its own, however slow the machine.
fn tap_all(play: &Play, keys: &str) {
    for key in keys.split(' ') {
        play.play_a_second();
        play.desktop.xdotool(&format!("key {key}"));
    }
}

/// The game stores it in a save. The menu stays on that row.
fn choose_japanese(play: &Play) {
    tap_all(play, "Escape Down Return Right");
    wait_for("the save", || play.file("data/save-language.bin").exists().then_some(()));
}

fn next_run(play: &Play) -> Value {
    report(game().arg("--frames=1").arg("--data-dir").arg(play.file("data")))
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_or_unwritable_data_folder_costs_one_warning_each_and_nothing_that_was_stored() {
    for (obstacle, cause) in [("/dev/full", "No space left"), ("/dev", "directory")] {
        let Some(mut play) = Play::start() else { return };
        choose_japanese(&play);
        // Every write begins in this file.
        std::os::unix::fs::symlink(obstacle, play.file("data/.unfinished")).unwrap();
        tap_all(&play, "Right Down Left");
        wait_for("both warnings", || (play.warnings().len() >= 2).then_some(()));
        play.play_a_second();

        fs::remove_file(play.file("data/.unfinished")).unwrap();
        play.interrupt();
        let warnings = play.warnings();
        assert!(warnings.len() == 2 && warnings.iter().all(|line| line.contains(cause)), "{warnings:?}");
        assert_eq!(next_run(&play)["watches"]["language"], "ja");
        let settings = fs::read_to_string(play.file("data/settings.toml")).unwrap();
        assert!(settings.contains("\nmusic = "), "the volume was not stored once there was room");
    }
}

#[test]
fn losing_the_display_ends_the_process_and_loses_no_save() {
    let Some(mut play) = Play::start() else { return };
    choose_japanese(&play);
    play.desktop.unplug();
    assert_eq!(play.process.wait().code(), Some(1));
    assert_eq!(next_run(&play)["watches"]["language"], "ja");
}
