//! The tool as a user runs it, on a stand-in for the engine that builds in a moment. `scripts/test-project` runs
//! it on the real one.

#![cfg(unix)]

mod dev;
mod engine;
mod new;
mod refusals;
mod ship;
mod workshop;
