//! Optional gameplay helpers, built on the game-facing API alone.
//!
//! Each is a plain value that the game owns and polls, and works without the others. They are `Clone`, so
//! inside a [`Tracked`](engine_core::Tracked) world they rewind with it.
//!
//! ```
//! use engine_core::prelude::*;
//! use engine_kit::prelude::*;
//!
//! struct Fireworks {
//!     fuse: Timer,
//!     sparks: Particles,
//! }
//!
//! impl GameLogic for Fireworks {
//!     fn new(_: &mut Context) -> Result<Self> {
//!         Ok(Self { fuse: Timer::every(0.5), sparks: Particles::new() })
//!     }
//!
//!     fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
//!         if self.fuse.tick(ctx.time.delta()) {
//!             self.sparks.burst(Emitter::DEFAULT, vec2(ctx.random.range(0.0..640.0), 120.0), 50);
//!         }
//!         self.sparks.update(ctx);
//!         Ok(())
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas, view: &View) {
//!         self.sparks.draw(canvas, view);
//!     }
//! }
//! ```

mod animation;
mod blended;
mod bloom;
mod ease;
mod emitter;
mod follow_camera;
mod hit_stop;
mod languages;
mod light;
mod menu;
mod mix;
mod nav;
mod old_bounds;
mod particles;
mod platformer;
mod refuse;
mod scene_stack;
mod sequence;
mod shake;
mod spatial_grid;
mod tile_colliders;
mod timer;
mod touch_controls;
mod trail;
mod transition;
mod tween;
mod ui;

pub use animation::Animation;
pub use blended::Blended;
pub use bloom::Bloom;
pub use ease::Ease;
pub use emitter::{Emitter, ParticleShape};
pub use follow_camera::FollowCamera;
pub use hit_stop::HitStop;
pub use languages::{Argument, Languages};
pub use light::{Light, Lighting, Occluders};
pub use menu::{Menu, MenuStyle};
pub use mix::Mix;
pub use nav::{FlowField, Fog, Minimap, NavGrid, Route};
pub use particles::Particles;
pub use platformer::{Platformer, PlatformerEvents, PlatformerInput, PlatformerSettings};
pub use scene_stack::SceneStack;
pub use sequence::Sequence;
pub use spatial_grid::{SpatialGrid, Within};
pub use tile_colliders::{TileColliders, TileOptions};
pub use timer::{Cooldown, Timer};
pub use touch_controls::TouchControls;
pub use trail::Trail;
pub use transition::{Curtain, Transition};
pub use tween::Tween;
pub use ui::{Anchor, ButtonGlyph, NO_PICTURE, Picture, Ui, UiStyle, Widget};

pub mod map;

/// The helpers, in one `use`.
pub mod prelude {
    pub use crate::map::{DrawMap, PaintTerrain};
    pub use crate::{Anchor, ButtonGlyph, NO_PICTURE, Picture, Ui, UiStyle};
    pub use crate::{Animation, Blended, Cooldown, Ease, Emitter, FollowCamera, HitStop, Menu, MenuStyle};
    pub use crate::{Bloom, Curtain, Light, Lighting, Occluders, Trail, Transition};
    pub use crate::{FlowField, Fog, Minimap, NavGrid, Route, Sequence};
    pub use crate::{Languages, TouchControls};
    pub use crate::{ParticleShape, Particles, SceneStack, SpatialGrid, Timer, Tween};
    pub use crate::{Platformer, PlatformerInput, PlatformerSettings, TileColliders, TileOptions};
}
