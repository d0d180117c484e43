//! Runs jobs on other threads, or on the web between frames, and keeps their results until they are asked for.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashSet;

use crate::path::AssetPath;

type Job<T> = Box<dyn FnOnce() -> Option<T> + Send>;

struct Lists<T> {
    waiting: VecDeque<(AssetPath, Job<T>)>,
    running: Vec<AssetPath>,
    /// A job that failed leaves nothing.
    finished: VecDeque<(AssetPath, T)>,
    /// The paths in any of the three.
    known: FxHashSet<AssetPath>,
}

struct Shared<T> {
    lists: Mutex<Lists<T>>,
    has_finished: Condvar,
}

impl<T> Shared<T> {
    fn lists(&self) -> MutexGuard<'_, Lists<T>> {
        self.lists.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says whether there was one.
    fn run_next(&self) -> bool {
        let mut lists = self.lists();
        let Some((path, job)) = lists.waiting.pop_front() else { return false };
        lists.running.push(path.clone());
        drop(lists);
        let result = engine_core::catch_panic(|| Ok(job())).ok().flatten();
        let mut lists = self.lists();
        lists.running.retain(|running| *running != path);
        match result {
            Some(result) => lists.finished.push_back((path, result)),
            None => _ = lists.known.remove(&path),
        }
        self.has_finished.notify_all();
        true
    }
}

pub(crate) struct Workers<T> {
    shared: Arc<Shared<T>>,
    /// Started by the first job. Without threads, jobs run between frames.
    #[cfg(not(target_family = "wasm"))]
    pool: std::cell::LazyCell<Option<rayon::ThreadPool>>,
}

impl<T: Send + 'static> Workers<T> {
    pub fn new() -> Self {
        let (waiting, running, finished, known) = Default::default();
        let lists = Lists { waiting, running, finished, known };
        Self {
            shared: Arc::new(Shared { lists: Mutex::new(lists), has_finished: Condvar::new() }),
            #[cfg(not(target_family = "wasm"))]
            pool: std::cell::LazyCell::new(|| {
                rayon::ThreadPoolBuilder::new().thread_name(|_| "preload".into()).build().ok()
            }),
        }
    }

    /// Does nothing if `path` has a job or a result already.
    pub fn start(&self, path: AssetPath, job: impl FnOnce() -> Option<T> + Send + 'static) {
        let mut lists = self.shared.lists();
        if lists.known.insert(path.clone()) {
            lists.waiting.push_back((path, Box::new(job)));
            #[cfg(not(target_family = "wasm"))]
            if let Some(pool) = &*self.pool {
                let shared = Arc::clone(&self.shared);
                pool.spawn(move || _ = shared.run_next());
            }
        }
    }

    /// Once a frame.
    #[cfg(not(target_family = "wasm"))]
    pub fn work_between_frames(&self) {
        if std::cell::LazyCell::get(&self.pool).is_some_and(Option::is_none) {
            self.shared.run_next();
        }
    }

    /// Once a frame. It begins no job after half a frame at 60 Hz.
    #[cfg(target_family = "wasm")]
    pub fn work_between_frames(&self) {
        let began = web_time::Instant::now();
        while self.shared.run_next() && began.elapsed().as_millis() < 8 {}
    }

    /// The result for `path`. It waits for a job that is running, and drops one that has not begun.
    pub fn take(&self, path: &AssetPath) -> Option<T> {
        let mut lists = self.shared.lists();
        if !lists.known.remove(path) {
            return None;
        } else if let Some(index) = lists.waiting.iter().position(|(waiting, _)| waiting == path) {
            lists.waiting.remove(index);
            return None;
        }
        let waited = self.shared.has_finished.wait_while(lists, |lists| lists.running.contains(path));
        let mut lists = waited.unwrap_or_else(PoisonError::into_inner);
        let index = lists.finished.iter().position(|(finished, _)| finished == path)?;
        lists.finished.remove(index).map(|(_, result)| result)
    }

    /// The earliest result that is `wanted`.
    pub fn take_if(&self, wanted: impl Fn(&T) -> bool) -> Option<T> {
        let mut lists = self.shared.lists();
        let index = lists.finished.iter().position(|(_, result)| wanted(result))?;
        let (path, result) = lists.finished.remove(index)?;
        lists.known.remove(&path);
        Some(result)
    }

    /// How many jobs have yet to finish, counting results that `is_unfinished`.
    pub fn left(&self, is_unfinished: impl Fn(&T) -> bool) -> usize {
        let lists = self.shared.lists();
        lists.waiting.len()
            + lists.running.len()
            + lists.finished.iter().filter(|done| is_unfinished(&done.1)).count()
    }
}

impl<T> Drop for Workers<T> {
    fn drop(&mut self) {
        self.shared.lists().waiting.clear();
    }
}
