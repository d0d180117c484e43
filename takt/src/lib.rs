//! Takt, a 2D game engine whose timing is exact. This crate is all that a game depends on. It only passes on
//! what the engine's other crates define.
//!
//! ```no_run
//! use takt::prelude::*;
//!
//! struct Hello;
//!
//! impl GameLogic for Hello {
//!     fn new(_: &mut Context) -> Result<Self> {
//!         Ok(Self)
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas, _: &View) {
//!         canvas.text("Hello", vec2(24.0, 20.0));
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     takt::run::<Hello>()
//! }
//! ```
//!
//! Begin with [`GameLogic`], the [`Context`] that its hooks get, and the [`Canvas`](canvas::Canvas).
//!
//! | Feature | Adds | |
//! |---|---|---|
//! | `more-formats` | On the web, the rarer image and sound decoders, which a desktop always has | Default |
//! | `more-letters` | On the web, the built-in font beyond western Europe's letters | Default |
//! | `inspector` | The state as a tree, a timeline and live tweaks | `cargo takt dev` turns it on |
//! | `webrtc` | Online play through a signalling server | |
//! | `testing` | Contract suites and fakes, for a subsystem of your own | |

#[doc(inline)]
pub use app::*;
#[doc(inline)]
pub use engine_core::*;
#[doc(inline)]
pub use engine_kit as kit;

/// What a game needs, the [`kit`] included, in one `use`.
pub mod prelude {
    pub use engine_core::prelude::*;
    pub use engine_kit::prelude::*;
}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = concat!("```no_run\n", include_str!("../../cargo-takt/template/main.rs"), "```")]
struct NewGame;
