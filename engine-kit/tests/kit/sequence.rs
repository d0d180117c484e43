use engine_kit::prelude::*;

#[test]
fn a_cue_lasts_until_it_is_done_and_a_pause_for_its_time() {
    let mut scene = Sequence::new().then('a').wait(0.5).then('b');
    assert_eq!([scene.tick(9.0), scene.tick(9.0)], [Some('a'); 2]);
    scene.advance();
    assert_eq!((1..=100).find(|_| scene.tick(1.0 / 120.0).is_some()), Some(60));
    assert_eq!((scene.cue(), scene.is_finished()), (Some(&'b'), false));
    scene.advance();
    scene.advance();
    assert_eq!((scene.tick(1.0), scene.is_finished()), (None, true));
}

#[test]
fn a_held_cue_ends_by_itself() {
    let mut scene = Sequence::new().hold('a', 1.0).hold('b', 0.5);
    let played: String = std::iter::from_fn(|| scene.tick(0.25)).collect();
    assert_eq!((played.as_str(), scene.is_finished()), ("aaabb", true));
}
