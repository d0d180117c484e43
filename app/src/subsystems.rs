//! The one place that names the implementations. To swap a subsystem, change its line.

use std::rc::Rc;

use engine_assets::{DataFolder, FileAssets};
use engine_audio::{KiraAudio, SilentAudio};
use engine_core::saves::{PlayerData, SaveStore};
use engine_core::window::WindowSystem;
use engine_core::{Config, Starter, Subsystems};
use engine_input::{DeviceInput, ScriptedInput};
use engine_physics::RapierPhysics;
use engine_render::{NullRenderer, WgpuRenderer};
use engine_time::{ManualTime, RealTime};
pub use engine_window::{HeadlessWindow, run as run_platform};

pub fn player_data(config: &Config) -> Rc<dyn PlayerData> {
    Rc::new(DataFolder::new(config))
}

pub fn choose(config: &Config, window: Starter<dyn WindowSystem>, saves: Rc<dyn SaveStore>) -> Subsystems {
    let mut chosen = Subsystems {
        window,
        time: Starter::new(|startup| Ok(Box::new(RealTime::new(&startup.config)))),
        input: Starter::new(|startup| Ok(Box::new(DeviceInput::start(startup)?))),
        physics: Starter::new(|startup| Ok(Box::new(RapierPhysics::new(&startup.config)))),
        assets: Starter::new(|startup| Ok(Box::new(FileAssets::start(startup)?))),
        render: Starter::pending(async |startup| Ok(Box::new(WgpuRenderer::start(startup).await?) as _)),
        audio: Starter::new(|startup| Ok(Box::new(KiraAudio::start(startup)))),
        saves,
    };
    if config.headless {
        chosen.time = Starter::new(|startup| Ok(Box::new(ManualTime::new(&startup.config))));
        chosen.input = Starter::new(|startup| Ok(Box::new(ScriptedInput::start(startup)?)));
        chosen.audio = Starter::new(|startup| Ok(Box::new(SilentAudio::start(startup))));
        if !config.offscreen && config.screenshot.is_none() {
            chosen.render = Starter::new(|_| Ok(Box::new(NullRenderer::default())));
        }
    }
    chosen
}
