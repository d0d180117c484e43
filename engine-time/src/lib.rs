//! Takt's clocks, fixed-step accumulator, frame limiter and frame statistics.
//!
//! [`RealTime`] follows the machine's clock and [`ManualTime`] never waits. They differ only in their
//! [`Pace`]: the same [`Timekeeper`] turns the frames of either into steps.
//!
//! ```
//! use engine_core::time::{Time, TimeSystem};
//! use engine_core::window::WindowSystem;
//!
//! let display = engine_core::testing::FakeWindow::default().display();
//! let mut time = engine_time::ManualTime::new(&Default::default());
//! for _ in 0..600 {
//!     let tick = time.measure(&display);
//!     time.update(tick);
//!     while time.begin_step().is_some() {
//!         time.end_step();
//!     }
//! }
//! assert_eq!((time.steps(), time.elapsed().as_secs_f64()), (1200, 10.0));
//! ```

mod accumulator;
mod clock;
mod costs;
mod histogram;
mod late_start;
mod limiter;
mod manual;
mod periods;
mod real;
mod sleeper;
mod smoother;
mod stats;
mod timekeeper;
mod vsync;

pub use clock::{Clock, SystemClock};
pub use manual::{ManualPace, ManualTime};
pub use real::{RealPace, RealTime};
pub use timekeeper::{Pace, Reading, Timekeeper};
