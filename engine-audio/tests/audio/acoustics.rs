//! Low-pass and reverb on a bus.

use engine_audio::OfflineAudio;
use engine_core::prelude::*;

use crate::signal::*;

fn playing(hertz: f64) -> OfflineAudio {
    let mut audio = offline();
    let tone = audio.add_sound("tone", &float_wav(RATE, sine(hertz, RATE, 4800))).unwrap();
    audio.play(tone.looping());
    audio
}

fn settled(audio: &mut OfflineAudio) -> f32 {
    rms(&mix(audio, 0.2)[4800..]) / rms(&sine(100.0, RATE, 4800).collect::<Vec<_>>())
}

#[test]
fn a_low_pass_takes_12_db_an_octave_from_its_own_bus() {
    let passed = |bus, hertz| {
        let mut audio = playing(hertz);
        audio.set_low_pass(bus, Some(500.0), 0.0);
        settled(&mut audio)
    };
    assert_near(passed(Bus::Effects, 50.0), 0.99, 0.01);
    assert_near(passed(Bus::Effects, 500.0), 0.5, 0.01);
    assert_near(passed(Bus::Effects, 4000.0), 1.0 / 65.0, 0.002);
    assert_near(passed(Bus::Music, 4000.0), 1.0, 1e-4);
}

#[test]
fn the_music_bus_is_filtered_too() {
    let mut audio = offline();
    let music = audio.add_music("tone", &float_wav(RATE, sine(4000.0, RATE, 4800))).unwrap();
    audio.play_music(music, 0.0);
    audio.set_low_pass(Bus::Music, Some(500.0), 0.0);
    assert_near(settled(&mut audio), 1.0 / 65.0, 0.002);
}

#[test]
fn a_low_pass_comes_and_goes_without_a_click_or_a_trace() {
    let (mut audio, mut plain) = (playing(100.0), playing(100.0));
    // To the top of a wave, where a click would be loudest.
    let mut samples = mix(&mut audio, 0.0125);
    for hertz in [Some(1000.0), None] {
        audio.set_low_pass(Bus::Effects, hertz, 0.05);
        samples.extend(mix(&mut audio, 0.1));
    }
    let expected = mix(&mut plain, 0.2125);
    assert!(largest_jump(&samples) < 1.2 * largest_jump(&expected), "{}", largest_jump(&samples));
    assert_eq!(samples[9000..], expected[9000..]);
}

#[test]
fn any_cutoff_is_stable_at_any_rate() {
    for (rate, hertz) in [(8000, 9000.0), (8000, 0.0), (192_000, -5.0), (44_100, 1e30), (100, 500.0)] {
        let mut audio = OfflineAudio::new(rate, Volumes::default());
        let sound = audio.add_sound("steady", &steady(0.25)).unwrap();
        audio.play(sound);
        audio.set_low_pass(Bus::Effects, Some(hertz), 0.0);
        audio.set_reverb(Bus::Music, 9.0, 0.0);
        let [left, _] = mix_frames(&mut audio, rate as usize * 9 / 10);
        assert_near(*left.last().unwrap(), 0.25, 0.01);
    }
}

#[test]
fn reverb_rings_by_its_amount_and_ends_in_silence() {
    let echo = |bus, amount| {
        let mut audio = offline();
        audio.set_reverb(bus, amount, 0.0);
        mix(&mut audio, 0.01);
        let burst = audio.add_sound("burst", &float_wav(RATE, sine(700.0, RATE, 960))).unwrap();
        audio.play(burst);
        assert_near(peak(&mix(&mut audio, 0.02)), 0.5, 1e-3);
        mix(&mut audio, 0.03);
        // What has gone in rings out all the same.
        audio.set_reverb(bus, 0.0, 0.0);
        [0.3, 0.7, 3.1, 0.1].map(|seconds| rms(&mix(&mut audio, seconds)))
    };
    let [soon, later, _, last] = echo(Bus::Effects, 0.8);
    assert!(soon > 0.01 && (0.01..0.3).contains(&(later / soon)) && last == 0.0, "{soon} {later} {last}");
    assert_near(echo(Bus::Effects, 0.4)[0], soon / 2.0, 1e-4);
    assert_eq!(echo(Bus::Music, 0.8), [0.0; 4]);
}
