use std::ops::{Bound, Range, RangeBounds};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::math::Vec2;

/// Names a sound's samples. It follows from the name alone, not from what was loaded before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SoundId(pub(super) u64);

/// A loaded sound, and how to play it. Set it up once, or vary a copy for one play.
///
/// ```
/// # use engine_core::prelude::*;
/// # fn play(audio: &mut dyn Audio, jump: Sound) {
/// audio.play(jump.volume(0.5).pan(-0.3).pitch(0.9..1.1));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use = "a sound does nothing until it is played"]
pub struct Sound {
    /// Which samples.
    pub id: SoundId,
    /// What the samples are multiplied by.
    pub volume: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
    /// The speed, and so the pitch.
    pub pitch: Pitch,
    /// Whether it repeats until it is stopped.
    pub looping: bool,
    /// The most voices of this sound at once.
    pub max_voices: u16,
    /// Where in the world it is. `None` is heard alike everywhere.
    #[serde(default)]
    pub place: Option<Vec2>,
    /// The distance from its place at which it falls silent.
    #[serde(default = "usual_range")]
    pub range: f32,
}

/// About half the width of a window.
fn usual_range() -> f32 {
    600.0
}

impl Sound {
    /// The sound that is, or will be, loaded under `name`, played as it was recorded.
    pub fn named(name: &str) -> Self {
        let id = SoundId(xxh3_64(name.as_bytes()));
        let (place, range) = (None, usual_range());
        Self { id, volume: 1.0, pan: 0.0, pitch: 1.0.into(), looping: false, max_voices: 8, place, range }
    }

    /// 0 is silent, and 1, the default, is as recorded.
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// From -1 (left) to 1 (right), at an even loudness. Values beyond count as those.
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// A speed, where 2 is an octave up, or a range from which each play draws one.
    pub fn pitch(self, pitch: impl Into<Pitch>) -> Self {
        Self { pitch: pitch.into(), ..self }
    }

    /// Repeats without a gap until it is stopped, between the file's loop points if it has any.
    pub fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// The most voices of this sound at once, 8 by default. One more ends the oldest.
    pub fn max_voices(self, max_voices: u16) -> Self {
        Self { max_voices, ..self }
    }

    /// Plays at a place in the world: quieter the further that is from the listener, and from its side.
    pub fn at(self, place: Vec2) -> Self {
        Self { place: Some(place), ..self }
    }

    /// The distance from its place at which it falls silent, 600 by default.
    pub fn range(self, range: f32) -> Self {
        Self { range, ..self }
    }
}

/// The speeds from which a play draws one, with a generator that the simulation never sees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pitch {
    /// The slowest.
    pub low: f32,
    /// The fastest.
    pub high: f32,
}

impl From<f32> for Pitch {
    fn from(speed: f32) -> Self {
        Self { low: speed, high: speed }
    }
}

impl From<Range<f32>> for Pitch {
    fn from(speeds: Range<f32>) -> Self {
        Self { low: speeds.start, high: speeds.end }
    }
}

/// What a sound's file held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundInfo {
    /// Frames a second.
    pub rate: u32,
    /// 1 or 2.
    pub channels: u16,
    /// The length. A frame is one sample for each channel.
    pub frames: u32,
}

/// Names a piece of music. It follows from the name alone, not from what was loaded before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "StoredMusic")]
pub struct Music {
    id: u64,
    repeated: Option<(Duration, Duration)>,
}

/// Saves may also hold a piece as its bare id.
#[derive(Deserialize)]
#[serde(untagged)]
enum StoredMusic {
    Bare(u64),
    Whole { id: u64, repeated: Option<(Duration, Duration)> },
}

impl From<StoredMusic> for Music {
    fn from(stored: StoredMusic) -> Self {
        match stored {
            StoredMusic::Bare(id) => Self { id, repeated: None },
            StoredMusic::Whole { id, repeated } => Self { id, repeated },
        }
    }
}

impl Music {
    /// The music that is, or will be, loaded under `name`.
    pub fn named(name: &str) -> Self {
        Self { id: xxh3_64(name.as_bytes()), repeated: None }
    }

    /// Plays from the beginning, and then repeats only these seconds, whatever loop points the file has:
    /// `theme.looping(4.5..)` plays an intro once.
    #[must_use]
    pub fn looping(self, seconds: impl RangeBounds<f64>) -> Self {
        let time = |bound: Bound<&f64>, open| match bound {
            Bound::Included(seconds) | Bound::Excluded(seconds) => {
                Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(open)
            }
            Bound::Unbounded => open,
        };
        let (start, end) =
            (time(seconds.start_bound(), Duration::ZERO), time(seconds.end_bound(), Duration::MAX));
        Self { repeated: Some((start, end)), ..self }
    }

    /// What [`looping`](Self::looping) chose.
    pub fn repeated(self) -> Option<Range<Duration>> {
        self.repeated.map(|(start, end)| start..end)
    }

    /// The same music as it was loaded, without that choice.
    #[must_use]
    pub fn as_loaded(self) -> Self {
        Self { repeated: None, ..self }
    }
}
