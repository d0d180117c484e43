use serde::{Deserialize, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use super::{Music, Sound, SoundId};
use crate::math::Vec2;

/// Set in the ids that steps are given.
const OF_STEP: u64 = 1 << 63;

/// Names one play of a sound, to fade or stop it. Once that has ended it names nothing, like the default.
///
/// A step is given the same ids each time that it runs, so they can be part of the game's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct VoiceId(u64);

impl VoiceId {
    /// For implementations: an id that differs from this one and all before it.
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// For implementations: the id for a play of `sound` in `step`, after `earlier` others there.
    pub fn of_step(step: u64, sound: SoundId, earlier: usize) -> Self {
        Self(OF_STEP | xxh3_64([step, sound.0, earlier as u64].map(u64::to_le_bytes).as_flattened()))
    }
}

/// An id from outside the steps would name some other voice in another run.
impl Serialize for VoiceId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(if self.0 & OF_STEP == 0 { 0 } else { self.0 })
    }
}

/// A looping voice that a step started. It is part of the simulation, and so follows a rewind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loop {
    /// Its id.
    pub voice: VoiceId,
    /// What it plays, with the volume, pan, pitch and place that a step last gave it.
    pub sound: Sound,
}

/// The sounds that a run has loaded, and its music: what a saved world needs to sound the same.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Soundscape {
    /// The name of each sound.
    pub sounds: Vec<String>,
    /// The name of each piece of music.
    pub music: Vec<String>,
    /// The piece that is playing.
    pub playing: Option<Music>,
}

/// A new setting for a voice that is playing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VoiceChange {
    /// See [`Sound::pan`].
    Pan(f32),
    /// See [`Sound::pitch`].
    Pitch(f32),
    /// See [`Sound::at`].
    Place(Option<Vec2>),
}

/// What to fade, change or stop. Music is never among it.
#[derive(Clone, Copy, Debug)]
pub enum Voices {
    /// One play.
    One(VoiceId),
    /// Every play of a sound.
    Of(SoundId),
    /// Every play of every sound.
    All,
}

impl Voices {
    /// For implementations: whether `voice`, which plays `sound`, is meant.
    pub fn include(self, voice: VoiceId, sound: SoundId) -> bool {
        match self {
            Self::One(meant) => meant.0 == voice.0,
            Self::Of(meant) => meant == sound,
            Self::All => true,
        }
    }
}

impl From<VoiceId> for Voices {
    fn from(voice: VoiceId) -> Self {
        Self::One(voice)
    }
}

impl From<Sound> for Voices {
    fn from(sound: Sound) -> Self {
        Self::Of(sound.id)
    }
}
