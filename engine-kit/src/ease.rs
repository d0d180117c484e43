use std::f32::consts::{FRAC_PI_2, TAU};

use engine_core::math::{cos, powf, sin};
use serde::{Deserialize, Serialize};

/// The pace of a change. `In` starts gently, `Out` ends gently, and `InOut` does both.
///
/// `Sine`, `Quad` and `Cubic` are ever sharper. `Back` overshoots once, `Elastic` swings about the end, and
/// `Bounce` rebounds from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is an end and a curve, as described above")]
#[rustfmt::skip]
pub enum Ease {
    #[default]
    Linear,
    InSine, OutSine, InOutSine,
    InQuad, OutQuad, InOutQuad,
    InCubic, OutCubic, InOutCubic,
    InBack, OutBack, InOutBack,
    InElastic, OutElastic, InOutElastic,
    InBounce, OutBounce, InOutBounce,
}

impl Ease {
    /// How much has changed when `fraction` of the time has passed: exactly 0 up to 0, and 1 from 1 on.
    pub fn at(self, fraction: f32) -> f32 {
        use Ease::*;
        if fraction <= 0.0 || fraction >= 1.0 {
            return fraction.clamp(0.0, 1.0);
        }
        let ease_in: fn(f32) -> f32 = match self {
            Linear => return fraction,
            InSine | OutSine | InOutSine => |t| 1.0 - cos(t * FRAC_PI_2),
            InQuad | OutQuad | InOutQuad => |t| t * t,
            InCubic | OutCubic | InOutCubic => |t| t * t * t,
            InBack | OutBack | InOutBack => |t| t * t * (t + OVERSHOOT * (t - 1.0)),
            InElastic | OutElastic | InOutElastic => |t| powf(1024.0, t - 1.0) * sin(t * TAU * SWINGS),
            InBounce | OutBounce | InOutBounce => bounce,
        };
        match self {
            InSine | InQuad | InCubic | InBack | InElastic | InBounce => ease_in(fraction),
            OutSine | OutQuad | OutCubic | OutBack | OutElastic | OutBounce => 1.0 - ease_in(1.0 - fraction),
            _ if fraction < 0.5 => ease_in(2.0 * fraction) / 2.0,
            _ => 1.0 - ease_in(2.0 - 2.0 * fraction) / 2.0,
        }
    }
}

/// Makes `Back` go a tenth too far.
const OVERSHOOT: f32 = 1.70158;
/// The quarter ends `Elastic` on a crest.
const SWINGS: f32 = 3.25;

/// Three and a half arcs of a thrown ball, each twice as long as the one before.
fn bounce(fraction: f32) -> f32 {
    let time = fraction * 22.0;
    let arcs = [(1.0, 1.0), (4.0, 2.0), (10.0, 4.0), (22.0, 8.0)];
    let height = |(top, half): (f32, f32)| (half * half - (time - top) * (time - top)) / 64.0;
    arcs.map(height).into_iter().fold(0.0, f32::max)
}
