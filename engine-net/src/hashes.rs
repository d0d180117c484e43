use std::collections::VecDeque;

/// With this many hashes that the others have not matched yet, a machine waits for them.
const MOST_OPEN: usize = 32;

/// One machine's certain steps, and its hashes that have not been agreed on.
#[derive(Clone, Default)]
pub struct Hashes {
    pub reached: u64,
    pub open: VecDeque<(u64, u64)>,
}

impl Hashes {
    pub fn is_full(&self) -> bool {
        self.open.len() >= MOST_OPEN
    }

    pub fn close_up_to(&mut self, step: u64) {
        self.open.retain(|(open, _)| *open > step);
    }

    /// The first step for which both have a hash, and not the same.
    pub fn first_difference(&self, other: &Self) -> Option<u64> {
        let differs =
            |(step, hash): &&(u64, u64)| other.open.iter().any(|(at, theirs)| at == step && theirs != hash);
        self.open.iter().find(differs).map(|(step, _)| *step)
    }
}
