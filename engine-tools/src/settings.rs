use std::time::Duration;

use engine_core::Engine;
use engine_core::saves::{PlayerData, Settings};

/// Often enough that a killed game keeps its settings, and seldom enough for a dragged slider.
const LOOK_INTERVAL: Duration = Duration::from_millis(500);

/// Stores the settings whenever the game or the player changes them.
pub struct SettingsKeeper {
    known: Settings,
    next_look: Duration,
    /// Whether the last write failed. It is tried again, as a full disk may have room later.
    failing: bool,
}

impl SettingsKeeper {
    pub fn new(engine: &Engine) -> Self {
        let mut known = Settings::of(engine.config());
        read_into(&mut known, engine);
        Self { known, next_look: LOOK_INTERVAL, failing: false }
    }

    pub fn end_frame(&mut self, engine: &Engine, data: &dyn PlayerData) {
        let now = engine.time().elapsed();
        if now >= self.next_look {
            self.next_look = now + LOOK_INTERVAL;
            self.store_changes(engine, data);
        }
    }

    pub fn store_changes(&mut self, engine: &Engine, data: &dyn PlayerData) {
        // The bindings stay behind for the comparison: copying them would allocate.
        let mut rest = Settings { bindings: Default::default(), ..self.known };
        let unread = rest.clone();
        read_into(&mut rest, engine);
        let bindings = engine.input().bindings();
        if rest != unread || *bindings != self.known.bindings {
            let now = Settings { bindings: bindings.clone(), ..rest };
            match data.store_settings(&self.known, &now) {
                Ok(()) => (self.known, self.failing) = (now, false),
                Err(_) if std::mem::replace(&mut self.failing, true) => {}
                Err(error) => log::warn!("the settings were not stored: {error}"),
            }
        }
    }
}

/// Everything but the bindings.
fn read_into(settings: &mut Settings, engine: &Engine) {
    let window = engine.window();
    if !window.is_fullscreen() {
        settings.size = (window.size().as_vec2() / window.scale_factor()).round().as_uvec2();
    }
    settings.fullscreen = window.is_fullscreen();
    settings.vsync = window.vsync();
    settings.frame_cap = engine.time().frame_cap();
    settings.volumes = engine.audio().volumes();
}
