//! What differs from one player's machine to the next.

use engine_core::input::InputEvent;
use engine_core::prelude::*;
use engine_core::testing::{FakeRenderer, Journal, wait_for};
use engine_core::{Starter, Subsystems};

use crate::play::Play;

type Game = app::Harness<game::Game>;

/// Each text of the latest frame, with the box that it covers in the units that it was drawn in.
fn texts(game: &mut Game) -> Vec<(String, Rect)> {
    let (canvas, view) = game.parts_mut().0.canvas();
    let records = canvas.records();
    let texts = records.texts.iter().map(|text| {
        let size = view.assets.measure(records.string(text), &text.style);
        let min = text.position - text.pivot * size;
        (records.string(text).into(), Rect { min, max: min + size })
    });
    texts.collect()
}

fn tap_all(game: &mut Game, keys: &[Key]) {
    for key in keys {
        game.tap(*key);
        game.advance(2).unwrap();
    }
}

#[test]
fn under_vsync_a_frame_ends_by_waiting_for_the_next_image() {
    for (vsync, calls) in
        [(true, &["render.render", "render.acquire_ahead"][..]), (false, &["render.render"])]
    {
        let journal = Journal::default();
        let renderer = FakeRenderer::new(journal.clone());
        let swap = |subsystems: &mut Subsystems| subsystems.render = Starter::new(|_| Ok(renderer));
        let mut game = Game::on(|config| config.vsync = vsync, swap).unwrap();
        journal.take();
        game.advance(1).unwrap();
        assert_eq!(journal.take(), calls);
    }
}

#[test]
fn a_layout_that_was_learnt_is_known_in_the_first_frame_of_the_next_run() {
    let folder = tempfile::tempdir().unwrap();
    let first_label = |learnt: Option<char>| {
        let mut game = Game::with(|config| config.data_dir = Some(folder.path().into())).unwrap();
        game.advance(1).unwrap();
        let label = game.view().input.label(Key::W);
        learnt.into_iter().for_each(|cap| game.send(InputEvent::KeyCap(Key::W, cap)));
        game.advance(1).unwrap();
        game.finish().unwrap();
        label
    };
    assert_eq!([Some('z'), None, Some('w'), None].map(first_label), ["W", "Z", "Z", "W"]);
}

#[test]
fn the_size_of_a_maximised_window_is_not_stored() {
    let Some(mut play) = Play::start() else { return };
    let settings = |play: &Play| std::fs::read_to_string(play.file("data/settings.toml")).unwrap_or_default();
    play.desktop.xdotool(&format!("windowsize {} 777 555", play.window));
    wait_for("the size to be stored", || settings(&play).contains("777").then_some(()));
    play.desktop.run("wmctrl", &["-ir", &play.window, "-b", "add,maximized_vert,maximized_horz"]).unwrap();
    wait_for("the window to grow", || (play.pixels().len() > 1280 * 700).then_some(()));
    play.play_a_second();
    play.interrupt();
    assert!(settings(&play).contains("777"), "{}", settings(&play));
}

#[test]
fn the_debug_panel_fits_a_low_or_small_window() {
    for size in [uvec2(1200, 675), uvec2(900, 300), uvec2(320, 240)] {
        let mut game = Game::with(|config| (config.size, config.debug_overlay) = (size, true)).unwrap();
        game.tap(Key::F3);
        game.advance(1).unwrap();
        let texts = texts(&mut game);
        let panel = &texts[texts.iter().position(|(text, _)| text == "window").unwrap()..];
        assert!(panel.iter().any(|(text, _)| text == "language"), "the last watch is missing");
        for (text, place) in panel {
            assert!(place.max.cmple(size.as_vec2()).all() && !text.contains("-0.0"), "{text} at {place:?}");
        }
    }
}

#[test]
fn a_hint_with_long_key_names_stays_on_the_screen_and_one_row_resets_them() {
    let mut game = Game::new().unwrap();
    let defaults = game.view().input.bindings().clone();
    let input = game.parts_mut().0.frame_context().input;
    for (action, key) in
        [("left", Key::NumpadMultiply), ("right", Key::NumpadSubtract), ("jump", Key::NumpadDecimal)]
    {
        input.rebind(action, key).unwrap();
    }
    tap_all(&mut game, &[Key::Escape, Key::Escape]);
    game.press(Key::NumpadSubtract);
    let hint = (0..240).find_map(|_| {
        game.advance(1).unwrap();
        texts(&mut game).into_iter().find(|(text, _)| text.contains("Run with"))
    });
    let (text, place) = hint.expect("the first sign is passed");
    assert!(text.contains("Multiply") && place.min.x >= 8.0 && place.max.x <= 392.0, "{text} at {place:?}");

    let (up, down) = (Key::ArrowUp, Key::ArrowDown);
    tap_all(&mut game, &[Key::Escape, down, down, Key::Enter, up, up, Key::Enter]);
    assert_eq!(*game.view().input.bindings(), defaults);
}
