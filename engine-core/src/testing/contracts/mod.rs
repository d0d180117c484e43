//! What every implementation of a trait must do. Each suite panics at the first promise broken.

mod assets;
mod audio;
mod input;
mod net;
mod physics;
mod render;
mod saves;
mod time;
mod window;

pub use assets::assets;
pub use audio::audio;
pub use input::input;
pub use net::net;
pub use physics::physics;
pub use render::{render, render_pixels};
pub use saves::saves;
pub use time::time;
pub use window::window;
