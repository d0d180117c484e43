use engine_core::assets::INLINE_IMAGE;
use engine_core::input::{PadEvent, PadId};
use engine_core::testing::HeapUse;

use super::*;

fn bag(game: &Harness<Inventory>, player: usize) -> String {
    game.game().heroes[player].bag.iter().map(|gem| gem.map_or('.', |gem| ['R', 'J', 'O'][gem])).collect()
}

#[test]
fn keys_and_a_pad_lift_a_gem_and_move_sell_or_put_it_back() {
    let keys = [Key::I, Key::Enter, Key::Escape, Key::D, Key::S, Key::A].map(Control::from);
    let pad = [
        PadButton::North,
        PadButton::South,
        PadButton::East,
        PadButton::Right,
        PadButton::Down,
        PadButton::Left,
    ];
    for [open, confirm, back, right, down, left] in [keys, pad.map(Control::from)] {
        let mut game = named(|config| config.sync_test = true);
        tap(&mut game, [open, confirm, right, back]);
        assert!(game.game().screens[0].is_bag_open && bag(&game, 0) == "RJ......");
        tap(&mut game, [confirm, down, left, left, confirm]);
        assert_eq!(bag(&game, 0), "R......J", "left goes round within the row");
        tap(&mut game, [confirm, confirm]);
        assert_eq!((&*bag(&game, 0), game.game().heroes[0].gold), ("R.......", 1));
        tap(&mut game, [right, down, down]);
        tap(&mut game, [back]);
        assert!(!game.game().screens[0].is_bag_open);
    }
}

#[test]
fn the_mouse_and_a_finger_drag_a_gem_or_tap_both_ends() {
    for pointer in [Pointer::Mouse, Pointer::Finger] {
        let mut game = named(|_| {});
        let open = place(&game, "Open bag");
        pointer.trace(&mut game, &[open]);
        let [ruby, jade, sell] = ["Ruby", "Jade", "Sell"].map(|text| place(&game, text));
        let third = jade + (jade - ruby);
        pointer.trace(&mut game, &[ruby, jade, third]);
        assert_eq!(bag(&game, 0), ".JR.....", "{pointer:?}");
        pointer.trace(&mut game, &[jade]);
        pointer.trace(&mut game, &[ruby]);
        assert_eq!(bag(&game, 0), "J.R.....");
        pointer.trace(&mut game, &[ruby, jade, vec2(5.0, 700.0)]);
        pointer.trace(&mut game, &[third, jade, sell]);
        assert_eq!((&*bag(&game, 0), game.game().heroes[0].gold), ("J.......", 1));
    }
}

#[test]
fn a_tooltip_follows_the_focus_or_the_cursor_after_a_moment() {
    let mut game = named(|_| {});
    tap(&mut game, [Key::I]);
    assert!(!shows(&mut game, "Ruby"));
    game.advance(40).unwrap();
    assert!(shows(&mut game, "Ruby"));
    let bar = place(&game, "0 gold");
    send(&mut game, InputEvent::CursorAt(bar));
    assert!(shows(&mut game, "0 gold") && !shows(&mut game, "Ruby"));
}

#[test]
fn a_dialogue_reveals_its_text_and_only_then_takes_an_answer() {
    let mut game = named(|_| {});
    tap(&mut game, [Key::E]);
    game.advance(60).unwrap();
    assert!(shows(&mut game, "Take a gem, Ada") && !shows(&mut game, "free") && !shows(&mut game, "Jade"));
    tap(&mut game, [Key::Enter]);
    assert!(
        shows(&mut game, "press |I| to see it") && shows(&mut game, "the rest.") && shows(&mut game, "Jade")
    );
    assert_eq!(bag(&game, 0), "RJ......");
    tap(&mut game, [PadButton::Down]);
    assert!(shows(&mut game, &format!("press {INLINE_IMAGE} to see it")), "the glyph follows the device");
    tap(&mut game, [PadButton::South]);
    assert_eq!(bag(&game, 0), "RJJ.....");

    for pointer in [Pointer::Mouse, Pointer::Finger] {
        tap(&mut game, [Key::E]);
        let speaker = place(&game, "The jeweller");
        pointer.trace(&mut game, &[speaker]);
        let opal = place(&game, "Opal");
        pointer.trace(&mut game, &[opal]);
    }
    assert_eq!(bag(&game, 0), "RJJOO...");
}

#[test]
fn a_line_that_the_simulation_has_not_yet_left_is_answered_once() {
    let mut game = sketch(WINDOW, |ui, notes| notes.chosen.extend(ui.ask(NO_PICTURE, "", "Hello.", [""; 0])));
    tap(&mut game, [Key::Enter]);
    assert_eq!(game.game().notes.chosen, [0; 0]);
    tap(&mut game, [Key::Enter; 3]);
    assert_eq!(game.game().notes.chosen, [0]);
    game.advance(60).unwrap();
    tap(&mut game, [Key::Enter]);
    assert_eq!(game.game().notes.chosen, [0, 0]);
}

