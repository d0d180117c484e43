//! What every contender shares, so that only the engine differs: the scenes, and how they are timed.
//!
//! A contender is a program that takes `SCENE COUNT` and [`report`]s what it measured.

pub mod lights;
mod meter;
pub mod paths;
pub mod real;
mod scene;
pub mod voices;

pub use meter::{Meter, unix_seconds};
pub use scene::*;

/// Hands measurements to the runner, as one line of standard output.
pub fn report(name: &str, values: impl IntoIterator<Item = f64>) {
    let values: String = values.into_iter().map(|value| format!(" {value}")).collect();
    println!("measured {name}{values}");
}

/// The command-line argument at `position`, counting from 1.
pub fn argument<T: std::str::FromStr>(position: usize) -> T {
    let parsed = std::env::args().nth(position).and_then(|text| text.parse().ok());
    parsed.unwrap_or_else(|| panic!("argument {position} is missing or wrong; bench/run supplies it"))
}

/// How many widgets share a row in the `ui` scene.
pub const UI_COLUMNS: usize = 10;
