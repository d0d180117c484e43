use std::any::{Any, type_name};
use std::rc::Rc;

use crate::Result;

/// A frozen copy of some state, which only its maker can read. Cloning it is cheap.
#[derive(Clone)]
pub struct Saved {
    value: Rc<dyn Any>,
    bytes: usize,
}

impl Saved {
    /// Freezes `value`.
    pub fn new<T: 'static>(value: T) -> Self {
        Self { value: Rc::new(value), bytes: size_of::<T>() }
    }

    /// Declares heap memory that the value owns, so that it counts against the rewind budget.
    #[must_use]
    pub fn with_heap_bytes(mut self, bytes: usize) -> Self {
        self.bytes += bytes;
        self
    }

    /// The value, or an error if it was saved as another type.
    pub fn get<T: 'static>(&self) -> Result<&T> {
        let wrong_type = || format!("the saved state is not a `{}`", type_name::<T>()).into();
        self.value.downcast_ref().ok_or_else(wrong_type)
    }

    /// Roughly how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
