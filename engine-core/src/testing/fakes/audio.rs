use crate::Result;
use crate::audio::{Audio, AudioSystem, Music, Sound, SoundInfo, VoiceId, Voices, Volumes};
use crate::testing::Journal;

/// Audio that accepts any file, keeps none and plays nothing.
#[derive(Default)]
pub struct FakeAudio {
    journal: Journal,
    volumes: Volumes,
    /// What was played while not muted, for a test to read.
    pub played: Vec<Sound>,
    /// What [`AudioSystem::set_muted`] was last given.
    pub muted: bool,
}

impl FakeAudio {
    /// Notes its shutdown in `journal`.
    pub fn new(journal: Journal) -> Self {
        Self { journal, ..Self::default() }
    }
}

impl crate::Subsystem for FakeAudio {
    fn shutdown(&mut self) {
        self.journal.note("audio.shutdown");
    }
}

impl Audio for FakeAudio {
    fn add_sound(&mut self, name: &str, _: &[u8]) -> Result<Sound> {
        Ok(Sound::named(name))
    }
    fn add_music(&mut self, name: &str, _: &[u8]) -> Result<Music> {
        Ok(Music::named(name))
    }
    fn sound_info(&self, _: Sound) -> Option<SoundInfo> {
        None
    }
    fn has_music(&self, _: Music) -> bool {
        false
    }
    fn play(&mut self, sound: Sound) -> VoiceId {
        if !self.muted {
            self.played.push(sound);
        }
        VoiceId::default()
    }
    fn fade_voices(&mut self, _: Voices, _: f32, _: f32) {}
    fn stop_voices(&mut self, _: Voices, _: f32) {}
    fn play_music(&mut self, _: Music, _: f32) {}
    fn stop_music(&mut self, _: f32) {}
    fn volumes(&self) -> Volumes {
        self.volumes
    }
    fn set_volumes(&mut self, volumes: Volumes) {
        if !self.muted {
            self.volumes = volumes;
        }
    }
}

impl AudioSystem for FakeAudio {
    fn update(&mut self) {}
    fn set_muted(&mut self, muted: bool) {
        self.muted = muted;
    }
}
