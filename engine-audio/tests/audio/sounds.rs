use engine_audio::{MAX_VOICES, OfflineAudio};
use engine_core::audio::AudioSystem;
use engine_core::prelude::*;

use crate::signal::*;

fn with_steady(value: f32) -> (OfflineAudio, Sound) {
    let mut audio = offline();
    let sound = audio.add_sound("steady", &steady(value)).unwrap();
    (audio, sound)
}

fn with_sine(rate: u32) -> (OfflineAudio, Sound) {
    let mut audio = offline();
    let sound = audio.add_sound("sine", &float_wav(rate, sine(440.0, rate, rate as usize / 10))).unwrap();
    (audio, sound)
}

#[test]
fn sound_comes_out_sample_for_sample_and_then_ends() {
    let (mut audio, sound) = with_sine(RATE);
    audio.play(sound);
    let expected: Vec<_> =
        [0.0; LATENCY].into_iter().chain(sine(440.0, RATE, 4800)).chain([0.0; 999]).collect();
    assert_eq!(mix_frames(&mut audio, expected.len()), [expected.clone(), expected]);
}

#[test]
fn pitch_scales_frequency_and_length_at_any_file_rate() {
    for (rate, pitch) in [(8000, 1.0), (44_100, 1.0), (96_000, 1.0), (44_100, 0.5), (RATE, 2.0)] {
        let (mut audio, sound) = with_sine(rate);
        audio.play(sound.pitch(pitch));
        let heard = mix(&mut audio, 0.3);
        let end = heard.iter().rposition(|&sample| sample != 0.0).unwrap();
        assert_near((end - LATENCY) as f32, 4800.0 / pitch, 8.0);
        assert_near(hertz(&heard[100..end - 20]), 440.0 * pitch, 0.1);
        assert_near(peak(&heard), 0.5, 0.002);
    }
}

#[test]
fn pitch_range_is_covered_and_never_left() {
    let (mut audio, sound) = with_sine(RATE);
    let pitches = (0..40).map(|_| {
        audio.play(sound.pitch(0.9..1.1));
        hertz(&mix(&mut audio, 0.12)[100..4000]) / 440.0
    });
    let (lowest, highest) =
        pitches.fold((2.0f32, 0.0f32), |(low, high), pitch| (low.min(pitch), high.max(pitch)));
    assert_near(lowest, 0.91, 0.011);
    assert_near(highest, 1.09, 0.011);
}

#[test]
fn volume_multiplies_the_samples() {
    for (volume, expected) in [(0.5, 0.125), (2.0, 0.5), (0.0, 0.0), (-1.0, 0.0)] {
        let (mut audio, sound) = with_steady(0.25);
        audio.play(sound.volume(volume));
        assert_eq!(level_after(&mut audio, 0.01), expected);
    }
}

#[test]
fn pan_shares_out_an_even_power() {
    for (pan, right_share) in [(-1.0, 0.0), (-0.5, 0.25), (0.0, 0.5), (1.0, 1.0), (7.0, 1.0)] {
        let (mut audio, sound) = with_steady(0.5);
        audio.play(sound.pan(pan));
        let [left, right] = mix_frames(&mut audio, 200).map(|channel| channel[199].powi(2));
        assert_near(left + right, 0.5, 1e-6);
        assert_near(right / (left + right), right_share, 1e-6);
    }
}

#[test]
fn fade_moves_evenly_and_the_voice_plays_on_at_zero() {
    let (mut audio, sound) = with_steady(0.8);
    let voice = audio.play(sound);
    game(&mut audio).fade(voice, 0.0, 0.4);
    let line = (0..).map(|frame| 0.8 * (1.0 - frame as f32 / 19_200.0).max(0.0));
    assert!(largest_difference(&mix(&mut audio, 0.5)[LATENCY..], line) < 0.003);
    game(&mut audio).fade(voice, 0.5, 0.1);
    assert_eq!(level_after(&mut audio, 0.11), 0.4);
}

#[test]
fn stop_asked_for_on_every_frame_ends_on_time_and_for_good() {
    let (mut audio, sound) = with_steady(0.8);
    let voice = audio.play(sound.looping());
    for frame in 1..=20 {
        game(&mut audio).stop(voice, 0.2);
        game(&mut audio).fade(voice, 1.0, 0.0);
        assert_near(level_after(&mut audio, 0.01), 0.8 - 0.04 * frame as f32, 0.01);
    }
    assert_eq!(peak(&mix(&mut audio, 0.1)[200..]), 0.0);
}

