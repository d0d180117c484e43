use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::Timer;

/// Things that happen one after another, as in a cutscene. A cue is a value of the game's own, and the game
/// says when it is done.
///
/// ```
/// # use engine_kit::prelude::*;
/// #[derive(Clone)]
/// enum Cue { WalkTo(f32), Say(&'static str) }
///
/// let mut scene = Sequence::new().then(Cue::WalkTo(3.0)).wait(0.5).then(Cue::Say("Here."));
/// let (mut x, mut said) = (0.0, "");
/// while !scene.is_finished() {
///     match scene.tick(0.25) {
///         Some(Cue::WalkTo(goal)) if x < goal => x += 1.0,
///         Some(Cue::WalkTo(_)) => scene.advance(),
///         Some(Cue::Say(line)) => {
///             said = line;
///             scene.advance();
///         }
///         None => {}
///     }
/// }
/// assert_eq!((x, said), (3.0, "Here."));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sequence<T> {
    beats: VecDeque<Beat<T>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Beat<T> {
    cue: Option<T>,
    /// Without one, it lasts until the game ends it.
    timer: Option<Timer>,
}

impl<T> Default for Sequence<T> {
    fn default() -> Self {
        Self { beats: VecDeque::new() }
    }
}

impl<T: Clone> Sequence<T> {
    /// One with nothing to do.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a cue, which lasts until [`advance`](Self::advance).
    #[must_use]
    pub fn then(mut self, cue: T) -> Self {
        self.beats.push_back(Beat { cue: Some(cue), timer: None });
        self
    }

    /// Adds a cue that ends by itself.
    #[must_use]
    pub fn hold(mut self, cue: T, seconds: f32) -> Self {
        self.beats.push_back(Beat { cue: Some(cue), timer: Some(Timer::once(seconds)) });
        self
    }

    /// Adds a pause.
    #[must_use]
    pub fn wait(mut self, seconds: f32) -> Self {
        self.beats.push_back(Beat { cue: None, timer: Some(Timer::once(seconds)) });
        self
    }

    /// Lets `seconds` pass, and gives the cue to act on. It is a copy, so acting may change the sequence.
    pub fn tick(&mut self, seconds: f32) -> Option<T> {
        if let Some(Beat { timer: Some(timer), .. }) = self.beats.front_mut()
            && timer.tick(seconds)
        {
            self.advance();
        }
        self.cue().cloned()
    }

    /// The present cue; `None` in a pause and at the end.
    pub fn cue(&self) -> Option<&T> {
        self.beats.front()?.cue.as_ref()
    }

    /// Ends the present cue or pause.
    pub fn advance(&mut self) {
        self.beats.pop_front();
    }

    /// Whether nothing is left.
    pub fn is_finished(&self) -> bool {
        self.beats.is_empty()
    }
}
