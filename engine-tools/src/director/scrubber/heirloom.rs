//! The timeline as one process hands it to the next.

use std::collections::BTreeMap;
use std::ops::Range;

use engine_core::input::StepInput;
use engine_core::physics::BodyId;
use engine_core::{Engine, GameLogic, Result};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::reel::{Content, Keyframe, Reel};
use super::stretch::{Stretch, Trace};
use super::{Mode, Scrubber, Speed};
use crate::world::{Refit, World};

/// Each world lengthens a reload, and each that is left out lengthens the first drag to its place.
const SPACED_WORLDS: u64 = 8;
const WORLD_BYTES: usize = 8 << 20;
/// Over two hours at 120 Hz.
const MOST_STEPS: u64 = 1 << 20;

/// All of the input, and a few worlds. The new code runs the steps between them when they are wanted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heirloom {
    worlds: BTreeMap<u64, ByteBuf>,
    /// From the first world on, each with the number of steps in a row that had it.
    inputs: Vec<(u32, StepInput)>,
    mode: Mode,
    at: u64,
    speed: Speed,
    stretch: Option<(Range<u64>, Trace)>,
    hero: Option<BodyId>,
}

impl Heirloom {
    /// Makes an edit to the code in each of its worlds.
    pub(crate) fn refitted(mut self, refit: &Refit) -> Result<Self> {
        for file in self.worlds.values_mut() {
            *file = refit.apply(file)?.to_file()?.into();
        }
        Ok(self)
    }
}

impl Scrubber {
    /// It leaves the simulation at any of the keyframes.
    pub fn heirloom(&self, engine: &mut Engine, game: &mut dyn GameLogic) -> Option<Heirloom> {
        let reel = self.reel.as_ref()?;
        let start = reel.start().max(reel.end().saturating_sub(MOST_STEPS));
        let spacing = ((reel.end() - start) / SPACED_WORLDS).max(2 * u64::from(engine.config().physics_hz));
        let mut spaced = Vec::new();
        for (position, _) in reel.keyframes(start..) {
            if spaced.last().is_none_or(|last| position - last >= spacing) {
                spaced.push(position);
            }
        }
        // A loop must start exactly as it did, and so must the moment that is on show.
        let anchor = (self.mode != Mode::Live).then(|| reel.keyframe_for(self.anchor()).0);
        let (mut worlds, mut bytes) = (BTreeMap::new(), 0);
        for position in anchor.into_iter().chain(spaced.into_iter().rev()) {
            if bytes < WORLD_BYTES && !worlds.contains_key(&position) {
                let file = file_of(reel.keyframe_for(position).1, engine, game);
                let file = file.inspect_err(|cause| log::warn!("the timeline is lost: {cause}")).ok()?;
                bytes += file.len();
                worlds.insert(position, file.into());
            }
        }
        let mut inputs = Vec::<(u32, StepInput)>::new();
        for input in (*worlds.keys().next()?..reel.end()).map(|step| reel.input(step)) {
            match inputs.last_mut() {
                Some((count, last)) if last == input => *count += 1,
                _ => inputs.push((1, input.clone())),
            }
        }
        let stretch =
            self.stretch.as_ref().map(|stretch| (stretch.steps.clone(), stretch.first_path.clone()));
        Some(Heirloom {
            worlds,
            inputs,
            mode: self.mode,
            at: self.at,
            speed: self.speed,
            stretch,
            hero: self.hero,
        })
    }

    /// The simulation is where the process before left it.
    pub(super) fn inherit(&mut self, heirloom: Heirloom) -> Result {
        let Heirloom { mut worlds, inputs, mode, at, speed, stretch, hero } = heirloom;
        let stored = |file: ByteBuf| Keyframe {
            content: Content::Stored(file.into_vec()),
            is_cut: true,
            is_rough: true,
        };
        let steps: u64 = inputs.iter().map(|(count, _)| u64::from(*count)).sum();
        let first = worlds.pop_first().filter(|(start, _)| *start < u64::MAX / 2 && steps <= 2 * MOST_STEPS);
        let (start, first) = first.ok_or("the timeline that was handed over is damaged")?;
        let mut reel = Reel::new(start, stored(first));
        for (count, input) in inputs {
            (0..count).for_each(|_| reel.push(input.clone()));
        }
        for (position, file) in worlds {
            reel.put(reel.clamp(position), stored(file));
        }
        self.stretch = stretch
            .filter(|(steps, _)| {
                mode != Mode::Live
                    && start <= steps.start
                    && steps.start < steps.end
                    && steps.end <= reel.end()
            })
            .map(|(steps, first_path)| Stretch { first_path, ..Stretch::new(steps) });
        self.at = if mode == Mode::Live { reel.end() } else { reel.clamp(at) };
        self.shown = (mode == Mode::Live).then_some(self.at);
        (self.mode, self.speed, self.hero, self.is_developing) = (mode, speed, hero, false);
        (self.reel, self.lineage) = (Some(reel), Default::default());
        Ok(())
    }
}

fn file_of(keyframe: &Keyframe, engine: &mut Engine, game: &mut dyn GameLogic) -> Result<Vec<u8>> {
    match &keyframe.content {
        Content::Stored(file) => Ok(file.clone()),
        Content::Moment(moment) => {
            engine.restore(&moment.snapshot, game)?;
            World::of(true, engine, game)?.to_file()
        }
    }
}
