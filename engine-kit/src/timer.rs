use serde::{Deserialize, Serialize};

use crate::refuse::seconds;

/// A step's length is rounded to an `f32`. This much slack keeps 120 of them from falling short of a second.
const SLACK: f64 = 1.0 + 2.0 * f32::EPSILON as f64;

/// Rings after a time, once or again and again.
///
/// ```
/// # use engine_kit::prelude::*;
/// let mut spawner = Timer::every(0.5);
/// let rings = (0..240).filter(|_| spawner.tick(1.0 / 120.0)).count();
/// assert_eq!(rings, 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    length: f32,
    elapsed: f64,
    pub(crate) repeats: bool,
    finished: bool,
    rings: u32,
}

impl Timer {
    /// Rings once, after `seconds`.
    pub fn once(seconds: f32) -> Self {
        Self { length: seconds!("Timer", seconds), elapsed: 0.0, repeats: false, finished: false, rings: 0 }
    }

    /// Rings every `seconds`. What is left of a tick counts towards the next ring, so it does not drift.
    pub fn every(seconds: f32) -> Self {
        Self { repeats: true, ..Self::once(seconds) }
    }

    /// Lets `seconds` pass, usually `ctx.time.delta()`. True if it rang.
    pub fn tick(&mut self, seconds: f32) -> bool {
        self.rings = 0;
        self.elapsed += f64::from(seconds!("tick", seconds));
        let length = f64::from(self.length);
        if self.finished || self.elapsed * SLACK < length {
            return false;
        }
        self.finished = !self.repeats;
        if self.repeats && length > 0.0 {
            let rings = (self.elapsed * SLACK / length).floor().max(1.0);
            self.elapsed = (self.elapsed - rings * length).max(0.0);
            self.rings = rings as u32;
        } else {
            self.rings = 1;
        }
        true
    }

    /// How often it rang in the latest tick: more than once if its period is shorter than that tick.
    pub fn rings(&self) -> u32 {
        self.rings
    }

    /// Whether it has rung and will not again.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// How far it is towards the next ring, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        if self.finished || self.length == 0.0 { 1.0 } else { (self.elapsed as f32 / self.length).min(1.0) }
    }

    /// Seconds until the next ring.
    pub fn remaining(&self) -> f32 {
        self.length * (1.0 - self.fraction())
    }

    /// Starts again from the beginning.
    pub fn restart(&mut self) {
        (self.elapsed, self.finished, self.rings) = (0.0, false, 0);
    }
}

/// Allows something, then forbids it for a time. It starts ready.
///
/// ```
/// # use engine_kit::prelude::*;
/// let mut gun = Cooldown::new(0.25);
/// assert!(gun.trigger());
/// assert!(!gun.trigger());
/// gun.tick(0.25);
/// assert!(gun.trigger());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cooldown(Timer);

impl Cooldown {
    /// One that takes `seconds` to be ready again.
    pub fn new(seconds: f32) -> Self {
        Self(Timer { finished: true, ..Timer::once(seconds) })
    }

    /// Lets `seconds` pass, usually `ctx.time.delta()`.
    pub fn tick(&mut self, seconds: f32) {
        self.0.tick(seconds);
    }

    /// If it is ready, starts the wait and returns true.
    pub fn trigger(&mut self) -> bool {
        let ready = self.is_ready();
        if ready {
            self.0.restart();
        }
        ready
    }

    /// Whether the wait is over.
    pub fn is_ready(&self) -> bool {
        self.0.is_finished()
    }

    /// How much of the wait is over, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.0.fraction()
    }
}
