//! One pass over a serde value that hashes it, or measures it, and writes nothing.

use std::any::type_name;
use std::fmt;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::Footprint;
use super::handle::Handle;
use crate::saves::FieldNames;

mod serializer;

/// The struct as which a [`Tracked`](crate::Tracked) shows itself to a walk.
pub(super) const TRACKED: &str = "$Tracked";
/// Its fields besides the value, and the walk that reads each.
pub(super) const SUMMARIES: [(&str, Goal); 4] =
    [("hash", Goal::Hash), ("size", Goal::Size), ("mark", Goal::Mark), ("changes", Goal::Changes)];
/// What an allocator adds to each block, about.
pub(super) const BLOCK_OVERHEAD: usize = 16;
/// By depth, how long the trail may be for a field still to join it. Every check of a recording holds one.
const TRAIL_ROOM: [usize; 3] = [usize::MAX, 24, 10];

pub(super) fn is_walk<S>() -> bool {
    type_name::<S>() == type_name::<&mut Walk>()
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    Hash,
    Size,
    /// Like `Hash`, but it only marks a `Tracked`, and never looks inside.
    Mark,
    /// Gives the digest of the last `Mark`, unless something has changed since.
    Changes,
    /// Collects the names of fields.
    Names,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Digest {
    /// The same in every process and on every platform.
    pub portable: u64,
    /// Of the ids of assets, which depend on the order of loading.
    pub local: u64,
}

#[inline]
fn mix(hash: u64, word: u64) -> u64 {
    // The golden ratio spreads each bit upwards, the turn brings it down again, and the sum counts zeros.
    (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1)
}

/// Why a walk ended early, and in which field.
#[derive(Debug)]
pub(crate) struct Fault(Box<(String, String)>);

impl Fault {
    pub fn path(&self) -> &str {
        self.0.0.trim_start_matches('.')
    }

    #[cold]
    fn inside(mut self, step: fmt::Arguments) -> Self {
        self.0.0.insert_str(0, &step.to_string());
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "`{}`: {}", self.path(), self.0.1)
    }
}

impl std::error::Error for Fault {}

impl serde::ser::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self(Box::new((String::new(), cause.to_string())))
    }
}

pub(crate) struct Walk {
    goal: Goal,
    digest: Digest,
    /// How many structs are open. Inside a collection it is past every limit.
    depth: usize,
    /// A byte of the hash so far, after each of the outer fields.
    pub trail: smallvec::SmallVec<u8, 32>,
    /// The place in the trail at which to end, with the field's path as the fault.
    stop_at: Option<usize>,
    /// The memory of the value in hand, which has been counted. Empty if serde has not shown where that is.
    counted: Range<usize>,
    pub footprint: Footprint,
    /// How much of the footprint is in the blocks of strings and collections that have ended.
    in_blocks: usize,
    pub names: FieldNames,
    /// Whether the next bytes are a `Tracked`'s summary.
    expects_summary: bool,
}

impl Walk {
    pub fn new(goal: Goal) -> Self {
        Self {
            goal,
            digest: Digest::default(),
            depth: if goal == Goal::Hash { 0 } else { TRAIL_ROOM.len() },
            trail: smallvec::SmallVec::new(),
            stop_at: None,
            counted: 0..0,
            footprint: Footprint::default(),
            in_blocks: 0,
            names: FieldNames::default(),
            expects_summary: false,
        }
    }

    pub fn stopping_at(stop_at: Option<usize>) -> Self {
        Self { stop_at, ..Self::new(Goal::Hash) }
    }

    pub(super) fn inside_tracked() -> Self {
        Self { depth: TRAIL_ROOM.len(), ..Self::new(Goal::Hash) }
    }

    pub fn digest(&self) -> Digest {
        let finish = |hash: u64| xxh3_64(&hash.to_le_bytes());
        Digest { portable: finish(self.digest.portable), local: finish(self.digest.local) }
    }

