//! `voices COUNT`: mixing, without a device.

use engine_audio::OfflineAudio;
use engine_core::prelude::*;
use scenes::voices::*;

pub fn mix() {
    measure(|| {
        let mut audio = OfflineAudio::new(OUTPUT_RATE, Volumes::default());
        let sound = audio.add_sound("tone", &wav()).expect("the file is valid").volume(VOLUME);
        for speed in speeds(scenes::argument(2)) {
            audio.play(sound.pitch(speed).max_voices(u16::MAX));
        }
        move |buffer| audio.mix(buffer)
    });
}
