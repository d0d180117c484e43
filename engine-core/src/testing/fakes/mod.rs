//! Subsystems that do nothing but note the loop's calls in a [`Journal`](super::Journal).

mod assets;
mod audio;
mod input;
mod physics;
mod program;
mod render;
mod saves;
mod subsystems;
mod time;
mod window;

pub use assets::FakeAssets;
pub use audio::FakeAudio;
pub use input::FakeInput;
pub use physics::FakePhysics;
pub use program::FakeProgram;
pub use render::FakeRenderer;
pub use saves::FakeSaves;
pub use subsystems::fake_subsystems;
pub use time::FakeTime;
pub use window::FakeWindow;
