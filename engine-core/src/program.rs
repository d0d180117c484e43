use crate::window::WindowSystem;
use crate::{Pending, Result, Starter};

/// Whether another frame should follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Call `frame` again.
    Continue,
    /// The run has ended normally.
    Quit,
}

/// A started game, as the platform's event loop sees it.
pub trait Program {
    /// Runs one whole frame. Drivers call it inside [`catch_panic`](crate::catch_panic).
    fn frame(&mut self) -> Result<Flow>;

    /// Ends the run for the reason in `outcome`, and returns the first error of the whole run.
    fn shutdown(self: Box<Self>, outcome: Result) -> Result;
}

/// Starts a [`Program`] on the window that a platform driver supplies.
pub type Launch = Box<dyn FnOnce(Starter<dyn WindowSystem>) -> Pending<'static, Box<dyn Program>>>;
