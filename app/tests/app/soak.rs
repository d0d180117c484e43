//! Long runs under random input: memory levels off, and the replay agrees. For the two longest:
//! `cargo test --release -p app --test app soak -- --ignored --nocapture`.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use engine_core::assets::AssetSource;
use engine_core::input::InputEvent;
use engine_core::prelude::*;
use engine_core::testing::HeapUse;
use engine_input::Script;

use crate::play::Play;
use crate::walkthrough::{Harness, copy_folder, game_file, number, tap_all};

const KEYS: [Key; 6] = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowRight, Key::ArrowDown, Key::Space, Key::R];
const NEW_GAME: [Key; 6] =
    [Key::Escape, Key::ArrowDown, Key::ArrowDown, Key::ArrowDown, Key::ArrowDown, Key::Enter];
const MAPS: [&str; 3] = ["levels/garden.tmx", "levels/ramparts.tmx", "levels/clock_tower.tmx"];
const STEPS_BETWEEN_SAVES: u64 = 1000;
/// A file reloads within 16 frames, and the game sees that in the next.
const RELOAD_FRAMES: u64 = 17;

/// Fails unless the second half of `samples` stays within a twentieth of the first half's peak.
pub fn assert_levels_off(samples: &[isize]) {
    let (early, late) = samples.split_at(samples.len() / 2);
    let [early, late] = [early, late].map(|half| *half.iter().max().unwrap());
    println!("memory peaked at {early} bytes in the first half, and {late} in the second");
    assert!(late <= early + early / 20, "{samples:?}");
}

/// Without the pages of files, which the kernel may drop at any time and so hide a leak.
pub fn resident_bytes(process: u32) -> isize {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let kibibytes = status.split_once("RssAnon:").unwrap().1.split_whitespace().next().unwrap();
    kibibytes.parse::<isize>().unwrap() << 10
}

/// Random keys would never reach a door, so this follows the walkthrough, from the start of a game.
fn walk_to_level(play: &mut Harness, level: u32) {
    let (mut script, mut events) = (Script::read(&game_file("walkthrough.txt")).unwrap(), Vec::new());
    for step in 1.. {
        if number(play, "level") == f64::from(level) {
            return;
        }
        assert!(!script.is_finished(), "the walkthrough did not reach level {level}");
        script.play_before(Duration::from_secs(step) / 120, &mut events);
        events.drain(..).for_each(|timed| play.send(engine_core::TimedEvent { at: None, ..timed }));
        play.advance(1).unwrap();
    }
}

fn mash_keys(play: &mut Harness, random: &mut Random, steps: u64) {
    for _ in 0..steps {
        if random.chance(0.1) {
            let key = KEYS[random.below(KEYS.len() as u32) as usize];
            play.send(InputEvent::Key(key, random.chance(if key == Key::R { 0.15 } else { 0.6 })));
        }
        if random.chance(0.0005) {
            play.tap(Key::Backspace);
        }
        play.advance(1).unwrap();
    }
}

/// Saves the map of `level` with `revision` as a property, and two other files as they are.
fn save_files(assets: &Path, level: usize, revision: usize) {
    let marked = format!(r#"<properties><property name="revision" value="{revision}"/>"#);
    let text = fs::read_to_string(game_file("assets").join(MAPS[level - 1])).unwrap();
    fs::write(assets.join(MAPS[level - 1]), text.replacen("<properties>", &marked, 1)).unwrap();
    for file in ["hero.aseprite", "rewind.wgsl"] {
        let file = File::options().write(true).open(assets.join(file)).unwrap();
        file.set_modified(SystemTime::now()).unwrap();
    }
}

/// Plays game after game, each to some level and then at random while its map is edited, and replays it all.
fn soak(games: u32, random_steps: u64) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    let (assets, recording) = (folder.path().join("assets"), folder.path().join("soak.takt"));
    copy_folder(&game_file("assets"), &assets);
    let configure = |config: &mut Config| config.assets = AssetSource::Folder(assets.clone());
    let mut play = Harness::with(|config| {
        configure(config);
        config.record = Some(recording.clone());
    })
    .unwrap();

    let (mut random, mut memory) = (Random::new(1), Vec::with_capacity(games as usize));
    let saves_a_game = random_steps / STEPS_BETWEEN_SAVES;
    let mut saves = Vec::with_capacity(games as usize * saves_a_game as usize);
    let start = HeapUse::so_far().growth;
    for game in 0..games {
        walk_to_level(&mut play, 3 - game % 3);
        for _ in 0..saves_a_game {
            let (level, version) = (number(&play, "level"), number(&play, "map_version"));
            save_files(&assets, level as usize, saves.len());
            saves.push((play.view().time.elapsed(), level as usize));
            mash_keys(&mut play, &mut random, RELOAD_FRAMES);
            assert_eq!([number(&play, "level"), number(&play, "map_version")], [level, version + 1.0]);
            mash_keys(&mut play, &mut random, STEPS_BETWEEN_SAVES - RELOAD_FRAMES);
        }

        KEYS.into_iter().for_each(|key| play.release(key));
        tap_all(&mut play, &NEW_GAME);
        // Here the rewind history is empty, so the samples differ by what has leaked.
        memory.push(HeapUse::so_far().growth - start);
        play.tap(Key::Backspace);
    }
    assert_levels_off(&memory);

    let (hash, lasted) = (play.state_hash(), play.view().time.elapsed());
    play.finish().unwrap();
    // A recording holds no files, so its replay gets the same edits at the same moments.
    copy_folder(&game_file("assets"), &assets);
    let mut replay = Harness::with(|config| {
        configure(config);
        config.replay = Some(recording.clone());
    })
    .unwrap();
    for (revision, &(at, level)) in saves.iter().enumerate() {
        while replay.view().time.elapsed() < at && !replay.has_quit() {
            replay.advance(1).unwrap();
        }
        save_files(&assets, level, revision);
    }
    println!("the map in play was reloaded {} times", saves.len());
    replay.advance(u64::MAX).unwrap();
    assert_eq!((replay.state_hash(), replay.view().time.elapsed()), (hash, lasted));
    lasted.as_secs() * 120
}

#[test]
fn six_games_leave_memory_level_and_replay() {
    soak(6, 2000);
}

#[test]
#[ignore = "takes many minutes"]
fn ten_million_steps_leave_memory_level_and_replay() {
    let steps = soak(300, 31_000);
    println!("{steps} steps");
    assert!(steps > 10_000_000);
}

#[test]
#[ignore = "takes twenty minutes"]
fn twenty_minutes_in_a_window_leave_memory_level_and_replay() {
    let Some(mut play) = Play::start() else { return };
    let (start, mut random, mut memory) = (Instant::now(), Random::new(1), Vec::new());
    while start.elapsed() < Duration::from_secs(20 * 60) {
        let keys = ["Left", "Right", "Right", "Down", "space", "space", "r", "BackSpace", "F3"];
        let key = keys[random.below(keys.len() as u32) as usize];
        let way = if random.chance(0.5) { "keydown" } else { "keyup" };
        play.desktop.xdotool(&format!("{way} {key} sleep 0.2"));
        memory.push(resident_bytes(play.process.0.id()));
    }
    assert_levels_off(&memory);
    let played = play.interrupt();
    println!("{played}");
    play.assert_replays_to(&played);
}
