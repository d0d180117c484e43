//! The game's side of audio: keeps what was loaded, checks each call, and passes it to the mixer.

use std::collections::HashMap;
use std::sync::Arc;

use engine_core::audio::{Audio, AudioSystem, Music, Sound, SoundId, SoundInfo, VoiceId, Voices, Volumes};
use engine_core::{Random, Result, Subsystem, catch_panic};

use crate::bus::Command;
use crate::decoder::Decoder;
use crate::mixer::Mixer;
use crate::output::Output;
use crate::recording::{Recording, Samples};
use crate::source::Source;
use crate::voice::Voice;

/// 24 dB above the recording.
const MAX_VOLUME: f32 = 16.0;
/// Four octaves, up or down.
const MAX_SPEED: f32 = 16.0;
/// Each piece that is still fading out has to be decoded.
const MAX_PIECES_AT_ONCE: u16 = 4;

/// What [`KiraAudio`](crate::KiraAudio), [`SilentAudio`](crate::SilentAudio) and
/// [`OfflineAudio`](crate::OfflineAudio) share: everything but where the sound goes.
pub struct Player<O> {
    pub(crate) output: O,
    mixer: Option<Mixer>,
    sounds: HashMap<SoundId, Arc<Samples>>,
    music: HashMap<Music, Arc<Recording>>,
    current_music: Option<Music>,
    volumes: Volumes,
    muted: bool,
    last_voice: VoiceId,
    pitches: Random,
    warned: Vec<(&'static str, &'static str)>,
}

impl<O> Player<O> {
    pub(crate) fn with_output(output: O, mixer: Option<Mixer>, volumes: Volumes) -> Self {
        Self {
            output,
            mixer,
            sounds: HashMap::new(),
            music: HashMap::new(),
            current_music: None,
            volumes,
            muted: false,
            last_voice: VoiceId::default(),
            pitches: Random::new(0),
            warned: Vec::new(),
        }
    }

    /// Whether `call` goes ahead: not while muted, and not with a NaN or infinite value.
    fn accepts(&mut self, call: &'static str, values: &[f32]) -> bool {
        let finite = values.iter().all(|value| value.is_finite());
        if !finite {
            self.warn_once(call, "a value that is not finite");
        }
        finite && !self.muted
    }

    fn warn_once(&mut self, call: &'static str, refused: &'static str) {
        if !self.warned.contains(&(call, refused)) {
            self.warned.push((call, refused));
            log::warn!("audio.{call}: refused {refused}");
        }
    }

    fn tell_effects(&self, command: Command) {
        if let Some(mixer) = &self.mixer {
            mixer.effects.send(command);
        }
    }

    fn change_music(&mut self, music: Option<Music>, seconds: f32) {
        let changed = std::mem::replace(&mut self.current_music, music) != music;
        let Some(mixer) = self.mixer.as_ref().filter(|_| changed || music.is_none()) else { return };
        // Before the old piece is told to go, so that the two start their fades together.
        let next = music.and_then(|music| self.music.get(&music)).and_then(|recording| {
            // It was made once already, when the music was loaded.
            let decoder = Decoder::new(recording.clone()).ok()?;
            Some(Voice::music(Source::streamed(decoder, recording.rate), seconds))
        });
        mixer.music.send(Command::Stop { voices: Voices::All, seconds });
        if let Some(voice) = next {
            mixer.music.send(Command::Play(voice, MAX_PIECES_AT_ONCE));
        }
    }
}

/// Reads `file` and hands it to `finish`. Every failure, even a decoder's panic, names the file.
fn load<T>(name: &str, file: &[u8], finish: fn(Arc<Recording>) -> Result<T>) -> Result<T> {
    catch_panic(|| finish(Recording::read(file)?)).map_err(|error| format!("{name}: {error}").into())
}

impl<O> Audio for Player<O> {
    fn add_sound(&mut self, name: &str, file: &[u8]) -> Result<Sound> {
        let sound = Sound::named(name);
        self.sounds.insert(sound.id, Arc::new(load(name, file, Recording::decode)?));
        Ok(sound)
    }

    fn add_music(&mut self, name: &str, file: &[u8]) -> Result<Music> {
        let music = Music::named(name);
        self.music.insert(music, load(name, file, Recording::probe)?);
        Ok(music)
    }

    fn sound_info(&self, sound: Sound) -> Option<SoundInfo> {
        self.sounds.get(&sound.id).map(|samples| samples.info)
    }

    fn has_music(&self, music: Music) -> bool {
        self.music.contains_key(&music)
    }

    fn play(&mut self, sound: Sound) -> VoiceId {
        self.last_voice = self.last_voice.next();
        let Sound { volume, pan, pitch, looping, max_voices, .. } = sound;
        if !self.accepts("play", &[volume, pan, pitch.low, pitch.high]) || max_voices == 0 {
            return self.last_voice;
        }
        match self.sounds.get(&sound.id) {
            None => self.warn_once("play", "a sound that was never loaded"),
            Some(samples) => {
                let [low, high] =
                    [pitch.low, pitch.high].map(|speed| speed.clamp(1.0 / MAX_SPEED, MAX_SPEED));
                let source = Source::whole(samples.clone(), self.pitches.range(low..high), looping);
                let voice =
                    Voice::sound(self.last_voice, sound.volume(volume.clamp(0.0, MAX_VOLUME)), source);
                self.tell_effects(Command::Play(voice, max_voices));
            }
        }
        self.last_voice
    }

    fn fade_voices(&mut self, voices: Voices, volume: f32, seconds: f32) {
        if self.accepts("fade", &[volume, seconds]) {
            self.tell_effects(Command::Fade { voices, volume: volume.clamp(0.0, MAX_VOLUME), seconds });
        }
    }

    fn stop_voices(&mut self, voices: Voices, seconds: f32) {
        if self.accepts("stop", &[seconds]) {
            self.tell_effects(Command::Stop { voices, seconds });
        }
    }

    fn play_music(&mut self, music: Music, fade_seconds: f32) {
        if !self.has_music(music) {
            self.warn_once("play_music", "music that was never loaded");
        } else if self.accepts("play_music", &[fade_seconds]) {
            self.change_music(Some(music), fade_seconds);
        }
    }

    fn stop_music(&mut self, fade_seconds: f32) {
        if self.accepts("stop_music", &[fade_seconds]) {
            self.change_music(None, fade_seconds);
        }
    }

    fn volumes(&self) -> Volumes {
        self.volumes
    }

    fn set_volumes(&mut self, Volumes { master, music, effects }: Volumes) {
        if self.accepts("set_volumes", &[master, music, effects]) {
            let [master, music, effects] = [master, music, effects].map(|volume| volume.clamp(0.0, 1.0));
            let before = std::mem::replace(&mut self.volumes, Volumes { master, music, effects });
            // The same volumes on every frame would keep restarting kira's glide towards them.
            if let Some(mixer) = self.mixer.as_mut().filter(|_| before != self.volumes) {
                mixer.set_volumes(self.volumes);
            }
        }
    }
}

impl<O: Output> AudioSystem for Player<O> {
    fn update(&mut self) {
        if let Some(mixer) = &self.mixer
            && self.output.is_unheard()
        {
            mixer.skip_ahead();
        }
    }

    fn set_muted(&mut self, muted: bool) {
        self.muted = muted;
    }
}

impl<O> Subsystem for Player<O> {}
