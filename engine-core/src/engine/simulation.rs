//! The simulation as one value: hash it, save it, load it, advance it by a given input.

use std::hash::Hasher;

use super::Engine;
use crate::input::StepInput;
use crate::timeline::Request;
use crate::window::Window;
use crate::{GameLogic, Random, Result, Saved, StateHasher};

/// The before hook, the physics step and the after hook. `app` owns that order and supplies it.
pub type StepFn = fn(&mut Engine, &mut dyn GameLogic) -> Result;

/// The whole simulation between two steps. Cloning it is cheap.
#[derive(Clone)]
pub struct Snapshot {
    physics: Saved,
    game: Option<Saved>,
    random: Random,
    steps: u64,
}

impl Snapshot {
    /// Roughly how much memory it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.physics.bytes() + self.game.as_ref().map_or(0, Saved::bytes)
    }
}

impl Engine {
    /// A digest of the physics world, the simulation's random generator and the game's own part.
    pub fn state_hash(&self, game: &dyn GameLogic) -> u64 {
        let mut hasher = StateHasher::default();
        self.physics.hash_state(&mut hasher);
        hasher.add(self.simulation_random);
        game.hash_state(&mut hasher);
        hasher.finish()
    }

    /// Saves the simulation. Call it between steps.
    pub fn snapshot(&self, game: &dyn GameLogic) -> Snapshot {
        Snapshot {
            physics: self.physics.snapshot(),
            game: game.save_state(),
            random: self.simulation_random,
            steps: self.time.steps(),
        }
    }

    /// Returns to `snapshot`. Call it between steps.
    pub fn restore(&mut self, snapshot: &Snapshot, game: &mut dyn GameLogic) -> Result {
        self.physics.restore(&snapshot.physics)?;
        // They are of a future that is gone, and their ids will be issued again.
        self.unseen_contacts.clear();
        self.simulation_random = snapshot.random;
        self.time.set_steps(snapshot.steps);
        snapshot.game.as_ref().map_or(Ok(()), |saved| game.load_state(saved))
    }

    /// Runs one step that sees `input` and `window` in place of the live ones, and leaves no trace
    /// outside the simulation: no sound, rumble, save, pause or window change. With
    /// [`snapshot`](Self::snapshot) and [`restore`](Self::restore), it is all that rollback needs.
    pub fn resimulate(
        &mut self,
        step: StepFn,
        game: &mut dyn GameLogic,
        input: &StepInput,
        window: &mut Window,
    ) -> Result {
        let (scale, paused, quit) = (self.time.scale(), self.time.is_paused(), self.quit);
        let frame_cap = self.time.frame_cap();
        self.set_resimulating(true);
        std::mem::swap(&mut self.window_state, window);
        self.time.begin_extra_step();
        self.input.begin_given_step(input);

        let outcome = step(self, game);

        self.input.end_step();
        self.time.end_step();
        std::mem::swap(&mut self.window_state, window);
        self.set_resimulating(false);
        self.time.set_scale(scale);
        self.time.set_paused(paused);
        self.time.set_frame_cap(frame_cap);
        self.quit = quit;
        outcome
    }

    fn set_resimulating(&mut self, resimulating: bool) {
        self.timeline.resimulating = resimulating;
        self.saves.muted = resimulating;
        self.audio.set_muted(resimulating);
    }

    /// The oldest call to [`Timeline`](crate::timeline::Timeline) that has not been served.
    pub fn next_timeline_request(&mut self) -> Option<Request> {
        let requests = &mut self.timeline.requests;
        (!requests.is_empty()).then(|| requests.remove(0))
    }

    /// How often the game has loaded or stored a save. A step that did cannot be run again.
    pub fn save_uses(&self) -> u64 {
        self.saves.uses
    }
}
