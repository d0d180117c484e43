//! The helpers, through their public API.

mod map;

mod animation;
mod scene_stack;
mod spatial_grid;
mod timing;
