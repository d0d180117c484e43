//! Catches what the calling thread logs, so that tests can run side by side.

use std::cell::RefCell;

thread_local!(static SAID: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

struct ThreadLog;

impl log::Log for ThreadLog {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        SAID.with_borrow_mut(|said| said.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

/// What `work` returns, and what it warns of.
pub fn with_warnings<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
    let _ = log::set_logger(&ThreadLog);
    log::set_max_level(log::LevelFilter::Warn);
    SAID.take();
    (work(), SAID.take())
}

/// What `work` warns of.
pub fn warnings(work: impl FnOnce()) -> Vec<String> {
    with_warnings(work).1
}
