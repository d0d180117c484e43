//! Remembers the player's keyboard layout, for platforms that show it only as keys are pressed.

use std::collections::BTreeMap;
use std::rc::Rc;

use engine_core::input::{InputEvent, Key};
use engine_core::saves::{SaveSlot, SaveStore, Saves};
use engine_core::{Engine, Event};

const SLOT: SaveSlot = SaveSlot { name: "takt-keyboard", version: 1 };
/// In the order of [`Key`].
const US_LAYOUT: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789`\\[],=-.';/";

pub struct KeyCapKeeper {
    saves: Saves,
    /// Only those that differ from a US layout, so most players have no file.
    caps: BTreeMap<Key, char>,
}

impl KeyCapKeeper {
    /// The first frame gets the caps as events, so a recording has them too.
    pub fn new(engine: &mut Engine, store: Rc<dyn SaveStore>) -> Self {
        let mut saves = Saves::new(store);
        let caps: BTreeMap<Key, char> = saves.load(SLOT).ok().flatten().unwrap_or_default();
        caps.iter().for_each(|(key, cap)| engine.inject(InputEvent::KeyCap(*key, *cap)));
        Self { saves, caps }
    }

    pub fn end_frame(&mut self, engine: &Engine) {
        let mut changed = false;
        for timed in engine.events() {
            if let Event::Input(InputEvent::KeyCap(key, cap)) = timed.event
                && let Some(usual) = US_LAYOUT.get(key as usize)
            {
                changed |= match cap == char::from(*usual) {
                    true => self.caps.remove(&key).is_some(),
                    false => self.caps.insert(key, cap) != Some(cap),
                };
            }
        }
        if changed {
            // A failure has been logged, and costs only a label.
            let _ = self.saves.store(SLOT, &self.caps);
        }
    }
}
