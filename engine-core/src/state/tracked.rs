use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use serde::ser::{Error, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
// Unlike std's, it has no weak count, so a change costs no atomic write.
use triomphe::Arc;

use super::Footprint;
use super::walk::{self, Digest, Goal, Walk};

/// A large part of a game's state, shared between snapshots until it changes. Use it as the value itself.
///
/// A clone is free, and the next change copies the value. While it stays unchanged, the engine neither
/// hashes nor measures it again. A change through a `Cell` or `RefCell` inside goes unnoticed.
///
/// ```
/// # use engine_core::prelude::*;
/// let mut heights = Tracked::new(vec![0_u8; 1_000_000]);
/// let before = heights.clone();
/// heights[7] = 1;
/// assert_eq!((before[7], heights[7]), (0, 1));
/// ```
#[derive(Default)]
pub struct Tracked<T> {
    node: Arc<Node<T>>,
}

#[derive(Default)]
struct Node<T> {
    value: T,
    /// Set when the engine looks, and cleared by a change. Without it the rest are empty.
    seen: AtomicBool,
    /// Like `seen`, but set only by a walk that marks.
    marked: AtomicBool,
    digest: OnceLock<Digest>,
    /// Its own bytes, and those of each `Tracked` inside, by address.
    shares: OnceLock<Vec<[usize; 2]>>,
}

impl<T> Node<T> {
    fn new(value: T) -> Self {
        Self {
            value,
            seen: AtomicBool::new(false),
            marked: AtomicBool::new(false),
            digest: OnceLock::new(),
            shares: OnceLock::new(),
        }
    }

    #[cold]
    fn forget(&mut self) {
        (self.seen, self.marked, self.digest, self.shares) = Default::default();
    }
}

impl<T: Clone> Clone for Node<T> {
    fn clone(&self) -> Self {
        Self::new(self.value.clone())
    }
}

impl<T> Tracked<T> {
    /// Wraps `value`.
    pub fn new(value: T) -> Self {
        Self { node: Arc::new(Node::new(value)) }
    }

    /// Whether one is a clone of the other, and neither has changed since.
    #[inline]
    pub fn ptr_eq(one: &Self, other: &Self) -> bool {
        Arc::ptr_eq(&one.node, &other.node)
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.node.value
    }
}

impl<T: Clone> DerefMut for Tracked<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        let node = Arc::make_mut(&mut self.node);
        if *node.seen.get_mut() {
            node.forget();
        }
        &mut node.value
    }
}

impl<T> Clone for Tracked<T> {
    fn clone(&self) -> Self {
        Self { node: self.node.clone() }
    }
}

impl<T: fmt::Debug> fmt::Debug for Tracked<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.node.value.fmt(formatter)
    }
}

impl<T: PartialEq> PartialEq for Tracked<T> {
    fn eq(&self, other: &Self) -> bool {
        Self::ptr_eq(self, other) || **self == **other
    }
}

impl<T: Eq> Eq for Tracked<T> {}

impl<T> From<T> for Tracked<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T, const N: usize> From<[T; N]> for Tracked<Vec<T>> {
    fn from(items: [T; N]) -> Self {
        Self::new(items.into())
    }
}

impl<Item, T: FromIterator<Item>> FromIterator<Item> for Tracked<T> {
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        Self::new(items.into_iter().collect())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Tracked<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}

/// To every format it is the value itself. A `Walk` is offered what is remembered of it too, and reads
/// only the field that it needs.
impl<T: Serialize> Serialize for Tracked<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !walk::is_walk::<S>() {
            return self.node.value.serialize(serializer);
        }
        let mut offer = serializer.serialize_struct(walk::TRACKED, 0)?;
        offer.serialize_field("value", &self.node.value)?;
        for (name, goal) in walk::SUMMARIES {
            offer.serialize_field(name, &Summary(&self.node, goal))?;
        }
        offer.end()
    }
}

struct Summary<'a, T>(&'a Node<T>, Goal);

impl<T: Serialize> Serialize for Summary<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(node, goal) = *self;
        let address = std::ptr::from_ref(node).addr();
        if goal == Goal::Changes {
            return serializer.serialize_u64(if node.marked.load(Relaxed) { address as u64 } else { 0 });
        }
        node.seen.store(true, Relaxed);
        match goal {
            Goal::Mark | Goal::Changes | Goal::Names => {
                node.marked.store(true, Relaxed);
                serializer.serialize_u64(address as u64)
            }
            Goal::Hash => {
                if node.digest.get().is_none() {
                    let mut walk = Walk::inside_tracked();
                    node.value.serialize(&mut walk).map_err(S::Error::custom)?;
                    node.digest.get_or_init(|| walk.digest());
                }
                serializer.serialize_bytes(node.digest.get().map_or(&[], bytemuck::bytes_of))
            }
            Goal::Size => serializer.serialize_bytes(bytemuck::cast_slice(node.shares.get_or_init(|| {
                let Footprint { own, mut shared } = Footprint::of(&node.value);
                let overhead = size_of::<Node<()>>() + walk::BLOCK_OVERHEAD + size_of_val(&shared[..]);
                shared.reserve_exact(1);
                shared.push([address, own + overhead]);
                shared
            }))),
        }
    }
}
