use std::rc::Rc;

use engine_core::saves::{PlayerData, SaveStore, Settings};
use engine_core::{Config, Engine, Error, GameLogic, Observer, Phase, Result, StepFn, catch_panic};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::overlay::Overlay;
use crate::recording::{Recorder, Replay};
use crate::rewind::Rewinder;
use crate::settings::SettingsKeeper;
use crate::{Flags, host, outputs};

/// Everything that watches a run, behind one [`Observer`].
pub struct Tools {
    data: Rc<dyn PlayerData>,
    saves: Rc<dyn SaveStore>,
    recorder: Option<Recorder>,
    replay: Option<Replay>,
    settings: Option<SettingsKeeper>,
    rewinder: Rewinder,
    overlay: Overlay,
    frames: u64,
    /// Forward steps only: a rewind takes none back, and adds none.
    steps: u64,
    reached_limit: bool,
}

impl Tools {
    /// Settles `config` for the game `G`: its defaults, then the player's settings, then `flags`, or a
    /// recording's own. Bad output paths and recordings are refused here, before anything starts.
    pub fn new<G: GameLogic>(
        config: &mut Config,
        flags: &Flags,
        open_data: fn(&Config) -> Rc<dyn PlayerData>,
        step: StepFn,
    ) -> Result<Self> {
        if config.title.is_empty() {
            config.title = std::any::type_name::<G>().split("::").take(1).collect();
        }
        let mut settings = Settings::of(config);
        flags.apply(config);
        outputs::check_writable(config)?;
        let data = open_data(config);

        let (mut saves, mut recorder, mut replay): (Rc<dyn SaveStore>, _, _) = (data.clone(), None, None);
        if let Some(path) = config.replay.clone() {
            let (opened, recorded_saves) = Replay::open(&path, config)?;
            (replay, saves) = (Some(opened), recorded_saves);
        } else {
            data.load_settings(&mut settings).iter().for_each(|mistake| log::warn!("{mistake}"));
            settings.apply(config);
            flags.apply(config);
            if !config.headless {
                config.seed.get_or_insert_with(|| {
                    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |now| now.as_nanos() as u64)
                });
            }
            let keeps_crashes = host::KEEPS_CRASHES && (!config.headless || config.data_dir.is_some());
            if keeps_crashes || config.record.is_some() {
                let (started, taped_saves) = Recorder::new(saves, keeps_crashes);
                (recorder, saves) = (Some(started), taped_saves);
            }
        }
        Ok(Self {
            data,
            saves,
            recorder,
            replay,
            settings: None,
            rewinder: Rewinder::new(step),
            overlay: Overlay::default(),
            frames: 0,
            steps: 0,
            reached_limit: false,
        })
    }

    fn stop_if(&mut self, reached: bool, engine: &mut Engine) {
        if reached {
            self.reached_limit = true;
            engine.quit();
        }
    }

    fn end_frame(&mut self, engine: &mut Engine, game: &dyn GameLogic) -> Result {
        self.frames += 1;
        let config = engine.config();
        let no_input_left = config.headless && self.replay.is_none() && !engine.input().has_script_left();
        // Quick taps of one key are shown a frame apart, so after a press another may be waiting.
        let was_pressed = engine.input().state().signals.iter().any(|signal| signal.reading.pressed());
        let stuck = config.steps.is_some() && engine.time().is_paused() && no_input_left && !was_pressed;
        self.stop_if(stuck || config.frames == Some(self.frames), engine);

        self.rewinder.after_frame(engine, game);
        if let Some(settings) = &mut self.settings {
            settings.end_frame(engine, &*self.data);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.end_frame(self.steps, engine, game);
        }
        match &mut self.replay {
            Some(replay) => replay.end_frame(self.steps, self.reached_limit, engine, game),
            None => Ok(()),
        }
    }

    fn flush(&mut self, failure: Option<&Error>, engine: &Engine) {
        if let Some(settings) = &mut self.settings {
            settings.store_changes(engine, &*self.data);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.finish(failure.map(ToString::to_string));
        }
    }

    fn write_outputs(&self, engine: &mut Engine, game: &dyn GameLogic) -> Result {
        let Config { report, screenshot, .. } = engine.config().clone();
        let reported =
            report.map_or(Ok(()), |path| outputs::write_report(&path, self.frames, self.steps, engine, game));
        screenshot.map_or(Ok(()), |path| outputs::write_png(&path, &engine.screenshot()?)).and(reported)
    }

    /// Keeps the black box, and adds to `error` where it is.
    fn keep_crash(&mut self, error: Error) -> Error {
        let Some(recording) = self.recorder.as_mut().and_then(Recorder::take_black_box) else { return error };
        match (self.data.keep_crash(&error.to_string(), recording.as_deref().ok()), recording) {
            (Ok(place), Ok(_)) => format!("{error} (--replay {place} repeats this run)"),
            (Ok(place), Err(cause)) => format!("{error} (noted in {place}; no recording was kept: {cause})"),
            (Err(cause), _) => format!("{error} (no recording was kept: {cause})"),
        }
        .into()
    }
}

impl Observer for Tools {
    fn saves(&self) -> Rc<dyn SaveStore> {
        self.saves.clone()
    }

    fn start(&mut self, engine: &mut Engine) {
        match &self.replay {
            Some(replay) => replay.start(engine),
            None => self.settings = Some(SettingsKeeper::new(engine, self.data.clone())),
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.start(engine);
        }
    }

    fn after(&mut self, phase: Phase, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        match phase {
            Phase::Window => {
                if self.frames == 0 {
                    self.rewinder.begin(engine, game)?;
                }
                if let Some(replay) = &mut self.replay {
                    replay.begin_frame(engine);
                }
                self.stop_if(engine.config().steps == Some(0), engine);
            }
            Phase::Input => self.recorder.iter_mut().for_each(|recorder| recorder.begin_frame(engine)),
            Phase::FrameUpdate => {
                self.rewinder.after_frame_update(engine, game)?;
                self.overlay.read_keys(&mut self.rewinder, engine, game)?;
            }
            Phase::Step => {
                self.steps += 1;
                self.stop_if(engine.config().steps == Some(self.steps), engine);
                self.rewinder.after_step(engine, game)?;
            }
            Phase::Draw => self.overlay.draw(&self.rewinder, engine, game),
            Phase::Render => self.end_frame(engine, game)?,
            Phase::Wait => {}
        }
        self.overlay.note_end_of(phase);
        Ok(())
    }

    fn finish(&mut self, engine: &mut Engine, game: &dyn GameLogic) -> Result {
        self.flush(None, engine);
        self.write_outputs(engine, game)
    }

    fn fail(&mut self, error: Error, engine: &mut Engine, game: Option<&dyn GameLogic>) -> Error {
        self.flush(Some(&error), engine);
        let error = self.keep_crash(error);
        // After a panic the game may be in any state, and asking it for watches may panic again.
        if let Some(Err(second)) = game.map(|game| catch_panic(|| self.write_outputs(engine, game))) {
            log::warn!("{second}");
        }
        error
    }
}
