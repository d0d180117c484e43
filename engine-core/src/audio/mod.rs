//! Sounds, music and volumes as plain data, and the trait that plays them.
//!
//! Sound flows one way. Nothing here says what is playing, or whether anyone can hear it, so a run
//! is the same with any device and with none.

mod sound;
mod voices;
mod volumes;

pub use sound::{Music, Pitch, Sound, SoundId, SoundInfo};
pub use voices::{Loop, Soundscape, VoiceChange, VoiceId, Voices};
pub use volumes::{Bus, Volumes};

use crate::assets::{Assets, Decode, Decoded};
use crate::math::Vec2;
use crate::timeline::StepRun;
use crate::{Result, Subsystem};

pub(crate) mod prelude {
    pub use super::{Audio, Bus, Music, Sound, VoiceId, Voices, Volumes};
}

/// Audio, as a game sees it. Times are real seconds, which pausing or slowing the game leaves alone.
#[expect(unused_variables, reason = "the names document the optional methods")]
pub trait Audio {
    /// Decodes a whole WAV, Ogg Vorbis, MP3 or FLAC file, as the sound [`Sound::named`] `name`.
    fn add_sound(&mut self, name: &str, file: &[u8]) -> Result<Sound>;
    /// Keeps such a file compressed, to be decoded as it plays, as the music [`Music::named`] `name`.
    fn add_music(&mut self, name: &str, file: &[u8]) -> Result<Music>;
    /// *Optional.* Frees a sound. Voices that are playing it carry on.
    fn unload_sound(&mut self, sound: Sound) {}
    /// *Optional.* Frees a piece of music. If it is playing, it carries on.
    fn unload_music(&mut self, music: Music) {}
    /// *Optional.* The slow part of [`add_sound`](Self::add_sound), for another thread.
    fn sound_decoder(&self) -> Option<Decode> {
        None
    }
    /// *Optional.* The rest of it, given what that decoder made.
    fn add_decoded_sound(&mut self, name: &str, decoded: Decoded) -> Option<Sound> {
        None
    }
    /// What the file behind a sound held; `None` if it was never loaded.
    fn sound_info(&self, sound: Sound) -> Option<SoundInfo>;
    /// Whether `music` was loaded.
    fn has_music(&self, music: Music) -> bool;

    /// Starts a sound on the effects bus.
    fn play(&mut self, sound: Sound) -> VoiceId;
    /// `fade`, without its conversion.
    fn fade_voices(&mut self, voices: Voices, volume: f32, seconds: f32);
    /// `stop`, without its conversion.
    fn stop_voices(&mut self, voices: Voices, fade_seconds: f32);
    /// *Optional.* What `set_pan`, `set_pitch` and `set_place` call.
    fn change_voices(&mut self, voices: Voices, change: VoiceChange, seconds: f32) {}
    /// *Optional.* `set_listeners`, without its conversion.
    fn listen_from(&mut self, places: &mut dyn Iterator<Item = Vec2>) {}

    /// *Optional.* Muffles a bus above `hertz`, or with `None` stops doing so. It sweeps there over `seconds`.
    fn set_low_pass(&mut self, bus: Bus, hertz: Option<f32>, seconds: f32) {}
    /// *Optional.* Adds the echo of a hall to a bus, by an `amount` from 0 to 1, reached over `seconds`.
    fn set_reverb(&mut self, bus: Bus, amount: f32, seconds: f32) {}

    /// Loops `music` on the music bus, cross-fading from what played before. Music that is already
    /// playing carries on, so this may be called every frame.
    fn play_music(&mut self, music: Music, fade_seconds: f32);
    /// Fades the music out.
    fn stop_music(&mut self, fade_seconds: f32);

    /// The player's volume settings, which start as [`Config::volumes`](crate::Config::volumes).
    fn volumes(&self) -> Volumes;
    /// Changes them, for what is already playing too.
    fn set_volumes(&mut self, volumes: Volumes);
}

