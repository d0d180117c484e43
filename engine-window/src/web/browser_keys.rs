use engine_core::input::Key;

/// Those of the keys with a meaning in a browser that the game has no use for.
#[derive(Clone, Copy, Default)]
pub(crate) struct BrowserKeys([bool; Self::ALL.len()]);

impl BrowserKeys {
    #[rustfmt::skip]
    const ALL: [Key; 19] = {
        use Key::*;
        [Tab, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
            ControlLeft, ControlRight, AltLeft, AltRight, MetaLeft, MetaRight]
    };

    pub fn new(is_used: &dyn Fn(Key) -> bool) -> Self {
        Self(Self::ALL.map(|key| !is_used(key)))
    }

    pub fn has(self, key: Key) -> bool {
        Self::ALL.into_iter().zip(self.0).any(|entry| entry == (key, true))
    }
}
