use std::ops::Range;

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

/// The left channel of the next frames, which are not resampled.
fn heard(start: impl FnOnce(&mut OfflineAudio), frames: usize) -> Vec<f32> {
    let mut audio = OfflineAudio::new(TONE_RATE, Volumes::default());
    start(&mut audio);
    let [left, _] = mix_frames(&mut audio, LATENCY + frames);
    left[LATENCY..].to_vec()
}

/// Checks that `play` gives a file up to the end of `repeated`, and then only those frames again and again.
#[track_caller]
fn assert_repeats(file: &[u8], repeated: Range<usize>, play: impl FnOnce(&mut OfflineAudio, Music, Sound)) {
    let load =
        |audio: &mut OfflineAudio| (audio.add_music("a", file).unwrap(), audio.add_sound("a", file).unwrap());
    let once = |audio: &mut OfflineAudio| {
        let (_, sound) = load(audio);
        audio.play(sound);
    };
    let whole = heard(once, repeated.end);
    let looped = |audio: &mut OfflineAudio| {
        let (music, sound) = load(audio);
        play(audio, music, sound);
    };
    let expected = whole.iter().chain(whole[repeated.clone()].iter().cycle()).copied();
    let error = largest_difference(&heard(looped, 3 * whole.len()), expected);
    assert!(
        error < 1e-5 && peak(&whole) > 0.1,
        "{repeated:?} of a file of {} bytes is {error} out",
        file.len()
    );
}

#[test]
fn intro_plays_once_by_the_loop_points_in_the_file() {
    let sampler =
        [&[0; 7][..], &[1, 0, 0, 0, 3001, 9000, 0, 0]].concat().into_iter().flat_map(u32::to_le_bytes);
    let wav = float_wav(TONE_RATE, sine(440.0, TONE_RATE, TONE_FRAMES));
    let wav = [wav, b"smpl\x3c\0\0\0".into(), sampler.collect()].concat();
    let files = [
        (&wav[..], 3001..9001),
        (include_bytes!("files/adpcm.wav"), 0..TONE_FRAMES),
        (include_bytes!("files/loop.ogg"), 3001..9001),
        (include_bytes!("files/loop.flac"), 4410..TONE_FRAMES),
    ];
    for (file, repeated) in files {
        assert_repeats(file, repeated.clone(), |audio, music, _| audio.play_music(music, 0.0));
        assert_repeats(file, repeated, |audio, _, sound| _ = audio.play(sound.looping()));
    }
}

#[test]
fn loop_points_from_a_call_are_exact_in_every_format() {
    let seconds = |frame: usize| frame as f64 / f64::from(TONE_RATE);
    let others = [&include_bytes!("files/loop.ogg")[..], include_bytes!("files/no-length.mp3")];
    for file in TONES.map(|(_, file)| file).into_iter().chain(others) {
        for (start, end) in [(1, 1500), (5003, 10_007), (9000, 9100)] {
            assert_repeats(file, start..end, |audio, music, _| {
                audio.play_music(music.looping(seconds(start)..seconds(end)), 0.0);
            });
        }
    }
    let (_, file) = TONES[0];
    assert_repeats(file, 4410..TONE_FRAMES, |audio, music, _| audio.play_music(music.looping(0.1..), 0.0));
    assert_repeats(file, 0..TONE_FRAMES, |audio, music, _| audio.play_music(music.looping(9.0..), 0.0));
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
