use std::any::{Any, type_name};
use std::rc::Rc;

use crate::{Error, Result};

/// A frozen copy of some state, which only its maker can read. Cloning it is cheap.
#[derive(Clone)]
pub struct Saved {
    value: Rc<dyn Any>,
    bytes: usize,
}

impl Saved {
    /// Freezes `value`.
    pub fn new<T: 'static>(value: T) -> Self {
        Self::shared(Rc::new(value))
    }

    pub(crate) fn shared<T: 'static>(value: Rc<T>) -> Self {
        Self { value, bytes: size_of::<T>() }
    }

    /// Declares heap memory that the value owns, so that it counts against the rewind budget.
    #[must_use]
    pub fn with_heap_bytes(mut self, bytes: usize) -> Self {
        self.bytes += bytes;
        self
    }

    /// The value, or an error if it was saved as another type.
    pub fn get<T: 'static>(&self) -> Result<&T> {
        self.value.downcast_ref().ok_or_else(wrong_type::<T>)
    }

    pub(crate) fn share<T: 'static>(&self) -> Result<Rc<T>> {
        self.value.clone().downcast().map_err(|_| wrong_type::<T>())
    }

    /// Whether both are the very same copy, as two saves of an unchanged [`Tracked`](crate::Tracked) are.
    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.value, &other.value)
    }

    /// Roughly how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

fn wrong_type<T>() -> Error {
    format!("the saved state is not a `{}`", type_name::<T>()).into()
}
