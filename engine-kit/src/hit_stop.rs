use engine_core::Context;
use serde::{Deserialize, Serialize};

use crate::refuse::seconds;

/// Holds the whole simulation for a moment, so that a hit feels heavy. Frames and sound go on, and presses wait.
///
/// It puts off the next step by slowing time until then, so the wait is the same at any frame rate. That
/// changes when steps run and never what they do, so leave it out of the declared
/// [`State`](engine_core::State). Online, time is shared, and it holds nothing.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// fn step(hit_stop: &mut HitStop, ctx: &mut Context, was_hit: bool) {
///     hit_stop.update(ctx);
///     if was_hit {
///         hit_stop.start(ctx, 0.08);
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HitStop(Option<Stop>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Stop {
    step: u64,
    usual_scale: f32,
    slow_scale: f32,
}

impl HitStop {
    /// Makes the next step come `seconds` of real time late. Call it in a fixed hook. Of several calls in one
    /// step, the longest counts.
    pub fn start(&mut self, ctx: &mut Context, seconds: f32) {
        let seconds = seconds!("HitStop::start", seconds);
        if seconds > 0.0 && !ctx.timeline.is_resimulating() {
            self.update(ctx);
            let usual_scale = self.0.map_or(ctx.time.scale(), |stop| stop.usual_scale);
            let slow_scale =
                (usual_scale / (1.0 + seconds * usual_scale / ctx.time.delta())).min(ctx.time.scale());
            ctx.time.set_scale(slow_scale);
            self.0 = Some(Stop { step: ctx.time.steps(), usual_scale, slow_scale });
        }
    }

    /// Ends a stop that has run its time. Call it in every step.
    pub fn update(&mut self, ctx: &mut Context) {
        let ended = self.0.take_if(|stop| stop.step != ctx.time.steps() && !ctx.timeline.is_resimulating());
        // A scale that the game has set meanwhile stays.
        if let Some(stop) = ended.filter(|stop| stop.slow_scale == ctx.time.scale()) {
            ctx.time.set_scale(stop.usual_scale);
        }
    }

    /// Whether the simulation is being held.
    pub fn is_active(&self) -> bool {
        self.0.is_some()
    }
}
