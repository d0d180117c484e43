//! Keys, mouse, pads and actions as games see them, and the trait behind them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::canvas::Screen;
use crate::{Subsystem, TimedEvent};

pub(crate) mod prelude {
    pub use super::Input;
}

/// Something that the player did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum InputEvent {}

/// All that the fixed hooks can learn from input during one step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepInput {}

/// Input, as a game sees it. Edges answer for the hook that asks.
pub trait Input {}

/// Input, as the loop drives it.
pub trait InputSystem: Input + Subsystem {
    /// Appends pad events, and script events from before `now`. Changes nothing that a game sees.
    fn poll(&mut self, now: Duration, events: &mut Vec<TimedEvent>);
    /// Begins a frame with `events`, which a replay may have substituted.
    fn update(&mut self, events: &[TimedEvent], screen: &Screen);
    /// Enters a step, which takes the waiting events from before `ends_at`.
    fn begin_step(&mut self, ends_at: Duration);
    /// Enters a step that sees `input` and takes no event: for re-simulation.
    fn begin_given_step(&mut self, input: &StepInput);
    /// Leaves the step.
    fn end_step(&mut self);
    /// What the latest step from `begin_step` saw.
    fn step_input(&self) -> &StepInput;
    /// Keeps the presses that wait for a step from ever reaching one, as a pause requires.
    fn discard_step_presses(&mut self);
    /// Whether a script still has events to play.
    fn has_script_left(&self) -> bool;
}
