use std::rc::Rc;

use engine_core::saves::{PlayerData, SaveStore, Settings};
use engine_core::{Config, GameLogic, Result};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::online::Online;
use crate::recording::{Recorder, Replay};
use crate::{Director, Flags, Observers, Overlay, crash, host, outputs, world};

/// All that a run has besides the engine and the game.
pub struct Tools {
    /// Decides which steps run.
    pub director: Director,
    /// Draws over the game.
    pub overlay: Overlay,
    /// Write the run down.
    pub observers: Observers,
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

        let (mut saves, mut recorder, mut replay): (Rc<dyn SaveStore>, _, _) = (data.clone(), None, None);
        let mut first_world = None;
        if let Some(path) = config.replay.clone() {
            let (mut opened, recorded_saves) = Replay::open(&path, config)?;
            first_world =
                opened.first_world.take().map(|file| (format!("the world in {}", path.display()), file));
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
            if let Some(path) = &config.load_world {
                let file = host::read(path, world::MAX_BYTES)
                    .map_err(|cause| format!("cannot load {}: {cause}", path.display()))?;
                first_world = Some((path.display().to_string(), file));
            }
            let keeps_crashes = host::KEEPS_CRASHES && (!config.headless || config.data_dir.is_some());
            if keeps_crashes {
                crash::watch_panics();
            }
            if keeps_crashes || config.record.is_some() {
                let (mut started, taped_saves) = Recorder::new(saves, keeps_crashes);
                first_world.iter().for_each(|(_, file)| started.add_world(file));
                (recorder, saves) = (Some(started), taped_saves);
            }
        }
        Ok(Self {
            director: Director::new(replay, first_world, Online::new(data.clone())),
            overlay: Overlay::default(),
            observers: Observers { data, recorder, settings: None },
            saves,
        })
    }
}
