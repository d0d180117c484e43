//! The panels, by real clicks and keys.

use super::*;

#[test]
fn a_field_of_the_tree_is_edited_and_the_game_gets_none_of_the_keys_and_clicks() {
    let mut play = start(|_| {});
    open(&mut play);
    click(&mut play, "level");
    assert_eq!(field_of(&play, "lives").0, "3");
    type_in(&mut play, "lives", "42");
    type_in(&mut play, "mood", "Cross");
    assert_eq!((play.game().level.lives, play.game().level.mood), (42, Mood::Cross));
    assert_eq!((&play.game().presses[..], &play.game().typed[..]), (&[][..], ""));

    play.tap(Key::Digit7);
    click_at(&mut play, vec2(300.0, 150.0));
    assert_eq!(play.game().presses, [Key::Digit7.into(), MouseButton::Left.into()]);
}

#[test]
fn a_value_that_the_type_refuses_changes_nothing_and_is_explained() {
    let mut play = start(|_| {});
    open(&mut play);
    click(&mut play, "level");
    type_in(&mut play, "lives", "300");
    place_of(&play, "`level.lives`: ");
    type_in(&mut play, "mood", "Glad");
    place_of(&play, "`level.mood`: unknown variant `Glad`, expected `Calm` or `Cross`");
    assert_eq!((play.game().level.lives, play.game().level.mood), (3, Mood::Calm));
}

#[test]
fn a_key_that_was_held_before_a_field_took_the_keyboard_is_released() {
    let mut play = start(|_| {});
    open(&mut play);
    click(&mut play, "level");
    play.press(Key::D);
    let (_, field) = field_of(&play, "mood");
    click_at(&mut play, field);
    assert!(play.view().input.down(Key::D));
    play.release(Key::D);
    play.advance(1).unwrap();
    assert!(!play.view().input.down(Key::D));
}

#[test]
fn a_clicked_body_is_shown_in_the_tree_and_can_be_moved() {
    let mut play = start(|_| {});
    open(&mut play);
    click_at(&mut play, vec2(505.0, FLOOR));
    play.advance(30).unwrap();
    assert_eq!(play.game().presses, []);
    place_of(&play, "Dynamic, tag 0");
    let body = play.game().level.crates[0];
    assert!(
        texts(&play).iter().filter(|(text, _)| text.starts_with("BodyId")).count() == 2,
        "`crates` is closed"
    );
    type_in(&mut play, "position", "600");
    assert!((play.view().physics.position(body).unwrap().x - 600.0).abs() < 0.1);

    click(&mut play, "Click a body");
    click_at(&mut play, vec2(400.0, FLOOR));
    assert_eq!(play.game().presses, [MouseButton::Left.into()]);
}

#[test]
fn the_track_is_dragged_to_seek_and_to_mark_a_loop_that_a_slider_then_changes() {
    let mut play = start(|_| {});
    let first = jump(&mut play);
    open(&mut play);
    let loop_lane = place_of(&play, "Drag here").y;
    // The track shows ten seconds between its margins.
    let at = |step: f32, y| vec2(8.0 + step * 984.0 / 1200.0, y);
    drag(&mut play, at(100.0, loop_lane - 20.0), at(60.0, loop_lane - 20.0));
    assert_eq!(play.view().time.steps(), 60);

    drag(&mut play, at(20.0, loop_lane), at(140.0, loop_lane));
    assert_eq!(apex(&mut play, 125), first);
    let shown_height = |play: &Harness| {
        texts(play).iter().find_map(|(text, _)| text.strip_suffix(" up")?.parse::<f32>().ok()).unwrap()
    };
    assert!((shown_height(&play) - first).abs() < 0.3, "the path is the hero's, and not the first body's");

    let right_of_middle = field_of(&play, "jump_speed").1 - vec2(55.0, 0.0);
    click_at(&mut play, right_of_middle);
    let shown = shown_height(&play);
    assert!(shown > first + 10.0 && (apex(&mut play, 125) - shown).abs() < 0.3, "{first} became {shown}");

    click(&mut play, "Reset");
    assert_eq!(apex(&mut play, 125), first);
    play.tap(Key::F2);
    play.advance(200).unwrap();
    assert!(play.view().time.steps() > 200);
}

#[test]
fn a_change_from_the_games_own_window_is_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.takt");
    let mut play = start(|config| config.record = Some(file.clone()));
    open(&mut play);
    click(&mut play, "Nine lives");
    assert_eq!((play.game().level.lives, &play.game().presses[..]), (9, &[][..]));
    play.finish().unwrap();

    let mut replay = start(|config| config.replay = Some(file));
    replay.advance(1000).unwrap();
    assert!(replay.has_quit() && replay.game().level.lives == 9);
}

#[test]
fn when_it_is_off_its_key_is_the_games() {
    let mut play = Harness::new().unwrap();
    open(&mut play);
    assert_eq!((&play.game().presses[..], texts(&play).len()), (&[Key::F1.into()][..], 0));
}
