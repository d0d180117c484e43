//! Tests of the whole engine, and of the real binaries.

mod assets;
mod allocations;
mod command_line;
mod drawing;
mod input;
mod end_to_end;
mod kit;
mod layers;
mod order;
mod physics;
mod platformer;
mod process;
mod replay;
mod rewind;
mod sandbox;
mod tutorial;
mod walkthrough;
