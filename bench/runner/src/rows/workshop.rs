//! What `cargo takt` makes a maker wait for, and a player download.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

use crate::bench::Bench;
use crate::cargo::{command_for, root, time};
use crate::constant::Constant;
use crate::desktop::Server;
use crate::row::Row;
use crate::samples::quantile;

fn dev_build(name: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?.with_file_name(name));
    command.current_dir(root());
    Ok(command)
}

pub fn edit(bench: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let mut constant = Constant::find(&root().join("game/src"))?;
    // Round 0 warms the incremental cache, and is not counted.
    let rebuild = |round| constant.nudge(round).and_then(|()| time(&mut command_for("app")));
    let rebuilds = (0..=bench.rounds()).map(rebuild).collect::<Result<Vec<_>>>()?;
    let rebuild = quantile(&rebuilds[1..], 0.5);

    // Twenty seconds into the second level, and then to and fro.
    let walkthrough = std::fs::read_to_string(root().join("game/walkthrough.txt"))?;
    let is_early = |line: &&str| line.split(' ').next().and_then(|at| at.parse::<f32>().ok()) < Some(40.0);
    let mut script: String = walkthrough.lines().filter(is_early).flat_map(|line| [line, "\n"]).collect();
    script.extend((40..600).map(|second| format!("{second} down KeyR\n{second}.3 up KeyR\n")));
    let [script_file, recording] = ["edit.txt", "edit.takt"].map(|file| bench.scratch.path().join(file));
    std::fs::write(&script_file, script)?;

    let mut rows = Vec::new();
    for (suffix, steps) in [("", "--steps=600"), ("-ten-minutes", "--steps=72000")] {
        let mut play = dev_build("app")?;
        time(play.args(["--headless", steps, "--record"]).arg(&recording).arg("--script").arg(&script_file))?;
        let row = Row::new(format!("{name}{suffix}"), "s", time_reloads(bench, &mut constant, &recording)?);
        rows.push(row.against("rebuild", rebuild).at_most(rebuild + 1.0));
    }
    Ok(rows)
}

fn time_reloads(bench: &Bench, constant: &mut Constant, recording: &Path) -> Result<f64> {
    let mut command = dev_build("cargo-takt")?;
    bench.desktop.host(command.args(["dev", "--", "--resume"]).arg(recording).stderr(Stdio::piped()));
    let mut tool = Server(command.spawn()?);
    let mut lines =
        BufReader::new(tool.0.stderr.take().context("it is piped")?).lines().map_while(Result::ok);
    let mut wait_for = |words| lines.find(|line| line.contains(words)).context("`cargo takt dev` has ended");
    wait_for("play begins")?;
    let mut seconds = Vec::new();
    for round in 0..=bench.rounds() {
        let saved_at = Instant::now();
        constant.nudge(round)?;
        wait_for("the new code goes on")?;
        seconds.push(saved_at.elapsed().as_secs_f64());
    }
    // Its game must not find the log closed as it ends.
    drop(tool);
    Ok(quantile(&seconds[1..], 0.5))
}

pub fn web_size(_: &mut Bench, name: &str) -> Result<Vec<Row>> {
    let site = std::env::current_exe()?.ancestors().nth(2).context("no target folder")?.join("site");
    let page = |(suffix, flags, most): (&str, &[&str], f64)| {
        time(dev_build("cargo-takt")?.args(["web", "--no-serve"]).args(flags))?;
        let mut gzip = Command::new("gzip");
        let packed =
            gzip.args(["-9c", "index.html", "game.js", "game_bg.wasm"]).current_dir(&site).output()?;
        Ok(Row::new(format!("{name}{suffix}"), "MB", packed.stdout.len() as f64 / 1e6).at_most(most))
    };
    [("", &[][..], 2.4), ("-hello", &["--example", "hello"], 1.6)].into_iter().map(page).collect()
}
