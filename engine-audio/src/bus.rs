//! All the voices of one bus, as a single kira sound.
//!
//! With a kira sound for each voice, every play would allocate, every sample would cost a `powf`, and
//! music would need a thread of its own, which the web does not have.

use std::convert::Infallible;
use std::sync::mpsc::Receiver;

use engine_core::audio::{VoiceChange, Voices};
use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use crate::listeners::Listeners;
use crate::voice::Voice;

/// The most voices on a bus. One more ends one that is out of range, or else the oldest, sparing loops
/// while it can.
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
    Change {
        voices: Voices,
        change: VoiceChange,
        seconds: f32,
    },
    Listen(Listeners),
    /// Nobody is listening: keep only what should be heard when somebody is.
    SkipAhead,
}

pub struct Bus {
    commands: Receiver<Command>,
    /// The oldest first.
    voices: Vec<Voice>,
    listeners: Listeners,
}

impl Bus {
    pub fn new(commands: Receiver<Command>) -> Self {
        Self { commands, voices: Vec::with_capacity(ROOM), listeners: Listeners::default() }
    }

    fn among(&mut self, voices: Voices) -> impl Iterator<Item = &mut Voice> {
        self.voices.iter_mut().filter(move |voice| voice.is_among(voices))
    }

    fn play(&mut self, mut voice: Voice, max_voices: u16) {
        voice.face(&self.listeners);
        if !self.make_room(&voice, max_voices.into(), |other| other.sound == voice.sound)
            || !self.make_room(&voice, MAX_VOICES, |_| true)
        {
            return;
        }
        if self.voices.len() == ROOM {
            self.voices.retain(|voice| !voice.displaced);
        }
        self.voices.push(voice);
    }

    /// Leaves fewer than `limit` of the voices that `counts` picks. False if `new` is not worth the place of one.
    fn make_room(&mut self, new: &Voice, limit: usize, counts: impl Fn(&Voice) -> bool) -> bool {
        while self.voices.len() >= limit {
            let rivals =
                self.voices.iter().enumerate().filter(|(_, voice)| !voice.displaced && counts(voice));
            if rivals.clone().count() < limit {
                break;
            }
            let least = rivals.min_by_key(|(_, voice)| (voice.is_lasting(), !voice.goes_unheard()));
            let Some((oldest, _)) = least.filter(|_| !new.goes_unheard()) else { return false };
            let voice = &mut self.voices[oldest];
            if voice.begun {
                voice.stop(0.0);
                voice.displaced = true;
            } else {
                self.voices.remove(oldest);
            }
        }
        true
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
                Command::Change { voices, change, seconds } => {
                    let listeners = self.listeners;
                    self.among(voices).for_each(|voice| voice.change(change, seconds, &listeners));
                }
                Command::Listen(listeners) => {
                    self.listeners = listeners;
                    self.voices.iter_mut().for_each(|voice| voice.face(&listeners));
                }
                Command::SkipAhead => {
                    self.voices.retain(Voice::is_lasting);
                    self.voices.iter_mut().for_each(Voice::finish_glides);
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
