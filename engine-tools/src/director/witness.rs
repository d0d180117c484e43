//! Notes how steps came out, to tell the game's maker when one comes out otherwise the second time.

use std::collections::VecDeque;

use engine_core::{Engine, Fingerprint, GameLogic, Result, Snapshot};

use crate::difference::{Description, first_difference};

/// A larger state is noted less often, so that a dev build keeps its frame rate.
const BYTES_PER_STEP: usize = 64 << 10;
/// For this many steps the whole state is kept too, so that a report can show the two values.
const RECENT_STEPS: u64 = 120;

const ADVICE: &str = "Declare all that the fixed hooks change in `GameLogic::state`, and keep clocks and the \
                      order of a HashMap or HashSet out of them";

#[derive(Default)]
pub struct Witness {
    /// Each with its hash.
    recent: VecDeque<(u64, Snapshot)>,
    unnoted_steps: usize,
    has_reported: bool,
}

impl Witness {
    /// Call it after a live step, which has changed about `fresh_bytes` of the state at most.
    pub fn note(
        &mut self,
        fresh_bytes: usize,
        engine: &Engine,
        game: &mut dyn GameLogic,
    ) -> Option<Fingerprint> {
        self.unnoted_steps += 1;
        if self.has_reported
            || !engine.config().check_rewinds
            || self.unnoted_steps <= fresh_bytes / BYTES_PER_STEP
        {
            return None;
        }
        let (outcome, now) = (engine.fingerprint(game), engine.time().steps());
        self.recent.retain(|(_, old)| old.steps < now && now - old.steps < RECENT_STEPS);
        self.recent.push_back((outcome.hash, engine.snapshot(game)));
        self.unnoted_steps = 0;
        Some(outcome)
    }

    /// Call it after a step has run again.
    pub fn compare(&mut self, first: &Fingerprint, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        if !self.has_reported && engine.fingerprint(game) != *first {
            let whole = self.recent.iter().find(|(hash, _)| *hash == first.hash).map(|(_, whole)| whole);
            log::warn!("{}", report(first, whole, engine, game)?);
            (self.has_reported, self.recent) = (true, VecDeque::new());
        }
        Ok(())
    }
}

/// Says how the step that has just run again differs from its `first` outcome.
pub fn report(
    first: &Fingerprint,
    whole: Option<&Snapshot>,
    engine: &mut Engine,
    game: &mut dyn GameLogic,
) -> Result<String> {
    let field = engine.first_field_off(&first.trail, game);
    let exact = match whole {
        Some(whole) => {
            let now = engine.snapshot(game);
            first_difference(
                &Description::of(whole, engine)?,
                &Description::of(&now, engine)?,
                "when run again",
            )
        }
        None => None,
    };
    let how = exact.unwrap_or_else(|| {
        format!("{} differs", field.map_or("the state".into(), |field| format!("`{field}`")))
    });
    Ok(format!("step {} came out otherwise when it was run again: {how}. {ADVICE}", engine.time().steps()))
}
