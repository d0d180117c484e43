//! What recording costs, and how fast a replay runs: the sample game, headless, at 60 FPS.

use std::fmt::Write;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use engine_core::Starter;
use engine_core::prelude::*;
use engine_time::ManualTime;
use game::Game;

const WALKTHROUGH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../game/walkthrough.txt");
const RECORDING: &str = "run.takt";
const SECONDS: u64 = 60;

fn start(change: impl FnOnce(&mut Config)) -> Result<app::Harness<Game>> {
    app::Harness::with(|config| {
        config.frame_cap = FrameCap::Fixed(60.0);
        change(config);
    })
}

fn time_a_second(play: &mut app::Harness<Game>) -> Result<f64> {
    let start = Instant::now();
    play.advance(60).map(|()| start.elapsed().as_secs_f64())
}

pub fn time() -> Result {
    let mut plain = start(|config| config.script = Some(WALKTHROUGH.into()))?;
    let mut recorded =
        start(|config| (config.script, config.record) = (Some(WALKTHROUGH.into()), Some(RECORDING.into())))?;
    // The two play the same second one after the other, and take turns to go first.
    for second in 0..SECONDS {
        let mut times = [0.0; 2];
        for turn in [second % 2, 1 - second % 2] {
            times[turn as usize] = time_a_second(if turn == 0 { &mut plain } else { &mut recorded })?;
        }
        scenes::report("added_percent", [(times[1] / times[0] - 1.0) * 100.0]);
    }
    recorded.finish()?;

    let began = Instant::now();
    start(|config| config.replay = Some(RECORDING.into()))?.advance(u64::MAX)?;
    scenes::report("replay_ms", [began.elapsed().as_secs_f64() * 1000.0 / SECONDS as f64]);
    Ok(())
}

/// The size of a recording depends on its frames and events, and not on the game.
struct Idle;

impl GameLogic for Idle {
    fn config() -> Config {
        let (script, record) = (Some("hour.txt".into()), Some(RECORDING.into()));
        Config { headless: true, frames: Some(3600 * 60), script, record, ..Game::config() }
    }

    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }
}

/// An hour with three taps a second, in frames that are up to 2 ms early or late.
pub fn record_an_hour() -> Result<ExitCode> {
    let mut script = String::new();
    (0..3600 * 3).try_for_each(|tap| writeln!(script, "{} tap Space", f64::from(tap) / 3.0))?;
    std::fs::write("hour.txt", script)?;
    let mut random = Random::new(1);
    let frames =
        std::iter::repeat_with(move || Duration::from_micros(14_667 + u64::from(random.below(4000))));
    let status = app::run_on::<Idle>(move |subsystems| {
        subsystems.time = Starter::new(move |startup| Ok(ManualTime::with_frames(&startup.config, frames)));
    });
    scenes::report("megabytes", [std::fs::metadata(RECORDING)?.len() as f64 / 1e6]);
    Ok(status)
}
