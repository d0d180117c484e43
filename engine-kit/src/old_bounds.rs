//! The bounds that a camera had until lately, from whose view it glides to that of its new ones.

use engine_core::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

/// Bounds with less of a share than this are forgotten. That moves the view by that much of the way.
const LEAST_SHARE: f32 = 1.0 / 4096.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Fading {
    bounds: Option<Rect>,
    /// How much it decides what is shown, before the latest step and after it.
    shares: [f32; 2],
}

/// The latest first. Room for more than one keeps the glide smooth when bounds change again on the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct OldBounds([Fading; 3]);

impl OldBounds {
    /// Adds the bounds that have just been replaced, with the share that they had.
    pub fn push(&mut self, bounds: Option<Rect>) {
        let [first, second, third] = self.0;
        let share = 1.0 - self.0.iter().map(|old| old.shares[1]).sum::<f32>();
        let (late, early) = (second.shares[1], third.shares[1]);
        let oldest = match (second.bounds, third.bounds) {
            (Some(a), Some(b)) if early > 0.0 => {
                let towards = early / (late + early);
                Some(Rect { min: a.min.lerp(b.min, towards), max: a.max.lerp(b.max, towards) })
            }
            (a, b) => {
                if late >= early {
                    a
                } else {
                    b
                }
            }
        };
        self.0 = [
            Fading { bounds, shares: [share; 2] },
            first,
            Fading { bounds: oldest, shares: [late + early; 2] },
        ];
    }

    /// Advances by a step, after which `left` of each share is left.
    pub fn fade(&mut self, left: f32) {
        for Fading { shares, .. } in &mut self.0 {
            *shares = [shares[1], if shares[1] * left < LEAST_SHARE { 0.0 } else { shares[1] * left }];
        }
    }

    /// Pulls `shown` towards where each would have the camera, `blend` of the way through the latest step.
    pub fn pull(&self, shown: Vec2, blend: f32, within: impl Fn(Option<Rect>) -> Vec2) -> Vec2 {
        let pull = |&Fading { bounds, shares: [before, after] }: &Fading| {
            (within(bounds) - shown) * (before + (after - before) * blend)
        };
        shown + self.0.iter().filter(|old| old.shares[0] > 0.0).map(pull).sum::<Vec2>()
    }
}
