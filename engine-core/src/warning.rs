//! Warnings about mistakes that a game repeats in every step.

use std::cell::RefCell;
use std::fmt::{self, Write};
use std::hash::Hasher;
use std::panic::Location;

use crate::StateHasher;

/// One place says at most this many different things, so a message with a changing value cannot flood the log.
const MOST_PER_PLACE: usize = 32;

/// Logs a warning, unless this place has logged the same words before. With `about:` in front, it is
/// logged once for that text, whatever values the message shows.
#[macro_export]
macro_rules! warn_once {
    (about: $subject:expr, $($message:tt)+) => {
        $crate::warn_about(module_path!(), format_args!("{}", $subject), format_args!($($message)+))
    };
    ($($message:tt)+) => {
        $crate::warn_about(module_path!(), format_args!($($message)+), format_args!($($message)+))
    };
}

struct Words(StateHasher);

impl Write for Words {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write(text.as_bytes());
        Ok(())
    }
}

/// What [`warn_once!`] calls.
#[doc(hidden)]
#[cold]
#[track_caller]
pub fn warn_about(target: &str, subject: fmt::Arguments, message: fmt::Arguments) {
    // Plain values such as a `Timer` have no owner to remember for them. Only the log depends on this.
    thread_local!(static SAID: RefCell<Vec<(&'static Location<'static>, u64)>> = const { RefCell::new(Vec::new()) });

    let mut words = Words(StateHasher::default());
    let _ = words.write_fmt(subject);
    let (place, words) = (Location::caller(), words.0.finish());
    let is_new = SAID.with_borrow_mut(|said| {
        let from_here = said.iter().filter(|(from, _)| *from == place).count();
        let is_new = from_here < MOST_PER_PLACE && !said.contains(&(place, words));
        said.extend(is_new.then_some((place, words)));
        is_new
    });
    if is_new {
        log::warn!(target: target, "{message}");
    }
}
