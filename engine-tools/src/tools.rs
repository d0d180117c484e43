use std::rc::Rc;

use engine_core::saves::{PlayerData, SaveStore, Settings};
use engine_core::{Config, GameLogic, Result};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::clip::Clip;
use crate::host::IS_DESKTOP;
use crate::online::Online;
use crate::recording::{Recorder, Replay, Resume};
use crate::{Director, Flags, Observers, Overlay, Reload, crash, host, outputs, world};

/// All that a run has besides the engine and the game.
pub struct Tools {
    /// Decides which steps run.
    pub director: Director,
    /// Draws over the game.
    pub overlay: Overlay,
    /// Write the run down.
    pub observers: Observers,
    /// Carries the run over to new code.
    pub reload: Reload,
    /// The store that the game must use, so that a recording knows what it read.
    pub saves: Rc<dyn SaveStore>,
}

impl Tools {
    /// Settles `config` for the game `G`: its defaults, then the player's settings, then `flags`, or a
    /// recording's own. Bad output paths and recordings are refused here, before anything starts.
    pub fn new<G: GameLogic>(
        config: &mut Config,
        flags: &Flags,
        open_data: fn(&Config) -> Rc<dyn PlayerData>,
    ) -> Result<Self> {
        if config.title.is_empty() {
            config.title = std::any::type_name::<G>().split("::").take(1).collect();
        }
        let mut settings = Settings::of(config);
        flags.apply(config);
        outputs::check_writable(config)?;
        let data = open_data(config);

        let (mut saves, mut replay): (Rc<dyn SaveStore>, _) = (data.clone(), None);
        let mut first_world = None;
        if let Some(path) = config.replay.clone() {
            let (mut opened, recorded_saves) = Replay::open(&path, config)?;
            first_world =
                opened.take_first_world().map(|file| (format!("the world in {}", path.display()), file));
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
        }
        let folder = flags.hand_over.clone().filter(|_| IS_DESKTOP);
        let is_reloadable = folder.is_some();
        let reload = folder.map_or_default(|folder| Reload::open(folder, config));

        let mut resume = None;
        if IS_DESKTOP && let Some((mut opened, retold_saves)) = open_resume(&reload, &saves, config, flags)? {
            first_world = opened.take_first_world().map(|file| ("the recording's world".into(), file));
            (resume, saves) = (Some(opened), retold_saves);
        } else if let Some(path) = config.load_world.as_ref().filter(|_| replay.is_none()) {
            let file = host::read(path, world::MAX_BYTES)
                .map_err(|cause| format!("cannot load {}: {cause}", path.display()))?;
            first_world = Some((path.display().to_string(), file));
        }
        config.continued |= first_world.is_some();

        let is_live = replay.is_none();
        let keeps_crashes = is_live && host::KEEPS_CRASHES && (!config.headless || config.data_dir.is_some());
        if keeps_crashes {
            crash::watch_panics();
        }
        let mut recorder = None;
        if is_live && (keeps_crashes || is_reloadable || config.record.is_some()) {
            let (mut started, taped_saves) = Recorder::new(saves, keeps_crashes || is_reloadable);
            first_world.iter().for_each(|(_, file)| started.add_world(file));
            (recorder, saves) = (Some(started), taped_saves);
        }
        let clip =
            config.clip.clone().filter(|_| IS_DESKTOP).map(|path| Clip::new(path, reload.has_inherited()));
        let mut director = Director::new(replay, first_world, Online::new(data.clone()));
        director.resume = resume;
        Ok(Self {
            director,
            overlay: Overlay::default(),
            observers: Observers { data, recorder, settings: None, clip, keeps_crashes },
            reload,
            saves,
        })
    }
}

/// The input to play before the player takes over: that of `--resume`, or of the builds before this one.
fn open_resume(
    reload: &Reload,
    saves: &Rc<dyn SaveStore>,
    config: &mut Config,
    flags: &Flags,
) -> Result<Option<(Resume, Rc<dyn SaveStore>)>> {
    let Some(path) = config.resume.clone().filter(|_| config.replay.is_none()) else {
        return Ok(reload.resume(saves.clone()));
    };
    let opened = Resume::open(std::slice::from_ref(&path), saves.clone())
        .and_then(|opened| opened.0.header().apply_to_input(config).map(|()| opened))
        .map_err(|cause| format!("cannot resume {}: {cause}", path.display()))?;
    flags.apply(config);
    Ok(Some(opened))
}
