//! Finds out by trial whether more threads make a step faster. They do not where other programs keep the
//! cores busy, or where the cores share no cache. The result of a step is the same either way.

use std::time::Duration;

/// A trial counts by its fastest step, as the first moves the world between the cores' caches.
const TRIAL_STEPS: u32 = 3;
/// In steps between two trials.
const LEAST_GAP: u32 = 12;
const MOST_GAP: u32 = 600;
/// Steps that have become this much slower are worth an early trial.
const SLOWDOWN: f32 = 1.5;
/// How much of the running mean each step makes up.
const WEIGHT: f32 = 0.3;

#[derive(Default)]
pub struct Sharing {
    /// The usual way, from which a trial departs.
    alone: bool,
    /// Since the last trial, and until the next.
    steps: u32,
    gap: u32,
    /// The running mean of a step's seconds in the usual way, and what it was after the last trial.
    mean: f32,
    settled_mean: f32,
    trial: Option<Trial>,
}

struct Trial {
    steps_left: u32,
    fastest: f32,
}

impl Sharing {
    /// Whether the next step should be shared between threads.
    pub fn is_on(&self) -> bool {
        self.alone == self.trial.is_some()
    }

    /// Takes the length of that step.
    pub fn note(&mut self, length: Duration) {
        let seconds = length.as_secs_f32();
        if let Some(trial) = &mut self.trial {
            (trial.steps_left, trial.fastest) = (trial.steps_left - 1, trial.fastest.min(seconds));
        } else {
            self.steps += 1;
            self.mean += (seconds - self.mean) * WEIGHT;
            let is_due = self.steps >= self.gap || self.mean > self.settled_mean * SLOWDOWN;
            self.trial = (is_due && self.steps >= LEAST_GAP)
                .then_some(Trial { steps_left: TRIAL_STEPS, fastest: f32::MAX });
        }
        if let Some(trial) = self.trial.take_if(|trial| trial.steps_left == 0) {
            self.settle(trial.fastest);
        }
    }

    fn settle(&mut self, tried: f32) {
        let changes = tried < self.mean;
        self.alone ^= changes;
        // A passing stall can make sharing lose one trial, so at first it soon gets another.
        self.gap = match (self.alone, changes) {
            (true, true) => LEAST_GAP,
            (true, false) => (self.gap * 2).min(MOST_GAP),
            (false, _) => MOST_GAP,
        };
        self.mean = self.mean.min(tried);
        (self.steps, self.settled_mean) = (0, self.mean);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How much longer `steps` take than at best, if one takes these times when shared and alone.
    fn loss(sharing: &mut Sharing, steps: u64, shared: u64, alone: u64) -> f32 {
        let step = |_| {
            let micros = if sharing.is_on() { shared } else { alone };
            sharing.note(Duration::from_micros(micros));
            micros
        };
        (0..steps).map(step).sum::<u64>() as f32 / (steps * shared.min(alone)) as f32 - 1.0
    }

    #[test]
    fn it_keeps_to_the_faster_way_and_follows_a_change() {
        let mut sharing = Sharing::default();
        assert!(loss(&mut sharing, 2000, 600, 1000) < 0.01);
        assert!(loss(&mut sharing, 2000, 3000, 1000) < 0.05, "the cores became busy");
        loss(&mut sharing, 700, 600, 1000);
        assert!(loss(&mut sharing, 2000, 600, 1000) < 0.01, "they are free again");
    }

    #[test]
    fn a_scene_that_grows_is_shared_at_once() {
        let mut sharing = Sharing::default();
        assert!(loss(&mut sharing, 100, 150, 100) < 0.15);
        assert!(loss(&mut sharing, 200, 600, 1000) < 0.05);
    }
}
