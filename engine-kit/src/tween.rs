use serde::{Deserialize, Serialize};

use crate::refuse::accept;
use crate::{Ease, Mix, Timer};

/// A number, point or colour on its way from one value to another.
///
/// ```
/// # use engine_kit::prelude::*;
/// let mut scale = Tween::new(0.0, 8.0, 1.0).ease(Ease::InQuad);
/// scale.tick(0.5);
/// assert_eq!(scale.value(), 2.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tween<T> {
    from: T,
    to: T,
    timer: Timer,
    ease: Ease,
    returns: bool,
    is_returning: bool,
}

impl<T: Mix> Tween<T> {
    /// Goes from `from` to `to` in `seconds`, at an even pace, and stays there.
    pub fn new(from: T, to: T, seconds: f32) -> Self {
        accept!(from.is_finite() && to.is_finite(), "Tween::new: an end is NaN or infinite");
        // With one end that is refused, it rests at the other.
        let from = if from.is_finite() { from } else { to };
        let to = if to.is_finite() { to } else { from };
        Self {
            from,
            to,
            timer: Timer::once(seconds),
            ease: Ease::Linear,
            returns: false,
            is_returning: false,
        }
    }

    /// Sets the pace.
    #[must_use]
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Starts over whenever it arrives.
    #[must_use]
    pub fn looping(mut self) -> Self {
        self.timer.repeats = true;
        self
    }

    /// Goes there and back for ever. Each way takes the whole time.
    #[must_use]
    pub fn ping_pong(self) -> Self {
        Self { returns: true, ..self.looping() }
    }

    /// Lets `seconds` pass, usually `ctx.time.delta()`. True if it reached an end.
    pub fn tick(&mut self, seconds: f32) -> bool {
        let arrived = self.timer.tick(seconds);
        self.is_returning ^= self.returns && self.timer.rings() % 2 == 1;
        arrived
    }

    /// Where it is now.
    pub fn value(&self) -> T {
        let fraction = if self.is_returning { 1.0 - self.timer.fraction() } else { self.timer.fraction() };
        if fraction == 1.0 { self.to } else { self.from.mix(self.to, self.ease.at(fraction)) }
    }

    /// Whether it has arrived for good.
    pub fn is_finished(&self) -> bool {
        self.timer.is_finished()
    }

    /// Starts again from the beginning.
    pub fn restart(&mut self) {
        self.timer.restart();
        self.is_returning = false;
    }

    /// Sets off for `to` from where it is now, and takes the whole time again.
    pub fn go_to(&mut self, to: T) {
        if accept!(to.is_finite(), "Tween::go_to: refused a NaN or infinite value") {
            (self.from, self.to) = (self.value(), to);
            self.restart();
        }
    }
}
