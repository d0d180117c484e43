use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// Long enough for a machine that is busy compiling. Only a failing test ever waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Asks again and again until `found` gives a value.
///
/// # Panics
/// After a minute, naming `what` was waited for.
pub fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = found() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A child process that cannot outlive a failing test.
pub struct Process(pub Child);

impl Process {
    /// Sends a signal by name: `INT` is Ctrl-C.
    pub fn signal(&self, name: &str) {
        let _ = Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status();
    }

    /// Waits for it to end.
    pub fn wait(&mut self) -> ExitStatus {
        wait_for("the process to end", || self.0.try_wait().expect("it is our child"))
    }

    /// Starts a program, and waits for the line that says it is ready.
    fn start_ready(command: &mut Command) -> Option<(Self, String)> {
        let mut process = Self(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?);
        let line = BufReader::new(process.0.stdout.as_mut()?).lines().next()?.ok()?;
        Some((process, line))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A private 1280×800 X display with a window manager, for tests of real windows. It needs Xvfb,
/// openbox and xdotool, and ends when dropped.
pub struct Desktop {
    display: String,
    _window_manager: Process,
    server: Process,
}

impl Desktop {
    /// `None`, after calling [`skip`](super::skip), if the programs are not installed.
    pub fn start() -> Option<Self> {
        let desktop = Self::try_start();
        if desktop.is_none() {
            super::skip("Xvfb, openbox and xdotool");
        }
        desktop
    }

    fn try_start() -> Option<Self> {
        Command::new("xdotool").arg("version").output().ok()?;
        let options = ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"];
        let (server, number) = Process::start_ready(Command::new("Xvfb").args(options))?;
        let display = format!(":{number}");
        let mut openbox = Command::new("openbox");
        openbox.args(["--sm-disable", "--startup", "echo ready"]).env("DISPLAY", &display);
        let (_window_manager, _) = Process::start_ready(&mut openbox)?;
        Some(Self { display, _window_manager, server })
    }

    /// A command whose windows open on this display.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// Runs a program on this display, and returns what it printed. `None` if it fails.
    pub fn run(&self, program: &str, args: &[&str]) -> Option<String> {
        let output = self.command(program).args(args).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    /// Runs xdotool with these words, such as `"keydown Right"`, and returns what it printed.
    ///
    /// # Panics
    /// If it fails.
    pub fn xdotool(&self, words: &str) -> String {
        let args: Vec<_> = words.split_whitespace().collect();
        self.run("xdotool", &args).unwrap_or_else(|| panic!("`xdotool {words}` failed"))
    }

    /// Waits until a window of `process` has the keyboard, and returns its id.
    pub fn focused_window(&self, process: &Process) -> String {
        wait_for("the window to open and take focus", || {
            let window = self.run("xdotool", &["getwindowfocus"])?;
            let owner = self.run("xdotool", &["getwindowpid", &window])?;
            (owner == process.0.id().to_string()).then_some(window)
        })
    }

    /// Ends the display under the programs that are on it.
    pub fn unplug(&mut self) {
        if let Ok(None) = self.server.0.try_wait() {
            // Asked politely, the server removes its socket.
            self.server.signal("TERM");
            let _ = self.server.0.wait();
        }
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.unplug();
    }
}
