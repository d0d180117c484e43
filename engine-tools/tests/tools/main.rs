//! How the tools settle a run's configuration. What needs a whole loop is tested in `app`.

use std::rc::Rc;

use clap::Parser;
use engine_core::prelude::*;
use engine_core::saves::{PlayerData, SaveStore, Settings, StoredSave};
use engine_core::testing::FakeSaves;
use engine_tools::{Flags, Tools};

struct Empty;

impl GameLogic for Empty {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }
}

/// A player who has chosen 30 FPS and a small window.
struct Thrifty;

impl SaveStore for Thrifty {
    fn load(&self, slot: &str, version: u32) -> Result<Option<StoredSave>> {
        FakeSaves.load(slot, version)
    }

    fn store(&self, slot: &str, save: &StoredSave) -> Result {
        FakeSaves.store(slot, save)
    }
}

impl PlayerData for Thrifty {
    fn load_settings(&self, settings: &mut Settings) -> Vec<String> {
        (settings.frame_cap, settings.size) = (FrameCap::Fixed(30.0), uvec2(320, 200));
        Vec::new()
    }

    fn store_settings(&self, _: &Settings, _: &Settings) -> Result {
        Err("nothing is stored before the run".into())
    }

    fn keep_crash(&self, _: &str, _: Option<&[u8]>) -> Result<String> {
        Err("nothing is stored before the run".into())
    }
}

fn settle(mut config: Config, command_line: &str) -> Result<Config> {
    let flags = Flags::try_parse_from(["game"].into_iter().chain(command_line.split_whitespace()))?;
    Tools::new::<Empty>(&mut config, &flags, |_| Rc::new(Thrifty)).map(|_| config)
}

#[test]
fn flags_beat_settings_and_settings_beat_the_games_defaults() {
    let defaults = Config { size: uvec2(800, 600), vsync: false, frames: Some(5), ..Config::default() };
    let config = settle(defaults, "--fps 59.94").unwrap();
    assert_eq!((config.frame_cap, config.size), (FrameCap::Fixed(59.94), uvec2(320, 200)));
    assert_eq!((config.vsync, config.frames), (false, Some(5)));
}

#[test]
fn each_flag_reaches_its_field_and_the_rest_reaches_the_game() {
    let line = "level2 --fps Uncapped --vsync OFF --size 64X48 --fullscreen --headless --frames 3 --steps 4 \
                --seed 9 --script s.txt --report - --data-dir d hard";
    let config = settle(Config::default(), line).unwrap();
    assert_eq!((config.frame_cap, config.vsync, config.size), (FrameCap::Uncapped, false, uvec2(64, 48)));
    assert_eq!([config.frames, config.steps, config.seed], [3, 4, 9].map(Some));
    assert_eq!(
        [config.script, config.report, config.data_dir],
        ["s.txt", "-", "d"].map(|path| Some(path.into()))
    );
    assert!(config.fullscreen && config.headless);
    assert_eq!(config.args, ["level2", "hard"]);
}

#[test]
fn a_window_gets_a_fresh_seed_and_a_headless_run_none() {
    assert!(settle(Config::default(), "").unwrap().seed.is_some());
    assert_eq!(settle(Config::default(), "--headless").unwrap().seed, None);
}

#[test]
fn a_game_without_a_title_is_named_for_its_crate() {
    assert_eq!(settle(Config::default(), "").unwrap().title, "tools");
}

#[test]
fn a_replay_excludes_other_sources_of_input() {
    for other in ["--script s.txt", "--seed 1", "--record r.takt", "--fps 30", "--size 9x9", "level2"] {
        let error = settle(Config::default(), &format!("--replay a.takt {other}")).unwrap_err();
        assert!(error.to_string().contains("cannot be used with"), "{error}");
    }
}

#[test]
fn an_output_may_not_replace_an_input() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for [input, output] in [["--script", "--record"], ["--replay", "--report"], ["--script", "--screenshot"]]
    {
        let line = format!("{input} {0} {output} {0}", file.path().display());
        let error = settle(Config::default(), &line).unwrap_err();
        assert!(error.to_string().contains("also an input"), "{error}");
    }
}

#[test]
fn a_screenshot_is_not_written_under_the_name_of_another_format() {
    let error = settle(Config::default(), "--screenshot shot.GIF").unwrap_err();
    assert!(error.to_string().contains("shot.GIF: a screenshot is a PNG"), "{error}");
}
