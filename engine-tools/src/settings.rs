use std::rc::Rc;
use std::time::Duration;

use engine_core::math::UVec2;
use engine_core::saves::{PlayerData, SaveStore, Settings};
use engine_core::window::Window;
use engine_core::{Engine, warn_once};

use crate::key_caps::KeyCapKeeper;

const IS_PAGE: bool = !crate::host::IS_DESKTOP;

/// Often enough that a killed game keeps its settings, and seldom enough for a dragged slider. A page is
/// closed without a shutdown, and its storage is quick, so there it is every frame.
const LOOK_INTERVAL: Duration = Duration::from_millis(if IS_PAGE { 0 } else { 500 });

/// Stores the settings whenever the game or the player changes them.
pub struct SettingsKeeper {
    known: Settings,
    next_look: Duration,
    key_caps: KeyCapKeeper,
}

impl SettingsKeeper {
    pub fn new(engine: &mut Engine, store: Rc<dyn SaveStore>) -> Self {
        let mut known =
            Settings { bindings: engine.input().bindings().clone(), ..Settings::of(engine.config()) };
        read_into(&mut known, engine);
        Self { known, next_look: LOOK_INTERVAL, key_caps: KeyCapKeeper::new(engine, store) }
    }

    pub fn end_frame(&mut self, engine: &Engine, data: &dyn PlayerData) {
        self.key_caps.end_frame(engine);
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
                Ok(()) => self.known = now,
                // It is tried again, as a full disk may have room later.
                Err(error) => warn_once!("the settings were not stored: {error}"),
            }
        }
    }
}

/// Everything but the bindings.
fn read_into(settings: &mut Settings, engine: &Engine) {
    let window = engine.window();
    // A page has no say in its size, and may not start in fullscreen.
    if !IS_PAGE {
        let size = logical_size(window);
        if size != settings.size && !window.is_fullscreen() && !engine.is_maximized() {
            settings.size = size;
        }
        settings.fullscreen = window.is_fullscreen();
    }
    settings.vsync = window.vsync();
    settings.frame_cap = engine.time().frame_cap();
    settings.volumes = engine.audio().volumes();
}

pub fn logical_size(window: &Window) -> UVec2 {
    (window.size().as_vec2() / window.scale_factor()).round().as_uvec2()
}
