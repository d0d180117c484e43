//! The window and the platform's event loop, and a headless window.
//!
//! [`run`] is the platform driver: it supplies the window, calls `Program::frame` until the run ends,
//! and then `Program::shutdown`, once.
//!
//! ```
//! use engine_core::window::{WindowSettings, WindowSystem};
//! use engine_core::{Config, math::uvec2};
//! use engine_window::HeadlessWindow;
//!
//! let mut window = HeadlessWindow::new(&Config::default());
//! let mut settings = WindowSettings::default();
//! settings.requests.size = Some(uvec2(320, 180));
//! window.update(&settings, &mut Vec::new());
//! assert_eq!(window.display().size, uvec2(320, 180));
//! ```

mod clipboard;
mod cursor;
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
mod driver;
mod headless;
mod interrupt;
mod keyboard;
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a page places its canvas"))]
mod monitor;
mod native;
mod system;
mod wheel;

use engine_core::{Config, Flow, Launch, Result, Starter, catch_panic};
pub use headless::HeadlessWindow;

/// Starts the program on a real window, or on a [`HeadlessWindow`] if `config.headless`, and runs it
/// to its end. Ctrl-C closes it like the window's own button; a second one ends a game that hangs.
/// On the web it returns at once, and the page's animation frames carry the run on.
///
/// # Errors
/// The first error or panic of the run, or the reason that no window could be opened.
///
/// # Panics
/// If a real window is asked for off the main thread. A process can open one only once.
pub fn run(config: &Config, launch: Launch) -> Result {
    interrupt::listen();
    if config.headless { run_headless(launch) } else { driver::run(config, launch) }
}

fn run_headless(launch: Launch) -> Result {
    let window = Starter::new(|startup| Ok(HeadlessWindow::new(&startup.config)));
    let mut program = catch_panic(|| pollster::block_on(launch(window)))?;
    let outcome = catch_panic(|| {
        while program.frame()? == Flow::Continue {}
        Ok(())
    });
    catch_panic(|| program.shutdown(outcome))
}
