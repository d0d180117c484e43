use std::str::FromStr;

use crate::audio::Volumes;
use crate::input::Bindings;
use crate::math::UVec2;
use crate::time::FrameCap;
use crate::{Config, Error, Result};

/// The part of a [`Config`] that belongs to the player, and persists between runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The size of the window when it is not fullscreen, in logical pixels.
    pub size: UVec2,
    /// See [`Config::fullscreen`].
    pub fullscreen: bool,
    /// See [`Config::vsync`].
    pub vsync: bool,
    /// See [`Config::frame_cap`].
    pub frame_cap: FrameCap,
    /// See [`Config::volumes`].
    pub volumes: Volumes,
    /// See [`Config::bindings`].
    pub bindings: Bindings,
}

impl Settings {
    /// The settings that `config` holds.
    pub fn of(config: &Config) -> Self {
        let Config { size, fullscreen, vsync, frame_cap, volumes, .. } = *config;
        Self { size, fullscreen, vsync, frame_cap, volumes, bindings: config.bindings.clone() }
    }

    /// Puts them into `config`.
    pub fn apply(self, config: &mut Config) {
        (config.size, config.fullscreen, config.vsync) = (self.size, self.fullscreen, self.vsync);
        (config.frame_cap, config.volumes, config.bindings) = (self.frame_cap, self.volumes, self.bindings);
    }
}

impl FromStr for FrameCap {
    type Err = Error;

    /// Reads a rate, `display` or `uncapped`.
    fn from_str(text: &str) -> Result<Self> {
        let cap = match text.to_lowercase().as_str() {
            "display" => Self::Display,
            "uncapped" => Self::Uncapped,
            rate => Self::Fixed(rate.parse().map_err(|_| "expected a number, display or uncapped")?),
        };
        cap.check().map(|()| cap)
    }
}
