use std::rc::Rc;

use crate::saves::SaveStore;
use crate::{Engine, Error, GameLogic, Result};

/// The parts of a frame, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The window's events were collected.
    Window,
    /// The clock advanced and input was read.
    Input,
    /// The game's `frame_update`.
    FrameUpdate,
    /// One physics step with both its hooks. A frame has any number of these.
    Step,
    /// The game filled the canvas.
    Draw,
    /// The canvas became pixels.
    Render,
    /// The wait for the next frame.
    Wait,
}

/// Watches a run from outside: limits, the report, recording, rewind, the debug overlay.
pub trait Observer {
    /// The store that the game must use, so that a recording knows what it read.
    fn saves(&self) -> Rc<dyn SaveStore>;

    /// Called once the subsystems are running, before the game is built.
    fn start(&mut self, engine: &mut Engine);

    /// Called as each phase of a frame ends.
    fn after(&mut self, phase: Phase, engine: &mut Engine, game: &mut dyn GameLogic) -> Result;

    /// Called before shutdown when the run ended normally.
    fn finish(&mut self, engine: &mut Engine, game: &dyn GameLogic) -> Result;

    /// Called in its place when the run failed, and returns the error to show. There is no game if
    /// its constructor was what failed.
    fn fail(&mut self, error: Error, engine: &mut Engine, game: Option<&dyn GameLogic>) -> Error;
}
