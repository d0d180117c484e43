use std::collections::VecDeque;

use engine_core::{Engine, GameLogic};

use crate::director::Rewinder;

/// How high the game's own history stood at each position that led to it. That tells how much of it is
/// also the past of an earlier position, so that the game can still rewind after a take-over.
#[derive(Default)]
pub struct Lineage {
    start: u64,
    heights: VecDeque<usize>,
}

impl Lineage {
    /// `position` is the latest one again, or the next. None before `oldest` is needed any more.
    pub fn note(&mut self, position: u64, oldest: u64, rewinder: &Rewinder) {
        if self.heights.is_empty() {
            self.start = position;
        }
        self.heights.truncate((position - self.start) as usize);
        self.heights.push_back(rewinder.history.as_ref().map_or(0, |history| history.height));
        self.heights.drain(..oldest.saturating_sub(self.start) as usize);
        self.start = self.start.max(oldest);
    }

    /// Leaves `rewinder` only what happened before `position`, where the simulation now is.
    pub fn go_on_from(
        &mut self,
        position: u64,
        rewinder: &mut Rewinder,
        engine: &Engine,
        game: &mut dyn GameLogic,
    ) {
        let index = position.checked_sub(self.start).map(|index| index as usize);
        let shared = index.and_then(|index| self.heights.iter().skip(index).min().copied());
        match (shared, &mut rewinder.history) {
            (Some(shared), Some(history)) if shared + history.steps() > history.height => {
                let kept = history.go_back(history.height.saturating_sub(shared)).map(|(_, _, steps)| steps);
                kept.into_iter().flatten().for_each(|step| history.add_step(&step.input, step.outcome));
                rewinder.note_change(engine, game);
            }
            _ => {
                self.heights.clear();
                rewinder.restart_history(engine, game);
            }
        }
        rewinder.was_cut = false;
        self.note(position, 0, rewinder);
    }
}
