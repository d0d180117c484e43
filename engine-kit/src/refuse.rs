//! Warnings about values that a game should not have passed.

/// Evaluates to whether the condition holds. The first time that it does not, it logs the message.
macro_rules! accept {
    ($condition:expr, $($message:tt)+) => {{
        let accepted: bool = $condition;
        if !accepted {
            engine_core::warn_once!(about: "", $($message)+);
        }
        accepted
    }};
}

/// Evaluates to the seconds, or to 0 with a warning that names the call if they are no length of time.
macro_rules! seconds {
    ($call:literal, $seconds:expr) => {{
        let seconds: f32 = $seconds;
        let is_length = (0.0..f32::INFINITY).contains(&seconds);
        if $crate::refuse::accept!(is_length, "{}: refused {seconds} seconds, and used 0", $call) {
            seconds
        } else {
            0.0
        }
    }};
}

pub(crate) use {accept, seconds};
