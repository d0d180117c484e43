//! A temporary folder in which to run the tool.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(1800);

/// It says when it starts and when it is asked to hand over.
pub const GAME: &str = r#"use takt::tweak;
fn main() {
    eprintln!("edition 1 runs as {} with {}", std::process::id(), tweak!(85.0));
    std::io::stdin().lines().count();
    eprintln!("handed over");
}"#;

pub struct Workshop(tempfile::TempDir);

impl Workshop {
    pub fn empty() -> Self {
        Self(tempfile::Builder::new().prefix("my games ").tempdir().unwrap())
    }

    /// With the project `hop`, on the stand-in.
    pub fn with_game() -> Self {
        let workshop = Self::empty();
        workshop.write(
            "clone/takt/Cargo.toml",
            "package = { name = 'takt-engine', version = '0.2.0', edition = '2024', license = 'MIT' }\n\
             lib.name = 'takt'\nfeatures.inspector = []",
        );
        workshop
            .write("clone/takt/src/lib.rs", "#[macro_export] macro_rules! tweak { ($n:literal) => { $n } }");
        assert!(tool(&workshop.path(""), "new hop --engine clone").output().unwrap().status.success());
        edit(&workshop.path("hop/Cargo.toml"), "serde =", "# serde =");
        workshop.write("hop/src/main.rs", GAME);
        workshop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The tool in the folder `name`, with a build folder of its own.
    pub fn tool(&self, name: &str, arguments: &str) -> Command {
        let mut command = tool(&self.path(name), arguments);
        command
            .env_remove("CARGO_TARGET_DIR")
            .env_remove("CARGO_BUILD_BUILD_DIR")
            .env_remove("CARGO_BUILD_WARNINGS");
        command
    }
}

pub fn tool(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-takt"));
    command.arg("takt").args(arguments.split(' ')).current_dir(folder).env("CARGO_TERM_COLOR", "never");
    command
}

/// Saves as many editors do, by renaming a new file over the old.
pub fn edit(file: &Path, old: &str, new: &str) {
    let (text, scratch) = (std::fs::read_to_string(file).unwrap(), file.with_file_name(".saving"));
    assert!(text.contains(old), "{} has no {old:?}", file.display());
    std::fs::write(&scratch, text.replacen(old, new, 1)).unwrap();
    std::fs::rename(scratch, file).unwrap();
}

/// The one line with which `command` must fail.
#[track_caller]
pub fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && text.starts_with("error: ") && text.lines().count() == 1, "{text}");
    text
}

pub fn is_alive(process: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", process]).output().unwrap().stdout;
    !matches!(state.trim_ascii().first(), None | Some(b'Z'))
}

/// The tool at work, and what it and its game print.
pub struct Running {
    process: Child,
    lines: Receiver<String>,
    pub printed: String,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(process.stderr.take().unwrap()), channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { process, lines, printed: String::new() }
    }

    /// What follows `words` in the next line that has them.
    #[track_caller]
    pub fn after(&mut self, words: &str) -> String {
        loop {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else { panic!("{words:?} never came") };
            eprintln!("{line}");
            self.printed.extend([&line, "\n"]);
            if let Some((_, rest)) = line.split_once(words) {
                return rest.into();
            }
        }
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
    }

    pub fn status(&mut self) -> Option<i32> {
        self.process.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.process.try_wait().unwrap().is_none() {
            self.signal(Signal::TERM);
            self.status();
        }
    }
}
