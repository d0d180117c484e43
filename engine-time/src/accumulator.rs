use std::time::Duration;

/// Scales are held in millionths, so that all progress is whole numbers.
const SCALE_UNIT: u128 = 1_000_000;
/// One step, in nanoseconds × steps a second × [`SCALE_UNIT`]. No rate leaves a remainder in this unit.
const STEP: u128 = 1_000_000_000 * SCALE_UNIT;

/// Walks along the run's clock and finds where steps end.
///
/// It moves one step at a time, never a frame at a time. So the ends do not depend on the frame
/// rate, and a change of scale between two steps applies from exactly that point.
pub(crate) struct Accumulator {
    hz: u32,
    /// How much of the run's clock has been turned into progress.
    position: Duration,
    /// Towards the next step; always less than [`STEP`].
    progress: u128,
}

impl Accumulator {
    pub fn new(hz: u32) -> Self {
        Self { hz, position: Duration::ZERO, progress: 0 }
    }

    /// Moves to the end of the next step, if that comes by `limit`.
    pub fn next_step(&mut self, limit: Duration, scale: f32) -> Option<Duration> {
        let speed = self.speed(scale);
        if speed == 0 {
            return None;
        }
        let needed = Duration::from_nanos_u128((STEP - self.progress).div_ceil(speed));
        let end = self.position.checked_add(needed).filter(|&end| end <= limit)?;
        self.skip_to(end, scale);
        Some(end)
    }

    /// Moves to `limit`, keeps the part of a step that is left over, and counts the steps passed.
    pub fn skip_to(&mut self, limit: Duration, scale: f32) -> u64 {
        let gained = (limit - self.position).as_nanos().saturating_mul(self.speed(scale));
        let progress = self.progress.saturating_add(gained);
        self.position = limit;
        self.progress = progress % STEP;
        u64::try_from(progress / STEP).unwrap_or(u64::MAX)
    }

    /// How far it is from the last step to the next, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.progress as f64 / STEP as f64) as f32
    }

    /// Progress per nanosecond.
    fn speed(&self, scale: f32) -> u128 {
        u128::from(self.hz) * (f64::from(scale) * SCALE_UNIT as f64).round() as u128
    }
}
