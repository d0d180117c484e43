use engine_core::audio::Volumes;
use engine_core::input::Bindings;
use engine_core::math::{UVec2, Vec2};
use engine_core::time::FrameCap;
use engine_core::window::Display;
use engine_core::{Config, Engine, Result};
use serde::{Deserialize, Serialize};

/// The first block of a recording: whose it is, and every setting that can affect play. It is JSON,
/// so a field can be added with a default.
#[derive(Serialize, Deserialize)]
pub struct Header {
    game: String,
    /// The version of the engine. Format 1 has none.
    pub engine: Option<String>,
    seed: u64,
    physics_hz: u32,
    max_steps_per_frame: u32,
    gravity: Vec2,
    pixels_per_meter: f32,
    rewind_budget: u64,
    slot_budget: Option<u64>,
    debug_overlay: bool,
    /// A limit on steps can end the run inside a frame.
    pub steps: Option<u64>,
    args: Vec<String>,
    bindings: Bindings,
    volumes: Volumes,
    frame_cap: FrameCap,
    vsync: bool,
    fullscreen: bool,
    window_size: UVec2,
    scale_factor: f32,
}

impl Header {
    pub fn of(engine: &Engine) -> Self {
        let config = engine.config();
        Self {
            game: config.game_id().into(),
            engine: Some(crate::ENGINE_VERSION.into()),
            slot_budget: Some(config.slot_budget as u64),
            seed: config.seed.unwrap_or(0),
            physics_hz: config.physics_hz,
            max_steps_per_frame: config.max_steps_per_frame,
            gravity: config.gravity,
            pixels_per_meter: config.pixels_per_meter,
            rewind_budget: config.rewind_budget as u64,
            debug_overlay: config.debug_overlay,
            steps: config.steps,
            args: config.args.clone(),
            bindings: config.bindings.clone(),
            volumes: config.volumes,
            frame_cap: config.frame_cap,
            vsync: config.vsync,
            fullscreen: config.fullscreen,
            window_size: engine.window().size(),
            scale_factor: engine.window().scale_factor(),
        }
    }

    fn check_game(&self, config: &Config) -> Result {
        // Before a game had an id, its title marked its recordings.
        if self.game != config.game_id() && (self.engine.is_some() || self.game != config.title) {
            return Err(
                format!("it belongs to the game {:?}, not to {:?}", self.game, config.game_id()).into()
            );
        }
        Ok(())
    }

    fn size_for(&self, config: &Config) -> UVec2 {
        let scale = if config.headless { 1.0 } else { self.scale_factor };
        (self.window_size.as_vec2() / scale).round().as_uvec2()
    }

    /// Sets only what gives the recorded input its meaning. The rest is as the game's code has it now.
    pub fn apply_to_input(&self, config: &mut Config) -> Result {
        self.check_game(config)?;
        (config.seed, config.args, config.size) = (Some(self.seed), self.args.clone(), self.size_for(config));
        config.bindings.dead_zone = self.bindings.dead_zone;
        config.bindings.actions.extend(self.bindings.actions.clone());
        config.check()
    }

    pub fn apply(&self, config: &mut Config) -> Result {
        self.check_game(config)?;
        *config = Config {
            seed: Some(self.seed),
            physics_hz: self.physics_hz,
            max_steps_per_frame: self.max_steps_per_frame,
            gravity: self.gravity,
            pixels_per_meter: self.pixels_per_meter,
            rewind_budget: self.rewind_budget.try_into()?,
            slot_budget: self.slot_budget.and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX),
            debug_overlay: self.debug_overlay,
            steps: config.steps.into_iter().chain(self.steps).min(),
            args: self.args.clone(),
            bindings: self.bindings.clone(),
            volumes: self.volumes,
            frame_cap: self.frame_cap,
            vsync: self.vsync,
            fullscreen: self.fullscreen,
            size: self.size_for(config),
            script: None,
            online: None,
            ..config.clone()
        };
        config.check()
    }

    /// The window as the recorded game first saw it.
    pub fn display(&self) -> Display {
        let Self { window_size: size, scale_factor, vsync, .. } = *self;
        Display { size, scale_factor, refresh_hz: None, visible: true, vsync }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("the header is plain data with text for keys")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        serde_json::from_slice(bytes).map_err(|cause| format!("its header is damaged: {cause}").into())
    }
}
