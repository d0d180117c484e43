//! Many plays of one stereo sound, each at its own speed, mixed into memory.

use std::time::Instant;

pub const FILE_RATE: u32 = 44_100;
pub const OUTPUT_RATE: u32 = 48_000;
pub const VOLUME: f32 = 0.1;

/// Two seconds, interleaved, so that no voice ends while it is timed.
pub fn samples() -> Vec<f32> {
    (0..4 * FILE_RATE).map(|sample| 0.5 * (sample as f32 * 0.03).sin()).collect()
}

/// The same, as a WAV file.
pub fn wav() -> Vec<u8> {
    let data: Vec<u8> = samples().into_iter().flat_map(f32::to_le_bytes).collect();
    let format = [16, 3 | 2 << 16, FILE_RATE, FILE_RATE * 8, 8 | 32 << 16].map(u32::to_le_bytes);
    let [riff_length, length] = [36, 0].map(|header| (header + data.len() as u32).to_le_bytes());
    [b"RIFF".as_slice(), &riff_length, b"WAVEfmt ", format.as_flattened(), b"data", &length, &data].concat()
}

/// One for each voice.
pub fn speeds(count: u16) -> impl Iterator<Item = f32> {
    (0..count).map(move |voice| 0.9 + 0.2 * f32::from(voice) / f32::from(count))
}

/// Reports how long a second of sound takes. `start` plays the voices, and returns what fills a buffer.
pub fn measure<Mix: FnMut(&mut [[f32; 2]])>(start: impl Fn() -> Mix) {
    let one_second = |_| {
        let (mut mix, mut buffer) = (start(), [[0.0; 2]; OUTPUT_RATE as usize / 100]);
        let began = Instant::now();
        (0..100).for_each(|_| mix(&mut buffer));
        assert!(buffer.iter().any(|frame| frame[0] != 0.0), "the voices must still be playing");
        began.elapsed().as_secs_f64() * 1e3
    };
    crate::report("mix_ms", (0..5).map(one_second));
}
