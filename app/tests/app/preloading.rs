//! Assets that come and go, in the whole engine.

use std::path::Path;

use engine_core::assets::AssetSource;
use engine_core::prelude::*;
use engine_kit::map::DrawMap;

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

/// Each level is a map with a tileset of 1 MiB, a backdrop of 4 MiB and a sound of 1 MiB, all its own.
struct Levels {
    number: u32,
    loaded: Option<(Map, ImageId, Sound)>,
}

impl Levels {
    fn files(&self) -> [String; 3] {
        ["level.tmx", "backdrop.png", "noise.wav"].map(|name| format!("{}/{name}", self.number))
    }
}

impl GameLogic for Levels {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self { number: 0, loaded: None })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        let [map, backdrop, sound] = self.files();
        if let Some((.., sound)) = self.loaded.take() {
            ctx.assets.unload(&map);
            ctx.assets.unload(&backdrop);
            ctx.audio.unload_sound(sound);
            self.number += 1;
            let [map, backdrop, sound] = self.files();
            ctx.assets.preload(&map);
            ctx.assets.preload(&backdrop);
            ctx.audio.preload_sound(ctx.assets, &sound);
        } else if ctx.assets.preload_progress() == 1.0 {
            let sound = ctx.audio.load_sound(ctx.assets, &sound)?;
            ctx.audio.play(sound);
            self.loaded = Some((ctx.assets.load_map(&map)?, ctx.assets.load_image(&backdrop)?, sound));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        if let Some((map, backdrop, _)) = &self.loaded {
            canvas.sprite(Sprite::new(*backdrop, Vec2::ZERO));
            canvas.map(map, view.time.elapsed());
        }
    }
}

fn write_levels(folder: &Path, count: u32) {
    let samples = vec![1; 1 << 19];
    let format = [16, 1 | 2 << 16, 44_100, 44_100 * 4, 4 | 16 << 16].map(u32::to_le_bytes);
    let [riff, data] = [36, 0].map(|header| (header + samples.len() as u32).to_le_bytes());
    let wav = [b"RIFF".as_slice(), &riff, b"WAVEfmt ", format.as_flattened(), b"data", &data, &samples];
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
        <layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    std::fs::write(folder.join("noise.wav"), wav.concat()).unwrap();
    std::fs::write(folder.join("level.tmx"), map).unwrap();
    for (name, side) in [("tiles.png", 512), ("backdrop.png", 1024)] {
        image::RgbaImage::from_pixel(side, side, [255; 4].into()).save(folder.join(name)).unwrap();
    }
    for level in (0..count).map(|number| folder.join(number.to_string())) {
        std::fs::create_dir(&level).unwrap();
        for name in ["level.tmx", "tiles.png", "backdrop.png", "noise.wav"] {
            std::fs::hard_link(folder.join(name), level.join(name)).unwrap();
        }
    }
}

/// A software driver's textures are in the process too.
#[test]
#[ignore = "the child process of the next test, as it measures all of its process"]
fn child_plays_a_hundred_levels() {
    let folder = tempfile::tempdir().unwrap();
    write_levels(folder.path(), 101);
    let mut game = app::Harness::<Levels>::with(|config| {
        (config.assets, config.offscreen) = (AssetSource::Folder(folder.path().into()), true);
    })
    .unwrap();
    let memory = (1..=100).map(|level| {
        while game.game().number < level {
            game.advance(1).unwrap();
        }
        crate::soak::resident_bytes(std::process::id())
    });
    crate::soak::assert_levels_off(&memory.collect::<Vec<_>>());
}

#[test]
#[cfg(target_os = "linux")]
fn a_hundred_levels_in_turn_leave_memory_level() {
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    let output = child.args(["--ignored", "--nocapture", "child_plays_a_hundred_levels"]).output().unwrap();
    let [said, complaint] = [output.stdout, output.stderr].map(String::from_utf8_lossy_owned);
    assert!(said.contains("1 passed"), "{said}{complaint}");
    print!("{said}");
}
