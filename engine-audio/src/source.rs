//! Where a voice's frames come from, and their resampling to the output's rate.

use std::ops::Range;
use std::sync::Arc;

use kira::{Frame, interpolate_frame};

use crate::decoder::{Decoder, PACKET_FRAMES};
use crate::recording::Samples;

/// Positions count frames in fixed point, so that they never drift.
const FRACTION_BITS: u32 = 32;
const ONE_FRAME: u64 = 1 << FRACTION_BITS;

enum Frames {
    Whole {
        samples: Arc<Samples>,
        looping: bool,
    },
    /// Decoded as it is mixed, into a window that slides along. It always loops.
    Streamed {
        decoder: Box<Decoder>,
        window: Vec<Frame>,
    },
}

pub struct Source {
    frames: Frames,
    frames_per_second: f64,
    position: u64,
}

/// What a block's frames are multiplied by: a level for each side, which changes evenly.
#[derive(Clone, Copy)]
pub struct Gain {
    pub from: Frame,
    pub to: Frame,
}

impl Source {
    pub fn whole(samples: Arc<Samples>, looping: bool) -> Self {
        let frames_per_second = samples.info.rate.into();
        Self { frames: Frames::Whole { samples, looping }, frames_per_second, position: 0 }
    }

    pub fn streamed(decoder: Decoder, rate: u32) -> Self {
        let window = Vec::with_capacity(2 * PACKET_FRAMES);
        let frames = Frames::Streamed { decoder: Box::new(decoder), window };
        Self { frames, frames_per_second: rate.into(), position: 0 }
    }

    pub fn loops(&self) -> bool {
        !matches!(self.frames, Frames::Whole { looping: false, .. })
    }

    /// Adds the next frames to `out`, each `dt` seconds of the recording after the last. False once there are no more.
    pub fn add_to(&mut self, out: &mut [Frame], dt: f64, gain: Gain) -> bool {
        let step = (self.frames_per_second * dt * ONE_FRAME as f64).round() as u64;
        let travel = step * out.len() as u64;
        match &mut self.frames {
            Frames::Whole { samples, looping } => {
                let Range { start, end } =
                    if *looping { samples.repeated.clone() } else { 0..samples.frames.len() };
                resample(&samples.frames[..end], looping.then_some(start), self.position, step, out, gain);
                self.position += travel;
                // The curve through a frame reaches one further each way, so that is where a pass ends.
                let [first, end] = [start, end].map(|frame| (frame as u64 + 1) * ONE_FRAME);
                if *looping && self.position >= end {
                    self.position = first + (self.position - first) % (end - first);
                }
                self.position <= end
            }
            Frames::Streamed { decoder, window } => {
                let needed = |position| index(position + travel) + 3;
                if window.len() < needed(self.position) {
                    let spent = index(self.position).saturating_sub(1);
                    window.drain(..spent);
                    self.position -= spent as u64 * ONE_FRAME;
                    if !fill(window, needed(self.position), decoder) {
                        return false;
                    }
                }
                resample(window, None, self.position, step, out, gain);
                self.position += travel;
                true
            }
        }
    }
}

fn index(position: u64) -> usize {
    (position >> FRACTION_BITS) as usize
}

/// False if a whole pass over the recording gave nothing.
fn fill(window: &mut Vec<Frame>, length: usize, decoder: &mut Decoder) -> bool {
    let mut length_at_rewind = None;
    while window.len() < length {
        if !decoder.append_next(window) {
            if length_at_rewind.replace(window.len()) == Some(window.len()) {
                return false;
            }
            decoder.rewind();
        }
    }
    true
}

/// `loop_start` is the frame that follows the last, if any does.
fn resample(
    frames: &[Frame],
    loop_start: Option<usize>,
    start: u64,
    step: u64,
    out: &mut [Frame],
    gain: Gain,
) {
    if gain.from == Frame::ZERO && gain.to == Frame::ZERO {
        return;
    }
    if step == ONE_FRAME
        && start.is_multiple_of(ONE_FRAME)
        && let Some(run) = frames.get(index(start)..index(start) + out.len())
    {
        return add(run.iter().copied(), out, gain);
    }
    // Beyond either end lies the other end of a loop, or else silence.
    let padded = |at: isize| {
        let at = match loop_start.map(usize::cast_signed) {
            Some(first) if at >= first || first == 0 => {
                first + (at - first).rem_euclid(frames.len() as isize - first)
            }
            _ => at,
        };
        frames.get(at as usize).copied().unwrap_or_default()
    };
    let between_frames = (0..out.len() as u64).map(|count| {
        let position = start + count * step;
        let at = index(position);
        let [before, here, next, after] = match frames.get(at.wrapping_sub(1)..at + 3) {
            Some(&[before, here, next, after]) => [before, here, next, after],
            _ => [-1, 0, 1, 2].map(|offset| padded(at as isize + offset)),
        };
        interpolate_frame(before, here, next, after, position as u32 as f32 / ONE_FRAME as f32)
    });
    add(between_frames, out, gain);
}

#[inline]
fn add(frames: impl Iterator<Item = Frame>, out: &mut [Frame], Gain { from, to }: Gain) {
    let slope = (to - from) / out.len() as f32;
    for (count, (out, frame)) in out.iter_mut().zip(frames).enumerate() {
        let count = count as i32 as f32;
        out.left += frame.left * (from.left + slope.left * count);
        out.right += frame.right * (from.right + slope.right * count);
    }
}
