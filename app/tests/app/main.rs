//! Tests of the whole engine, and of the real binaries.

mod allocations;
mod assets;
mod command_line;
mod delve;
mod drawing;
mod effects;
mod end_to_end;
mod harness;
mod input;
#[cfg(feature = "inspector")]
mod inspector;
mod kit;
mod layers;
mod memory;
mod mistakes;
mod online;
mod order;
mod physics;
mod platform;
mod platformer;
mod play;
mod preloading;
mod process;
mod puzzler;
mod reload;
mod replay;
mod rewind;
mod sandbox;
mod soak;
mod tile_colliders;
mod touch;
mod walkthrough;
mod worlds;
