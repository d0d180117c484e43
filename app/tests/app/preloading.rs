//! Assets that come and go, in the whole engine.

use std::path::Path;

use engine_core::assets::AssetSource;
use engine_core::prelude::*;

/// Counts the frames of its loading screen, and then loads.
struct Loader {
    waited: u32,
    sound: Option<Sound>,
}

impl GameLogic for Loader {
    fn new(ctx: &mut Context) -> Result<Self> {
        ctx.assets.preload("picture.png");
        ctx.audio.preload_sound(ctx.assets, "blip.wav");
        Ok(Self { waited: 0, sound: None })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.assets.preload_progress() < 1.0 {
            self.waited += 1;
        } else if self.sound.is_none() {
            self.sound = Some(ctx.audio.load_sound(ctx.assets, "blip.wav")?);
        }
        Ok(())
    }
}

fn copy_sound(name: &str, to: &Path) {
    let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/assets/sound").join(name);
    std::fs::write(to.join("blip.wav"), std::fs::read(from).unwrap()).unwrap();
}

fn run_until_loaded(folder: &Path, change: impl FnOnce(&mut Config)) -> app::Harness<Loader> {
    let mut game = app::Harness::<Loader>::with(|config| {
        config.assets = AssetSource::Folder(folder.into());
        change(config);
    })
    .unwrap();
    while game.game().sound.is_none() && !game.has_quit() {
        game.advance(1).unwrap();
    }
    game
}

#[test]
fn a_replay_waits_as_long_as_the_run_did_however_quick_its_files_are() {
    let folder = tempfile::tempdir().unwrap();
    let (picture, recording) = (folder.path().join("picture.png"), folder.path().join("run.takt"));
    copy_sound("blip.wav", folder.path());
    image::RgbaImage::new(1500, 1500).save(&picture).unwrap();
    let mut run = run_until_loaded(folder.path(), |config| config.record = Some(recording.clone()));
    run.advance(1).unwrap();
    let waited = run.game().waited;
    run.finish().unwrap();

    image::RgbaImage::new(1, 1).save(&picture).unwrap();
    let replay = run_until_loaded(folder.path(), |config| config.replay = Some(recording));
    assert!(waited > 0 && replay.game().sound.is_some());
    assert_eq!(replay.game().waited, waited);
}

#[test]
fn a_preloaded_sound_reloads_and_unloads() {
    let folder = tempfile::tempdir().unwrap();
    copy_sound("blip.wav", folder.path());
    let mut game = run_until_loaded(folder.path(), |_| {});
    let sound = game.game().sound.unwrap();
    let before = game.engine().audio().sound_info(sound).unwrap();
    copy_sound("hum.wav", folder.path());
    game.advance(30).unwrap();
    assert_ne!(game.engine().audio().sound_info(sound).unwrap(), before);

    game.parts_mut().0.frame_context().audio.unload_sound(sound);
    assert_eq!(game.engine().audio().sound_info(sound), None);
    assert!(game.engine().audio().soundscape().sounds.is_empty());
}
