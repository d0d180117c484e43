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
fn a_branch_takes_the_place_of_the_present_cue() {
    let mut scene = Sequence::new().then('?').then('z');
    scene.branch(Sequence::new().then('x').then('y'));
    let played: String = std::iter::from_fn(|| (scene.tick(0.0), scene.advance()).0).collect();
    assert_eq!(played, "xyz");
}
