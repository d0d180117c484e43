//! A game's state, as the engine sees it.

#![expect(dead_code, reason = "the engine does not read the state yet")]

mod footprint;
pub(crate) mod handle;
mod tracked;
mod walk;

pub use footprint::Footprint;
pub use tracked::Tracked;

impl<T: Clone + 'static> Tracked<T> {
    /// What [`GameLogic::save_state`](crate::GameLogic::save_state) returns.
    pub fn save(&self) -> crate::Saved {
        crate::Saved::new(self.clone())
    }

    /// What [`GameLogic::load_state`](crate::GameLogic::load_state) does.
    pub fn load(&mut self, saved: &crate::Saved) -> crate::Result {
        saved.get::<Self>().map(|value| *self = value.clone())
    }
}
