//! Subsystems that do nothing but note the loop's calls in a [`Journal`](super::Journal).

mod assets;
mod input;
mod physics;
mod render;
mod time;
mod window;

pub use assets::FakeAssets;
pub use input::FakeInput;
pub use physics::FakePhysics;
pub use render::FakeRenderer;
pub use time::FakeTime;
pub use window::FakeWindow;
