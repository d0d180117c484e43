//! Ctrl-C, SIGTERM and SIGHUP. Signals belong to the process, so this state does too.

use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

/// What a shell reports for a process that Ctrl-C ended.
pub const STATUS: u8 = 130;
/// How long any wait may last before it looks at [`check`].
pub const POLL: Duration = Duration::from_millis(10);

static HAS_COME: AtomicBool = AtomicBool::new(false);

pub fn listen() -> Result<()> {
    ctrlc::set_handler(|| HAS_COME.store(true, Ordering::Relaxed)).context("cannot listen for Ctrl-C")
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}

/// Fails once one has come, so that all that is under way is dropped in order.
pub fn check() -> Result<()> {
    ensure!(!has_come(), "interrupted");
    Ok(())
}

/// A child process that does not outlive this value.
pub struct Job(pub Child);

impl Job {
    pub fn start(command: &mut Command) -> Result<Self> {
        command.spawn().map(Self).with_context(|| format!("cannot run {}", command.get_program().display()))
    }

    /// For one that starts others, which then end with it. It cannot read the terminal.
    pub fn start_group(command: &mut Command) -> Result<Self> {
        // On Windows, Cargo ties its children to itself.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Self::start(command.stdin(std::process::Stdio::null()))
    }

    pub fn wait(&mut self) -> Result<ExitStatus> {
        loop {
            check()?;
            match self.0.try_wait()? {
                Some(status) => return Ok(status),
                None => std::thread::sleep(POLL),
            }
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        // Once it has been waited for, its id may be another's.
        if matches!(self.0.try_wait(), Ok(None)) {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process_group};
                let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            }
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
}
