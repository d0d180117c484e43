//! Cut, copy and paste, for as long as the game has a text field in use.

use std::sync::Arc;

use engine_core::TimedEvent;
use engine_core::input::{InputEvent, Typed};

use crate::keyboard::typing;

/// Each character becomes an event, which a recording keeps.
const MOST_PASTED: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Transfer {
    Cut,
    Copy,
    Paste,
}

#[derive(Default)]
pub(crate) struct Clipboard {
    /// `None` without a text field, when the clipboard is left alone.
    pub selection: Option<Arc<str>>,
    /// Opened at its first use. On X11, what was copied lasts only as long as it does.
    #[cfg(not(target_family = "wasm"))]
    system: Option<arboard::Clipboard>,
}

/// Where a platform keeps the text.
pub(crate) trait Store {
    fn read(&mut self) -> Option<String>;
    fn write(&mut self, text: &str) -> Option<()>;
}

impl Transfer {
    pub fn run(self, selection: &str, store: &mut impl Store, events: &mut Vec<TimedEvent>) {
        if self == Self::Paste {
            let text = store.read().unwrap_or_default();
            let letters =
                text.trim_matches(['\r', '\n']).chars().take(MOST_PASTED).filter(|letter| *letter != '\r');
            let line: String =
                letters.map(|letter| if matches!(letter, '\n' | '\t') { ' ' } else { letter }).collect();
            events.extend(typing(&line));
        } else if !selection.is_empty() && store.write(selection).is_some() && self == Self::Cut {
            events.push(InputEvent::Typed(Typed::Delete).into());
        }
    }
}

impl Clipboard {
    #[cfg(not(target_family = "wasm"))]
    pub fn serve_shortcut(&mut self, transfer: Transfer, events: &mut Vec<TimedEvent>) {
        let Some(selection) = &self.selection else { return };
        match self.system.take().map_or_else(arboard::Clipboard::new, Ok) {
            Ok(system) => transfer.run(selection, self.system.insert(system), events),
            Err(cause) => engine_core::warn_once!("there is no clipboard: {cause}"),
        }
    }

    /// A browser follows the shortcut with an event of its own, which alone may use the clipboard.
    #[cfg(target_family = "wasm")]
    pub fn serve_shortcut(&mut self, _: Transfer, _: &mut Vec<TimedEvent>) {}
}

#[cfg(not(target_family = "wasm"))]
impl Store for arboard::Clipboard {
    fn read(&mut self) -> Option<String> {
        self.get_text().ok()
    }

    fn write(&mut self, text: &str) -> Option<()> {
        self.set_text(text).inspect_err(|cause| engine_core::warn_once!("nothing was copied: {cause}")).ok()
    }
}

#[cfg(target_family = "wasm")]
impl Store for web_sys::DataTransfer {
    fn read(&mut self) -> Option<String> {
        self.get_data("text/plain").ok()
    }

    fn write(&mut self, text: &str) -> Option<()> {
        self.set_data("text/plain", text).ok()
    }
}
