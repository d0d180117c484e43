//! Runs the real binaries.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

pub fn game() -> Command {
    quiet(Command::new(env!("CARGO_BIN_EXE_app")))
}

/// `cargo test` builds the examples, unless it is told to build one test alone.
pub fn example(name: &str) -> Command {
    let folder = Path::new(env!("CARGO_BIN_EXE_app")).with_file_name("examples");
    let program = folder.join(name).with_extension(std::env::consts::EXE_EXTENSION);
    assert!(program.exists(), "`{name}` is not built: run `cargo build --examples`, or leave out `--test`");
    quiet(Command::new(program))
}

fn quiet(mut command: Command) -> Command {
    command.env_remove("RUST_LOG").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

pub fn report_in(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Runs headless, and returns the report.
pub fn report(command: &mut Command) -> Value {
    report_in(&command.args(["--headless", "--report", "-"]).output().unwrap())
}

pub fn write(folder: &Path, name: &str, text: &str) -> PathBuf {
    std::fs::write(folder.join(name), text).unwrap();
    folder.join(name)
}
