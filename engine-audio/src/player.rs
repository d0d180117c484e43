//! The game's side of audio: keeps what was loaded, checks each call, and passes it to the mixer.

use std::collections::HashMap;
use std::sync::Arc;

use engine_core::assets::{Decode, Decoded};
use engine_core::audio::{
    Audio, AudioSystem, Bus, Loop, Music, Pitch, Sound, SoundId, SoundInfo, Soundscape, VoiceChange, VoiceId,
    Voices, Volumes,
};
use engine_core::math::Vec2;
use engine_core::timeline::StepRun;
use engine_core::{Random, Result, Subsystem, catch_panic, warn_once};

use crate::bus::Command;
use crate::decoder::Decoder;
use crate::listeners::Listeners;
use crate::loops::Loops;
use crate::mixer::Mixer;
use crate::output::Output;
use crate::recent::Recent;
use crate::recording::{Recording, Samples};
use crate::source::Source;
use crate::voice::Voice;

/// 24 dB above the recording.
const MAX_VOLUME: f32 = 16.0;
/// Four octaves, up or down.
const MAX_SPEED: f32 = 16.0;
/// Each piece that is still fading out has to be decoded.
const MAX_PIECES_AT_ONCE: u16 = 4;
/// How long a voice takes to follow a rewind or a rollback.
const CATCH_UP_SECONDS: f32 = 0.05;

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
    hurried: bool,
    last_voice: VoiceId,
    pitches: Random,
    names: Soundscape,
    step: Option<u64>,
    played_in_step: Vec<SoundId>,
    loops: Loops,
    recent: Recent,
    /// As the mixer was last told.
    listeners: Listeners,
    has_own_listeners: bool,
    viewpoint: Option<Vec2>,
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
            hurried: false,
            last_voice: VoiceId::default(),
            pitches: Random::new(0),
            names: Soundscape::default(),
            step: None,
            played_in_step: Vec::with_capacity(16),
            loops: Loops::default(),
            recent: Recent::new(),
            listeners: Listeners::default(),
            has_own_listeners: false,
            viewpoint: None,
        }
    }

    /// Whether `call` goes ahead: not while muted, and not with a NaN or infinite value.
    fn accepts(&self, call: &str, values: &[f32]) -> bool {
        are_finite(call, values) && !self.muted
    }

    fn keep_sound(&mut self, name: &str, samples: Samples) -> Sound {
        let sound = Sound::named(name);
        let replaced = self.sounds.insert(sound.id, Arc::new(samples));
        self.names.sounds.extend(replaced.is_none().then(|| name.into()));
        sound
    }

    /// The same for a call that a corrected step makes up for.
    fn accepts_late(&self, call: &str, values: &[f32]) -> bool {
        are_finite(call, values)
            && (!self.muted || self.step.is_some_and(|step| self.recent.is_correcting(step)))
    }

    fn next_voice(&mut self, sound: SoundId) -> VoiceId {
        let Some(step) = self.step else {
            self.last_voice = self.last_voice.next();
            return self.last_voice;
        };
        let earlier = self.played_in_step.iter().filter(|played| **played == sound).count();
        self.played_in_step.push(sound);
        VoiceId::of_step(step, sound, earlier)
    }

    fn draw_speed(&mut self, pitch: Pitch) -> f32 {
        self.pitches.range(playable(pitch.low)..playable(pitch.high))
    }

    fn start_voice(&mut self, id: VoiceId, sound: Sound) {
        let Some(samples) = self.sounds.get(&sound.id) else {
            return warn_once!("audio.play: refused a sound that was never loaded");
        };
        let source = Source::whole(samples.clone(), sound.looping);
        let sound = sound.volume(sound.volume.clamp(0.0, MAX_VOLUME)).range(sound.range.max(0.0));
        let voice = Voice::sound(id, sound, self.draw_speed(sound.pitch), source);
        self.tell_effects(Command::Play(voice, sound.max_voices));
    }

    /// Starts, changes and stops voices until the loops that are heard are those that the simulation has.
    fn catch_up(&mut self) {
        let (wanted, seconds) = (self.loops.wanted.clone(), CATCH_UP_SECONDS);
        let heard = std::mem::replace(&mut self.loops.heard, wanted.clone());
        for gone in heard.iter().filter(|old| !wanted.iter().any(|new| new.voice == old.voice)) {
            self.tell_effects(Command::Stop { voices: gone.voice.into(), seconds });
        }
        for Loop { voice, sound } in wanted.into_iter().filter(|new| !heard.contains(new)) {
            let Some(old) = heard.iter().find(|old| old.voice == voice) else {
                self.start_voice(voice, sound);
                continue;
            };
            let (voices, volume) = (voice.into(), sound.volume.clamp(0.0, MAX_VOLUME));
            self.tell_effects(Command::Fade { voices, volume, seconds });
            let pitch =
                (old.sound.pitch != sound.pitch).then(|| VoiceChange::Pitch(self.draw_speed(sound.pitch)));
            for change in
                [VoiceChange::Pan(sound.pan), VoiceChange::Place(sound.place)].into_iter().chain(pitch)
            {
                self.tell_effects(Command::Change { voices, change, seconds });
            }
        }
    }

    fn listen(&mut self, listeners: Listeners) {
        if std::mem::replace(&mut self.listeners, listeners) != listeners {
            self.tell_effects(Command::Listen(listeners));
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
        let next = music.and_then(|music| Some((music, self.music.get(&music.as_loaded())?)));
        let next = next.and_then(|(music, recording)| {
            let asked = music.repeated().map(|times| recording.frames_in(times));
            if asked == Some(None) {
                engine_core::warn_once!("audio.play_music: refused a loop that has none of the music in it");
            }
            let repeated = asked.flatten().unwrap_or(recording.repeated.clone());
            // It was made once already, when the music was loaded.
            let decoder = Decoder::new(recording.clone()).ok()?.repeating(repeated);
            Some(Voice::music(Source::streamed(decoder, recording.rate), seconds))
        });
        mixer.music.send(Command::Stop { voices: Voices::All, seconds });
        if let Some(voice) = next {
            mixer.music.send(Command::Play(voice, MAX_PIECES_AT_ONCE));
        }
    }
}

