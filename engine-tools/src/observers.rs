use std::rc::Rc;

use engine_core::saves::PlayerData;
use engine_core::{Config, Engine, Error, GameLogic, Result, catch_panic};

use crate::clip::Clip;
use crate::host::IS_DESKTOP;
use crate::recording::Recorder;
use crate::settings::SettingsKeeper;
use crate::world::World;
use crate::{Director, crash, outputs};

/// What only looks at a run and writes it down: the recording, the settings, the clip, the report and crash files.
pub struct Observers {
    pub(crate) data: Rc<dyn PlayerData>,
    pub(crate) recorder: Option<Recorder>,
    pub(crate) settings: Option<SettingsKeeper>,
    pub(crate) clip: Option<Clip>,
    pub(crate) keeps_crashes: bool,
}

impl Observers {
    /// Call it before the game is built.
    pub fn start(&mut self, director: &Director, engine: &mut Engine) {
        self.keep_settings(director, engine);
        self.recorder.iter_mut().for_each(|recorder| recorder.start(engine));
    }

    /// What a recorded player changes is not this one's choice.
    fn keep_settings(&mut self, director: &Director, engine: &mut Engine) {
        if self.settings.is_none() && engine.config().replay.is_none() && director.resume.is_none() {
            self.settings = Some(SettingsKeeper::new(engine, self.data.clone()));
        }
    }

    /// Records the frame's time, events and network. No hook has run yet, so a frame that fails is in the recording.
    pub fn note_input(&mut self, director: &Director, engine: &Engine) {
        self.recorder.iter_mut().for_each(|recorder| recorder.begin_frame(&director.online.turn, engine));
    }

    /// Stores changed settings, and now and then records the state's hash and takes a picture for the clip.
    pub fn end_frame(&mut self, director: &Director, engine: &mut Engine, game: &mut dyn GameLogic) {
        if let Some(clip) = self.clip.as_mut().filter(|_| IS_DESKTOP && director.resume.is_none()) {
            clip.end_frame(engine);
        }
        if let Some(settings) = &mut self.settings {
            settings.end_frame(engine, &*self.data);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.end_frame(director.progress.steps, engine, game);
        }
        self.keep_settings(director, engine);
    }

    /// Call it before shutdown when the run ended normally.
    pub fn finish(&mut self, director: &Director, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        self.flush(None, engine);
        let saved = engine.config().save_world.clone().map_or(Ok(()), |path| {
            let file = World::of(true, engine, game).and_then(|world| world.to_file());
            outputs::replace(
                &path,
                &file.map_err(|cause| format!("cannot write {}: {cause}", path.display()))?,
            )
        });
        write_outputs(director, engine, game).and(saved).and(self.finish_clip(engine))
    }

    /// Call it in its place when the run failed. Returns the error to show. There is no game if its
    /// constructor was what failed.
    pub fn fail(
        &mut self,
        error: Error,
        director: &Director,
        engine: &mut Engine,
        game: Option<&mut dyn GameLogic>,
    ) -> Error {
        self.flush(Some(&error), engine);
        let error = self.keep_crash(error, engine);
        if let Err(second) = self.finish_clip(engine) {
            log::warn!("{second}");
        }
        // After a panic the game may be in any state, and asking it for watches may panic again.
        if let Some(Err(second)) = game.map(|game| catch_panic(|| write_outputs(director, engine, game))) {
            log::warn!("{second}");
        }
        error
    }

    fn finish_clip(&mut self, engine: &Engine) -> Result {
        self.clip.take().filter(|_| IS_DESKTOP).map_or(Ok(()), |clip| clip.finish(engine))
    }

    fn flush(&mut self, failure: Option<&Error>, engine: &Engine) {
        if let Some(settings) = &mut self.settings {
            settings.store_changes(engine, &*self.data);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.finish(failure.map(ToString::to_string));
        }
    }

    /// Keeps the black box, and adds to `error` where it is.
    fn keep_crash(&mut self, error: Error, engine: &Engine) -> Error {
        let recorder = self.recorder.as_mut().filter(|_| self.keeps_crashes);
        let Some(recording) = recorder.and_then(Recorder::black_box) else { return error };
        match (self.data.keep_crash(&crash::note(&error, engine), recording.as_deref().ok()), recording) {
            (Ok(place), Ok(_)) => format!("{error} (--replay {place} repeats this run)"),
            (Ok(place), Err(cause)) => format!("{error} (noted in {place}; no recording was kept: {cause})"),
            (Err(cause), _) => format!("{error} (no recording was kept: {cause})"),
        }
        .into()
    }
}

fn write_outputs(director: &Director, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
    let Config { report, screenshot, .. } = engine.config().clone();
    let reported = report.map_or(Ok(()), |path| outputs::write_report(&path, director, engine, game));
    screenshot.map_or(Ok(()), |path| outputs::write_png(&path, &engine.screenshot()?)).and(reported)
}
