use std::panic::{AssertUnwindSafe, catch_unwind};

/// Why something failed, as one line that names the cause. `?` accepts any error type, and
/// `"text".into()` makes one.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// The result of hooks and of every engine call that can fail.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Runs `work` and turns a panic into an error, so that the engine still shuts down in order.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    // What a panic leaves half done is only ever shut down afterwards, never run again.
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| payload.downcast_ref::<&str>().copied());
        Err(format!("panic: {}", message.unwrap_or("no message")).into())
    })
}
