//! Windows and macOS.

use winit::keyboard::PhysicalKey;
use winit::window::Window;

pub(crate) struct System {
    awake: Option<keepawake::KeepAwake>,
}

impl System {
    pub fn new(_: &Window) -> Self {
        Self { awake: None }
    }

    pub fn is_fullscreen(&self) -> Option<bool> {
        None
    }

    #[cfg(windows)]
    pub fn key_caps(&self) -> Vec<(PhysicalKey, char)> {
        use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
            GetKeyboardLayout, MapVirtualKeyW, ToUnicodeEx,
        };
        use winit::platform::scancode::PhysicalKeyExtScancode;
        /// `MAPVK_VSC_TO_VK`.
        const TO_VIRTUAL_KEY: u32 = 1;
        /// Tells `ToUnicodeEx` not to leave a dead key waiting.
        const KEEP_STATE: u32 = 1 << 2;

        let cap = |scancode| {
            let (no_modifiers, mut text) = ([0_u8; 256], [0_u16; 4]);
            #[allow(unsafe_code)]
            // SAFETY: the key state has the 256 bytes that are read, and `text` has the length that is given.
            let length = unsafe {
                let (key, layout) = (MapVirtualKeyW(scancode, TO_VIRTUAL_KEY), GetKeyboardLayout(0));
                ToUnicodeEx(key, scancode, no_modifiers.as_ptr(), text.as_mut_ptr(), 4, KEEP_STATE, layout)
            };
            // A dead key gives -1, and its accent.
            let cap = char::from_u32(text[0].into()).filter(|_| length.abs() == 1)?;
            Some((PhysicalKey::from_scancode(scancode), cap))
        };
        (0..super::SCANCODES.into()).filter_map(cap).collect()
    }

    #[cfg(not(windows))]
    pub fn key_caps(&self) -> Vec<(PhysicalKey, char)> {
        Vec::new()
    }

    pub fn keep_awake(&mut self, awake: bool) {
        let request = || keepawake::Builder::default().display(true).reason("Playing with a pad").create();
        let refused = |error| log::debug!("the display may go to sleep: {error}");
        self.awake = awake.then(request).and_then(|request| request.map_err(refused).ok());
    }
}
