//! What every implementation of a trait must do. Each suite panics at the first promise broken.

mod audio;
mod time;

pub use audio::audio;
pub use time::time;