#[test]
fn sudden_stop_does_not_click() {
    let (mut audio, sound) = with_steady(0.8);
    audio.play(sound);
    mix(&mut audio, 0.01);
    game(&mut audio).stop(sound, 0.0);
    let heard = mix(&mut audio, 0.01);
    assert_eq!((heard[0], heard[479]), (0.8, 0.0));
    assert!(largest_jump(&heard) < 0.005);
}

#[test]
fn stop_reaches_one_voice_one_sound_or_all_but_never_music() {
    let (mut audio, sound) = with_steady(0.25);
    let other = audio.add_sound("other", &steady(0.125)).unwrap();
    let music = audio.add_music("music", &steady(0.0625)).unwrap();
    audio.play_music(music, 0.0);
    let [first, ..] = [sound, sound, other].map(|sound| audio.play(sound));
    let stages: [(Voices, f32); 5] = [
        (VoiceId::default().into(), 0.6875),
        (first.into(), 0.4375),
        (first.into(), 0.4375),
        (sound.into(), 0.1875),
        (Voices::All, 0.0625),
    ];
    for (voices, left_playing) in stages {
        game(&mut audio).stop(voices, 0.0);
        assert_eq!(level_after(&mut audio, 0.02), left_playing);
    }
}

#[test]
fn looping_sound_has_no_seam() {
    for rate in [RATE, 44_100] {
        let (mut audio, sound) = with_sine(rate);
        audio.play(sound.looping());
        assert!(largest_difference(&mix(&mut audio, 0.55)[LATENCY..], sine(440.0, RATE, 48_000)) < 1e-4);
    }
}

#[test]
fn voice_cap_ends_the_oldest_of_that_sound_alone() {
    let (mut audio, sound) = with_steady(1.0 / 64.0);
    let other = audio.add_sound("other", &steady(0.25)).unwrap();
    audio.play(other);
    for (volume, playing) in [(1.0, 1.0), (2.0, 3.0), (4.0, 6.0), (8.0, 12.0)] {
        audio.play(sound.volume(volume).max_voices(2));
        assert_eq!(level_after(&mut audio, 0.02), 0.25 + playing / 64.0);
    }
}

#[test]
fn burst_of_plays_keeps_the_default_cap_and_loses_no_stop() {
    let (mut audio, sound) = with_steady(1.0 / 64.0);
    let hum = audio.add_sound("hum", &steady(0.5)).unwrap();
    audio.play(hum.looping());
    for _ in 0..5000 {
        audio.play(sound);
    }
    game(&mut audio).stop(hum, 0.0);
    assert_eq!(level_after(&mut audio, 0.02), 8.0 / 64.0);
}

#[test]
fn full_bus_spares_loops() {
    let (mut audio, sound) = with_steady(1.0 / 512.0);
    let hum = audio.add_sound("hum", &steady(0.5)).unwrap();
    audio.play(hum.looping());
    for _ in 0..5 {
        for _ in 0..200 {
            audio.play(sound.max_voices(1000));
        }
        mix_frames(&mut audio, 16);
    }
    assert_eq!(level_after(&mut audio, 0.02), 0.5 + (MAX_VOICES - 1) as f32 / 512.0);
}

#[test]
fn many_loud_voices_are_turned_down_and_not_clipped() {
    let (mut audio, sound) = with_sine(RATE);
    for _ in 0..64 {
        audio.play(sound.max_voices(64).looping());
    }
    let heard = mix(&mut audio, 0.2);
    assert!(peak(&heard) < 1.0);
    // Once the gain has come down, still a sine. Clipping would make it nearly square.
    let full_scale = sine(440.0, RATE, 9600).map(|half| half * 1.98);
    assert!(largest_difference(&heard[2 * LATENCY..], full_scale.skip(LATENCY)) < 0.01);

    game(&mut audio).stop(sound, 0.0);
    mix(&mut audio, 1.0);
    audio.play(sound);
    assert_near(peak(&mix(&mut audio, 0.1)), 0.5, 1e-4);
}

#[test]
fn each_bus_follows_its_own_volume_and_the_master() {
    let mut audio = OfflineAudio::new(RATE, Volumes { master: 1.0, music: 0.0, effects: 0.5 });
    let sound = audio.add_sound("sound", &steady(0.5)).unwrap();
    let music = audio.add_music("music", &steady(0.25)).unwrap();
    audio.play(sound);
    audio.play_music(music, 0.0);
    assert_near(peak(&mix(&mut audio, 0.01)), 0.25, 1e-6);
    for (master, music, effects) in [(1.0, 1.0, 0.0), (0.5, 1.0, 1.0), (0.8, 0.5, 0.25), (0.0, 1.0, 1.0)] {
        audio.set_volumes(Volumes { master, music, effects });
        assert_near(level_after(&mut audio, 0.03), master * (0.25 * music + 0.5 * effects), 1e-6);
    }
}

