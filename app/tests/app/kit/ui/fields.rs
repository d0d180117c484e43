use super::*;

fn form() -> Harness<Sketch> {
    sketch(WINDOW, |ui, notes| {
        ui.panel("form", Anchor::Center, |ui| {
            notes.chosen.extend(ui.text_field(&mut notes.text, 12).tooltip("Field").chosen().then_some(0));
            notes.chosen.extend(ui.button("Next").chosen().then_some(1));
        });
    })
}

fn text(game: &Harness<Sketch>) -> &str {
    &game.game().notes.text
}

fn holding(game: &mut Harness<Sketch>, modifier: Key, keys: &[Key]) {
    game.press(modifier);
    tap(game, keys.iter().copied());
    game.release(modifier);
    game.advance(1).unwrap();
}

#[test]
fn a_field_edits_at_its_caret_and_replaces_its_selection() {
    let mut game = form();
    type_in(&mut game, "red fox");
    tap(&mut game, [Key::Home, Key::Delete, Key::ArrowRight]);
    type_in(&mut game, "n");
    assert_eq!(text(&game), "end fox");
    tap(&mut game, [Key::End]);
    holding(&mut game, Key::ShiftLeft, &[Key::ArrowLeft, Key::ArrowLeft]);
    type_in(&mut game, "ly");
    assert_eq!(text(&game), "end fly");
    holding(&mut game, Key::ControlLeft, &[Key::Backspace]);
    assert_eq!(text(&game), "end ");
    game.send(InputEvent::Typed(Typed::SelectAll));
    type_in(&mut game, "x");
    assert_eq!(text(&game), "x");
}

#[test]
fn typing_neither_steers_nor_plays_and_enter_moves_on() {
    let mut game = form();
    tap(&mut game, [Key::S, Key::Space, Key::F]);
    assert_eq!((game.game().notes.chosen.len(), &game.game().seen), (0, &[vec![], vec![]]));
    tap(&mut game, [Key::Enter, Key::Enter]);
    type_in(&mut game, "lost");
    assert_eq!((&game.game().notes.chosen[..], text(&game)), (&[0, 1][..], ""));
}

#[test]
fn the_mouse_places_the_caret_and_selects() {
    let mut game = form();
    type_in(&mut game, "middle");
    let field = rect(&game, "Field");
    let [left, right] = [field.min.x + 2.0, field.max.x - 2.0].map(|x| vec2(x, field.center().y));
    Pointer::Mouse.trace(&mut game, &[left]);
    type_in(&mut game, "<");
    Pointer::Mouse.trace(&mut game, &[right]);
    type_in(&mut game, ">");
    assert_eq!(text(&game), "<middle>");
    Pointer::Mouse.trace(&mut game, &[right, left]);
    tap(&mut game, [Key::Backspace]);
    assert_eq!(text(&game), "");
}

#[test]
fn an_input_method_shows_its_unfinished_text_at_the_caret() {
    let mut game = form();
    type_in(&mut game, "ab");
    tap(&mut game, [Key::ArrowLeft]);
    send(&mut game, InputEvent::Composing("´".into()));
    assert!(shows(&mut game, "a´b") && text(&game) == "ab");
    game.send(InputEvent::Composing(String::new()));
    type_in(&mut game, "é");
    assert!(shows(&mut game, "aéb") && text(&game) == "aéb");
}

#[test]
fn pasted_text_is_cut_between_letters_and_stays_text() {
    let family = "👨\u{200d}👩\u{200d}👧";
    for (pasted, kept, after_backspace) in [
        ("x".repeat(100_000), "x".repeat(12), "x".repeat(11)),
        (family.repeat(3), family.repeat(2), family.into()),
        ("שלום e\u{301}".into(), "שלום e\u{301}".into(), "שלום ".into()),
        (format!("{}{{0}}\n\0\u{fffc}", ButtonGlyph("use")), "use{0}".into(), "use{0".into()),
        (format!("a{}", "\u{301}".repeat(5000)), String::new(), String::new()),
    ] {
        let mut game = form();
        type_in(&mut game, &pasted);
        assert_eq!(text(&game), kept);
        tap(&mut game, [Key::Backspace]);
        assert_eq!(text(&game), after_backspace);
    }
}

#[test]
fn the_game_may_change_the_text_under_the_caret() {
    let mut game = form();
    type_in(&mut game, "abc");
    game.parts_mut().1.notes.text = "éé".into();
    type_in(&mut game, "-");
    assert_eq!(text(&game), "é-é");
}

#[test]
fn a_pad_and_a_finger_type_on_a_grid_of_letters() {
    use PadButton::{Down, East, Left, Right, South, Up};
    let mut game = form();
    tap(&mut game, [South, South, Right, Right, Right, South, Down, South, East]);
    assert_eq!((text(&game), game.game().notes.chosen.len()), ("Adn", 0));
    assert!(!shows(&mut game, "OK"));
    tap(&mut game, [South, Up, Left, South, Down, South]);
    assert_eq!(game.game().notes.chosen, [0, 1], "OK is Enter, and the focus is back on the field");

    let mut game = form();
    for key in ["Field", "B", "o", "___", "Aa", "X", "y", "<x", "OK"] {
        let point = rect(&game, key).center();
        Pointer::Finger.trace(&mut game, &[point]);
    }
    assert_eq!((text(&game), &game.game().notes.chosen[..]), ("Bo X", &[0][..]));
}
