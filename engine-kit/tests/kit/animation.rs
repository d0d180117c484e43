use std::time::Duration;

use engine_core::assets::{PlayDirection, Sheet, SheetFrame, Tag};
use engine_core::prelude::*;
use engine_kit::prelude::*;

/// Five frames of a tenth of a second, with the tag "move" over the middle three.
fn sheet(direction: PlayDirection, repeat: Option<u32>) -> Sheet {
    let frame = SheetFrame { duration: Duration::from_millis(100), ..SheetFrame::default() };
    let tags = vec![Tag { name: "move".into(), frames: 1..=3, direction, repeat }];
    Sheet { frames: vec![frame; 5], tags, ..Sheet::default() }
}

/// The tag's frames that are entered in most of a second, and the steps in which it finishes.
fn play(sheet: &Sheet, mut choose: impl FnMut(&mut Animation)) -> (Vec<usize>, Vec<u32>) {
    let mut animation = Animation::new(SheetId::default(), "");
    let (mut entered, mut finished) = (Vec::new(), Vec::new());
    for step in 1..=90 {
        choose(&mut animation);
        animation.advance(sheet, 1.0 / 120.0);
        entered.extend((0..5).filter(|index| animation.entered(*index)));
        finished.extend(animation.just_finished().then_some(step));
        assert_eq!(Some(animation.frame(sheet) - 1), entered.last().copied());
        assert_eq!(animation.is_finished(), !finished.is_empty());
    }
    (entered, finished)
}

#[test]
fn each_direction_loops_in_its_own_order() {
    for (direction, order) in [
        (PlayDirection::Forward, [0, 1, 2, 0, 1, 2, 0, 1]),
        (PlayDirection::Reverse, [2, 1, 0, 2, 1, 0, 2, 1]),
        (PlayDirection::PingPong, [0, 1, 2, 1, 0, 1, 2, 1]),
        (PlayDirection::PingPongReverse, [2, 1, 0, 1, 2, 1, 0, 1]),
    ] {
        assert_eq!(play(&sheet(direction, None), |it| it.play("move")), (order.into(), vec![]));
    }
}

#[test]
fn tag_finishes_once_when_its_last_frame_has_had_its_time() {
    let twice = sheet(PlayDirection::Reverse, Some(2));
    assert_eq!(play(&twice, |it| it.play("move")), (vec![2, 1, 0, 2, 1, 0], vec![72]));
    let endless = sheet(PlayDirection::PingPong, None);
    assert_eq!(play(&endless, |it| it.play_once("move")), (vec![0, 1, 2, 1, 0], vec![60]));
}

#[test]
fn frame_that_is_skipped_over_still_counts_as_entered() {
    let (sheet, mut animation) =
        (sheet(PlayDirection::Forward, None), Animation::new(SheetId::default(), "move"));
    animation.advance(&sheet, 0.01);
    animation.speed = 2.0;
    animation.advance(&sheet, 0.1);
    assert_eq!([0, 1, 2].map(|index| animation.entered(index)), [false, true, true]);
}

#[test]
fn empty_name_plays_the_whole_sheet_and_an_unknown_one_its_first_frame() {
    let sheet = sheet(PlayDirection::Forward, None);
    let frames = ["", "mvoe"].map(|name| {
        let mut animation = Animation::new(SheetId::default(), name);
        animation.advance(&sheet, 0.45);
        animation.frame(&sheet)
    });
    assert_eq!(frames, [4, 0]);
}
