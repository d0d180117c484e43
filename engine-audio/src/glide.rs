/// A value that changes faster than this clicks.
const SHORTEST_SECONDS: f32 = 0.005;

/// A value on a straight way to a target. kira's `Parameter` starts its tween anew at each call, so under a
/// call on every frame it would never arrive.
#[derive(Clone, Copy)]
pub struct Glide {
    value: f64,
    target: f32,
    seconds_left: f64,
}

impl Glide {
    pub fn at(value: f32) -> Self {
        Self { value: value.into(), target: value, seconds_left: 0.0 }
    }

    pub fn value(&self) -> f32 {
        self.value as f32
    }

    pub fn has_arrived(&self) -> bool {
        self.seconds_left == 0.0
    }

    /// Asking again for the same target can only hasten it.
    pub fn head_for(&mut self, target: f32, seconds: f32) {
        let seconds = f64::from(seconds.max(SHORTEST_SECONDS));
        self.seconds_left = if target == self.target { self.seconds_left.min(seconds) } else { seconds };
        self.target = target;
    }

    pub fn finish(&mut self) {
        *self = Self::at(self.target);
    }

    /// Returns the value after `seconds` more.
    pub fn advance(&mut self, seconds: f64) -> f32 {
        if seconds < self.seconds_left {
            self.value += (f64::from(self.target) - self.value) * seconds / self.seconds_left;
            self.seconds_left -= seconds;
        } else {
            self.finish();
        }
        self.value()
    }
}
