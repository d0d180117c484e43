use std::sync::Arc;

use engine_core::window::{Display, Surface, WindowEvent, WindowSettings, WindowSystem};
use engine_core::{Config, Subsystem, TimedEvent};

use crate::interrupt;

/// A window that is nowhere. It is always visible and focused, and grants requests at once.
pub struct HeadlessWindow {
    display: Display,
    fullscreen: bool,
}

impl HeadlessWindow {
    /// Of the size in `config`, at a scale factor of 1.
    pub fn new(config: &Config) -> Self {
        let Config { size, vsync, fullscreen, .. } = *config;
        Self {
            display: Display { size, scale_factor: 1.0, refresh_hz: None, visible: true, vsync },
            fullscreen,
        }
    }
}

impl Subsystem for HeadlessWindow {}

impl WindowSystem for HeadlessWindow {
    fn update(&mut self, settings: &WindowSettings, events: &mut Vec<TimedEvent>) {
        self.display.vsync = settings.vsync;
        if let Some(size) = settings.requests.size.filter(|size| *size != self.display.size) {
            self.display.size = size;
            events.push(WindowEvent::Resized(size).into());
        }
        if settings.requests.fullscreen == Some(!self.fullscreen) {
            self.fullscreen = !self.fullscreen;
            events.push(WindowEvent::Fullscreen(self.fullscreen).into());
        }
        events.extend(interrupt::take());
    }

    fn display(&self) -> Display {
        self.display
    }

    fn surface(&self) -> Option<Arc<dyn Surface>> {
        None
    }
}
