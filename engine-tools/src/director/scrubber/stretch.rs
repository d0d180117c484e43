use std::ops::Range;

use engine_core::math::Vec2;

/// Where the hero is at each position from a loop's start on. `None` is where it does not exist.
pub type Trace = Vec<Option<Vec2>>;

/// The steps that play in a loop.
pub struct Stretch {
    pub steps: Range<u64>,
    pub path: Trace,
    /// The first whole path, to compare later ones with.
    pub first_path: Trace,
}

impl Stretch {
    pub fn new(steps: Range<u64>) -> Self {
        Self { steps, path: Trace::new(), first_path: Trace::new() }
    }

    /// The first position that the path lacks.
    pub fn untraced(&self) -> Option<u64> {
        Some(self.steps.start + self.path.len() as u64).filter(|position| *position <= self.steps.end)
    }

    pub fn extend_path(&mut self, point: Option<Vec2>) {
        self.path.push(point);
        if self.untraced().is_none() && !self.first_path.iter().any(Option::is_some) {
            self.first_path.clone_from(&self.path);
        }
    }

    /// Whether the hero was missing from the start, as after the level was built again.
    pub fn lacks_hero(&self) -> bool {
        self.path.first() == Some(&None)
    }
}
