//! Runs contenders in turn, so that a change in the machine's speed hits them all alike.

use std::collections::HashMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::desktop::Desktop;
use crate::plot::Plot;
use crate::rows::OFF_SCREEN;
use crate::samples::{Samples, mean};
use crate::{Options, cargo, perf};

/// Our own contender. Any other `NAME` is the package `peer-NAME`.
pub const TAKT: &str = "takt";

/// One contender, and what it is to do.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Job {
    /// What the table calls it.
    who: &'static str,
    program: &'static str,
    arguments: Vec<String>,
    milliseconds: u32,
    profiled: bool,
}

impl Job {
    /// `arguments` are separated by spaces.
    pub fn new(program: &'static str, arguments: &str) -> Self {
        let arguments = arguments.split(' ').map(String::from).collect();
        Self { who: program, program, arguments, milliseconds: 2000, profiled: false }
    }

    /// For a peer that lives in another contender's program.
    pub fn called(self, who: &'static str) -> Self {
        Self { who, ..self }
    }

    /// How long its `Meter` measures. With 0, the samples are `start_up_ms` and `loading_ms`.
    pub fn lasting(self, milliseconds: u32) -> Self {
        Self { milliseconds, ..self }
    }

    /// Adds the samples `cpu_ms` and `with_libc_ms`: time in the executable for each frame of its `Meter`, and in libc too.
    pub fn profiled(self) -> Self {
        Self { profiled: true, ..self }
    }
}

pub struct Bench<'a> {
    options: &'a Options,
    pub desktop: Desktop,
    /// Several groups of rows may read the same runs.
    done: HashMap<Vec<Job>, Vec<Samples>>,
    /// The contenders' working folder.
    pub scratch: TempDir,
    pub plots: Vec<Plot>,
}

impl<'a> Bench<'a> {
    pub fn new(options: &'a Options) -> Result<Self> {
        let scratch = TempDir::new()?;
        let desktop = Desktop::start(scratch.path(), options.groups().any(|group| group.name != OFF_SCREEN))?;
        Ok(Self { options, desktop, done: HashMap::new(), scratch, plots: Vec::new() })
    }

    pub fn rounds(&self) -> u8 {
        self.options.rounds
    }

    /// Runs each job once a round, and returns their samples in the same order. Put ours first.
    pub fn race(&mut self, jobs: impl IntoIterator<Item = Job>) -> Result<Vec<Samples>> {
        let jobs: Vec<_> = jobs.into_iter().filter(|job| self.options.includes(job.program)).collect();
        if !self.done.contains_key(&jobs) {
            let mut results = vec![Samples::default(); jobs.len()];
            for _ in 0..self.rounds() {
                for (job, samples) in jobs.iter().zip(&mut results) {
                    samples.append(self.run(job)?);
                }
            }
            self.done.insert(jobs.clone(), results);
        }
        Ok(self.done[&jobs].clone())
    }

    /// Runs one job once.
    pub fn run(&self, job: &Job) -> Result<Samples> {
        let executable = cargo::executable(job.program)?;
        let data = self.scratch.path().join("perf.data");
        let mut command =
            if job.profiled { perf::record(&executable, &data) } else { Command::new(&executable) };
        self.desktop.host(command.args(&job.arguments).current_dir(self.scratch.path()));
        command.env("BENCH_SECONDS", (f64::from(job.milliseconds) / 1e3).to_string());

        let started_at = scenes::unix_seconds();
        let output = command.output().with_context(|| format!("cannot start {:?}", command.get_program()))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{} ended with {}: {complaint}", job.who, output.status);

        let mut samples = Samples::parse(job.who, &String::from_utf8_lossy(&output.stdout))?;
        if let Ok(first_frame_at) = samples.median("first_frame_at") {
            samples.add("start_up_ms", [(first_frame_at - started_at) * 1e3]);
            samples.add("loading_ms", [(first_frame_at - samples.median("loading_at")?) * 1e3]);
        }
        if let Ok(frame_ms) = samples.all("frame_ms") {
            samples.add("mean_frame_ms", [mean(frame_ms)]);
        }
        if job.profiled {
            let [own, libc] = perf::milliseconds_in(&executable, &data, samples.all("span")?)?;
            let frames = samples.all("frame_ms")?.len() as f64;
            samples.add("cpu_ms", [own / frames]);
            samples.add("with_libc_ms", [(own + libc) / frames]);
        }
        Ok(samples)
    }
}
