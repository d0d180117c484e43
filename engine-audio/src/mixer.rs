//! kira's mixer: a music track and an effects track, into a limiter.

use std::convert::Infallible;
use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use engine_core::audio::{self, Volumes};
use kira::backend::{Backend, Renderer};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Capacities, Decibels, Tween};

use crate::acoustics::{Acoustics, AcousticsHandle};
use crate::bus::{Bus, Command};
use crate::limiter::Limiter;

/// More commands than a game sends between two of a device's calls for samples.
const QUEUE_LENGTH: usize = 1024;

/// The end of the mixer that makes samples. It outlives any one device, so music carries on across them.
#[derive(Clone)]
pub struct Tap(Arc<Mutex<Renderer>>);

impl Tap {
    fn lock(&self) -> MutexGuard<'_, Renderer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_rate(&self, rate: u32) {
        self.lock().on_change_sample_rate(rate);
    }

    /// Carries out the commands so far, and fills `interleaved`.
    pub fn mix(&self, interleaved: &mut [f32], channels: u16) {
        let mut renderer = self.lock();
        renderer.on_start_processing();
        renderer.process(interleaved, channels);
    }

    /// Does so without making samples. It may wait for a `mix` to finish, so it is for when none comes.
    pub fn carry_out_commands(&self) {
        self.lock().on_start_processing();
    }
}

/// A kira backend that only hands over the renderer.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = u32;
    type Error = Infallible;

    fn setup(rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// The game's end of a bus.
pub struct BusHandle {
    pub acoustics: AcousticsHandle,
    track: TrackHandle,
    commands: SyncSender<Command>,
    tap: Tap,
}

impl BusHandle {
    pub fn send(&self, command: Command) {
        // Dropping a command could leave a loop playing for ever.
        if let Err(TrySendError::Full(command)) = self.commands.try_send(command) {
            self.tap.carry_out_commands();
            self.send(command);
        }
    }
}

pub struct Mixer {
    pub music: BusHandle,
    pub effects: BusHandle,
    pub tap: Tap,
}

impl Mixer {
    pub fn new(rate: u32, volumes: Volumes) -> Self {
        let Ok(mut manager) = AudioManager::<Handover>::new(AudioManagerSettings {
            capacities: Capacities { sub_track_capacity: 2, ..Capacities::default() },
            main_track_builder: MainTrackBuilder::new().with_built_effect(Box::<Limiter>::default()),
            backend_settings: rate,
            ..AudioManagerSettings::default()
        });
        let renderer = manager.backend_mut().0.take().expect("a new manager starts its backend");
        let tap = Tap(Arc::new(Mutex::new(renderer)));
        let [music, effects] = bus_volumes(volumes).map(|volume| {
            let builder = TrackBuilder::new().volume(volume).sub_track_capacity(0).sound_capacity(1);
            let (effect, acoustics) = Acoustics::new();
            let builder = builder.with_built_effect(Box::new(effect));
            let mut track = manager.add_sub_track(builder).expect("there is room for two tracks");
            let (commands, receiver) = sync_channel(QUEUE_LENGTH);
            track.play(Bus::new(receiver)).expect("there is room for one sound");
            BusHandle { acoustics, track, commands, tap: tap.clone() }
        });
        Self { music, effects, tap }
    }

    pub fn bus(&mut self, bus: audio::Bus) -> &mut BusHandle {
        match bus {
            audio::Bus::Music => &mut self.music,
            audio::Bus::Effects => &mut self.effects,
        }
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        for (bus, volume) in [&mut self.music, &mut self.effects].into_iter().zip(bus_volumes(volumes)) {
            bus.track.set_volume(volume, Tween::default());
        }
    }

    /// For when nobody is listening: ends what would soon have ended, and keeps music and loops waiting.
    pub fn skip_ahead(&self) {
        self.music.send(Command::SkipAhead);
        self.effects.send(Command::SkipAhead);
        self.tap.carry_out_commands();
    }
}

/// The master volume goes in before the limiter, so that turning it down leaves more room for peaks.
fn bus_volumes(Volumes { master, music, effects }: Volumes) -> [Decibels; 2] {
    [music, effects].map(|volume| Decibels((20.0 * (master * volume).log10()).max(Decibels::SILENCE.0)))
}