#[test]
fn calls_while_muted_change_nothing_that_is_heard() {
    let (mut audio, sound) = with_steady(0.25);
    let [music, other] =
        [0.125, 0.5].map(|value| audio.add_music(&value.to_string(), &steady(value)).unwrap());
    audio.play(sound);
    audio.play_music(music, 0.0);

    audio.set_muted(true);
    let unplayed = audio.play(sound.volume(0.5));
    game(&mut audio).fade(sound, 0.1, 0.0);
    game(&mut audio).stop(Voices::All, 0.0);
    audio.stop_music(0.0);
    audio.play_music(other, 0.0);
    audio.set_volumes(Volumes { master: 0.0, ..Volumes::default() });
    audio.set_muted(false);

    game(&mut audio).stop(unplayed, 0.0);
    assert_eq!(level_after(&mut audio, 0.05), 0.375);
    audio.play_music(other, 0.0);
    assert_eq!(level_after(&mut audio, 0.05), 0.75);
}

#[test]
fn calls_with_values_that_are_not_finite_are_refused() {
    let (mut audio, sound) = with_steady(0.25);
    let music = audio.add_music("music", &steady(0.5)).unwrap();
    audio.play(sound);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for sound in [sound.volume(bad), sound.pan(bad), sound.pitch(bad), sound.pitch(1.0..bad)] {
            audio.play(sound);
        }
        game(&mut audio).fade(sound, bad, 0.0);
        game(&mut audio).fade(sound, 0.0, bad);
        game(&mut audio).stop(sound, bad);
        audio.play_music(music, bad);
        assert_eq!(level_after(&mut audio, 0.02), 0.25);
    }
}

#[test]
fn extreme_values_stop_at_the_limits() {
    for (pitch, speed) in [(f32::MAX, 16.0), (0.0, 1.0 / 16.0), (-3.0, 1.0 / 16.0)] {
        let (mut audio, sound) = with_sine(RATE);
        audio.play(sound.pitch(pitch).volume(f32::MAX).looping());
        assert_near(hertz(&mix(&mut audio, 0.2)[100..]) / 440.0, speed, speed / 100.0);
    }
}

#[test]
fn a_loop_that_a_step_started_is_heard_exactly_while_the_simulation_has_it() {
    let (mut audio, sound) = with_steady(0.5);
    let run_step = |audio: &mut OfflineAudio, again| {
        audio.set_muted(again);
        audio.set_step(Some(engine_core::timeline::StepRun { step: 7, again }));
        let voice = audio.play(sound.looping());
        audio.set_step(None);
        audio.set_muted(false);
        voice
    };
    let level = |audio: &mut OfflineAudio| {
        audio.update();
        mix(audio, 0.2)[9000]
    };
    let voice = run_step(&mut audio, false);
    audio.restore_loops(&[]);
    assert_eq!((run_step(&mut audio, true), level(&mut audio)), (voice, 0.5), "run again, it plays once");

    let playing = audio.loops().to_vec();
    game(&mut audio).stop(voice, 0.0);
    assert_eq!(level(&mut audio), 0.0);
    audio.restore_loops(&playing);
    assert_eq!(level(&mut audio), 0.5, "back before the stop");
    audio.restore_loops(&[]);
    assert_eq!(level(&mut audio), 0.0, "back before the start");
}

#[test]
fn a_rollback_plays_what_was_missed_stops_what_was_mispredicted_and_repeats_nothing() {
    let mut audio = offline();
    let [kept, moved, wrong, missed, settled] = [0.01, 0.02, 0.04, 0.08, 0.16]
        .map(|level| audio.add_sound(&level.to_string(), &steady(level)).unwrap());
    let mut run = |again, plays: &[(u64, Sound)]| {
        if again {
            audio.correct_from(10);
        }
        audio.set_muted(again);
        for &(step, sound) in plays {
            audio.set_step(Some(engine_core::timeline::StepRun { step, again }));
            audio.play(sound);
        }
        audio.set_step(None);
        audio.update();
        mix(&mut audio, 0.2)[9000]
    };
    assert_near(run(false, &[(9, settled), (10, kept), (11, moved), (12, wrong)]), 0.23, 1e-4);
    for _ in 0..2 {
        assert_near(run(true, &[(9, settled), (10, kept), (12, missed), (13, moved)]), 0.27, 1e-4);
    }
}
