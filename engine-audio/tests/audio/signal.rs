//! Makes test signals, and measures mixed ones.

use std::f64::consts::TAU;

use engine_audio::OfflineAudio;
use engine_core::prelude::*;

pub const RATE: u32 = 48_000;
/// The limiter's look-ahead, in frames.
pub const LATENCY: usize = 64;

/// The same quarter second in each: 440 Hz on the left and 880 Hz on the right, at half scale.
pub const TONES: [(&str, &[u8]); 3] = [
    ("tone.ogg", include_bytes!("files/tone.ogg")),
    ("tone.mp3", include_bytes!("files/tone.mp3")),
    ("tone.flac", include_bytes!("files/tone.flac")),
];
pub const TONE_RATE: u32 = 44_100;
pub const TONE_FRAMES: usize = 11_025;

/// A WAV of integers (format 1) or floats (format 3).
pub fn wav(format: u32, bits: u32, channels: u32, rate: u32, data: &[u8]) -> Vec<u8> {
    let (block, length) = (channels * bits / 8, data.len() as u32);
    let fields = [16, format | channels << 16, rate, rate * block, block | bits << 16].map(u32::to_le_bytes);
    let (riff_length, length) = ((length + 36).to_le_bytes(), length.to_le_bytes());
    [b"RIFF".as_slice(), &riff_length, b"WAVEfmt ", fields.as_flattened(), b"data", &length, data].concat()
}

pub fn float_wav(rate: u32, samples: impl IntoIterator<Item = f32>) -> Vec<u8> {
    wav(3, 32, 1, rate, &samples.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>())
}

/// A sine at half scale.
pub fn sine(hertz: f64, rate: u32, frames: usize) -> impl Iterator<Item = f32> {
    (0..frames).map(move |frame| (0.5 * (TAU * hertz * frame as f64 / f64::from(rate)).sin()) as f32)
}

/// A second of one value, so that a mixed sample shows the gain on it.
pub fn steady(value: f32) -> Vec<u8> {
    float_wav(RATE, vec![value; RATE as usize])
}

pub fn offline() -> OfflineAudio {
    OfflineAudio::new(RATE, Volumes::default())
}

/// As a hook sees it.
pub fn game(audio: &mut OfflineAudio) -> &mut dyn Audio {
    audio
}

/// The left and the right channel of the next frames, asked for in uneven pieces as devices do.
pub fn mix_frames(audio: &mut OfflineAudio, count: usize) -> [Vec<f32>; 2] {
    let mut frames = vec![[0.0; 2]; count];
    frames.chunks_mut(441).for_each(|piece| audio.mix(piece));
    [0, 1].map(|channel| frames.iter().map(|frame| frame[channel]).collect())
}

/// The left channel of the next `seconds`.
pub fn mix(audio: &mut OfflineAudio, seconds: f32) -> Vec<f32> {
    let [left, _] = mix_frames(audio, (seconds * RATE as f32).round() as usize);
    left
}

/// The left channel's value after `seconds` more.
pub fn level_after(audio: &mut OfflineAudio, seconds: f32) -> f32 {
    *mix(audio, seconds).last().unwrap()
}

/// From the first and last upward zero crossing.
pub fn hertz(samples: &[f32]) -> f32 {
    let rising = samples.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let crossings: Vec<_> = rising.map(|(at, pair)| at as f32 + pair[0] / (pair[0] - pair[1])).collect();
    (crossings.len() - 1) as f32 * RATE as f32 / (crossings.last().unwrap() - crossings[0])
}

pub fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The size of a click, in a signal that is otherwise smooth.
pub fn largest_jump(samples: &[f32]) -> f32 {
    peak(&samples.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>())
}

pub fn largest_difference(samples: &[f32], expected: impl IntoIterator<Item = f32>) -> f32 {
    peak(&samples.iter().zip(expected).map(|(sample, expected)| sample - expected).collect::<Vec<_>>())
}

#[track_caller]
pub fn assert_near(measured: f32, expected: f32, tolerance: f32) {
    assert!((measured - expected).abs() <= tolerance, "{measured} is not within {tolerance} of {expected}");
}
