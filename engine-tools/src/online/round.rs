//! The steps of a match from one shared world on: runs them, and goes back when their input proves wrong.

use std::collections::VecDeque;

use engine_core::net::PackedInput;
use engine_core::timeline::Request;
use engine_core::window::Window;
use engine_core::{Engine, GameLogic, Mark, Present, Result, Snapshot, warn_once};

use super::wire::{Unpacked, Wire};
use crate::world;

/// A snapshot costs more than a step, so most rollbacks run a few steps extra in its place.
const STEPS_PER_SNAPSHOT: u64 = 4;
const STEPS_PER_HASH: u64 = 32;
/// A body that a rollback moves further than this many metres is not drawn gliding there.
const LONGEST_GLIDE: f32 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct Rollbacks {
    pub count: u64,
    /// In steps.
    pub longest: u64,
}

/// Steps are counted from the match's start. A snapshot or hash of step n is of the time before it runs.
pub struct Round {
    seats: Vec<u8>,
    pub own_seats: u8,
    window: Window,
    /// The simulation's own count, less the match's.
    offset: u64,
    /// From the step `first_input` on, after that of the step before.
    inputs: VecDeque<Unpacked>,
    first_input: u64,
    /// The next step to run.
    pub next: u64,
    /// No step from this one on has run yet.
    furthest: u64,
    pub confirmed: u64,
    /// The steps before this one have run with certain input, and their saves have been written.
    pub settled: u64,
    wrong_from: Option<u64>,
    /// The step at which a rollback is back where it began.
    correcting_until: Option<u64>,
    snapshots: VecDeque<(u64, Snapshot)>,
    /// Each with its snapshot, which is kept until the others agree.
    hashes: VecDeque<(u64, u64, Snapshot)>,
    quit_in: Option<u64>,
    running: Option<(Present, Window)>,
    mark: Option<Mark>,
}

impl Round {
    pub fn new(
        step: u64,
        seats: Vec<u8>,
        own: usize,
        window: Window,
        engine: &Engine,
        game: &mut dyn GameLogic,
    ) -> Self {
        Self {
            own_seats: seats.get(own).copied().unwrap_or_default(),
            seats,
            window,
            offset: engine.time().steps().wrapping_sub(step),
            inputs: [Unpacked::default()].into(),
            first_input: step,
            next: step,
            furthest: step,
            confirmed: step,
            settled: step,
            wrong_from: None,
            correcting_until: None,
            snapshots: [(step, engine.snapshot(game))].into(),
            hashes: VecDeque::new(),
            quit_in: None,
            running: None,
            mark: None,
        }
    }

    fn end(&self) -> u64 {
        self.first_input + self.inputs.len() as u64 - 1
    }

    fn doubt(&mut self, step: u64) {
        self.wrong_from = Some(self.wrong_from.map_or(step, |earlier| earlier.min(step)));
    }

    pub fn set_input(&mut self, step: u64, machines: &[PackedInput], wire: &Wire) -> Result {
        if !(self.confirmed..=self.end()).contains(&step) {
            return Err(format!("the match gave input for step {step} out of turn").into());
        }
        let before = (step - self.first_input) as usize;
        let input = wire.unpack(&self.inputs[before], machines, &self.seats);
        match self.inputs.get_mut(before + 1) {
            None => self.inputs.push_back(input),
            Some(old) => {
                let was_wrong = old.input != input.input;
                *old = input;
                if was_wrong && step < self.next {
                    self.doubt(step);
                }
            }
        }
        Ok(())
    }

    pub fn confirm(&mut self, step: u64) {
        self.confirmed = step.clamp(self.confirmed, self.end());
    }

    /// Gives up all that is only predicted.
    pub fn cut(&mut self) {
        self.inputs.truncate((self.confirmed - self.first_input) as usize + 1);
        if self.next > self.confirmed {
            self.doubt(self.confirmed);
        }
    }

    /// The other machines have not seen what `frame_update` did, so it cannot stay.
    pub fn undo_outside_changes(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) {
        if self.mark.take_if(|mark| engine.has_changed_since(*mark, game)).is_some() {
            warn_once!(
                "online, only the fixed hooks may change physics or the state: a change from `frame_update` was undone"
            );
            self.doubt(self.next);
        }
    }

