//! Plays the sample game.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use engine_core::assets::AssetSource;
use engine_core::prelude::*;
use engine_core::window::WindowEvent;
use serde_json::Value;

use crate::process::{game, report, report_in, write};

pub type Harness = app::Harness<game::Game>;

pub fn game_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../game").join(name)
}

pub fn watch(game: &Harness, name: &str) -> Value {
    let mut watches = Watches::default();
    game.game().watch(&mut watches, &game.view());
    serde_json::to_value(watches.iter().find(|(found, _)| *found == name).unwrap().1).unwrap()
}

pub fn number(game: &Harness, name: &str) -> f64 {
    watch(game, name).as_f64().unwrap()
}

fn play_until(game: &mut Harness, name: &str, value: impl Into<Value>) {
    let value = value.into();
    for _ in 0..36_000 {
        game.advance(1).unwrap();
        if watch(game, name) == value {
            return;
        }
    }
    panic!("{name} never became {value}");
}

fn walkthrough() -> Harness {
    Harness::with(|config| config.script = Some(game_file("walkthrough.txt"))).unwrap()
}

/// Taps each key in a frame of its own.
pub fn tap_all(game: &mut Harness, keys: &[Key]) {
    for key in keys {
        game.tap(*key);
        game.advance(3).unwrap();
    }
}

/// Hops to the right until the first spikes.
fn broken() -> Harness {
    let mut game = Harness::new().unwrap();
    game.press(Key::ArrowRight);
    game.advance(300).unwrap();
    game.press(Key::Space);
    play_until(&mut game, "alive", false);
    game.release(Key::ArrowRight);
    game.release(Key::Space);
    game
}

#[test]
fn the_walkthrough_wins_alike_at_30_and_144_fps() {
    let runs = ["30", "144"].map(|fps| {
        let mut command = game();
        command.args(["--headless", "--steps", "36000", "--report", "-", "--fps", fps]);
        command.arg("--script").arg(game_file("walkthrough.txt"));
        thread::spawn(move || command.output().unwrap())
    });
    let [slow, fast] = runs.map(|run| {
        let output = run.join().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        report_in(&output)
    });
    assert_eq!((&slow["watches"]["won"], &slow["watches"]["level"]), (&true.into(), &3.into()), "{slow}");
    assert_eq!((&slow["watches"], &slow["state_hash"]), (&fast["watches"], &fast["state_hash"]));
}

#[test]
fn the_walkthrough_wins_with_every_step_run_twice() {
    let mut game = Harness::with(|config| {
        (config.script, config.sync_test) = (Some(game_file("walkthrough.txt")), true)
    })
    .unwrap();
    play_until(&mut game, "won", true);
}

#[test]
fn the_next_run_can_continue_where_the_window_was_closed() {
    let folder = tempfile::tempdir().unwrap();
    let start = |script| {
        Harness::with(|config| (config.data_dir, config.script) = (Some(folder.path().into()), script))
            .unwrap()
    };
    let close = |mut game: Harness| {
        game.send(WindowEvent::CloseRequested);
        game.advance(1).unwrap();
        game.state_hash()
    };
    let mut first = start(Some(game_file("walkthrough.txt")));
    play_until(&mut first, "level", 2);
    first.advance(500).unwrap();
    let left = close(first);
    // Closing it at the offer loses nothing.
    close(start(None));

    let mut next = start(None);
    next.advance(3).unwrap();
    next.parts_mut().0.time_mut().set_scale(0.0);
    tap_all(&mut next, &[Key::Enter]);
    assert_eq!((number(&next, "level"), next.state_hash()), (2.0, left));

    let mut anew = start(None);
    anew.advance(3).unwrap();
    tap_all(&mut anew, &[Key::ArrowDown, Key::Enter]);
    assert_eq!((number(&anew, "level"), anew.view().time.is_paused()), (1.0, false));
}

#[test]
fn the_best_time_is_kept_and_a_slower_win_leaves_it() {
    let folder = tempfile::tempdir().unwrap();
    let script = fs::read_to_string(game_file("walkthrough.txt")).unwrap();
    // A restart one second in makes the same run a second longer.
    let delay = |line: &str| {
        let (time, event) = line.split_once(' ')?;
        Some(format!("{} {event}\n", time.parse::<f64>().ok()? + 1.0))
    };
    let slower: String = script.lines().filter_map(delay).chain(["1.004 tap Backspace".into()]).collect();
    let best_after = |script: &str| {
        let _ = fs::remove_file(folder.path().join("save-world.bin"));
        let mut command = game();
        command.args(["--steps", "14400", "--fps", "10", "--data-dir"]).arg(folder.path());
        let run = report(command.arg("--script").arg(write(folder.path(), "script.txt", script)));
        assert_eq!(run["watches"]["won"], true);
        run["watches"]["best_time"].as_f64().unwrap()
    };
    let (first, faster) = (best_after(&slower), best_after(&script));
    assert!((first - faster - 1.0).abs() < 0.01, "{first} and {faster}");
    assert_eq!(best_after(&slower), faster);
}

