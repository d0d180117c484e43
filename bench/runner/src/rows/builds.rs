//! What the engine costs to build, and how a dev build plays.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::bench::Bench;
use crate::cargo::{build_command, command_for, root, time};
use crate::constant::Constant;
use crate::row::Row;
use crate::samples::quantile;

/// The commit.
const VERSION_0_1: &str = "136596a";

pub fn rebuild(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let mut contenders = [
        (Constant::find(&root().join("game/src"))?, command_for("app"), Vec::new()),
        (Constant::find(&root().join("bench/peer-wgpu/src"))?, command_for("wgpu"), Vec::new()),
    ];
    // Round 0 warms the incremental cache, and is not counted.
    for round in 0..=bench.rounds() {
        for (constant, build, seconds) in &mut contenders {
            constant.nudge(round)?;
            seconds.push(time(build)?);
        }
    }
    let [ours, peer] = contenders.map(|(_, _, seconds)| quantile(&seconds[1..], 0.5));
    Ok(vec![Row::new(name, "s", ours).against("bare wgpu", peer).ratio_at_most(2.0)])
}

pub fn dev_game(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let mut lengths = Vec::new();
    for _ in 0..bench.rounds() {
        let mut game = Command::new(std::env::current_exe()?.with_file_name("app"));
        game.args(["--fps=uncapped", "--vsync=off", "--steps=600", "--report=-", "--script"]);
        bench.desktop.host(game.arg(root().join("game/walkthrough.txt")));
        let report: Value =
            serde_json::from_slice(&game.output()?.stdout).context("the game gave no report")?;
        lengths.push(1e3 / report["fps"].as_f64().context("the report has no fps")?);
    }
    Ok(vec![Row::new(name, "ms a frame", quantile(&lengths, 0.5)).at_most(1e3 / 60.0)])
}

pub fn size(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let clean_build = |workspace: &Path, package| -> Result<[f64; 2]> {
        let target = tempfile::tempdir_in(&bench.scratch)?;
        time(Command::new("cargo").arg("fetch").current_dir(workspace))?;
        let seconds =
            time(build_command(workspace, package).args(["--release", "--target-dir"]).arg(target.path()))?;
        let executable = target.path().join("release").join(package);
        time(Command::new("strip").arg(&executable))?;
        Ok([executable.metadata()?.len() as f64 / 1e6, seconds])
    };
    let (ours, bevy) = (clean_build(root(), "app")?, clean_build(&root().join("bench"), "peer-bevy")?);
    Ok(vec![
        Row::new(name, "MB", ours[0]).against("bevy", bevy[0]).ratio_at_most(1.0 / 3.0),
        Row::new(format!("{name}-build"), "s", ours[1]).against("bevy", bevy[1]).ratio_at_most(0.75),
    ])
}

pub fn first_build(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let old = bench.scratch.path().join("version-0.1");
    time(Command::new("git").args(["clone", "--quiet", "--no-checkout"]).arg(root()).arg(&old))?;
    time(Command::new("git").args(["checkout", "--quiet", VERSION_0_1]).current_dir(&old))?;
    let cpu_seconds = |workspace: &Path| -> Result<f64> {
        let target = tempfile::tempdir_in(&bench.scratch)?;
        time(Command::new("cargo").arg("fetch").current_dir(workspace))?;
        let before = cpu_seconds_of_children()?;
        time(build_command(workspace, "app").arg("--target-dir").arg(target.path()))?;
        Ok(cpu_seconds_of_children()? - before)
    };
    let row = Row::new(name, "CPU s", cpu_seconds(root())?);
    Ok(vec![row.against("version 0.1", cpu_seconds(&old)?).ratio_at_most(0.5)])
}

/// Fields 16 and 17 of proc_pid_stat(5), which count hundredths of a second.
fn cpu_seconds_of_children() -> Result<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    let from_third = stat.rsplit_once(") ").context("/proc/self/stat has no name")?.1.split(' ');
    from_third.skip(13).take(2).map(|ticks| Ok(ticks.parse::<f64>()? / 100.0)).sum()
}
