use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use crate::{Result, Saved};

/// Wraps the part of a game's state that snapshots and rewind cover. Use it as the value itself.
///
/// Saving shares the value, and the next change copies it. So saving is free, and the engine can
/// tell that `frame_update` changed it, which re-running the fixed hooks would not reproduce.
/// Changes through a `Cell` or `RefCell` inside escape both.
///
/// ```
/// # use engine_core::prelude::*;
/// let mut score = Tracked::new(10);
/// let saved = score.save();
/// *score += 5;
/// score.load(&saved)?;
/// assert_eq!(*score, 10);
/// # Result::Ok(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tracked<T>(Rc<T>);

impl<T: Clone + 'static> Tracked<T> {
    /// Wraps `value`.
    pub fn new(value: T) -> Self {
        Self(Rc::new(value))
    }

    /// What [`GameLogic::save_state`](crate::GameLogic::save_state) returns.
    pub fn save(&self) -> Saved {
        Saved::shared(self.0.clone())
    }

    /// What [`GameLogic::load_state`](crate::GameLogic::load_state) does.
    pub fn load(&mut self, saved: &Saved) -> Result {
        self.0 = saved.share()?;
        Ok(())
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Tracked<T> {
    fn deref_mut(&mut self) -> &mut T {
        Rc::make_mut(&mut self.0)
    }
}
