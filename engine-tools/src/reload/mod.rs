//! The game's side of `cargo takt dev`: going on from the process before, and making way for the next.

mod hand_over;

use std::path::PathBuf;
use std::rc::Rc;
use std::thread::JoinHandle;

use engine_core::saves::SaveStore;
use engine_core::{Config, Engine, GameLogic, Result, Snapshot, State, catch_panic};
use hand_over::{HandOver, Shape, Worlds, recording_path};

use crate::host::IS_DESKTOP;
use crate::recording::Resume;
use crate::settings::logical_size;
use crate::world::{Clock, Refit, World};
use crate::{Director, Observers, Overlay};

/// Each slot lengthens a reload by about a save and a load. Those that were used last come first.
const MOST_SLOTS: usize = 32;
const SLOT_BYTES: usize = 4 << 20;

/// The error that ends a process whose constructor has run, when the input must be replayed from before that.
#[derive(Debug)]
pub struct StartAgain;

impl StartAgain {
    /// `EX_TEMPFAIL`, which `cargo takt dev` knows.
    pub const STATUS: u8 = 75;
}

impl std::error::Error for StartAgain {}

impl std::fmt::Display for StartAgain {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("the game must be started again")
    }
}

/// Carries a run from one build of the game to the next. Without `cargo takt dev` it does nothing.
#[derive(Default)]
pub struct Reload(Option<Link>);

struct Link {
    folder: PathBuf,
    /// It ends when standard input closes, which is how the game is asked to make way.
    listener: JoinHandle<()>,
    inherited: Option<HandOver>,
    asked_shape: Shape,
    /// How many recordings hold the input from before this process.
    earlier_recordings: usize,
    /// The world as the constructor built it.
    start: Result<Vec<u8>>,
    /// The simulation after the latest frame that ended well, once this process has caught up.
    last_good: Option<(Snapshot, Clock)>,
    /// What to say after the first frame.
    greeting: Option<&'static str>,
}

impl Reload {
    /// Sets `config` up to go on from what `folder` holds, if anything.
    pub(crate) fn open(folder: PathBuf, config: &mut Config) -> Self {
        let asked_shape = Shape { size: config.size, fullscreen: config.fullscreen };
        let inherited = HandOver::read(&folder).unwrap_or_else(|cause| {
            log::warn!("the game starts afresh, as this build cannot read what the last one left: {cause}");
            None
        });
        if let Some(before) = &inherited {
            config.placement = before.placement;
            if before.asked_shape == asked_shape {
                Shape { size: config.size, fullscreen: config.fullscreen } = before.shape;
            }
            if before.recordings > 0 {
                // These have had their effect.
                (config.script, config.load_world, config.resume) = (None, None, None);
                (config.seed, config.continued) = (before.seed, before.worlds.is_ok());
            }
        }
        Self(Some(Link {
            folder,
            listener: std::thread::spawn(|| drop(std::io::copy(&mut std::io::stdin(), &mut std::io::sink()))),
            greeting: Some(if inherited.is_some() { "the new code goes on" } else { "play begins" }),
            inherited,
            asked_shape,
            earlier_recordings: 0,
            start: Err("the game has not started".into()),
            last_good: None,
        }))
    }

    /// Whether a process has run before this one.
    pub(crate) fn has_inherited(&self) -> bool {
        self.0.as_ref().is_some_and(|link| link.inherited.is_some())
    }

    /// The input so far, where there is no world to go on from. It comes with the store that the game must use.
    pub(crate) fn resume(&self, saves: Rc<dyn SaveStore>) -> Option<(Resume, Rc<dyn SaveStore>)> {
        let link = self.0.as_ref()?;
        let before = link.inherited.as_ref().filter(|before| before.recordings > 0)?;
        log::info!("replaying the input, as {}", before.worlds.as_ref().err()?);
        let paths: Vec<_> =
            (0..before.recordings).map(|number| recording_path(&link.folder, number)).collect();
        Resume::open(&paths, saves).inspect_err(|cause| log::warn!("the game starts afresh: {cause}")).ok()
    }

    fn link(&mut self) -> Option<&mut Link> {
        self.0.as_mut().filter(|_| IS_DESKTOP)
    }

