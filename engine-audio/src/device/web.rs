use web_sys::wasm_bindgen::prelude::*;

use super::{Link, warn_of_silence};

/// The events during which a browser lets a page start sound.
const GESTURES: [&str; 2] = ["keydown", "pointerup"];

/// Connects the mixer at the player's first input. The listener owns the stream.
pub(super) struct Connection(Closure<dyn FnMut()>);

impl Connection {
    pub fn open(link: Link) -> Self {
        let mut stream = None;
        let listener = Closure::new(move || {
            // Some keys, such as Escape, do not count as a gesture.
            if web_sys::window().is_some_and(|page| page.navigator().user_activation().has_been_active()) {
                stream.get_or_insert_with(|| link.connect(warn_of_silence).map_err(warn_of_silence));
            }
        });
        for (page, gesture) in web_sys::window().iter().cycle().zip(GESTURES) {
            let _ = page.add_event_listener_with_callback(gesture, listener.as_ref().unchecked_ref());
        }
        Self(listener)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        for (page, gesture) in web_sys::window().iter().cycle().zip(GESTURES) {
            let _ = page.remove_event_listener_with_callback(gesture, self.0.as_ref().unchecked_ref());
        }
    }
}
