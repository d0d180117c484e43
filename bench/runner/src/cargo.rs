//! Where things are, and how contenders are built.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::bench::TAKT;

/// The sample game, the tool and a bare wgpu program.
const DEV_BUILDS: &[&str] = &["app", "cargo-takt", "wgpu"];

/// The repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("bench/runner has two parents")
}

/// The release build of a contender, in the target folder that this program is in.
pub fn executable(contender: &str) -> Result<PathBuf> {
    let runner = std::env::current_exe()?;
    let path =
        runner.ancestors().nth(2).context("no target folder")?.join("release").join(package(contender));
    ensure!(path.exists(), "{} has not been built", package(contender));
    Ok(path)
}

fn package(contender: &str) -> String {
    if contender == TAKT { TAKT.into() } else { format!("peer-{contender}") }
}

/// One package at a time, so that no contender turns on features in another's dependencies.
pub fn build(contender: &str) -> Result<()> {
    let mut command = command_for(contender);
    time(if DEV_BUILDS.contains(&contender) {
        &mut command
    } else {
        command.args(["--release", "--all-features"])
    })
    .map(drop)
}

/// Builds a contender in the dev profile.
pub fn command_for(contender: &str) -> Command {
    match contender {
        "app" | "cargo-takt" => build_command(root(), contender),
        _ => build_command(&root().join("bench"), &package(contender)),
    }
}

pub fn build_command(workspace: &Path, package: &str) -> Command {
    let mut command = Command::new("cargo");
    command.args(["build", "--package", package, "--manifest-path"]).arg(workspace.join("Cargo.toml"));
    command
}

/// Runs `command`, which must succeed, and returns the seconds that it took.
pub fn time(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(start.elapsed().as_secs_f64())
}
