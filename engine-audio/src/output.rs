//! The three places where a player's sound can go.

use engine_core::audio::Volumes;
use engine_core::{Config, Result, Startup};

use crate::device::Device;
use crate::mixer::{Mixer, Tap};
use crate::player::Player;

/// Plays on the default device. With none, or one unplugged, it logs one line and stays silent until
/// there is one again.
pub type KiraAudio = Player<Device>;
/// For headless runs: refuses the same files and calls as [`KiraAudio`], and mixes nothing.
pub type SilentAudio = Player<Silence>;
/// Mixes into memory when asked to, exactly what [`KiraAudio`] would play.
pub type OfflineAudio = Player<Memory>;

pub trait Output {
    /// Whether what is played now would be heard too late, or never.
    fn is_unheard(&mut self) -> bool {
        false
    }
}

impl Output for Device {
    fn is_unheard(&mut self) -> bool {
        self.is_idle()
    }
}

pub struct Silence;

impl Output for Silence {}

pub struct Memory(Tap);

impl Output for Memory {}

impl KiraAudio {
    /// Returns at once; the device opens in the background, and its absence is no error.
    pub fn start(startup: &Startup) -> Result<Self> {
        let volumes = startup.config.volumes;
        volumes.check()?;
        // Any rate will do until a device tells its own.
        let mixer = Mixer::new(48_000, volumes);
        Ok(Self::with_output(Device::open(mixer.tap.clone()), Some(mixer), volumes))
    }
}

impl SilentAudio {
    /// Touches no device and starts no thread.
    pub fn new(config: &Config) -> Self {
        Self::with_output(Silence, None, config.volumes)
    }
}

impl OfflineAudio {
    /// For `rate` frames a second.
    ///
    /// # Panics
    /// If `rate` is 0, or a volume is not from 0 to 1.
    pub fn new(rate: u32, volumes: Volumes) -> Self {
        assert!(rate > 0 && volumes.check().is_ok(), "cannot mix at {rate} Hz with {volumes:?}");
        let mixer = Mixer::new(rate, volumes);
        Self::with_output(Memory(mixer.tap.clone()), Some(mixer), volumes)
    }

    /// Fills `frames` with what comes next, as left and right.
    pub fn mix(&mut self, frames: &mut [[f32; 2]]) {
        self.output.0.mix(frames.as_flattened_mut(), 2);
    }
}
