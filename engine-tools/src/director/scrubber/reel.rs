//! The run as it was seen: the input of every step, and keyframes among them.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeBounds;

use engine_core::input::StepInput;
use engine_core::{Footprint, Snapshot};

use crate::director::ledger::Ledger;
use crate::director::slots::Contents;
use crate::director::surroundings::Surroundings;

/// Unlike the game's own history it only grows: a rewind by the game is a part of the run like any other.
/// A position is the moment before the step of that number. There is always a keyframe at `start`.
pub struct Reel {
    start: u64,
    inputs: VecDeque<StepInput>,
    keyframes: BTreeMap<u64, (Keyframe, Footprint)>,
    ledger: Ledger,
}

pub struct Keyframe {
    pub content: Content,
    /// Whether the step before it does not lead to it, as after an edit or a rewind.
    pub is_cut: bool,
    /// Whether the steps after it have yet to run with this code and these values.
    pub is_rough: bool,
}

pub enum Content {
    Moment(Box<Moment>),
    /// A saved world from the process before, read only when it is wanted.
    Stored(Vec<u8>),
}

#[derive(Clone)]
pub struct Moment {
    pub snapshot: Snapshot,
    pub around: Surroundings,
    pub slots: Contents,
    /// The count of reloaded files that `frame_update` had seen. `None` if that was in another process.
    pub reloads: Option<u64>,
}

impl Keyframe {
    pub fn moment(&self) -> Option<&Moment> {
        match &self.content {
            Content::Moment(moment) => Some(moment),
            Content::Stored(_) => None,
        }
    }

    fn footprint(&self) -> Footprint {
        match &self.content {
            Content::Stored(file) => Footprint { own: file.len(), shared: Vec::new() },
            Content::Moment(moment) => {
                let mut footprint = moment.snapshot.footprint();
                footprint.own += size_of::<Moment>();
                moment.slots.measure(&mut footprint);
                footprint
            }
        }
    }
}

fn bytes_of(input: &StepInput) -> usize {
    size_of::<StepInput>() + size_of_val(&input.signals[..])
}

impl Reel {
    pub fn new(start: u64, first: Keyframe) -> Self {
        let mut reel =
            Self { start, inputs: VecDeque::new(), keyframes: BTreeMap::new(), ledger: Ledger::default() };
        reel.put(start, first);
        reel
    }

    pub fn start(&self) -> u64 {
        self.start
    }

    pub fn end(&self) -> u64 {
        self.start + self.inputs.len() as u64
    }

    pub fn clamp(&self, position: u64) -> u64 {
        position.clamp(self.start, self.end())
    }

    pub fn input(&self, step: u64) -> &StepInput {
        &self.inputs[(step - self.start) as usize]
    }

    pub fn push(&mut self, input: StepInput) {
        self.ledger.bytes += bytes_of(&input);
        self.inputs.push_back(input);
    }

    pub fn keyframes(
        &self,
        range: impl RangeBounds<u64>,
    ) -> impl DoubleEndedIterator<Item = (u64, &Keyframe)> {
        self.keyframes.range(range).map(|(position, (keyframe, _))| (*position, keyframe))
    }

    /// The last one at or before `position`.
    pub fn keyframe_for(&self, position: u64) -> (u64, &Keyframe) {
        self.keyframes(..=position).next_back().expect("there is one at the start")
    }

    /// In place of any that is there. A cut stays one.
    pub fn put(&mut self, position: u64, mut keyframe: Keyframe) {
        let footprint = keyframe.footprint();
        self.ledger.add(&footprint);
        if let Some((old, footprint)) = self.keyframes.remove(&position) {
            self.ledger.remove(&footprint);
            keyframe.is_cut |= old.is_cut;
        }
        self.keyframes.insert(position, (keyframe, footprint));
    }

    pub fn drop_keyframes_after(&mut self, position: u64) {
        self.keyframes
            .split_off(&(position + 1))
            .values()
            .for_each(|(_, footprint)| self.ledger.remove(footprint));
    }

    pub fn end_at(&mut self, position: u64) {
        self.drop_keyframes_after(position);
        let dropped = self.inputs.drain((position - self.start) as usize..);
        self.ledger.bytes -= dropped.map(|input| bytes_of(&input)).sum::<usize>();
    }

    /// Forgets the oldest steps that are over `budget`, but none from `wanted` on.
    pub fn trim(&mut self, budget: usize, wanted: u64) {
        // The newest keyframe shares its memory with the running world.
        let newest = self.keyframes.values().next_back().map_or(0, |(_, footprint)| footprint.bytes());
        while self.ledger.bytes.saturating_sub(newest) > budget
            && let Some(&next) = self.keyframes.keys().nth(1).filter(|next| **next <= wanted)
            && let Some((_, (_, footprint))) = self.keyframes.pop_first()
        {
            self.ledger.remove(&footprint);
            let dropped = self.inputs.drain(..(next - self.start) as usize);
            self.ledger.bytes -= dropped.map(|input| bytes_of(&input)).sum::<usize>();
            self.start = next;
        }
    }
}
