use engine_core::audio::AudioSystem;
use engine_core::prelude::*;
use engine_core::testing::{CountingHeap, HeapUse};

use crate::signal::*;

#[global_allocator]
static HEAP: CountingHeap = CountingHeap;

#[test]
fn playing_sounds_over_music_allocates_nothing() {
    let (name, file) = TONES[0];
    let mut audio = offline();
    let (sound, music) = (audio.add_sound(name, file).unwrap(), audio.add_music(name, file).unwrap());
    let mut run = |frames| {
        for frame in 0..frames {
            let place = vec2(frame as f32, 0.0);
            game(&mut audio).set_listeners([place, -place]);
            audio.set_low_pass(Bus::Music, Some(800.0), 0.2);
            audio.set_reverb(Bus::Effects, 0.3, 0.2);
            audio.play_music(music, 1.0);
            let voice = audio.play(sound.pitch(0.9..1.1).at(place));
            game(&mut audio).set_pitch(voice, 1.5, 0.1);
            game(&mut audio).fade(voice, 0.5, 0.1);
            audio.update();
            audio.mix(&mut [[0.0; 2]; 800]);
        }
        HeapUse::so_far().allocations
    };
    let after_starting_music = run(2);
    assert!(after_starting_music > 0);
    assert_eq!(run(60), after_starting_music);
}
