use engine_core::Engine;
use engine_core::tweaks::Tweaks;
use engine_core::window::Window;

/// What a step can read besides the simulation and its input. It must find the same when it runs again.
#[derive(Clone, PartialEq)]
pub struct Surroundings {
    pub window: Window,
    pub tweaks: Tweaks,
}

impl Surroundings {
    pub fn of(engine: &Engine) -> Self {
        Self { window: engine.window().clone(), tweaks: Tweaks::in_force() }
    }
}
