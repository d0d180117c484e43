use engine_core::Starter;
use engine_core::prelude::*;
use engine_core::testing::{FakePhysics, skip};

use crate::sandbox::Harness;

#[test]
fn a_screenshot_is_compared_with_a_file_and_kept_when_it_differs() {
    let Ok(mut play) = Harness::with(|config| config.offscreen = true) else { return skip("a GPU driver") };
    let folder = tempfile::tempdir().unwrap();
    let (expected, kept) = (folder.path().join("shot.png"), folder.path().join("shot.new.png"));
    play.advance(1).unwrap();
    assert!(play.compare_screenshot(&expected).unwrap_err().to_string().contains("shot.new.png"));
    std::fs::rename(&kept, &expected).unwrap();
    play.compare_screenshot(&expected).unwrap();
    assert!(!kept.exists());

    play.tap(Key::Space);
    play.advance(1).unwrap();
    assert!(play.compare_screenshot(&expected).unwrap_err().to_string().contains("pixels differ"));
    assert!(image::open(kept).unwrap().into_rgb8().pixels().any(|pixel| pixel.0 == [255, 0, 0]));
}

#[test]
fn a_swapped_subsystem_is_the_one_that_is_played_on() {
    let play = Harness::on(
        |_| {},
        |subsystems| subsystems.physics = Starter::new(|_| -> Result<FakePhysics> { Err("mine".into()) }),
    );
    assert_eq!(play.err().unwrap().to_string(), "mine");
}
