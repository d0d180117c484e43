//! CPU time inside an executable, and so not in the driver, from `perf` samples.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Not a round number, so that samples do not keep step with anything periodic.
const SAMPLE_NANOSECONDS: u32 = 99_991;

/// A command that runs `executable` and samples it into `data`.
pub fn record(executable: &Path, data: &Path) -> Command {
    let mut command = Command::new("perf");
    command.args(["record", "--quiet", "--no-buildid", "--no-bpf-event", "--clockid", "realtime"]);
    command.args(["--event", "cpu-clock:u", "--count", &SAMPLE_NANOSECONDS.to_string()]);
    command.arg("--output").arg(data).arg("--").arg(executable);
    command
}

/// Milliseconds that all threads spent in `executable`, and in libc, during `span`, in Unix seconds.
pub fn milliseconds_in(executable: &Path, data: &Path, span: &[f64]) -> Result<[f64; 2]> {
    let output = Command::new("perf")
        .args([
            "script",
            "--fields",
            "ip,dso",
            "--time",
            &format!("{:.6},{:.6}", span[0], span[1]),
            "--input",
        ])
        .arg(data)
        .output()
        .context("cannot start perf")?;
    let ending = format!("({})", executable.canonicalize()?.display());
    let lines = String::from_utf8_lossy(&output.stdout);
    let samples =
        [&*ending, "/libc.so.6)"].map(|ending| lines.lines().filter(|line| line.ends_with(ending)).count());
    ensure!(samples[0] > 0, "perf has no samples in {ending}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(samples.map(|count| count as f64 * f64::from(SAMPLE_NANOSECONDS) / 1e6))
}
