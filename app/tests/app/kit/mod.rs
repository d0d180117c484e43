//! The kit's helpers that need real clocks, input or physics.

mod animation;
mod camera;
mod effects;
mod languages;
mod lights;
mod menu;
pub mod ui;
