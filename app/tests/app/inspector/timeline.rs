use engine_core::assets::AssetSource;
use engine_core::testing::logs;

use super::*;
use crate::sandbox::{self, PLAY_KEYS, fiddle};
use crate::walkthrough::{self, copy_folder, game_file, number, remove_ground};

/// Keys whose steps rewind, save and restore.
const TIME_KEYS: [Key; 3] = [Key::R, Key::C, Key::L];

fn sandbox(change: impl FnOnce(&mut Config)) -> sandbox::Harness {
    sandbox::Harness::with(|config| {
        config.inspector = true;
        change(config);
    })
    .unwrap()
}

/// Plays at random, and returns the hash at each position.
fn play_at_random(play: &mut sandbox::Harness, seed: u64, steps: usize) -> Vec<u64> {
    let (mut random, keys) = (Random::new(seed), [&PLAY_KEYS[..], &TIME_KEYS].concat());
    let mut hashes = vec![play.state_hash()];
    for _ in 0..steps {
        fiddle(play, &mut random, &keys);
        play.advance(1).unwrap();
        hashes.push(play.state_hash());
    }
    hashes
}

#[test]
fn every_position_comes_back_as_it_was_seen_in_any_order() {
    let mut play = sandbox(|_| {});
    let hashes = play_at_random(&mut play, 1, 600);
    let mut random = Random::new(2);
    for position in (0..80).map(|_| random.below(601).into()).chain([0, 600]) {
        order(&mut play, Order::Seek(position));
        assert_eq!(play.state_hash(), hashes[position as usize], "at {position}");
    }
    order(&mut play, Order::Seek(200));
    order(&mut play, Order::Play);
    for hash in &hashes[201..] {
        play.advance(1).unwrap();
        assert_eq!(play.state_hash(), *hash);
    }
    play.advance(10).unwrap();
    assert_eq!(play.state_hash(), hashes[600], "it stops at the end");
}

#[test]
fn steps_that_are_worked_out_anew_serve_the_games_rewinds_and_slots() {
    let mut play = sandbox(|_| {});
    play.tap(Key::C);
    play.advance(1).unwrap();
    // Steps that are worked out anew see the window as it is now, so it stays as it is.
    let (mut random, keys) = (Random::new(3), [&PLAY_KEYS[..], &TIME_KEYS].concat());
    for _ in 0..700 {
        let key = keys[random.below(keys.len() as u32) as usize];
        play.send(InputEvent::Key(key, random.chance(0.2)));
        play.advance(1).unwrap();
    }
    let hash = play.state_hash();
    order(&mut play, Order::Seek(0));
    order(&mut play, Order::Set(vec!["world".into(), "luck".into()], 0.into()));
    order(&mut play, Order::Seek(701));
    assert_ne!(play.state_hash(), hash, "one frame does not work out so many");
    play.advance(1).unwrap();
    assert_eq!(play.state_hash(), hash);
}

#[test]
fn what_frame_update_does_while_it_is_held_is_not_kept() {
    let mut play = sandbox(|_| {});
    play.advance(20).unwrap();
    order(&mut play, Order::Seek(10));
    play.tap(Key::G);
    play.advance(2).unwrap();
    order(&mut play, Order::TakeOver);
    assert_eq!((play.game().world.wind, play.view().time.steps()), (0.0, 10));
}