fn are_finite(call: &str, values: &[f32]) -> bool {
    let finite = values.iter().all(|value| value.is_finite());
    if !finite {
        warn_once!("audio.{call}: refused a value that is not finite");
    }
    finite
}

fn is_playable(sound: &Sound) -> bool {
    let (Sound { volume, pan, pitch, range, .. }, place) = (*sound, sound.place.unwrap_or_default());
    are_finite("play", &[volume, pan, pitch.low, pitch.high, range, place.x, place.y]) && sound.max_voices > 0
}

fn playable(speed: f32) -> f32 {
    speed.clamp(1.0 / MAX_SPEED, MAX_SPEED)
}

/// Reads `file` and hands it to `finish`. Every failure, even a decoder's panic, names the file.
fn load<T>(name: &str, file: &[u8], finish: fn(Arc<Recording>) -> Result<T>) -> Result<T> {
    catch_panic(|| finish(Recording::read(file)?)).map_err(|error| format!("{name}: {error}").into())
}

impl<O> Audio for Player<O> {
    fn add_sound(&mut self, name: &str, file: &[u8]) -> Result<Sound> {
        Ok(self.keep_sound(name, load(name, file, Recording::decode)?))
    }

    fn sound_decoder(&self) -> Option<Decode> {
        Some(|file| Ok(Box::new(Recording::read(file)?.decode()?)))
    }

    fn add_decoded_sound(&mut self, name: &str, decoded: Decoded) -> Option<Sound> {
        Some(self.keep_sound(name, *decoded.downcast().ok()?))
    }

    fn unload_sound(&mut self, sound: Sound) {
        self.sounds.remove(&sound.id);
        self.names.sounds.retain(|name| Sound::named(name).id != sound.id);
    }

    fn unload_music(&mut self, music: Music) {
        self.music.remove(&music.as_loaded());
        self.names.music.retain(|name| Music::named(name) != music.as_loaded());
    }

    fn add_music(&mut self, name: &str, file: &[u8]) -> Result<Music> {
        let music = Music::named(name);
        let replaced = self.music.insert(music, load(name, file, Recording::probe)?);
        self.names.music.extend(replaced.is_none().then(|| name.into()));
        Ok(music)
    }

    fn sound_info(&self, sound: Sound) -> Option<SoundInfo> {
        self.sounds.get(&sound.id).map(|samples| samples.info)
    }

    fn has_music(&self, music: Music) -> bool {
        self.music.contains_key(&music.as_loaded())
    }

    fn play(&mut self, sound: Sound) -> VoiceId {
        let voice = self.next_voice(sound.id);
        if is_playable(&sound) {
            let lasting = (sound.looping && self.step.is_some()).then_some(Loop { voice, sound });
            let is_new = match (lasting, self.step) {
                (Some(lasting), _) => !self.muted && !self.loops.is_heard(&lasting),
                (None, Some(step)) => {
                    self.accepts_late("play", &[]) && self.recent.is_new(step, voice, sound.id)
                }
                (None, None) => !self.muted,
            };
            if is_new && (sound.looping || !self.hurried) {
                self.start_voice(voice, sound);
            }
            lasting.inspect(|lasting| self.loops.start(*lasting, self.muted));
        }
        voice
    }