    /// Call it once the game is built. It enters the world of the process before.
    pub fn arrive(
        &mut self,
        director: &mut Director,
        overlay: &mut Overlay,
        observers: &mut Observers,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result {
        let Some(link) = self.link() else { return Ok(()) };
        link.start = World::of(false, engine, game).and_then(|world| world.to_file());
        let Some(mut before) = link.inherited.take() else { return Ok(()) };
        let Ok(worlds) = &before.worlds else {
            overlay.inherit(&before.inspector, None, engine);
            return Ok(());
        };
        match catch_panic(|| link.enter(worlds, director, engine, game)) {
            Ok((file, refit)) => {
                overlay.inherit(&before.inspector, Some(&refit), engine);
                observers.recorder.iter_mut().for_each(|recorder| recorder.add_world(&file));
                link.earlier_recordings = before.recordings;
                Ok(())
            }
            Err(cause) => {
                before.worlds = Err(format!("the world no longer fits the code: {cause}"));
                before.write(&link.folder)?;
                Err(StartAgain.into())
            }
        }
    }

    /// Keeps the simulation in case the next frame fails, and ends the run if a new build is ready. The game is
    /// not told, as the player is not leaving.
    pub fn end_frame(&mut self, director: &Director, engine: &mut Engine, game: &mut dyn GameLogic) {
        let Some(link) = self.link() else { return };
        if director.resume.is_none() {
            link.last_good = Some((engine.snapshot(game), Clock::of(engine)));
            if let Some(greeting) = link.greeting.take() {
                let paused = if engine.time().is_paused() { ", paused" } else { "" };
                log::info!("{greeting} from step {}{paused}", engine.time().steps());
            }
        }
        if link.listener.is_finished() {
            engine.quit();
        }
    }

    /// Call it last of all, however the run ended. A process that never caught up leaves what it was given.
    pub fn leave(
        &mut self,
        director: &mut Director,
        overlay: &Overlay,
        observers: &mut Observers,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) {
        if let Some(link) = self.link()
            && let Err(cause) = link.leave(director, overlay, observers, engine, game)
        {
            log::warn!("what was played since the last build is lost: {cause}");
        }
    }
}

impl Link {
    /// Returns the world that it has entered, and the edit that it made there.
    fn enter(
        &self,
        worlds: &Worlds,
        director: &mut Director,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result<(Vec<u8>, Refit)> {
        let start = self.start.as_ref().map_err(ToString::to_string)?;
        let refit = Refit::new(World::from_file(&worlds.start)?, World::from_file(start)?);
        let mut world = refit.apply(&worlds.present)?;
        for (_, file) in &mut world.slots {
            *file = refit.apply(file)?.to_file()?.into();
        }
        let file = world.to_file()?;
        director.start_from(&file, engine, game)?;
        Ok((file, refit))
    }

    fn leave(
        &mut self,
        director: &mut Director,
        overlay: &Overlay,
        observers: &mut Observers,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result {
        let Some((snapshot, clock)) = self.last_good.take() else { return Ok(()) };
        let fullscreen = engine.window().is_fullscreen();
        let size = if fullscreen || engine.is_maximized() {
            engine.config().size
        } else {
            logical_size(engine.window())
        };
        let mut next = HandOver {
            seed: engine.config().seed,
            placement: engine.placement(),
            asked_shape: self.asked_shape,
            shape: Shape { size, fullscreen },
            recordings: 0,
            inspector: Default::default(),
            worlds: Err(String::new()),
        };
        // A replay has no recorder, and plays again from its start. A match has to be joined again.
        if let Some(recorder) = observers.recorder.as_mut().filter(|_| !director.online.has_the_steps) {
            let recording = recorder.black_box().ok_or("the run was not recorded")??;
            std::fs::write(recording_path(&self.folder, self.earlier_recordings), recording)?;
            next.recordings = self.earlier_recordings + 1;
            let worlds = catch_panic(|| self.worlds(&snapshot, clock, director, engine, game));
            next.worlds = worlds.map_err(|cause| format!("the world cannot be saved: {cause}"));
            next.inspector =
                catch_panic(|| Ok(overlay.hand_over(director, engine, game))).unwrap_or_default().into();
        }
        next.write(&self.folder)
    }

    fn worlds(
        &self,
        present: &Snapshot,
        clock: Clock,
        director: &mut Director,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result<Worlds> {
        if !State::is_declared_by(game) {
            return Err("the game declares no state".into());
        }
        let start = self.start.as_ref().map_err(ToString::to_string)?.clone().into();
        let mut world_of =
            |snapshot| engine.restore(snapshot, game).and_then(|()| World::of(true, engine, game));
        let (mut world, mut bytes) = (World { clock: Some(clock), ..world_of(present)? }, 0);
        let slots = director.slots();
        for &(slot, snapshot) in slots.iter().take(MOST_SLOTS) {
            if bytes < SLOT_BYTES {
                let file = world_of(snapshot)?.to_file()?;
                bytes += file.len();
                world.slots.insert(0, (slot, file.into()));
            }
        }
        if world.slots.len() < slots.len() {
            log::warn!(
                "of the timeline's {} slots, only the {} that were used last go on",
                slots.len(),
                world.slots.len()
            );
        }
        Ok(Worlds { start, present: world.to_file()?.into() })
    }
}
