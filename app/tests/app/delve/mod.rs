//! Plays the example `delve`.

#[path = "../../../examples/delve/main.rs"]
#[expect(dead_code, reason = "its `main` is not run")]
mod example;
mod screens;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use engine_core::prelude::*;
use example::Kind;
use serde_json::Value;

use crate::online::processes::Machine;
use crate::process::{self, report, write};
use crate::soak::{assert_levels_off, resident_bytes};

type Harness = app::Harness<example::Delve>;

/// A little past the walkthrough's end.
const STEPS: &str = "9000";

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name)
}

fn delve(script: &Path, steps: &str) -> Command {
    let mut command = process::example("delve");
    command.args(["--steps", steps, "--script"]).arg(script);
    command
}

/// Both machines play `script`, and record to `folder`.
fn start_match(script: &Path, steps: &str, loss: &str, folder: &Path) -> [Machine; 2] {
    let start = |name: &str, role: [&str; 2]| {
        let mut command = delve(script, steps);
        command.args(role).args(["--net-lag", "150", "--net-loss", loss, "--record"]);
        Machine::start(command.arg(folder.join(name)))
    };
    let mut host = start("host", ["--host", "127.0.0.1:0"]);
    let guest = start("guest", ["--join", &host.address()]);
    [host, guest]
}

/// The host's report, once both machines and both replays have ended on one hash.
fn finish_match(machines: [Machine; 2], folder: &Path) -> Value {
    let ends = machines.map(Machine::finish);
    for (name, (status, run, log)) in ["host", "guest"].into_iter().zip(&ends) {
        assert!(*status == Some(0) && !log.contains("warn"), "{name}: {log}");
        let replayed = report(process::example("delve").arg("--replay").arg(folder.join(name)));
        assert_eq!([&run["state_hash"], &replayed["state_hash"]], [&ends[0].1["state_hash"]; 2]);
    }
    ends[0].1.clone()
}

#[test]
fn the_walkthrough_wins_with_every_step_run_twice() {
    let run = report(delve(&file("delve/walkthrough.txt"), STEPS).arg("--sync-test"));
    assert_eq!(run["watches"]["won"], true, "{run}");
}

#[test]
fn the_walkthrough_wins_online_with_lag() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        finish_match(start_match(&file("delve/walkthrough.txt"), STEPS, "0", folder.path()), folder.path());
    assert!(run["watches"]["won"] == true && run["watches"]["players"] == 2, "{run}");
    assert!(run["net"]["rollbacks"].as_u64() > Some(0), "{run}");
}

#[test]
#[ignore = "takes many minutes"]
fn an_hour_online_under_loss_leaves_memory_level_and_replays() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(1));
    let (mut script, mut time) = (fs::read_to_string(file("delve/walkthrough.txt")).unwrap(), 75.0);
    // Enter begins again at the end, passes the title and the dialogue, and moves what is in the bag.
    let keys = ["W", "A", "S", "D", "Space", "Space", "ShiftLeft", "Q", "E", "Enter"];
    while time < 3600.0 {
        let is_at_menu = time < 80.0;
        let key = if is_at_menu { "Enter" } else { random.pick(&keys).unwrap() };
        let edge = if is_at_menu { "tap" } else { random.pick(&["down", "up", "tap"]).unwrap() };
        writeln!(script, "{time} {edge} {key}").unwrap();
        time += random.range(0.1..0.4);
    }
    let mut machines = start_match(&write(folder.path(), "keys.txt", &script), "432000", "10", folder.path());
    let (host, mut memory) = (&mut machines[0].process.0, Vec::new());
    while host.try_wait().unwrap().is_none() {
        memory.push(resident_bytes(host.id()));
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
    assert_levels_off(&memory);
    let run = finish_match(machines, folder.path());
    println!("{run}");
    assert!(run["steps"] == 432_000 && run["net"]["rollbacks"].as_u64() > Some(1000), "{run}");
}

#[test]
fn in_every_dungeon_the_warden_can_reach_every_brazier_and_the_start() {
    for seed in 0..40 {
        let game = Harness::with(|config| config.seed = Some(seed)).unwrap();
        let world = &game.game().world;
        let places = |kind| world.things.iter().filter(move |thing| thing.kind == kind).map(|it| it.at.get());
        let lair = places(Kind::Statue).next().unwrap();
        let goals = places(Kind::Brazier).chain([world.hearth]);
        assert_eq!(goals.filter_map(|goal| world.nav.route(lair, goal, 24.0)).count(), 4, "seed {seed}");
    }
}

#[test]
fn both_languages_have_the_same_messages_and_the_font_has_their_letters() {
    let [english, french] =
        ["en", "fr"].map(|code| fs::read_to_string(file(&format!("assets/delve/text/{code}.ftl"))).unwrap());
    let keys = |text: &str| {
        BTreeSet::from_iter(text.lines().filter_map(|line| Some(line.split_once(" =")?.0.to_owned())))
    };
    assert_eq!(keys(&english), keys(&french));
    let font = fs::read(file("assets/delve/font.ttf")).unwrap();
    let font = ttf_parser::Face::parse(&font, 0).unwrap();
    let is_missing = |letter: &char| !letter.is_control() && font.glyph_index(*letter).is_none();
    assert_eq!(String::from_iter(english.chars().chain(french.chars()).filter(is_missing)), "");
}