#[test]
fn after_a_take_over_the_game_rewinds_through_its_true_past() {
    let mut play = start(|_| {});
    play.advance(100).unwrap();
    order(&mut play, tweak(1.0, 2.0));
    order(&mut play, set("lives", 5));
    play.advance(100).unwrap();
    order(&mut play, Order::Seek(150));
    order(&mut play, tweak(1.0, 3.0));
    order(&mut play, Order::TakeOver);
    play.advance(20).unwrap();

    play.press(Key::R);
    let warnings = logs::warnings(|| {
        for step in (0..170_u16).rev() {
            play.advance(1).unwrap();
            let level = &play.game().level;
            let odometer = step + step.saturating_sub(100) + step.saturating_sub(150);
            assert_eq!((play.view().time.steps(), level.odometer), (step.into(), odometer.into()));
            assert!(step == 101 || level.lives == if step > 101 { 5 } else { 3 });
        }
    });
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn a_take_over_drops_the_future_and_an_edit_works_it_out_again() {
    let mut play = start(|_| {});
    play.advance(200).unwrap();
    order(&mut play, Order::Seek(50));
    order(&mut play, set("odometer", 1000.0));
    order(&mut play, Order::Seek(200));
    assert_eq!(play.game().level.odometer, 1150.0);
    order(&mut play, Order::Seek(49));
    assert_eq!(play.game().level.odometer, 49.0);
    order(&mut play, Order::TakeOver);
    play.advance(11).unwrap();
    order(&mut play, Order::Seek(200));
    assert_eq!(play.game().level.odometer, 60.0);
}

#[test]
fn a_loop_repeats_its_input_and_follows_a_tweak_and_a_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("gusts.txt"), "").unwrap();
    let mut play = start(|config| config.assets = AssetSource::Folder(folder.path().into()));
    let first = jump(&mut play);
    order(&mut play, Order::Loop(20..140));
    play.tap(Key::Space);
    assert_eq!([apex(&mut play, 121), apex(&mut play, 121)], [first; 2]);

    order(&mut play, tweak(300.0, 400.0));
    let higher = apex(&mut play, 121);
    assert!((higher / first - 16.0 / 9.0).abs() < 0.05, "{first} became {higher}");
    order(&mut play, tweak(300.0, 300.0));
    assert_eq!(apex(&mut play, 121), first);

    std::fs::write(folder.path().join("gusts.txt"), "x").unwrap();
    play.advance(30).unwrap();
    assert_eq!(apex(&mut play, 121), higher);
    order(&mut play, Order::Seek(19));
    assert_eq!(play.game().level.gusts, 0, "the past before the loop is as it was");
}

#[test]
fn unwinds_jump_loops_through_a_tweak_and_a_change_to_its_map() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&game_file("assets"), folder.path());
    let mut play = walkthrough::Harness::with(|config| {
        (config.inspector, config.assets) = (true, AssetSource::Folder(folder.path().into()));
    })
    .unwrap();
    play.advance(40).unwrap();
    let floor = number(&play, "player_y");
    let heights = |play: &mut walkthrough::Harness| {
        let next_height = |_| {
            play.advance(1).unwrap();
            floor - number(play, "player_y")
        };
        (0..91).map(next_height).fold((0.0, 0.0), |(low, high), now| (now.min(low), now.max(high)))
    };
    play.press(Key::Space);
    assert!((heights(&mut play).1 - 42.0).abs() < 0.5);
    play.release(Key::Space);
    order(&mut play, Order::Loop(35..125));
    order(&mut play, tweak(42.0, 30.0));
    let (low, high) = heights(&mut play);
    assert!(low > -0.5 && (high - 30.0).abs() < 0.5, "{low} to {high}");

    remove_ground(folder.path());
    play.advance(30).unwrap();
    assert!(heights(&mut play).0 < -10.0);
}

#[test]
fn a_recording_repeats_all_that_the_inspector_did_or_says_that_it_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.takt");
    let mut play = start(|config| config.record = Some(file.clone()));
    jump(&mut play);
    let hero = play.game().level.hero;
    let shove = Order::Body(hero, app::inspector::BodyField::VelocityX, -80.0);
    for step in
        [tweak(1.0, 4.0), shove, Order::Loop(20..140), tweak(300.0, 350.0), set("lives", 1), Order::TakeOver]
    {
        order(&mut play, step);
        play.advance(37).unwrap();
    }
    let hash = play.state_hash();
    play.finish().unwrap();

    let mut replay = start(|config| config.replay = Some(file.clone()));
    replay.advance(1000).unwrap();
    assert_eq!((replay.has_quit(), replay.state_hash()), (true, hash));

    let error = Harness::with(|config| config.replay = Some(file)).unwrap().advance(1000).unwrap_err();
    assert!(error.to_string().starts_with("the inspector changed this run at step 150"), "{error}");
}

#[test]
fn the_oldest_steps_go_when_it_is_over_the_budget() {
    let mut play = start(|config| config.rewind_budget = 100_000);
    play.advance(2000).unwrap();
    order(&mut play, Order::Seek(0));
    let oldest = play.view().time.steps();
    assert!((1000..1900).contains(&oldest) && play.game().level.odometer == oldest as f32, "{oldest}");
}

#[test]
fn without_a_history_it_refuses_to_hold_and_still_edits() {
    let mut play = start(|config| config.rewind_budget = 0);
    let warnings = logs::warnings(|| order(&mut play, Order::Hold));
    assert!(warnings[0].contains("rewind_budget"), "{warnings:?}");
    order(&mut play, set("lives", 8));
    assert_eq!((play.view().time.steps(), play.game().level.lives), (2, 8));
}
