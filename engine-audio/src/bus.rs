//! All the voices of one bus, as a single kira sound.
//!
//! With a kira sound for each voice, every play would allocate, every sample would cost a `powf`, and
//! music would need a thread of its own, which the web does not have.

use std::convert::Infallible;
use std::sync::mpsc::Receiver;

use engine_core::audio::Voices;
use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use crate::voice::Voice;

/// The most voices on a bus. One more ends the oldest, sparing loops while it can.
pub const MAX_VOICES: usize = 128;
/// Displaced voices take a few milliseconds to die away.
const ROOM: usize = 2 * MAX_VOICES;

pub enum Command {
    /// With the most voices that its sound may have.
    Play(Voice, u16),
    Fade {
        voices: Voices,
        volume: f32,
        seconds: f32,
    },
    Stop {
        voices: Voices,
        seconds: f32,
    },
    /// Nobody is listening: keep only what should be heard when somebody is.
    SkipAhead,
}

pub struct Bus {
    commands: Receiver<Command>,
    /// The oldest first.
    voices: Vec<Voice>,
}

impl Bus {
    pub fn new(commands: Receiver<Command>) -> Self {
        Self { commands, voices: Vec::with_capacity(ROOM) }
    }

    fn among(&mut self, voices: Voices) -> impl Iterator<Item = &mut Voice> {
        self.voices.iter_mut().filter(move |voice| voice.is_among(voices))
    }

    fn play(&mut self, voice: Voice, max_voices: u16) {
        self.make_room(max_voices.into(), |other| other.sound == voice.sound);
        self.make_room(MAX_VOICES, |_| true);
        if self.voices.len() == ROOM {
            self.voices.retain(|voice| !voice.displaced);
        }
        self.voices.push(voice);
    }

    /// Leaves fewer than `limit` of the voices that `counts` picks.
    fn make_room(&mut self, limit: usize, counts: impl Fn(&Voice) -> bool) {
        while self.voices.len() >= limit {
            let rivals =
                self.voices.iter().enumerate().filter(|(_, voice)| !voice.displaced && counts(voice));
            if rivals.clone().count() < limit {
                return;
            }
            let Some((oldest, _)) = rivals.min_by_key(|(_, voice)| voice.is_lasting()) else { return };
            let voice = &mut self.voices[oldest];
            if voice.begun {
                voice.stop(0.0);
                voice.displaced = true;
            } else {
                self.voices.remove(oldest);
            }
        }
    }
}

impl Sound for Bus {
    fn on_start_processing(&mut self) {
        while let Ok(command) = self.commands.try_recv() {
            match command {
                Command::Play(voice, max_voices) => self.play(voice, max_voices),
                Command::Fade { voices, volume, seconds } => {
                    self.among(voices).for_each(|voice| voice.fade(volume, seconds));
                }
                Command::Stop { voices, seconds } => self.among(voices).for_each(|voice| voice.stop(seconds)),
                Command::SkipAhead => {
                    self.voices.retain(Voice::is_lasting);
                    self.voices.iter_mut().for_each(Voice::finish_fade);
                }
            }
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill(Frame::ZERO);
        self.voices.retain_mut(|voice| voice.add_to(out, dt));
    }

    fn finished(&self) -> bool {
        false
    }
}

impl SoundData for Bus {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
