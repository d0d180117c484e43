//! Under vsync, starts each frame as late as is safe, so that it shows fresh input.
//!
//! wgpu does not say when a frame was shown. The one sign of a refresh is that a full swap chain lets go
//! of an image at it. So a frame is timed to be presented just before a refresh, and is held for that
//! moment. It is shown at the refresh after, which leaves a whole period for the GPU and for surprises.
//! Where there is no such spare refresh, the frame is timed by the costliest of recent ones.

use std::time::Duration;

use crate::costs::Costs;
use crate::vsync::SAME_RATE;

/// Acquiring an image that is free takes less than this.
const SHORTEST_HOLD: Duration = Duration::from_micros(300);
/// How long a cheap frame should be held: enough to be noticed in spite of a late wake.
const INTENDED_HOLD: Duration = Duration::from_micros(1250);
/// The share of a period that the GPU and the compositor are taken to need, until a miss says otherwise.
const GPU_SHARE: f64 = 1.0 / 3.0;
/// Times the square of the frames since the last hold: how much earlier a frame starts, to find one.
const SEARCH: Duration = Duration::from_micros(10);
/// After this many frames without a hold, the time of the refreshes is no longer known.
const MOST_UNHELD: u32 = 40;
/// A thread wakes late and never early, so only this share of a late release is believed.
const TRUST_IN_LATENESS: f64 = 0.25;
/// Releases that fall behind the stated rate over this many frames are no refreshes, but a slow driver.
const DRIFT_FRAMES: u32 = 120;
/// How long frames start early after a miss that their cost does not explain. It doubles if that recurs.
const WARY_TIME: Duration = Duration::from_secs(15);
/// The share of a period by which the game's clock returns to the real one in each frame.
const REPAYMENT: f64 = 0.001;

#[derive(Default)]
pub(crate) struct LateStart {
    costs: Costs,
    lock: Option<Lock>,
    /// Whether the chain has ever given an image at once. One that queues nothing holds every frame.
    has_spare_refresh: bool,
    /// How long before its refresh a frame starts.
    lead: Option<Duration>,
    wary_until: Duration,
    wary_time: Duration,
    /// Until then, holds are ignored.
    doubts_until: Duration,
    /// By how many seconds the lead has grown since the last frame began.
    moved: f64,
    /// By how many seconds such moves have put the game's clock ahead of the real one.
    ahead: f64,
}

/// What is known of the refreshes.
#[derive(Default)]
struct Lock {
    /// The one that the present frame should be presented just before.
    refresh: Duration,
    unheld: u32,
    /// Seconds by which `refresh` was corrected in the last `frames`.
    drift: f64,
    frames: u32,
}

/// The moments of a frame, on the clock.
#[derive(Clone, Copy)]
pub(crate) struct Moments {
    pub began: Duration,
    pub presented: Duration,
    /// When the swap chain gave the next image.
    pub released: Duration,
}

impl LateStart {
    /// When the next frame should start, if the swap chain has shown where the refreshes are.
    pub fn next_start(&mut self, frame: Moments, period: Duration) -> Option<Duration> {
        let Moments { began, presented, released } = frame;
        self.costs.add(presented - began, released, period);
        let blocked = released - presented >= SHORTEST_HOLD;
        self.has_spare_refresh |= !blocked;
        let held = blocked && released >= self.doubts_until;
        self.lock = match self.lock.take() {
            Some(lock) => self.follow(lock, frame, held, period),
            None => {
                self.lead = held.then(|| (released - began).min(period));
                held.then(|| Lock { refresh: released, ..Lock::default() })
            }
        };

        let lock = self.lock.as_mut()?;
        lock.refresh += period;
        let (refresh, search) = (lock.refresh, SEARCH * lock.unheld.pow(2));
        let to_be_held = self.costs.cheapest() + INTENDED_HOLD + search;
        let spare = if self.has_spare_refresh { period } else { Duration::ZERO };
        let to_be_safe = self.most_needed(period).saturating_sub(spare);
        Some(refresh - self.choose_lead(to_be_held.max(to_be_safe), released, period))
    }

