//! Plays the sample game on a phone's screen, with nothing but fingers.

use std::fs;

use engine_core::prelude::*;
use engine_core::window::WindowEvent;

use crate::walkthrough::{Harness, game_file, number, watch};

/// Its size, and what the notch and the home bar cover, in logical pixels.
type Phone = (UVec2, [f32; 4]);

const UPRIGHT: Phone = (uvec2(390, 844), [47.0, 0.0, 34.0, 0.0]);
const SIDEWAYS: Phone = (uvec2(844, 390), [0.0, 47.0, 21.0, 47.0]);
const SCALE: u32 = 3;

fn hold(game: &mut Harness, (size, insets): Phone) {
    game.send(WindowEvent::ScaleFactor(SCALE as f32));
    game.send(WindowEvent::Resized(size * SCALE));
    game.send(WindowEvent::Insets(insets.map(|inset| inset * SCALE as f32)));
    game.advance(1).unwrap();
}

fn start(phone: Phone, change: impl FnOnce(&mut Config)) -> Harness {
    let mut game = Harness::with(change).unwrap();
    hold(&mut game, phone);
    game
}

fn control(game: &Harness, action: &str) -> Vec2 {
    game.view().input.touch_pixel(action).unwrap()
}

fn tap(game: &mut Harness, pixel: Vec2) {
    game.touch(0, pixel);
    game.advance(3).unwrap();
    game.lift(0);
    game.advance(3).unwrap();
}

/// Plays the walkthrough up to a step, with a finger in place of each key.
fn walk_through(game: &mut Harness, last_step: u64) {
    let keys = [("ArrowLeft", "left"), ("ArrowRight", "right"), ("Space", "jump"), ("KeyR", "rewind")];
    let mut frame = 1;
    for line in fs::read_to_string(game_file("walkthrough.txt")).unwrap().lines() {
        let [time, edge, key] = line.split(' ').collect::<Vec<_>>()[..] else { continue };
        let Ok(step) = time.parse().map(|seconds: f64| (seconds * 120.0) as u64) else { continue };
        if step >= last_step {
            break;
        }
        game.advance(step - std::mem::replace(&mut frame, step)).unwrap();
        let finger = keys.iter().position(|(name, _)| *name == key).unwrap();
        match edge {
            "down" => game.touch(finger as u64, control(game, keys[finger].1)),
            _ => game.lift(finger as u64),
        }
    }
    game.advance(last_step - frame).unwrap();
}

#[test]
fn the_game_is_won_by_touch_held_either_way() {
    for phone in [UPRIGHT, SIDEWAYS] {
        let mut game = start(phone, |_| {});
        walk_through(&mut game, 95 * 120);
        assert_eq!(watch(&game, "won"), true);
        let again = control(&game, "restart");
        tap(&mut game, again);
        assert_eq!((number(&game, "level"), watch(&game, "won")), (1.0, false.into()));
    }
}

#[test]
fn a_recording_of_touches_replays() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.takt");
    let mut game = start(UPRIGHT, |config| config.record = Some(file.clone()));
    walk_through(&mut game, 600);
    let played = (number(&game, "player_x"), game.state_hash());
    assert!(played.0 > 300.0, "{played:?}");
    game.finish().unwrap();

    let mut again = Harness::with(|config| config.replay = Some(file)).unwrap();
    again.advance(700).unwrap();
    assert_eq!((number(&again, "player_x"), again.state_hash()), played);
}

#[test]
fn the_controls_keep_apart_and_to_the_safe_area_as_the_phone_turns() {
    let mut game = Harness::with(|config| config.show_fps = true).unwrap();
    for phone in [UPRIGHT, SIDEWAYS, (uvec2(568, 320), [0.0, 0.0, 0.0, 90.0])] {
        hold(&mut game, phone);
        let (safe, zones) = (game.view().window.safe_pixels(), &game.view().input.menu().touch_zones);
        assert_eq!(safe.min, vec2(phone.1[3], phone.1[0]) * SCALE as f32);
        assert_eq!(zones.len(), 5);
        for (index, zone) in zones.iter().enumerate() {
            let reach = Rect::centered(zone.center, Vec2::splat(2.0 * zone.reach));
            assert!(safe.contains(reach.min) && safe.contains(reach.max), "{zone:?}");
            assert!(
                zones[..index]
                    .iter()
                    .all(|other| other.center.distance(zone.center) > 1.5 * zone.reach.min(other.reach))
            );
        }
    }
    // The notch is wider than the black bar beside the picture, which is 0 here.
    let safe = game.view().window.safe_area();
    assert!(
        safe.min.abs_diff_eq(vec2(90.0 * 400.0 / 568.0, 0.0), 0.1) && safe.max == vec2(400.0, 225.0),
        "{safe:?}"
    );
}
