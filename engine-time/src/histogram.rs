use std::ops::Range;
use std::time::Duration;

use engine_core::time::{FrameStats, FrameTimes};

/// Each doubling of length is split into 2^9 buckets, so a percentile is right to 0.2%.
const PRECISION_BITS: u32 = 9;
/// In milliseconds. Frames outside this range share the bucket at that end.
const LENGTHS: Range<f32> = 0.001..10_000.0;

#[derive(Clone, Copy, Default)]
struct Bucket {
    frames: u64,
    total_ms: f64,
}

/// Lengths of any number of frames, in a fixed amount of memory.
pub(crate) struct Histogram {
    buckets: Box<[Bucket]>,
    /// The buckets that may hold anything: a steady game touches few.
    used: Option<Range<usize>>,
    frames: u64,
    longest: Duration,
    pub total: Duration,
}

impl Default for Histogram {
    fn default() -> Self {
        let buckets = vec![Bucket::default(); bucket_index(LENGTHS.end) + 1].into();
        Self { buckets, used: None, frames: 0, longest: Duration::ZERO, total: Duration::ZERO }
    }
}

impl Histogram {
    pub fn add(&mut self, length: Duration) {
        let ms = milliseconds(length);
        let index = bucket_index(ms as f32);
        self.buckets[index].frames += 1;
        self.buckets[index].total_ms += ms;
        let used = self.used.take().unwrap_or(index..index);
        self.used = Some(used.start.min(index)..used.end.max(index + 1));
        self.frames += 1;
        self.longest = self.longest.max(length);
        self.total = self.total.saturating_add(length);
    }

    pub fn clear(&mut self) {
        self.buckets[self.used.take().unwrap_or_default()].fill(Bucket::default());
        (self.frames, self.longest, self.total) = (0, Duration::ZERO, Duration::ZERO);
    }

    pub fn stats(&self) -> FrameStats {
        if self.total.is_zero() {
            return FrameStats::default();
        }
        let max = milliseconds(self.longest);
        let [p50, p90, p99] = [50, 90, 99].map(|percent| self.percentile(percent).min(max));
        let fps = self.frames as f64 / self.total.as_secs_f64();
        FrameStats { fps, frame_ms: FrameTimes { p50, p90, p99, max } }
    }

    /// The mean of the bucket that holds that rank, which is exact when frames are equal.
    fn percentile(&self, percent: u64) -> f64 {
        let rank = (self.frames * percent).div_ceil(100);
        let mut seen = 0;
        let bucket = self.buckets[self.used.clone().unwrap_or_default()].iter().find(|bucket| {
            seen += bucket.frames;
            seen >= rank
        });
        bucket.map_or(0.0, |bucket| bucket.total_ms / bucket.frames as f64)
    }
}

fn milliseconds(length: Duration) -> f64 {
    length.as_secs_f64() * 1e3
}

/// The bits of a positive float rise with its logarithm, so its leading bits name a bucket.
fn bucket_index(ms: f32) -> usize {
    let leading_bits = |ms: f32| ms.to_bits() >> (f32::MANTISSA_DIGITS - 1 - PRECISION_BITS);
    (leading_bits(ms.clamp(LENGTHS.start, LENGTHS.end)) - leading_bits(LENGTHS.start)) as usize
}