    /// How long after a compositor's call the next frame should start. The frame has to be ready by the
    /// call after that: there is no spare refresh here.
    pub fn delay_after_call(&mut self, began: Duration, now: Duration, period: Duration) -> Duration {
        self.costs.add(now - began, now, period);
        period - self.choose_lead(self.most_needed(period), now, period)
    }

    /// Notes the time between two frames that a compositor called for.
    pub fn note_calls(&mut self, interval: Duration, now: Duration, period: Duration) {
        if interval.as_secs_f64() + self.moved > 1.5 * period.as_secs_f64() {
            self.note_miss(now, period);
        }
    }

    /// For a frame that the display does not pace.
    pub fn forget_display(&mut self) {
        (self.lock, self.lead, self.has_spare_refresh) = (None, None, false);
    }

    /// `interval` as the display will show it: a frame that starts earlier is not seen any sooner.
    pub fn as_shown(&mut self, interval: Duration, period: Duration) -> Duration {
        let (period, before) = (period.as_secs_f64(), self.ahead);
        let repaid = before.clamp(-REPAYMENT * period, REPAYMENT * period);
        self.ahead = (before - repaid + std::mem::take(&mut self.moved)).clamp(-period, period);
        self.ahead = self.ahead.max(before - interval.as_secs_f64());
        Duration::from_secs_f64((interval.as_secs_f64() + self.ahead - before).max(0.0))
    }

    fn follow(&mut self, mut lock: Lock, frame: Moments, held: bool, period: Duration) -> Option<Lock> {
        // A frame that was itself too slow has passed up some refreshes.
        let overdue = frame.presented.saturating_sub(lock.refresh);
        lock.refresh += period.mul_f64(overdue.div_duration_f64(period).floor());
        lock.unheld = if held { 0 } else { lock.unheld + 1 };
        let lateness = frame.released.as_secs_f64() - lock.refresh.as_secs_f64();
        if held && lateness > period.as_secs_f64() / 2.0 {
            self.note_miss(frame.released, period);
            lock.refresh = frame.released;
        } else if held {
            let correction = if lateness > 0.0 { lateness * TRUST_IN_LATENESS } else { lateness };
            lock.refresh = Duration::from_secs_f64((lock.refresh.as_secs_f64() + correction).max(0.0));
            lock.drift += correction;
        }

        lock.frames = (lock.frames + 1) % DRIFT_FRAMES;
        let most_drift = SAME_RATE * (period * DRIFT_FRAMES).as_secs_f64();
        if lock.frames == 0 && std::mem::take(&mut lock.drift) > most_drift {
            self.doubts_until = frame.released + WARY_TIME;
            return None;
        }
        Some(lock).filter(|lock| lock.unheld < MOST_UNHELD)
    }

    fn note_miss(&mut self, now: Duration, period: Duration) {
        if self.costs.latest() > period {
            return;
        }
        if now >= self.wary_until && self.lead < Some(period) {
            let recurs = now < self.wary_until + self.wary_time;
            self.wary_time = if recurs { self.wary_time * 2 } else { WARY_TIME };
        }
        self.wary_until = now + self.wary_time.max(WARY_TIME);
    }

    /// From the start of a costly frame until it can be shown.
    fn most_needed(&self, period: Duration) -> Duration {
        self.costs.worst().map_or(period, |worst| worst + period.mul_f64(GPU_SHARE))
    }

    fn choose_lead(&mut self, wanted: Duration, now: Duration, period: Duration) -> Duration {
        let lead = if now < self.wary_until { period } else { wanted.min(period) };
        self.moved = lead.as_secs_f64() - self.lead.replace(lead).unwrap_or(period).as_secs_f64();
        lead
    }
}
