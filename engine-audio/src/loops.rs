//! The loops that belong to the simulation, and which of them can be heard.

use engine_core::audio::{Loop, Sound, Voices};

#[derive(Default)]
pub struct Loops {
    /// As the steps so far have left them, muted ones too.
    pub wanted: Vec<Loop>,
    /// As the mixer was last told.
    pub heard: Vec<Loop>,
}

impl Loops {
    /// A live call changes both lists, and a muted one only what is wanted.
    fn lists(&mut self, muted: bool) -> impl Iterator<Item = &mut Vec<Loop>> {
        [&mut self.wanted, &mut self.heard].into_iter().take(if muted { 1 } else { 2 })
    }

    /// Whether this very voice is sounding already, from a future that was undone.
    pub fn is_heard(&self, new: &Loop) -> bool {
        self.heard.iter().any(|heard| heard.voice == new.voice)
    }

    pub fn start(&mut self, new: Loop, muted: bool) {
        for list in self.lists(muted) {
            list.retain(|old| old.voice != new.voice);
            // The mixer ends the oldest in the same way.
            let rivals = list.iter().filter(|old| old.sound.id == new.sound.id).count();
            let surplus = (rivals + 1).saturating_sub(new.sound.max_voices.into());
            list.extract_if(.., |old| old.sound.id == new.sound.id).take(surplus).for_each(drop);
            list.push(new);
        }
    }

    pub fn change(&mut self, voices: Voices, muted: bool, change: impl Fn(Sound) -> Sound) {
        for changed in self.lists(muted).flatten().filter(|one| voices.include(one.voice, one.sound.id)) {
            changed.sound = change(changed.sound);
        }
    }

    pub fn stop(&mut self, voices: Voices, muted: bool) {
        self.lists(muted).for_each(|list| list.retain(|one| !voices.include(one.voice, one.sound.id)));
    }
}
