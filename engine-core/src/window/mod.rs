//! The window as games see it, and the trait behind it.

use std::sync::Arc;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use serde::{Deserialize, Serialize};

use crate::canvas::Screen;
use crate::math::UVec2;
use crate::{Config, Event, Subsystem, TimedEvent};

/// Native handles that a renderer can draw to.
pub trait Surface: HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync {}

impl<T: HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync> Surface for T {}

/// The real state of the window, for the renderer and the limiter. Games read [`Window`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Display {
    /// In physical pixels. Never zero while `visible`.
    pub size: UVec2,
    /// Physical pixels per logical pixel.
    pub scale_factor: f32,
    /// What the monitor claims, which may be rounded.
    pub refresh_hz: Option<f64>,
    /// False while minimised, covered or of no size.
    pub visible: bool,
}

/// A change to the window.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WindowEvent {
    /// The new size in physical pixels.
    Resized(UVec2),
    /// The new number of physical pixels per logical pixel.
    ScaleFactor(f32),
    /// Keyboard focus was gained or lost.
    Focused(bool),
    /// The close button, or Ctrl-C.
    CloseRequested,
}

/// What the game has asked of the window.
#[derive(Clone, Debug, PartialEq)]
pub struct WindowSettings {
    /// Borderless fullscreen.
    pub fullscreen: bool,
}

/// The window, as a game sees it. It follows events alone, so a replay shows the recorded window.
#[derive(Clone, Debug)]
pub struct Window {
    size: UVec2,
    scale_factor: f32,
    settings: WindowSettings,
}

impl Window {
    pub(crate) fn new(config: &Config, display: &Display) -> Self {
        let settings = WindowSettings { fullscreen: config.fullscreen };
        Self { size: display.size, scale_factor: display.scale_factor, settings }
    }

    pub(crate) fn settings(&self) -> &WindowSettings {
        &self.settings
    }

    pub(crate) fn observe(&mut self, events: &[TimedEvent]) {
        for timed in events {
            match timed.event {
                Event::Window(WindowEvent::Resized(size)) => self.size = size,
                Event::Window(WindowEvent::ScaleFactor(factor)) => self.scale_factor = factor,
                _ => {}
            }
        }
    }

    /// The space that the game draws in, and where it lies in the window.
    pub fn screen(&self) -> Screen {
        Screen::new(self.size, self.scale_factor)
    }
}

/// The window, as the loop drives it.
pub trait WindowSystem: Subsystem {
    /// Applies `settings`, and appends every event since the last call.
    fn update(&mut self, settings: &WindowSettings, events: &mut Vec<TimedEvent>);
    /// The state as of the last `update`.
    fn display(&self) -> Display;
    /// The handles to draw to, if there is a real window.
    fn surface(&self) -> Option<Arc<dyn Surface>>;
    /// Called just before a frame is rendered.
    fn before_present(&self) {}
}
