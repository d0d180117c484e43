use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;
use x11rb::connection::Connection;
use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt};
use x11rb::rust_connection::RustConnection;

/// An X key code is the kernel's scancode and this.
const FIRST_KEY_CODE: u8 = 8;

/// A connection of our own to the X server.
pub(crate) struct X11 {
    connection: RustConnection,
    window: u32,
    state: Atom,
    fullscreen: Atom,
}

impl X11 {
    pub fn new(window: u32) -> Option<Self> {
        let (connection, _) = RustConnection::connect(None).ok()?;
        let atom = |name: &[u8]| Some(connection.intern_atom(false, name).ok()?.reply().ok()?.atom);
        let (state, fullscreen) = (atom(b"_NET_WM_STATE")?, atom(b"_NET_WM_STATE_FULLSCREEN")?);
        Some(Self { connection, window, state, fullscreen })
    }

    /// Asks the window manager. winit only remembers what it asked for.
    pub fn is_fullscreen(&self) -> Option<bool> {
        const MOST_STATES: u32 = 64;
        let request =
            self.connection.get_property(false, self.window, self.state, AtomEnum::ATOM, 0, MOST_STATES);
        let reply = request.ok()?.reply().ok()?;
        Some(reply.value32().is_some_and(|mut states| states.any(|state| state == self.fullscreen)))
    }

    /// Of the first layout, if the player has several.
    pub fn key_caps(&self) -> Option<Vec<(PhysicalKey, char)>> {
        let map =
            self.connection.get_keyboard_mapping(FIRST_KEY_CODE, super::SCANCODES).ok()?.reply().ok()?;
        let plain = map.keysyms.iter().step_by(usize::from(map.keysyms_per_keycode.max(1)));
        let cap = |(scancode, symbol): (u32, &u32)| {
            Some((PhysicalKey::from_scancode(scancode), xkeysym::Keysym::new(*symbol).key_char()?))
        };
        Some((0..).zip(plain).filter_map(cap).collect())
    }

    pub fn keep_awake(&self, awake: bool) {
        if let Ok(request) = self.connection.screensaver_suspend(awake.into()) {
            request.ignore_error();
            let _ = self.connection.flush();
        }
    }
}