#[test]
fn time_waits_for_a_broken_robot_and_rewinding_mends_it() {
    let mut game = broken();
    game.advance(120).unwrap();
    // The run's stopwatch is kept, and goes on.
    let rewound = |game: &mut Harness| {
        let (engine, game) = game.parts_mut();
        (
            engine.time().steps(),
            engine.snapshot(game).parts[0].encode().unwrap(),
            engine.physics().describe().unwrap(),
        )
    };
    let standstill = rewound(&mut game);
    game.advance(600).unwrap();
    assert!(rewound(&mut game) == standstill);

    game.press(Key::R);
    game.advance(60).unwrap();
    assert_eq!(watch(&game, "alive"), true);
}

#[test]
fn restarting_returns_to_the_start_without_the_coins() {
    let (mut game, start) = (broken(), number(&Harness::new().unwrap(), "player_x"));
    assert!(number(&game, "coins") > 0.0);
    tap_all(&mut game, &[Key::Backspace]);
    assert_eq!((number(&game, "player_x"), number(&game, "coins")), (start, 0.0));
    assert_eq!(watch(&game, "alive"), true);
}

#[test]
fn a_key_stays_in_hand_through_a_rewind_and_coins_do_not() {
    let mut game = walkthrough();
    play_until(&mut game, "keys", 1);
    assert!(number(&game, "coins") > 0.0);
    game.parts_mut().0.frame_context().timeline.rewind(u32::MAX);
    game.advance(1).unwrap();
    assert_eq!((number(&game, "keys"), number(&game, "coins")), (1.0, 0.0));
}

#[test]
fn a_rewind_stops_at_the_start_of_the_level() {
    let mut game = walkthrough();
    play_until(&mut game, "level", 2);
    let start = number(&game, "player_x");
    game.advance(120).unwrap();
    assert!(number(&game, "player_x") > start);
    game.press(Key::R);
    game.advance(240).unwrap();
    assert_eq!((number(&game, "level"), number(&game, "player_x")), (2.0, start));
}

#[test]
fn restarting_at_the_ending_begins_a_new_game() {
    let mut game = walkthrough();
    play_until(&mut game, "won", true);
    tap_all(&mut game, &[Key::Backspace]);
    assert_eq!(["level", "keys", "coins"].map(|name| number(&game, name)), [1.0, 0.0, 0.0]);
    assert!(number(&game, "best_time") > 0.0);
}

#[test]
fn the_menu_restarts_the_level() {
    let mut game = broken();
    tap_all(&mut game, &[Key::Escape, Key::ArrowDown, Key::ArrowDown, Key::ArrowDown, Key::Enter]);
    assert_eq!((watch(&game, "alive"), game.view().time.is_paused()), (true.into(), false));
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(|entry| entry.unwrap()) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy_folder(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
    }
}

#[test]
fn saving_a_changed_map_rebuilds_the_level_around_the_robot() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&game_file("assets"), folder.path());
    let mut game = Harness::with(|config| config.assets = AssetSource::Folder(folder.path().into())).unwrap();
    let start = number(&game, "player_x");
    game.press(Key::ArrowRight);
    game.advance(60).unwrap();
    game.release(Key::ArrowRight);
    game.advance(30).unwrap();
    let (x, y) = (number(&game, "player_x"), number(&game, "player_y"));
    assert!(x > start);

    remove_ground(folder.path());
    game.advance(60).unwrap();
    assert!(number(&game, "player_x") == x && number(&game, "player_y") > y + 10.0);
}

/// Empties the first map's layer of solid tiles.
pub fn remove_ground(assets: &Path) {
    let map = assets.join("levels/garden.tmx");
    let text = fs::read_to_string(&map).unwrap();
    let tiles = text.split_once("name=\"ground\"").unwrap().1.split_once("csv\">").unwrap().1;
    let tiles = tiles.split_once('<').unwrap().0;
    fs::write(&map, text.replace(tiles, &vec!["0"; tiles.split(',').count()].join(","))).unwrap();
}

#[test]
fn the_language_chosen_in_the_menu_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Harness::with(|config| config.data_dir = Some(folder.path().into())).unwrap();
    let mut game = start();
    assert_eq!(watch(&game, "language"), "en");
    tap_all(&mut game, &[Key::Escape, Key::ArrowDown, Key::Enter, Key::ArrowRight]);
    assert!(game.view().time.is_paused());
    tap_all(&mut game, &[Key::Escape, Key::Escape]);
    assert!(!game.view().time.is_paused());
    game.finish().unwrap();
    assert_eq!(watch(&start(), "language"), "ja");
}

#[test]
fn the_font_has_every_character_of_the_code_and_the_maps() {
    let file = fs::read(game_file("assets/font.ttf")).unwrap();
    let font = ttf_parser::Face::parse(&file, 0).unwrap();
    let files = ["src", "assets/levels"].map(|folder| fs::read_dir(game_file(folder)).unwrap());
    let paths = files.into_iter().flatten().map(|entry| entry.unwrap().path());
    let texts = paths.filter(|path| path.extension().is_some_and(|kind| kind == "rs" || kind == "tmx"));
    let text: String = texts.map(|path| fs::read_to_string(path).unwrap()).collect();
    assert!(text.contains("日本語") && text.contains("月夜の城"));

    let missing: String =
        text.chars().filter(|c| !c.is_control() && font.glyph_index(*c).is_none()).collect();
    assert_eq!(missing, "", "run game/art/font.py to add these");
}
