//! What winit leaves undone. Each platform has a `System` with the same three methods: `is_fullscreen`
//! and `key_caps`, where it knows better than winit, and `keep_awake`.

#[cfg(any(windows, target_os = "macos"))]
mod desktop;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
mod other;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(any(windows, target_os = "macos"))]
pub(crate) use desktop::System;
#[cfg(target_os = "linux")]
pub(crate) use linux::{System, check_desktop};
#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
pub(crate) use other::System;

/// The scancodes of the keys that vary by layout, which Linux and Windows number alike, are below this.
#[cfg(any(windows, target_os = "linux"))]
const SCANCODES: u8 = 128;