    /// Enters the next step to run, if there is one.
    pub fn begin_step(
        &mut self,
        rollbacks: &mut Rollbacks,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result<bool> {
        if let Some(wrong_from) = self.wrong_from.take() {
            self.go_back(wrong_from, rollbacks, engine, game)?;
        }
        if self.correcting_until.take_if(|until| *until == self.next).is_some() {
            let furthest = LONGEST_GLIDE * engine.config().pixels_per_meter;
            let (corrections, physics) = engine.corrections();
            corrections.end(physics, furthest);
        }
        if self.next == self.end() {
            self.settle(engine);
            self.mark.get_or_insert_with(|| engine.mark(game));
            return Ok(false);
        }
        let is_first_run = self.next >= self.furthest;
        let wants_snapshot = if is_first_run {
            self.next.is_multiple_of(STEPS_PER_SNAPSHOT)
        } else {
            self.next == self.confirmed
        };
        if wants_snapshot && self.snapshots.back().is_none_or(|(latest, _)| *latest < self.next) {
            self.snapshots.push_back((self.next, engine.snapshot(game)));
        }
        let (input, mut window) =
            (&self.inputs[(self.next - self.first_input) as usize + 1].input, self.window.clone());
        engine.saves_mut().hold_for(Some(self.next));
        self.running = Some((
            engine.begin_online_step(input, &mut window, is_first_run.then_some(self.own_seats)),
            window,
        ));
        self.mark = None;
        Ok(true)
    }

    fn go_back(
        &mut self,
        wrong_from: u64,
        rollbacks: &mut Rollbacks,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result {
        self.snapshots.retain(|(step, _)| *step <= wrong_from);
        self.hashes.retain(|(step, ..)| *step <= wrong_from);
        self.quit_in.take_if(|step| *step >= wrong_from);
        let (step, snapshot) =
            self.snapshots.back().ok_or("the match went back further than it had confirmed")?;
        *rollbacks =
            Rollbacks { count: rollbacks.count + 1, longest: rollbacks.longest.max(self.next - wrong_from) };

        let (corrections, physics) = engine.corrections();
        corrections.begin(physics);
        engine.saves_mut().drop_held_from(*step);
        engine.roll_back(snapshot, wrong_from.wrapping_add(self.offset), game)?;
        (self.correcting_until, self.next, self.mark) = (Some(self.next), *step, None);
        Ok(())
    }

    pub fn end_step(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) {
        let Some((present, mut window)) = self.running.take() else { return };
        if engine.end_online_step(present, &mut window) {
            self.quit_in.get_or_insert(self.next);
        }
        serve_requests(engine, game);
        engine.saves_mut().hold_for(None);
        // A step may run again only because there is no later snapshot.
        if self.next < self.settled {
            engine.saves_mut().drop_held_from(self.next);
        }
        self.next += 1;
        self.furthest = self.furthest.max(self.next);
        if self.next.is_multiple_of(STEPS_PER_HASH)
            && self.next > self.settled
            && self.hashes.back().is_none_or(|(latest, ..)| *latest < self.next)
        {
            let snapshot = engine.snapshot(game);
            self.snapshots.push_back((self.next, snapshot.clone()));
            self.hashes.push_back((self.next, engine.state_hash(game), snapshot));
        }
    }

    /// Does what has been waiting for its step to be certain.
    fn settle(&mut self, engine: &mut Engine) {
        let net = engine.net_and_input().0;
        for (step, hash, _) in
            self.hashes.iter().filter(|(step, ..)| (self.settled + 1..=self.confirmed).contains(step))
        {
            net.reach(*step, Some(*hash));
        }
        net.reach(self.confirmed, None);
        self.settled = self.confirmed;
        engine.saves_mut().write_held_before(self.settled);

        while self.snapshots.get(1).is_some_and(|(step, _)| *step <= self.settled) {
            self.snapshots.pop_front();
        }
        let oldest = self.snapshots.front().map_or(self.first_input, |(step, _)| *step);
        self.inputs.drain(..(oldest - self.first_input) as usize);
        self.first_input = oldest;
    }

    /// Whether a step that every machine has run asked to quit.
    pub fn has_quit_by(&self, agreed: u64) -> bool {
        self.quit_in.is_some_and(|step| step < agreed.min(self.settled))
    }

    pub fn forget_hashes_up_to(&mut self, agreed: u64) {
        self.hashes.retain(|(step, ..)| *step > agreed.min(self.settled));
    }

    pub fn snapshot_of_hash(&self, step: u64) -> Option<&Snapshot> {
        self.hashes.iter().find(|(hashed, ..)| *hashed == step).map(|(.., snapshot)| snapshot)
    }
}

/// Time is shared online, so no machine may move through it.
pub fn serve_requests(engine: &mut Engine, game: &mut dyn GameLogic) {
    while let Some(request) = engine.timeline_requests().pop_front() {
        match request {
            Request::StoreWorld(name, version) => {
                let outcome = world::store(&name, version, engine, game);
                engine.report_world(outcome);
            }
            Request::Forget | Request::Free(_) | Request::Save(_) => {}
            Request::Rewind(_) | Request::Restore(_) | Request::LoadWorld(..) => {
                warn_once!("online, the timeline does not rewind, restore or load");
            }
        }
    }
}
