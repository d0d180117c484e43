use std::any::{Any, type_name};
use std::rc::Rc;

use crate::{Footprint, Result};

/// A frozen copy of a subsystem's state, which only its maker can read. Cloning it is cheap.
#[derive(Clone)]
pub struct Saved {
    value: Rc<dyn Any>,
    footprint: Rc<Footprint>,
}

impl Saved {
    /// Freezes a value that owns no memory elsewhere.
    pub fn new<T: 'static>(value: T) -> Self {
        let footprint = Footprint { own: size_of::<T>(), shared: Vec::new() };
        Self { value: Rc::new(value), footprint: Rc::new(footprint) }
    }

    /// Adds the memory that the value owns elsewhere, which [`Footprint::of`] can measure.
    #[must_use]
    pub fn with_footprint(mut self, footprint: Footprint) -> Self {
        let own = self.footprint.own + footprint.own;
        *Rc::make_mut(&mut self.footprint) = Footprint { own, ..footprint };
        self
    }

    /// The value, or an error if it was saved as another type.
    pub fn get<T: 'static>(&self) -> Result<&T> {
        self.value
            .downcast_ref()
            .ok_or_else(|| format!("the saved state is not a `{}`", type_name::<T>()).into())
    }

    /// The memory that it holds.
    pub fn footprint(&self) -> &Footprint {
        &self.footprint
    }

    /// All of that, in bytes.
    pub fn bytes(&self) -> usize {
        self.footprint.bytes()
    }
}
