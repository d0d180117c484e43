//! Optional gameplay helpers for Takt, built on the game-facing API alone

pub mod map;