#[test]
fn each_local_player_steers_a_ui_of_their_own() {
    let mut game = named(|_| {});
    game.parts_mut().1.heroes[1].name = "Bo".into();
    for pad in [0, 1] {
        send(&mut game, InputEvent::Pad(PadId::scripted(pad), PadEvent::Stick(Stick::Left, Vec2::ZERO)));
    }
    tap(&mut game, [Key::I, Key::Enter]);
    for button in [PadButton::North, PadButton::Right, PadButton::South, PadButton::Down, PadButton::South] {
        for value in [1.0, 0.0] {
            send(&mut game, InputEvent::Pad(PadId::scripted(1), PadEvent::Button(button, value)));
        }
    }
    tap(&mut game, [Key::ArrowRight, Key::Enter]);
    assert_eq!([0, 1].map(|player| bag(&game, player)), ["JR......", "R....J.."]);
}

fn three_buttons(ui: &mut Ui, notes: &mut Notes) {
    ui.overlay("hud", Anchor::TopLeft, |ui| {
        ui.label("Score");
        notes.chosen.extend(ui.button("Map").chosen().then_some(9));
    });
    ui.panel("three", Anchor::Center, |ui| {
        notes.chosen.extend((0..3).filter(|number| ui.button(number).chosen()));
    });
}

#[test]
fn what_the_ui_takes_reaches_no_hook_and_the_rest_does() {
    for pointer in [Pointer::Mouse, Pointer::Finger] {
        let mut game = sketch(WINDOW, three_buttons);
        for point in [rect(&game, "1").center(), rect(&game, "0").min - 5.0, rect(&game, "Map").center()] {
            pointer.trace(&mut game, &[point]);
        }
        tap(&mut game, [Key::S, Key::Space]);
        assert_eq!((&game.game().notes.chosen[..], &game.game().seen), (&[1, 9, 2][..], &[vec![], vec![]]));

        let score = rect(&game, "Score").center();
        pointer.trace(&mut game, &[score]);
        tap(&mut game, [Key::F]);
        let passed = vec![Control::from(MouseButton::Left), Key::F.into()];
        assert_eq!(game.game().seen, [passed.clone(), passed]);
    }
}

#[test]
fn two_players_at_one_keyboard_keep_their_own_keys() {
    let mut game = Harness::<Sketch>::new().unwrap();
    [Key::D, Key::ArrowUp].into_iter().for_each(|key| game.press(key));
    game.advance(2).unwrap();
    assert_eq!(game.game().moved, [Vec2::X, Vec2::NEG_Y]);
    let sketch = game.parts_mut().1;
    (sketch.ui, sketch.describe) =
        (Ui::default().for_player(0), Some(three_buttons as fn(&mut Ui, &mut Notes)));
    game.advance(2).unwrap();
    assert_eq!(game.game().moved, [Vec2::ZERO, Vec2::NEG_Y], "only the player in the panel stops");
    [Key::D, Key::ArrowUp].into_iter().for_each(|key| game.release(key));
    tap(&mut game, [Key::ArrowUp, Key::Space]);
    assert_eq!(game.game().notes.chosen, [0]);

    game.parts_mut().1.ui = Ui::default().for_player(1).steered_by("move", "use");
    game.advance(2).unwrap();
    game.press(Key::S);
    tap(&mut game, [Key::K, Key::Space, Key::F, Key::O]);
    assert_eq!((&game.game().notes.chosen[..], game.game().moved), (&[0, 1][..], [Vec2::Y, Vec2::ZERO]));
}

#[test]
fn a_steady_ui_allocates_nothing() {
    let mut game = Harness::<Inventory>::with(|config| config.rewind_budget = 0).unwrap();
    let mut counts = Vec::new();
    let mut count = |game: &mut Harness<Inventory>| {
        game.advance(240).unwrap();
        // A step is left out, as the physics library allocates in it.
        game.parts_mut().0.time_mut().set_scale(0.0);
        game.advance(2).unwrap();
        counts.push(HeapUse::of(|| game.advance(240).unwrap()).1.allocations);
        game.parts_mut().0.time_mut().set_scale(1.0);
    };
    game.advance(1).unwrap();
    type_in(&mut game, "Ada");
    send(&mut game, InputEvent::Typed(Typed::SelectAll));
    count(&mut game);
    tap(&mut game, [Key::Enter, Key::I]);
    count(&mut game);
    assert!(shows(&mut game, "Ruby") && shows(&mut game, "|I| closes"));
    tap(&mut game, [Key::E]);
    count(&mut game);
    assert!(shows(&mut game, "Opal"));
    assert_eq!(counts, [0; 3]);
}
