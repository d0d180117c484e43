//! Tests of the physics world, through the game-facing API.
