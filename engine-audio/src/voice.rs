use std::f32::consts::FRAC_PI_2;

use engine_core::audio::{Sound, SoundId, VoiceChange, VoiceId, Voices};
use engine_core::math::Vec2;
use kira::{Frame, Panning};

use crate::glide::Glide;
use crate::listeners::Listeners;
use crate::source::{Gain, Source};

/// Places come once a frame, and a voice glides from one to the next.
const FOLLOW_SECONDS: f32 = 0.02;

/// One sound or piece of music as it plays.
pub struct Voice {
    id: VoiceId,
    /// `None` for music.
    pub sound: Option<SoundId>,
    source: Source,
    level: Glide,
    pan: Glide,
    speed: Glide,
    place: Option<Vec2>,
    range: f32,
    /// What the place does to the volume and the pan.
    heard: [Glide; 2],
    /// Whether it ends when its level arrives.
    ending: bool,
    /// Whether any of it has been mixed.
    pub begun: bool,
    /// Whether it has given its place to a newer voice, and is only dying away.
    pub displaced: bool,
}

impl Voice {
    pub fn sound(id: VoiceId, sound: Sound, speed: f32, source: Source) -> Self {
        let Sound { volume, pan, place, range, .. } = sound;
        let (pan, speed) = (Glide::at(pan.clamp(-1.0, 1.0)), Glide::at(speed));
        Self { id, sound: Some(sound.id), pan, speed, place, range, ..Self::at_level(source, volume) }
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
            level: Glide::at(level),
            pan: Glide::at(0.0),
            speed: Glide::at(1.0),
            place: None,
            range: 0.0,
            heard: [1.0, 0.0].map(Glide::at),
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

    /// Whether it is out of every listener's range, and will soon be over.
    pub fn goes_unheard(&self) -> bool {
        self.heard[0].value() == 0.0 && !self.is_lasting()
    }

    pub fn fade(&mut self, target: f32, seconds: f32) {
        if !self.ending || target == 0.0 {
            self.level.head_for(target, seconds);
        }
    }

    pub fn stop(&mut self, fade_seconds: f32) {
        self.fade(0.0, fade_seconds);
        self.ending = true;
    }

    pub fn change(&mut self, change: VoiceChange, seconds: f32, listeners: &Listeners) {
        match change {
            VoiceChange::Pan(pan) => self.pan.head_for(pan.clamp(-1.0, 1.0), seconds),
            VoiceChange::Pitch(speed) => self.speed.head_for(speed, seconds),
            VoiceChange::Place(place) => {
                self.place = place;
                self.face(listeners);
            }
        }
    }

    /// Takes the volume and pan that its place has for `listeners`.
    pub fn face(&mut self, listeners: &Listeners) {
        let (volume, pan) = self.place.map_or((1.0, 0.0), |place| listeners.hear(place, self.range));
        for (glide, target) in self.heard.iter_mut().zip([volume, pan]) {
            glide.head_for(target, FOLLOW_SECONDS);
            if !self.begun {
                glide.finish();
            }
        }
    }

    fn glides(&mut self) -> impl Iterator<Item = &mut Glide> {
        [&mut self.level, &mut self.pan, &mut self.speed].into_iter().chain(&mut self.heard)
    }

    pub fn finish_glides(&mut self) {
        self.glides().for_each(Glide::finish);
    }

    /// Adds the next frames to `out`, whose own are `dt` seconds apart. False once it has ended.
    pub fn add_to(&mut self, out: &mut [Frame], dt: f64) -> bool {
        let (from, seconds) = (self.gain(), dt * out.len() as f64);
        self.glides().for_each(|glide| _ = glide.advance(seconds));
        self.begun = true;
        let played_dt = dt * f64::from(self.speed.value());
        let has_more = self.source.add_to(out, played_dt, Gain { from, to: self.gain() });
        has_more && !(self.ending && self.level.has_arrived())
    }

    fn gain(&self) -> Frame {
        let amplitude = match self.sound {
            Some(_) => self.level.value(),
            // Two pieces that cross on a quarter sine keep their total power; on straight lines it dips.
            None => engine_core::math::sin(self.level.value() * FRAC_PI_2),
        };
        let [volume, pan] = self.heard.map(|glide| glide.value());
        Frame::from_mono(amplitude * volume).panned(Panning(self.pan.value() + pan))
    }
}
