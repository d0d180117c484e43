//! Runs the game.

fn main() -> std::process::ExitCode {
    app::run::<game::Game>()
}
