use crate::subsystem::Running;
use crate::testing::Journal;
use crate::window::WindowSystem;
use crate::{Config, Flow, Launch, Program, Result, Startup};

/// A program with a window and nothing else, for testing a platform driver.
pub struct FakeProgram<F> {
    window: Running<dyn WindowSystem>,
    journal: Journal,
    frame: F,
}

impl<F: FnMut(&mut dyn WindowSystem) -> Result<Flow> + 'static> FakeProgram<F> {
    /// Each frame is a call of `frame`. Shutting down is noted in `journal`.
    pub fn launch(config: &Config, journal: Journal, frame: F) -> Launch {
        let startup = Startup { config: config.clone(), surface: None };
        Box::new(|window| {
            Box::pin(async move {
                Ok(Box::new(Self { window: window.start(&startup).await?, journal, frame }) as _)
            })
        })
    }
}

impl<F: FnMut(&mut dyn WindowSystem) -> Result<Flow>> Program for FakeProgram<F> {
    fn frame(&mut self) -> Result<Flow> {
        (self.frame)(&mut *self.window)
    }

    fn shutdown(self: Box<Self>, outcome: Result) -> Result {
        self.journal.note("program.shutdown");
        outcome
    }
}
