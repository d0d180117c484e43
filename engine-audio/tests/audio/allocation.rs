#![allow(unsafe_code, reason = "counting allocations takes an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use engine_core::audio::AudioSystem;
use engine_core::prelude::*;

use crate::signal::*;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn playing_sounds_over_music_allocates_nothing() {
    let (name, file) = TONES[0];
    let mut audio = offline();
    let (sound, music) = (audio.add_sound(name, file).unwrap(), audio.add_music(name, file).unwrap());
    let mut run = |frames| {
        for _ in 0..frames {
            audio.play_music(music, 1.0);
            let voice = audio.play(sound.pitch(0.9..1.1));
            game(&mut audio).fade(voice, 0.5, 0.1);
            audio.update();
            audio.mix(&mut [[0.0; 2]; 800]);
        }
        ALLOCATIONS.get()
    };
    let after_starting_music = run(2);
    assert!(after_starting_music > 0);
    assert_eq!(run(60), after_starting_music);
}
