use std::sync::Arc;

use crate::TimedEvent;
use crate::math::uvec2;
use crate::testing::Journal;
use crate::window::{Display, Surface, WindowSettings, WindowSystem};

/// A visible window to which nothing happens.
#[derive(Default)]
pub struct FakeWindow {
    journal: Journal,
}

impl FakeWindow {
    /// Notes its calls in `journal`.
    pub fn new(journal: Journal) -> Self {
        Self { journal }
    }
}

impl crate::Subsystem for FakeWindow {
    fn shutdown(&mut self) {
        self.journal.note("window.shutdown");
    }
}

impl WindowSystem for FakeWindow {
    fn update(&mut self, _: &WindowSettings, _: &mut Vec<TimedEvent>) {
        self.journal.note("window.update");
    }
    fn display(&self) -> Display {
        Display { size: uvec2(64, 64), scale_factor: 1.0, refresh_hz: None, visible: true, vsync: false }
    }
    fn surface(&self) -> Option<Arc<dyn Surface>> {
        None
    }
}