    fn fade_voices(&mut self, voices: Voices, volume: f32, seconds: f32) {
        if self.step.is_some() && are_finite("fade", &[volume, seconds]) {
            self.loops.change(voices, self.muted, |sound| sound.volume(volume));
        }
        if self.accepts("fade", &[volume, seconds]) {
            self.tell_effects(Command::Fade { voices, volume: volume.clamp(0.0, MAX_VOLUME), seconds });
        }
    }

    fn stop_voices(&mut self, voices: Voices, seconds: f32) {
        if are_finite("stop", &[seconds]) {
            self.loops.stop(voices, self.muted);
        }
        if self.accepts("stop", &[seconds]) {
            self.tell_effects(Command::Stop { voices, seconds });
        }
    }

    fn change_voices(&mut self, voices: Voices, change: VoiceChange, seconds: f32) {
        let (call, values, change) = match change {
            VoiceChange::Pan(pan) => ("set_pan", [pan, seconds], change),
            VoiceChange::Pitch(speed) => ("set_pitch", [speed, seconds], VoiceChange::Pitch(playable(speed))),
            VoiceChange::Place(place) => ("set_place", place.unwrap_or_default().into(), change),
        };
        if self.step.is_some() && are_finite(call, &values) {
            self.loops.change(voices, self.muted, |sound| match change {
                VoiceChange::Pan(pan) => sound.pan(pan),
                VoiceChange::Pitch(speed) => sound.pitch(speed),
                VoiceChange::Place(place) => Sound { place, ..sound },
            });
        }
        if self.accepts(call, &values) {
            self.tell_effects(Command::Change { voices, change, seconds });
        }
    }

    fn listen_from(&mut self, places: &mut dyn Iterator<Item = Vec2>) {
        if !self.muted {
            let own: Listeners =
                places.filter(|place| are_finite("set_listeners", &place.to_array())).collect();
            self.has_own_listeners = !own.is_empty();
            self.listen(if own.is_empty() { self.viewpoint.into_iter().collect() } else { own });
        }
    }

    fn set_low_pass(&mut self, bus: Bus, hertz: Option<f32>, seconds: f32) {
        if self.accepts_late("set_low_pass", &[hertz.unwrap_or_default(), seconds])
            && let Some(mixer) = &mut self.mixer
        {
            mixer.bus(bus).acoustics.set_low_pass(hertz, seconds);
        }
    }

    fn set_reverb(&mut self, bus: Bus, amount: f32, seconds: f32) {
        if self.accepts_late("set_reverb", &[amount, seconds])
            && let Some(mixer) = &mut self.mixer
        {
            mixer.bus(bus).acoustics.set_reverb(amount, seconds);
        }
    }

    fn play_music(&mut self, music: Music, fade_seconds: f32) {
        if !self.has_music(music) {
            warn_once!("audio.play_music: refused music that was never loaded");
        } else if self.accepts_late("play_music", &[fade_seconds]) {
            self.change_music(Some(music), fade_seconds);
        }
    }

    fn stop_music(&mut self, fade_seconds: f32) {
        if self.accepts_late("stop_music", &[fade_seconds]) {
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
        for voice in self.recent.take_mispredicted() {
            self.tell_effects(Command::Stop { voices: voice.into(), seconds: CATCH_UP_SECONDS });
        }
        if self.loops.wanted != self.loops.heard {
            self.catch_up();
        }
        if let Some(mixer) = &self.mixer
            && self.output.is_unheard()
        {
            mixer.skip_ahead();
        }
    }

    fn set_muted(&mut self, muted: bool) {
        self.muted = muted;
    }

    fn set_hurried(&mut self, hurried: bool) {
        self.hurried = hurried;
    }

    fn set_viewpoint(&mut self, place: Vec2) {
        self.viewpoint = Some(place);
        if !self.has_own_listeners {
            self.listen([place].into_iter().collect());
        }
    }

    fn set_step(&mut self, run: Option<StepRun>) {
        self.step = run.map(|run| run.step);
        self.played_in_step.clear();
    }

    fn correct_from(&mut self, step: u64) {
        self.recent.doubt_from(step);
    }

    fn loops(&self) -> &[Loop] {
        &self.loops.wanted
    }

    fn restore_loops(&mut self, loops: &[Loop]) {
        // They may come from a file.
        self.loops.wanted.clear();
        self.loops.wanted.extend(loops.iter().filter(|one| is_playable(&one.sound)));
    }

    fn soundscape(&self) -> Soundscape {
        Soundscape { playing: self.current_music, ..self.names.clone() }
    }
}

impl<O> Subsystem for Player<O> {}
