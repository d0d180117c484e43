//! The simulation as one value: hash it, copy it, and put it back.

use std::hash::Hasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Engine;
use crate::audio::Loop;
use crate::state::Part;
use crate::state::walk::{Fault, Goal, Walk};
use crate::{Footprint, GameLogic, Random, Result, Saved, State, StateHasher, warn_once};

/// The whole simulation between two steps. Cloning it is cheap.
#[derive(Clone)]
pub struct Snapshot {
    /// The physics world.
    pub physics: Saved,
    /// What the game declares.
    pub parts: Vec<Part>,
    /// The simulation's generator.
    pub random: Random,
    /// The count of steps.
    pub steps: u64,
    /// The loops that its steps have started and not stopped.
    pub loops: Vec<Loop>,
}

impl Snapshot {
    /// Measures the memory that it holds, with each shared part listed once.
    pub fn footprint(&self) -> Footprint {
        let own = size_of::<Self>() + size_of_val(&self.parts[..]) + size_of_val(&self.loops[..]);
        let mut all = Footprint { own, shared: Vec::new() };
        all.add(self.physics.footprint());
        self.parts.iter().for_each(|part| all.add(&part.footprint()));
        let mut listed = FxHashSet::with_capacity_and_hasher(all.shared.len(), FxBuildHasher);
        all.shared.retain(|[address, _]| listed.insert(*address));
        all.own += size_of_val(&all.shared[..]);
        all
    }

    /// All of that, in bytes.
    pub fn bytes(&self) -> usize {
        self.footprint().bytes()
    }
}

/// The hash of a simulation, and enough to tell in which of the outer fields another one differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// See [`Engine::state_hash`].
    pub hash: u64,
    /// A digest of the state's asset ids, which means something only in this process.
    pub assets: u64,
    /// A byte for each outer field.
    pub trail: smallvec::SmallVec<u8, 32>,
}

/// Tells whether the simulation has been changed, without looking inside any [`Tracked`](crate::Tracked).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mark([u64; 4]);

impl Engine {
    fn walk(&self, game: &mut dyn GameLogic, walk: &mut Walk) -> std::result::Result<(), Fault> {
        let mut outcome = Ok(());
        State::visit(game, |name, _, value| {
            if outcome.is_ok() {
                outcome = value.walk(name, walk);
            }
        });
        outcome
    }

    /// The game's parts come first, as a difference there is usually the cause of one in physics.
    fn walk_all(&self, game: &mut dyn GameLogic, walk: &mut Walk) -> std::result::Result<(), Fault> {
        let mut physics = StateHasher::default();
        self.physics.hash_state(&mut physics);
        let of_game = self.walk(game, walk);
        of_game
            .and(walk.field("random", &self.simulation_random))
            .and(walk.field("physics", &physics.finish()))
    }

    /// A digest of the physics world, the simulation's generator and all that the game declares. It is the
    /// same on every platform, and so leaves out which asset an id names.
    pub fn state_hash(&self, game: &mut dyn GameLogic) -> u64 {
        self.fingerprint(game).hash
    }

    /// The hash, with its trail.
    pub fn fingerprint(&self, game: &mut dyn GameLogic) -> Fingerprint {
        let mut walk = Walk::new(Goal::Hash);
        if let Err(fault) = self.walk_all(game, &mut walk) {
            warn_once!("the game's state can no longer be hashed or saved: {fault}");
        }
        Fingerprint { hash: walk.digest().portable, assets: walk.digest().local, trail: walk.trail }
    }

    /// The first of the outer fields in which the simulation differs from the one that left `trail`.
    pub fn first_field_off(&self, trail: &[u8], game: &mut dyn GameLogic) -> Option<String> {
        let place = self.fingerprint(game).trail.iter().zip(trail).position(|(own, other)| own != other)?;
        self.walk_all(game, &mut Walk::stopping_at(Some(place))).err().map(|fault| fault.path().into())
    }

    fn mark_for(&self, goal: Goal, game: &mut dyn GameLogic) -> Mark {
        let mut walk = Walk::new(goal);
        let _ = self.walk(game, &mut walk);
        let digest = walk.digest();
        Mark([digest.portable, digest.local, self.physics.revision(), self.audio.loops().len() as u64])
    }

    /// Notes how the simulation is now.
    pub fn mark(&self, game: &mut dyn GameLogic) -> Mark {
        self.mark_for(Goal::Mark, game)
    }

    /// Whether it may have changed since `mark`, which must be the latest.
    pub fn has_changed_since(&self, mark: Mark, game: &mut dyn GameLogic) -> bool {
        self.mark_for(Goal::Changes, game) != mark
    }

    /// Copies the simulation. Call it between steps.
    pub fn snapshot(&self, game: &mut dyn GameLogic) -> Snapshot {
        Snapshot {
            physics: self.physics.snapshot(),
            parts: Part::freeze(game, false),
            random: self.simulation_random,
            steps: self.time.steps(),
            loops: self.audio.loops().to_vec(),
        }
    }

    /// Returns to `snapshot`, kept parts and all. Call it between steps.
    pub fn restore(&mut self, snapshot: &Snapshot, game: &mut dyn GameLogic) -> Result {
        self.restore_all_but_time(snapshot, game).map(|()| self.time.set_steps(snapshot.steps))
    }

    pub(super) fn restore_all_but_time(&mut self, snapshot: &Snapshot, game: &mut dyn GameLogic) -> Result {
        self.physics.restore(&snapshot.physics)?;
        self.simulation_random = snapshot.random;
        self.audio.restore_loops(&snapshot.loops);
        Part::thaw(&snapshot.parts, game);
        Ok(())
    }

    /// Keeps the contacts of this frame's steps from `frame_update`, when they are of a future that is gone.
    pub fn forget_contacts(&mut self) {
        self.unseen_contacts.clear();
    }
}
