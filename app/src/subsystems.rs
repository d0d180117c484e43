//! The one place that names the implementations. To swap a subsystem, change its line.

use std::rc::Rc;

use engine_assets::{DataFolder, FileAssets};
use engine_audio::{KiraAudio, SilentAudio};
use engine_core::net::Offline;
use engine_core::saves::PlayerData;
use engine_core::window::WindowSystem;
use engine_core::{Config, Starter, Subsystems};
use engine_input::{DeviceInput, ScriptedInput};
use engine_net::{CAN_CONNECT, GgrsNet};
use engine_physics::RapierPhysics;
use engine_render::{NullRenderer, WgpuRenderer};
use engine_time::{ManualTime, RealTime};
pub use engine_window::{HeadlessWindow, run as run_platform};

pub fn player_data(config: &Config) -> Rc<dyn PlayerData> {
    Rc::new(DataFolder::new(config))
}

pub fn choose(config: &Config, window: Starter<dyn WindowSystem>) -> Subsystems {
    let mut chosen = Subsystems {
        window,
        time: Starter::new(|startup| Ok(RealTime::new(&startup.config))),
        input: Starter::new(DeviceInput::start),
        physics: Starter::new(|startup| Ok(RapierPhysics::new(&startup.config))),
        assets: Starter::new(FileAssets::start),
        render: Starter::pending(WgpuRenderer::start),
        audio: Starter::new(KiraAudio::start),
        net: match CAN_CONNECT {
            true => Starter::new(|startup| Ok(GgrsNet::new(&startup.config))),
            false => Starter::new(|_| Ok(Offline::default())),
        },
    };
    if config.headless {
        chosen.time = Starter::new(|startup| Ok(ManualTime::new(&startup.config)));
        chosen.input = Starter::new(ScriptedInput::start);
        chosen.audio = Starter::new(|startup| Ok(SilentAudio::new(&startup.config)));
        if !config.offscreen && config.screenshot.is_none() && config.clip.is_none() {
            chosen.render = Starter::new(|_| Ok(NullRenderer::default()));
        }
    }
    chosen
}
