use engine_audio::{OfflineAudio, SilentAudio};
use engine_core::Config;
use engine_core::testing::contracts;

#[test]
fn offline_audio_keeps_the_contract() {
    contracts::audio(|volumes| Box::new(OfflineAudio::new(48_000, volumes)));
}

#[test]
fn silent_audio_keeps_the_contract() {
    contracts::audio(|volumes| Box::new(SilentAudio::new(&Config { volumes, ..Config::default() })));
}
