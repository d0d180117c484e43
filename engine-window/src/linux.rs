//! What winit leaves undone on Linux.

use engine_core::Result;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt};
use x11rb::rust_connection::RustConnection;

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

/// Asks the X window manager whether a window is fullscreen. winit only remembers what it asked for.
pub(crate) struct X11Fullscreen {
    connection: RustConnection,
    window: u32,
    state: Atom,
    fullscreen: Atom,
}

impl X11Fullscreen {
    /// `None` on Wayland.
    pub fn new(window: &Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
        let (connection, _) = RustConnection::connect(None).ok()?;
        let atom = |name: &[u8]| Some(connection.intern_atom(false, name).ok()?.reply().ok()?.atom);
        let (state, fullscreen) = (atom(b"_NET_WM_STATE")?, atom(b"_NET_WM_STATE_FULLSCREEN")?);
        Some(Self { connection, window: handle.window as u32, state, fullscreen })
    }

    pub fn get(&self) -> Option<bool> {
        const MOST_STATES: u32 = 64;
        let request =
            self.connection.get_property(false, self.window, self.state, AtomEnum::ATOM, 0, MOST_STATES);
        let reply = request.ok()?.reply().ok()?;
        Some(reply.value32().is_some_and(|mut states| states.any(|state| state == self.fullscreen)))
    }
}
