use engine_core::time::Time;
use engine_core::{Context, View};
use serde::{Deserialize, Serialize};

use crate::Mix;
use crate::refuse::accept;

/// A value that changes in the fixed hooks and is drawn between its last two steps, as a body is.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// fn step(ghost: &mut Blended<Vec2>, ctx: &Context) {
///     ghost.set(ctx, ghost.get() + vec2(60.0, 0.0) * ctx.time.delta());
/// }
///
/// fn draw(ghost: &Blended<Vec2>, canvas: &mut Canvas, view: &View) {
///     canvas.circle(ghost.blended(view), 8.0, Color::WHITE);
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Blended<T> {
    pub(crate) previous: T,
    pub(crate) current: T,
    /// The count of steps once the step that set it has ended. Later on it is at rest.
    set_in: u64,
}

impl<T: Mix> Blended<T> {
    /// At rest at `value`.
    pub const fn new(value: T) -> Self {
        Self { previous: value, current: value, set_in: 0 }
    }

    /// The latest value: the one for the simulation.
    #[inline]
    pub fn get(&self) -> T {
        self.current
    }

    /// Moves to `value` during this step. Call it in the fixed hooks, as often or as seldom as you like.
    #[inline]
    pub fn set(&mut self, ctx: &Context, value: T) {
        if accept!(value.is_finite(), "Blended::set: refused a NaN or infinite value") {
            let step = ctx.time.steps() + 1;
            if std::mem::replace(&mut self.set_in, step) != step {
                self.previous = self.current;
            }
            self.current = value;
        }
    }

    /// Jumps to `value`, from any hook. No frame shows the way there.
    pub fn snap(&mut self, value: T) {
        if accept!(value.is_finite(), "Blended::snap: refused a NaN or infinite value") {
            (self.previous, self.current) = (value, value);
        }
    }

    /// The value to draw.
    #[inline]
    pub fn blended(&self, view: &View) -> T {
        if self.is_moving(view.time) {
            self.previous.mix(self.current, view.time.blend())
        } else {
            self.current
        }
    }

    /// Whether the latest step set it.
    #[inline]
    pub(crate) fn is_moving(&self, time: &dyn Time) -> bool {
        self.set_in == time.steps()
    }
}
