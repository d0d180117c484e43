use serde::Serialize;

use super::walk::{Goal, Walk};

/// The memory that a value holds, with what it shares listed apart so that a sum counts that once.
#[derive(Clone, Debug, Default)]
pub struct Footprint {
    /// Bytes that nothing else holds.
    pub own: usize,
    /// The address and the bytes of each part that other values may hold too.
    pub shared: Vec<[usize; 2]>,
}

impl Footprint {
    /// Measures all that serde shows of `value`. Each [`Tracked`](crate::Tracked) inside is a shared part.
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Self {
        let mut walk = Walk::new(Goal::Size);
        // What cannot be serialised is told where it is hashed or stored.
        let _ = walk.member(value);
        walk.footprint
    }

    /// Adds `bytes` that lie at `part` and do not change while anything holds them.
    pub fn share<T: ?Sized>(&mut self, part: &T, bytes: usize) {
        self.shared.push([std::ptr::from_ref(part).addr(), bytes]);
    }

    /// Adds all of `other`.
    pub fn add(&mut self, other: &Self) {
        self.own += other.own;
        self.shared.extend_from_slice(&other.shared);
    }

    /// All of its bytes, as if nothing else held any.
    pub fn bytes(&self) -> usize {
        self.own + self.shared.iter().map(|[_, bytes]| bytes).sum::<usize>()
    }
}
