use std::fmt;

use super::{Sound, SoundId};

/// Names one play of a sound, to fade or stop it. Once that has ended it names nothing, like the default.
///
/// Ids differ after a rewind, so they cannot be compared, hashed or printed.
#[derive(Clone, Copy, Default)]
pub struct VoiceId(u64);

impl VoiceId {
    /// For implementations: an id that differs from this one and all before it.
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl fmt::Debug for VoiceId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("VoiceId")
    }
}

/// What to fade or stop. Music is never among it.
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
