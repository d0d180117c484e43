//! Sounds at a place, and changes to a voice that is playing.

use std::f32::consts::SQRT_2;

use engine_audio::OfflineAudio;
use engine_core::audio::AudioSystem;
use engine_core::prelude::*;
use engine_core::testing::logs::warnings;
use engine_core::timeline::StepRun;

use crate::signal::*;

/// A loop of 0.25, heard from the origin.
fn hum() -> (OfflineAudio, Sound) {
    let mut audio = offline();
    audio.set_viewpoint(Vec2::ZERO);
    let sound = audio.add_sound("hum", &steady(0.25)).unwrap().looping().range(100.0);
    (audio, sound)
}

/// The gain on each side of that loop, once it has settled.
fn gains(audio: &mut OfflineAudio) -> Vec2 {
    mix_frames(audio, 4800).map(|side| side.last().unwrap() / 0.25).into()
}

fn loudness(audio: &mut OfflineAudio) -> f32 {
    gains(audio).length() / SQRT_2
}

fn tone(audio: &mut OfflineAudio) -> Sound {
    audio.add_sound("tone", &float_wav(RATE, sine(400.0, RATE, 4800))).unwrap().looping()
}

#[test]
fn a_voice_pans_across_at_an_even_power() {
    let (mut audio, hum) = hum();
    let voice = audio.play(hum.pan(-1.0));
    mix(&mut audio, 0.1);
    game(&mut audio).set_pan(voice, 1.0, 0.2);
    let [left, right] = mix_frames(&mut audio, 12_000);
    assert_near(left[4800 + LATENCY], right[4800 + LATENCY], 0.003);
    assert_near(vec2(left[2400], right[2400]).length(), 0.25 * SQRT_2, 0.001);
    assert!(largest_jump(&left) < 0.001 && *left.last().unwrap() == 0.0);
}

#[test]
fn a_voice_slides_to_a_pitch_that_is_asked_for_on_every_frame() {
    let mut audio = offline();
    let tone = tone(&mut audio);
    let voice = audio.play(tone);
    let frames: Vec<_> = (0..30)
        .map(|_| {
            game(&mut audio).set_pitch(voice, 2.0, 0.4);
            mix(&mut audio, 0.02)
        })
        .collect();
    assert_near(hertz(&frames[10]), 610.0, 5.0);
    assert_near(hertz(&frames[21]), 800.0, 0.5);
    // The steepest part of the faster sine.
    assert!(largest_jump(&frames.concat()) < 0.053);
}

#[test]
fn a_sound_is_quieter_with_distance_and_comes_from_its_side() {
    let heard_at = |place| {
        let (mut audio, hum) = hum();
        audio.play(hum.at(place));
        gains(&mut audio)
    };
    assert_eq!(heard_at(Vec2::ZERO), Vec2::ONE);
    assert_eq!(heard_at(vec2(0.0, -50.0)), Vec2::splat(0.25));
    let (left, right) = (heard_at(vec2(-50.0, 0.0)), heard_at(vec2(50.0, 0.0)));
    assert!(right.y > 2.5 * right.x && left.abs_diff_eq(vec2(right.y, right.x), 1e-6), "{left} {right}");
    assert_near(right.length(), 0.25 * SQRT_2, 1e-4);
    assert_eq!([100.0, 3e38].map(|x| heard_at(vec2(x, 0.0))), [Vec2::ZERO; 2]);
}

#[test]
fn a_far_sound_does_not_begin_loud() {
    let (mut audio, hum) = hum();
    audio.play(hum.at(vec2(0.0, 90.0)));
    assert_near(peak(&mix(&mut audio, 0.1)), 0.0025, 1e-5);
}

#[test]
fn a_voice_follows_its_place_and_the_listener_without_a_click() {
    let (mut audio, hum) = hum();
    let voice = audio.play(hum.at(vec2(500.0, 0.0)));
    assert_eq!(loudness(&mut audio), 0.0);
    audio.set_viewpoint(vec2(500.0, 0.0));
    let arriving = mix(&mut audio, 0.1);
    assert!(largest_jump(&arriving) < 0.001 && *arriving.last().unwrap() == 0.25);
    game(&mut audio).set_place(voice, vec2(500.0, 50.0));
    assert_near(loudness(&mut audio), 0.25, 1e-4);
}

#[test]
fn two_listeners_hear_a_sound_once_and_as_the_nearer_does() {
    let (mut audio, hum) = hum();
    let voice = audio.play(hum.at(vec2(1000.0, 0.0)));
    game(&mut audio).set_listeners([vec2(1000.0, 0.0), vec2(1000.0, 10.0)]);
    audio.set_viewpoint(Vec2::ONE);
    assert_eq!(gains(&mut audio), Vec2::ONE);

    game(&mut audio).set_listeners([vec2(950.0, 0.0), vec2(1050.0, 0.0)]);
    let [before, after] = [999.9, 1000.1].map(|x| {
        game(&mut audio).set_place(voice, vec2(x, 0.0));
        gains(&mut audio)
    });
    assert!(before.abs_diff_eq(after, 0.005) && before.abs_diff_eq(Vec2::splat(0.25), 0.005));

    game(&mut audio).set_listeners([]);
    game(&mut audio).set_place(voice, Vec2::ONE);
    assert_eq!(gains(&mut audio), Vec2::ONE, "the camera listens again");
}

#[test]
fn sounds_out_of_range_end_none_that_is_heard() {
    let (mut audio, hum) = hum();
    let once = Sound { looping: false, ..hum.max_voices(2) };
    for x in [0.0, 500.0, 500.0, 0.0, 500.0] {
        audio.play(once.at(vec2(x, 0.0)));
    }
    assert_near(loudness(&mut audio), 2.0, 1e-4);
}

#[test]
fn a_loops_place_and_pitch_follow_a_rewind() {
    let (mut audio, _) = hum();
    let tone = tone(&mut audio);
    audio.set_step(Some(StepRun { step: 0, again: false }));
    let voice = audio.play(tone.at(Vec2::ZERO));
    let before = audio.loops().to_vec();
    game(&mut audio).set_place(voice, vec2(0.0, 300.0));
    game(&mut audio).set_pitch(voice, 2.0, 0.0);
    let after = audio.loops().to_vec();
    audio.set_step(None);
    for (loops, pitch, level) in [(before, 400.0, 0.5), (after, 800.0, 0.125)] {
        audio.restore_loops(&loops);
        audio.update();
        let settled = &mix(&mut audio, 0.2)[4800..];
        assert_near(hertz(settled), pitch, 0.5);
        assert_near(peak(settled), level, 0.002);
    }
}

#[test]
fn a_value_that_is_not_finite_changes_nothing() {
    let (mut audio, hum) = hum();
    let voice = audio.play(hum.at(Vec2::ZERO));
    let said = warnings(|| {
        let audio = game(&mut audio);
        audio.play(hum.at(Vec2::NAN));
        audio.set_pan(voice, f32::NAN, 0.0);
        audio.set_pitch(voice, f32::INFINITY, 0.0);
        audio.set_place(voice, Vec2::NAN);
        audio.set_listeners([Vec2::NAN]);
        audio.set_low_pass(Bus::Effects, Some(f32::NAN), 0.0);
        audio.set_reverb(Bus::Effects, 1.0, f32::NAN);
    });
    assert_eq!((said.len(), gains(&mut audio)), (7, Vec2::ONE));
}
