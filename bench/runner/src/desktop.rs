//! The same surroundings on every machine: a virtual display, and no sound device.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

pub struct Desktop {
    _xvfb: Option<Server>,
    display: String,
    folder: PathBuf,
}

impl Desktop {
    /// Whatever the contenders store goes in `folder`.
    pub fn start(folder: &Path, with_display: bool) -> Result<Self> {
        if !with_display {
            return Ok(Self { _xvfb: None, display: String::new(), folder: folder.into() });
        }
        let mut xvfb = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot start Xvfb (Debian's package is xvfb)")?;
        let mut number = String::new();
        BufReader::new(xvfb.stdout.take().expect("it is piped")).read_line(&mut number)?;
        ensure!(!number.is_empty(), "Xvfb ended at once");
        Ok(Self { _xvfb: Some(Server(xvfb)), display: format!(":{}", number.trim()), folder: folder.into() })
    }

    pub fn host(&self, command: &mut Command) {
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("ALSA_CONFIG_PATH", "/dev/null");
        command
            .envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, &self.folder)));
    }
}

/// A process that runs until this is dropped.
pub struct Server(pub Child);

impl Drop for Server {
    fn drop(&mut self) {
        // Not `kill`, which would leave its socket or its own processes behind.
        let _ = Command::new("bash").args(["-c", &format!("kill {}", self.0.id())]).status();
        let _ = self.0.wait();
    }
}