impl dyn Audio + '_ {
    /// Loads and decodes a WAV, Ogg Vorbis, MP3 or FLAC file. Loading a path again is only a look-up.
    pub fn load_sound(&mut self, assets: &dyn Assets, path: &str) -> Result<Sound> {
        let sound = Sound::named(path);
        let preloaded = assets.take_preloaded(path);
        if self.sound_info(sound).is_some() {
            return Ok(sound);
        }
        let added = preloaded.and_then(|decoded| self.add_decoded_sound(path, decoded));
        added.map_or_else(|| self.add_sound(path, &assets.read(path)?), Ok)
    }

    /// Begins to decode such a file, as [`Assets::preload`] does an image.
    pub fn preload_sound(&self, assets: &mut dyn Assets, path: &str) {
        if let Some(decode) = self.sound_decoder().filter(|_| self.sound_info(Sound::named(path)).is_none()) {
            assets.preload_with(path, decode);
        }
    }

    /// Takes the new contents of `path`, if a sound or music came from it.
    pub(crate) fn reload(&mut self, assets: &dyn Assets, path: &str) {
        let (is_sound, is_music) =
            (self.sound_info(Sound::named(path)).is_some(), self.has_music(Music::named(path)));
        let mut reload = || -> Result {
            let file = assets.read(path)?;
            is_sound.then(|| self.add_sound(path, &file)).transpose()?;
            is_music.then(|| self.add_music(path, &file)).transpose()?;
            log::info!("reloaded {path}");
            Ok(())
        };
        if (is_sound || is_music)
            && let Err(error) = reload()
        {
            log::warn!("{error}; keeping the version already loaded");
        }
    }

    /// Loads such a file, to be decoded as it plays. Loading a path again is only a look-up.
    pub fn load_music(&mut self, assets: &dyn Assets, path: &str) -> Result<Music> {
        let music = Music::named(path);
        if self.has_music(music) { Ok(music) } else { self.add_music(path, &assets.read(path)?) }
    }

    /// Moves a voice, or all voices of a sound, to another volume. They play on, even at 0.
    pub fn fade(&mut self, voices: impl Into<Voices>, volume: f32, seconds: f32) {
        self.fade_voices(voices.into(), volume, seconds);
    }

    /// Moves a voice, or all voices of a sound, to another [pan](Sound::pan).
    pub fn set_pan(&mut self, voices: impl Into<Voices>, pan: f32, seconds: f32) {
        self.change_voices(voices.into(), VoiceChange::Pan(pan), seconds);
    }

    /// Slides a voice, or all voices of a sound, to another [speed](Sound::pitch).
    pub fn set_pitch(&mut self, voices: impl Into<Voices>, speed: f32, seconds: f32) {
        self.change_voices(voices.into(), VoiceChange::Pitch(speed), seconds);
    }

    /// Moves a voice, or all voices of a sound, to another [place](Sound::at).
    pub fn set_place(&mut self, voices: impl Into<Voices>, place: Vec2) {
        self.change_voices(voices.into(), VoiceChange::Place(Some(place)), 0.0);
    }

    /// Hears sounds from the nearest of up to 8 places, such as this machine's players, until the next call.
    /// With none, as at the start, they are heard from the middle of the camera's view.
    pub fn set_listeners(&mut self, places: impl IntoIterator<Item = Vec2>) {
        self.listen_from(&mut places.into_iter());
    }

    /// Fades out and ends a voice, all voices of a sound, or [`Voices::All`].
    pub fn stop(&mut self, voices: impl Into<Voices>, fade_seconds: f32) {
        self.stop_voices(voices.into(), fade_seconds);
    }
}

/// Audio, as the loop uses it.
#[expect(unused_variables, reason = "the names document the optional methods")]
pub trait AudioSystem: Audio + Subsystem {
    /// Once a frame. Never waits.
    fn update(&mut self);
    /// While muted, every play, stop, fade and change of music or volumes is ignored; loading works,
    /// and what was playing carries on. For steps that are run a second time, as by a rewind.
    fn set_muted(&mut self, muted: bool);

    /// *Optional.* The place in the middle of the view, which listens unless the game has set listeners.
    fn set_viewpoint(&mut self, place: Vec2) {}
    /// *Optional.* While hurried, a sound that does not loop is not started. For a run that is played at full speed.
    fn set_hurried(&mut self, hurried: bool) {}
    /// *Optional.* Says which step the calls that follow come from, if any.
    fn set_step(&mut self, step: Option<StepRun>) {}
    /// *Optional.* The steps from this one on were mispredicted, and run again before the next `update`. A
    /// sound that only their new run has is played though muted, and one that only the old run had is stopped.
    fn correct_from(&mut self, step: u64) {}
    /// *Optional.* The loops that steps have started, muted or not, and that nothing has stopped.
    fn loops(&self) -> &[Loop] {
        &[]
    }
    /// *Optional.* Replaces that list. The next `update` starts and stops voices to match it.
    fn restore_loops(&mut self, loops: &[Loop]) {}
    /// *Optional.* What is loaded, and what music is playing.
    fn soundscape(&self) -> Soundscape {
        Soundscape::default()
    }
}
