//! The helpers, through their public API.

mod map;

mod animation;
mod nav;
mod scene_stack;
mod sequence;
mod spatial_grid;
mod terrain;
mod timing;
