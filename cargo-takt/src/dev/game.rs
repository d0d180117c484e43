//! The running game, and how one process of it makes way for the next.
//!
//! The game is given a folder with `--hand-over`. When its standard input closes, or it fails, it leaves its
//! world there and exits. The next process finds that and goes on. The other side is `engine-tools/src/reload`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::interrupt::{self, Job};
use crate::project::Project;
use crate::say;

/// `EX_TEMPFAIL`: the world did not fit, and the game wants a fresh process in which to replay the input.
const START_AGAIN: i32 = 75;
const BAD_FLAGS: i32 = 2;
/// A game that takes longer to hand over is taken to hang.
const PATIENCE: Duration = Duration::from_secs(5);

pub enum Ending {
    Closed,
    BadFlags,
    Failed,
    StartAgain,
}

pub struct Game<'a> {
    process: Option<Job>,
    /// It is removed when this is dropped, after the process has gone.
    folder: TempDir,
    /// A copy, as Windows lets no linker replace a program that runs.
    executable: PathBuf,
    built_at: Option<SystemTime>,
    flags: &'a [OsString],
}

impl<'a> Game<'a> {
    pub fn new(project: &Project, flags: &'a [OsString]) -> Result<Self> {
        let parent = &project.target_dir;
        let folder = fs::create_dir_all(parent).and_then(|()| TempDir::with_prefix_in("takt-dev-", parent));
        let folder = folder.with_context(|| format!("cannot write in {}", parent.display()))?;
        let executable = folder.path().join(&project.name).with_extension(std::env::consts::EXE_EXTENSION);
        Ok(Self { process: None, folder, executable, built_at: None, flags })
    }

    pub fn is_running(&self) -> bool {
        self.process.is_some()
    }

    /// How it has ended by itself, told once.
    pub fn ending(&mut self) -> Result<Option<Ending>> {
        let Some(Job(child)) = &mut self.process else { return Ok(None) };
        let Some(status) = child.try_wait()? else { return Ok(None) };
        self.process = None;
        Ok(Some(match status.code() {
            Some(0) => Ending::Closed,
            Some(BAD_FLAGS) => Ending::BadFlags,
            Some(START_AGAIN) => Ending::StartAgain,
            _ => Ending::Failed,
        }))
    }

    /// Goes on with the program `built`, unless that is the one that runs.
    pub fn change_to(&mut self, built: &Path) -> Result<()> {
        let built_at = Some(fs::metadata(built)?.modified()?);
        if std::mem::replace(&mut self.built_at, built_at) == built_at && self.is_running() {
            return Ok(());
        }
        // The old game plays on while the copy is made.
        let next = self.executable.with_extension("next");
        fs::copy(built, &next).with_context(|| format!("cannot write {}", next.display()))?;
        self.stop();
        fs::rename(next, &self.executable)?;
        self.start()
    }

    pub fn start(&mut self) -> Result<()> {
        let mut command = Command::new(&self.executable);
        command.arg("--hand-over").arg(self.folder.path()).args(self.flags).stdin(Stdio::piped());
        self.process = Some(Job::start(&mut command)?);
        Ok(())
    }

    fn stop(&mut self) {
        let Some(mut job) = self.process.take() else { return };
        job.0.stdin = None;
        let asked_at = Instant::now();
        while matches!(job.0.try_wait(), Ok(None)) {
            if asked_at.elapsed() > PATIENCE {
                return say(
                    "Ending",
                    "the game by force, as it hangs; what was played since it started is lost",
                );
            }
            std::thread::sleep(interrupt::POLL);
        }
    }
}

impl Drop for Game<'_> {
    fn drop(&mut self) {
        self.stop();
    }
}
