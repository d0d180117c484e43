//! The sounds that recent steps played, so that a rollback neither repeats nor misses one.

use std::collections::VecDeque;

use engine_core::audio::{SoundId, VoiceId};

const REMEMBERED: usize = 256;
/// A sound that a correction moves by no more steps than this is the same sound, and plays on.
const SAME_WITHIN_STEPS: u64 = 6;

struct Played {
    step: u64,
    voice: VoiceId,
    sound: SoundId,
    is_in_doubt: bool,
}

pub struct Recent {
    played: VecDeque<Played>,
    corrected_from: Option<u64>,
}

impl Recent {
    pub fn new() -> Self {
        Self { played: VecDeque::with_capacity(REMEMBERED), corrected_from: None }
    }

    pub fn doubt_from(&mut self, step: u64) {
        self.corrected_from = Some(step);
        self.played.iter_mut().for_each(|played| played.is_in_doubt |= played.step >= step);
    }

    pub fn is_correcting(&self, step: u64) -> bool {
        self.corrected_from.is_some_and(|from| step >= from)
    }

    /// Notes a play, and says whether it has yet to be heard.
    pub fn is_new(&mut self, step: u64, voice: VoiceId, sound: SoundId) -> bool {
        let doubted = self.played.iter_mut().filter(|played| played.is_in_doubt && played.sound == sound);
        if let Some(same) = doubted
            .filter(|played| played.step.abs_diff(step) <= SAME_WITHIN_STEPS)
            .min_by_key(|played| played.step.abs_diff(step))
        {
            (same.step, same.is_in_doubt) = (step, false);
            return false;
        }
        if self.played.len() == REMEMBERED {
            self.played.pop_front();
        }
        self.played.push_back(Played { step, voice, sound, is_in_doubt: false });
        true
    }

    /// Ends a correction, and returns the voices that it did not play again.
    pub fn take_mispredicted(&mut self) -> Vec<VoiceId> {
        if self.corrected_from.take().is_none() {
            return Vec::new();
        }
        let wrong =
            self.played.iter().filter(|played| played.is_in_doubt).map(|played| played.voice).collect();
        self.played.retain(|played| !played.is_in_doubt);
        wrong
    }
}
