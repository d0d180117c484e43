use engine_core::testing::logs::warnings;

use super::*;

const LONG: &str = "Donaudampfschifffahrtsgesellschaftskapitän und noch viele weitere lange Wörter dazu";

fn is_within(inner: Rect, outer: Rect) -> bool {
    inner.min.cmpge(outer.min).all() && inner.max.cmple(outer.max).all()
}

#[test]
fn long_words_fit_every_screen_without_overlapping() {
    for size in [uvec2(160, 90), uvec2(320, 180), uvec2(390, 844), uvec2(844, 390), uvec2(3840, 1080)] {
        let game = sketch(size, |ui, notes| {
            ui.panel("all", Anchor::BottomRight, |ui| {
                ui.row(|ui| {
                    ui.label(LONG);
                    ui.button("Yes");
                });
                ui.grid(12, |ui| (0..12).for_each(|number| _ = ui.slot(number, NO_PICTURE).badge(number)));
                ui.slider("Loudness", &mut notes.value);
            });
        });
        let rects = [LONG, "Yes", "0", "11", "Loudness"].map(|text| rect(&game, text));
        for (index, one) in rects.into_iter().enumerate() {
            assert!(is_within(one, game.view().window.screen().rect()), "{size}: {rects:?}");
            assert!(rects[..index].iter().all(|other| !one.overlaps(*other)), "{size}: {rects:?}");
        }
    }
}

#[test]
fn anchors_rows_and_grids_have_their_measures() {
    let mut game = sketch(uvec2(400, 300), |ui, _| {
        ui.overlay("first", Anchor::TopLeft, |ui| _ = ui.blank("corner").size(3.0, 2.0));
        ui.overlay("last", Anchor::BottomRight, |ui| {
            ui.row(|ui| {
                ui.blank("fixed").size(2.0, 1.0);
                ui.blank("rest").height(3.0).grow();
            })
            .width(10.0);
        });
        ui.overlay("cells", Anchor::Center, |ui| {
            ui.grid(2, |ui| ["a", "b", "c"].into_iter().for_each(|name| _ = ui.blank(name).size(2.0, 2.0)))
                .gap(1.0);
        });
    });
    game.parts_mut().1.ui.style.size = Some(10.0);
    game.advance(1).unwrap();
    let expected = [
        ("corner", Rect::new(5.0, 5.0, 30.0, 20.0)),
        ("fixed", Rect::new(295.0, 275.0, 20.0, 10.0)),
        ("rest", Rect::new(320.0, 265.0, 75.0, 30.0)),
        ("b", Rect::new(205.0, 125.0, 20.0, 20.0)),
        ("c", Rect::new(175.0, 155.0, 20.0, 20.0)),
    ];
    assert_eq!(expected.map(|(name, _)| (name, rect(&game, name))), expected);
}

fn long_list(ui: &mut Ui, notes: &mut Notes) {
    ui.panel("list", Anchor::Center, |ui| {
        ui.scroll(|ui| {
            notes.chosen.extend((0..40).filter(|number| ui.button(number).enabled(*number != 1).chosen()))
        })
        .height(10.0);
        notes.chosen.extend(ui.button("Done").chosen().then_some(99));
    });
}

#[test]
fn the_focus_walks_a_scrolling_list_before_it_leaves_it() {
    let mut game = sketch(WINDOW, long_list);
    tap(&mut game, [Key::S; 20]);
    assert!(game.game().ui.find("21").is_some() && game.game().ui.find("0").is_none());
    tap(&mut game, [Key::Enter]);
    tap(&mut game, [Key::S; 19]);
    tap(&mut game, [Key::Enter, Key::W, Key::Enter]);
    assert_eq!(game.game().notes.chosen, [21, 99, 39]);
}

#[test]
fn a_drag_scrolls_and_chooses_nothing_and_a_tap_then_does() {
    for pointer in [Pointer::Mouse, Pointer::Finger] {
        let mut game = sketch(WINDOW, long_list);
        let [top, third] = ["0", "3"].map(|text| rect(&game, text).center());
        pointer.trace(&mut game, &[third, third.midpoint(top), top]);
        assert_eq!((rect(&game, "3").center(), game.game().notes.chosen.len()), (top, 0));
        pointer.trace(&mut game, &[top]);
        assert_eq!(game.game().notes.chosen, [3]);
    }
}

#[test]
fn the_wheel_the_bar_and_the_right_stick_scroll() {
    let mut game = sketch(WINDOW, long_list);
    let first = rect(&game, "0");
    send(&mut game, InputEvent::CursorAt(first.center()));
    tap(&mut game, [Wheel::Down; 2]);
    assert!(game.game().ui.find("0").is_none() && game.game().seen[1].is_empty());
    let bar = vec2(first.max.x + 6.0, first.center().y);
    Pointer::Mouse.trace(&mut game, &[bar, bar + vec2(0.0, 280.0)]);
    assert!(game.game().ui.find("39").is_some());
    game.send(InputEvent::control(PadButton::RightStickUp.into(), true));
    game.advance(400).unwrap();
    assert_eq!(rect(&game, "0"), first);
}

#[test]
fn buttons_grow_for_a_finger_once_it_has_lifted() {
    let mut game = sketch(uvec2(844, 390), long_list);
    let before = rect(&game, "Done");
    Pointer::Finger.trace(&mut game, &[before.center(), before.center()]);
    assert_eq!((before.size().y, rect(&game, "Done").size().y), (24.0, 39.0));
    assert_eq!(game.game().notes.chosen, [99]);
}

#[test]
fn mistakes_get_one_warning_each() {
    let said = warnings(|| {
        let mut game = sketch(WINDOW, |ui, _| {
            ui.button("Stray");
            ui.panel("bad", Anchor::Top, |ui| {
                ui.bar(f32::NAN).width(f32::INFINITY);
                ui.grid(0, |ui| _ = ui.label(ButtonGlyph("fly")));
                ui.row(|_| {});
                ui.grid(3, |_| {});
                ui.send(&"x".repeat(2000));
            });
        });
        tap(&mut game, [Key::Enter]);
    });
    let causes = ["outside any panel", "NaN", "inf ems", "0 columns", "over 1024 bytes", "\"fly\""];
    assert!(
        said.len() == causes.len() && said.iter().zip(causes).all(|(line, cause)| line.contains(cause)),
        "{said:#?}"
    );
}
