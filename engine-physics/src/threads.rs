//! Chooses the threads that a step runs on.
//!
//! rapier uses whichever rayon pool it is called from. Waking other threads costs more than the whole step
//! of a small scene, so those run in a pool that consists of the calling thread alone.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc;
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::sharing::Sharing;

/// Below this many awake bodies, more threads never repay being woken.
const MIN_BODIES_TO_SHARE: usize = 400;
/// The solver's stages are short, and more workers than this mostly wait for each other.
const MAX_DEFAULT_THREADS: usize = 8;

pub struct Threads {
    count: usize,
    /// Started by the first large scene.
    pool: Option<ThreadPool>,
    /// `None` if the game has chosen the count.
    sharing: Option<Sharing>,
}

impl Default for Threads {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { count: cores.min(MAX_DEFAULT_THREADS), pool: None, sharing: Some(Sharing::default()) }
    }
}

impl Threads {
    pub fn set_count(&mut self, count: usize) {
        *self = Self { count, pool: None, sharing: None };
    }

    pub fn run(&mut self, awake_bodies: usize, job: impl FnOnce() + Send + 'static) {
        let share = self.count > 1 && awake_bodies >= MIN_BODIES_TO_SHARE;
        if share && self.pool.is_none() {
            let builder = ThreadPoolBuilder::new().thread_name(|index| format!("physics-{index}"));
            match builder.num_threads(self.count).build() {
                Ok(pool) => self.pool = Some(pool),
                Err(error) => {
                    log::warn!("physics runs on one thread: {error}");
                    self.count = 1;
                }
            }
        }
        let Some(pool) = self.pool.as_ref().filter(|_| share) else { return run_here(job) };
        let Some(sharing) = &mut self.sharing else { return pool.install(job) };
        let start = Instant::now();
        if sharing.is_on() {
            pool.install(job)
        } else {
            run_here(job)
        }
        sharing.note(start.elapsed());
    }
}

/// Lends this thread to a pool for the length of one job. `use_current_thread` would enlist it for good,
/// and so make the game's own parallel iterators serial.
fn run_here(job: impl FnOnce() + Send + 'static) {
    // A thread can be in only one pool.
    if rayon::current_thread_index().is_some() {
        return job();
    }
    let mut worker = None;
    let builder = ThreadPoolBuilder::new().num_threads(1).spawn_handler(|thread| {
        worker = Some(thread);
        Ok(())
    });
    let (Ok(pool), Some(worker)) = (builder.build(), worker) else { return job() };
    let (sender, outcome) = mpsc::sync_channel(1);
    // A panic that left a spawned job would abort the process.
    pool.spawn(move || drop(sender.send(catch_unwind(AssertUnwindSafe(job)))));
    // The worker of a dropped pool returns once the work is done.
    drop(pool);
    worker.run();
    if let Ok(Err(panic)) = outcome.try_recv() {
        resume_unwind(panic);
    }
}
