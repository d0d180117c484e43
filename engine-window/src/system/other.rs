use winit::keyboard::PhysicalKey;
use winit::window::Window;

/// A page's driver lists the layout itself, and a browser decides when the display sleeps.
pub(crate) struct System;

impl System {
    pub fn new(_: &Window) -> Self {
        Self
    }

    pub fn is_fullscreen(&self) -> Option<bool> {
        None
    }

    pub fn key_caps(&self) -> Vec<(PhysicalKey, char)> {
        Vec::new()
    }

    pub fn keep_awake(&mut self, _: bool) {}
}
