//! Runs the game.

// A shipped game opens no console window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    app::run::<game::Game>()
}
