use engine_audio::OfflineAudio;
use engine_core::prelude::*;

use crate::signal::*;

#[test]
fn music_loops_without_a_gap_in_every_format() {
    for (name, file) in TONES {
        let mut audio = OfflineAudio::new(TONE_RATE, Volumes::default());
        let music = audio.add_music(name, file).unwrap();
        audio.play_music(music, 0.0);
        let heard = mix_frames(&mut audio, LATENCY + 4 * TONE_FRAMES);
        for (channel, hertz) in heard.iter().zip([440.0, 880.0]) {
            let mut passes = channel[LATENCY..].chunks(TONE_FRAMES);
            let first = passes.next().unwrap();
            assert!(passes.all(|pass| pass == first), "{name}");
            // Being a frame early or late would be 0.03 out on the left, and 0.06 on the right.
            let error = largest_difference(first, sine(hertz, TONE_RATE, TONE_FRAMES));
            assert!(error < 0.025, "{name} is {error} out");
        }
    }
}

#[test]
fn resampled_music_loops_without_a_seam() {
    for (rate, frames) in [(44_100, 4410), (8000, 200), (192_000, 4800)] {
        let mut audio = offline();
        let music = audio.add_music("sine", &float_wav(rate, sine(440.0, rate, frames))).unwrap();
        audio.play_music(music, 0.0);
        assert!(
            largest_difference(&mix(&mut audio, 0.5)[LATENCY + 8..], sine(440.0, RATE, 48_000).skip(8))
                < 1e-3
        );
    }
}

#[test]
fn cross_fade_keeps_an_even_loudness() {
    let mut audio = offline();
    let [low, high] = [400.0, 1000.0]
        .map(|hertz| audio.add_music(&hertz.to_string(), &float_wav(RATE, sine(hertz, RATE, 4800))).unwrap());
    audio.play_music(low, 0.0);
    let before = rms(&mix(&mut audio, 0.1)[2400..]);
    audio.play_music(high, 1.0);
    let during = mix(&mut audio, 1.0);
    during.chunks(2400).for_each(|stretch| assert_near(rms(stretch), before, 0.005));
    assert_near(hertz(&during[..4800]), 400.0, 1.0);
    assert!(largest_difference(&mix(&mut audio, 0.1)[LATENCY + 480..], sine(1000.0, RATE, 4800)) < 1e-5);
}

#[test]
fn music_fades_in_and_out_over_the_time_given() {
    let mut audio = offline();
    let music = audio.add_music("music", &steady(0.5)).unwrap();
    let half_power = 0.5 * 0.5f32.sqrt();
    audio.play_music(music, 1.0);
    assert_near(level_after(&mut audio, 0.5), half_power, 0.002);
    assert_eq!(level_after(&mut audio, 0.51), 0.5);
    audio.stop_music(2.0);
    assert_near(level_after(&mut audio, 1.0), half_power, 0.002);
    assert_eq!(level_after(&mut audio, 1.01), 0.0);
    audio.play_music(music, 0.0);
    assert_eq!(level_after(&mut audio, 0.01), 0.5);
}

#[test]
fn asking_for_the_music_that_is_playing_does_not_restart_it() {
    let mut audio = offline();
    let ramp = float_wav(RATE, (0..RATE).map(|frame| frame as f32 / RATE as f32));
    let music = audio.add_music("ramp", &ramp).unwrap();
    for tenth in 1..8 {
        audio.play_music(music, 0.05);
        assert_near(level_after(&mut audio, 0.1), tenth as f32 / 10.0, 0.002);
    }
}

#[test]
fn after_many_quick_changes_only_the_last_music_plays() {
    let mut audio = offline();
    let pieces = [0.125, 0.25].map(|value| audio.add_music(&value.to_string(), &steady(value)).unwrap());
    for change in 0..300 {
        audio.play_music(pieces[change % 2], 0.1);
        mix_frames(&mut audio, 32);
    }
    assert_eq!(level_after(&mut audio, 0.11), 0.25);
}
