//! What every implementation of a trait must do. Each suite panics at the first promise broken.

mod audio;
mod input;
mod saves;
mod time;
mod window;

pub use audio::audio;
pub use input::input;
pub use saves::saves;
pub use time::time;
pub use window::window;
