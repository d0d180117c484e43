use std::f32::consts::FRAC_PI_2;

use engine_core::audio::{Sound, SoundId, VoiceId, Voices};
use kira::{Frame, Panning};

use crate::source::{Gain, Source};

/// A level that changes faster than this clicks.
const SHORTEST_FADE_SECONDS: f32 = 0.005;

/// One sound or piece of music as it plays.
pub struct Voice {
    id: VoiceId,
    /// `None` for music.
    pub sound: Option<SoundId>,
    source: Source,
    pan: Frame,
    level: f64,
    target: f64,
    seconds_to_target: f64,
    /// Whether it ends on reaching the target.
    ending: bool,
    /// Whether any of it has been mixed.
    pub begun: bool,
    /// Whether it has given its place to a newer voice, and is only dying away.
    pub displaced: bool,
}

impl Voice {
    pub fn sound(id: VoiceId, sound: Sound, source: Source) -> Self {
        let pan = Frame::from_mono(1.0).panned(Panning(sound.pan));
        Self { id, sound: Some(sound.id), pan, ..Self::at_level(source, sound.volume) }
    }

    pub fn music(source: Source, fade_seconds: f32) -> Self {
        let mut voice = Self::at_level(source, if fade_seconds > 0.0 { 0.0 } else { 1.0 });
        voice.fade(1.0, fade_seconds);
        voice
    }

    fn at_level(source: Source, level: f32) -> Self {
        Self {
            id: VoiceId::default(),
            sound: None,
            source,
            pan: Frame::from_mono(1.0),
            level: level.into(),
            target: level.into(),
            seconds_to_target: 0.0,
            ending: false,
            begun: false,
            displaced: false,
        }
    }

    pub fn is_among(&self, voices: Voices) -> bool {
        self.sound.is_none_or(|sound| voices.include(self.id, sound))
    }

    /// Whether it would play for ever if left alone.
    pub fn is_lasting(&self) -> bool {
        self.source.loops() && !self.ending
    }

    /// Asking again for the same target can only hasten it, so a call on every frame still arrives.
    pub fn fade(&mut self, target: f32, seconds: f32) {
        let (target, seconds) = (f64::from(target), f64::from(seconds.max(SHORTEST_FADE_SECONDS)));
        if target == self.target {
            self.seconds_to_target = self.seconds_to_target.min(seconds);
        } else if !self.ending {
            (self.target, self.seconds_to_target) = (target, seconds);
        }
    }

    pub fn stop(&mut self, fade_seconds: f32) {
        self.fade(0.0, fade_seconds);
        self.ending = true;
    }

    pub fn finish_fade(&mut self) {
        (self.level, self.seconds_to_target) = (self.target, 0.0);
    }

    /// Adds the next frames to `out`, whose own are `dt` seconds apart. False once it has ended.
    pub fn add_to(&mut self, out: &mut [Frame], dt: f64) -> bool {
        let (from, seconds) = (self.amplitude(), dt * out.len() as f64);
        if seconds < self.seconds_to_target {
            self.level += (self.target - self.level) * seconds / self.seconds_to_target;
            self.seconds_to_target -= seconds;
        } else {
            self.finish_fade();
        }
        self.begun = true;
        let has_more = self.source.add_to(out, dt, Gain { from, to: self.amplitude(), pan: self.pan });
        has_more && !(self.ending && self.seconds_to_target == 0.0)
    }

    fn amplitude(&self) -> f32 {
        match self.sound {
            Some(_) => self.level as f32,
            // Two pieces that cross on a quarter sine keep their total power; on straight lines it dips.
            None => engine_core::math::sin(self.level as f32 * FRAC_PI_2),
        }
    }
}
