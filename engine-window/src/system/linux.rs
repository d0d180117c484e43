use engine_core::Result;
use winit::keyboard::PhysicalKey;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::wayland::IdleInhibit;
use super::x11::X11;

/// Finds what is missing before winit does, as it panics without the keyboard libraries.
pub(crate) fn check_desktop() -> Result {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    let library = if !wayland && !is_set("DISPLAY") {
        return Err("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".into());
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        "libxkbcommon is missing (the package libxkbcommon0 on Debian and Ubuntu)"
    } else if !wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        "libxkbcommon-x11 is missing (the package libxkbcommon-x11-0 on Debian and Ubuntu)"
    } else {
        return Ok(());
    };
    Err(library.into())
}

pub(crate) struct System {
    x11: Option<X11>,
    wayland: Option<IdleInhibit>,
}

impl System {
    pub fn new(window: &Window) -> Self {
        match window.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Xlib(handle)) => Self { x11: X11::new(handle.window as u32), wayland: None },
            _ => Self { x11: None, wayland: IdleInhibit::new(window) },
        }
    }

    pub fn is_fullscreen(&self) -> Option<bool> {
        self.x11.as_ref()?.is_fullscreen()
    }

    pub fn key_caps(&self) -> Vec<(PhysicalKey, char)> {
        self.x11.as_ref().and_then(X11::key_caps).unwrap_or_default()
    }

    pub fn keep_awake(&mut self, awake: bool) {
        self.x11.iter().for_each(|x11| x11.keep_awake(awake));
        self.wayland.iter_mut().for_each(|wayland| wayland.keep_awake(awake));
    }
}