    /// Takes in a number of `bytes` bytes.
    #[inline]
    pub fn word(&mut self, word: u64, bytes: usize) {
        self.digest.portable = mix(self.digest.portable, word);
        if self.goal == Goal::Size && self.counted.is_empty() {
            self.footprint.own += bytes;
        }
    }

    /// Takes in a float. x86 and ARM differ in the sign of some zeros and in the bits of a NaN.
    #[inline]
    fn float(&mut self, value: f64, bytes: usize) {
        self.word(if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits() }, bytes);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        if std::mem::take(&mut self.expects_summary) {
            self.summary(bytes);
        } else if let Some(handle) = Handle::from_bytes(bytes) {
            let (key, is_asset) = (handle.key.as_ffi(), handle.asset().is_some());
            if is_asset {
                self.digest.local = mix(self.digest.local, key);
            }
            self.word(if is_asset { 0 } else { key }, size_of::<u64>());
        } else if self.goal != Goal::Size {
            self.word(xxh3_64(bytes), 0);
        } else if !self.counted.contains(&bytes.as_ptr().addr()) {
            self.open_block();
            self.footprint.own += bytes.len();
            self.in_blocks += bytes.len();
        }
    }

    fn summary(&mut self, bytes: &[u8]) {
        if self.goal == Goal::Size {
            self.footprint.shared.extend_from_slice(bytemuck::cast_slice(bytes));
        } else {
            self.take_in(bytemuck::pod_read_unaligned(bytes));
        }
    }

    fn take_in(&mut self, other: Digest) {
        let Digest { portable, local } = self.digest;
        self.digest = Digest { portable: mix(portable, other.portable), local: mix(local, other.local) };
    }

    /// Counts what a string or a collection takes besides its contents.
    fn open_block(&mut self) {
        self.in_blocks += BLOCK_OVERHEAD;
        self.footprint.own += BLOCK_OVERHEAD + if self.counted.is_empty() { size_of::<Vec<u8>>() } else { 0 };
    }

    /// Takes in a value that serde shows where it lies. Outside its parent, that is on the heap.
    #[inline]
    pub fn member<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Fault> {
        if self.goal != Goal::Size {
            return value.serialize(self);
        }
        let (start, bytes) = (std::ptr::from_ref(value).addr(), size_of_val(value));
        let is_inline = self.counted.contains(&start);
        if is_inline && !std::mem::needs_drop::<T>() {
            return Ok(());
        }
        self.footprint.own += if is_inline { 0 } else { bytes };
        let outer = std::mem::replace(&mut self.counted, start..start + bytes);
        let outcome = value.serialize(&mut *self);
        self.counted = outer;
        outcome
    }

    /// Takes in a field of a struct, or a declared part.
    #[inline]
    pub fn field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<(), Fault> {
        if self.goal == Goal::Names {
            self.names.written.insert(name);
        }
        self.depth += 1;
        let mut outcome = self.member(value);
        self.depth -= 1;
        if self.depth < TRAIL_ROOM.len() && outcome.is_ok() {
            outcome = self.leave_trail();
        }
        outcome.map_err(|fault| fault.inside(format_args!(".{name}")))
    }

    fn leave_trail(&mut self) -> Result<(), Fault> {
        if self.trail.len() < TRAIL_ROOM[self.depth] {
            if self.stop_at == Some(self.trail.len()) {
                self.stop_at = None;
                return Err(serde::ser::Error::custom("it differs"));
            }
            self.trail.push((self.digest.portable >> 56) as u8);
        }
        Ok(())
    }

    /// Takes in the one field of a `Tracked` that this walk needs.
    fn tracked_field<T: Serialize + ?Sized>(&mut self, name: &str, field: &T) -> Result<(), Fault> {
        // A declared part is looked into, so that its fields are on the trail.
        let looks_inside = self.depth == 1 || self.goal == Goal::Names;
        let is_needed = if looks_inside { name == "value" } else { SUMMARIES.contains(&(name, self.goal)) };
        self.expects_summary = is_needed && !looks_inside && matches!(self.goal, Goal::Hash | Goal::Size);
        if is_needed { field.serialize(self) } else { Ok(()) }
    }
}
