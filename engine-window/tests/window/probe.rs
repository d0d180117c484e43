//! A program that prints what its window reports and obeys lines on standard input, and the
//! test's end of those two pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use engine_core::prelude::*;
use engine_core::testing::{Desktop, FakeProgram, Journal, Process, contracts, wait_for};
use engine_core::window::{WindowEvent, WindowSettings};
use engine_core::{Event, Flow};

/// The environment variable that makes this binary the probe, and says how it starts.
pub const ROLE: &str = "TAKT_WINDOW_PROBE";

pub fn main(role: &str) -> ExitCode {
    let (headless, fullscreen) = (role == "headless", role == "fullscreen");
    let config =
        Config { title: "Probe".into(), size: uvec2(320, 200), headless, fullscreen, ..Config::default() };
    let journal = Journal::default();
    let outcome = match role {
        "contract" => {
            contracts::window(&config, engine_window::run);
            Ok(())
        }
        "failing" => {
            engine_window::run(&config, Box::new(|_| Box::pin(async { Err("no GPU driver".into()) })))
        }
        _ => engine_window::run(&config, launch(&config, journal.clone())),
    };
    println!("ended with {:?} after {:?}", outcome.as_ref().map_err(ToString::to_string), journal.take());
    ExitCode::from(u8::from(outcome.is_err()))
}

fn launch(config: &Config, journal: Journal) -> engine_core::Launch {
    let orders = lines_of(std::io::stdin());
    let mut settings = WindowSettings::default();
    let mut known = None;
    let mut is_after_wait = false;
    FakeProgram::launch(config, journal, move |window| {
        let mut events = Vec::new();
        window.update(&settings, &mut events);
        settings.requests = Default::default();
        events.iter().for_each(|timed| println!("{:?}", timed.event));
        let display = window.display();
        if known.replace(display) != Some(display) {
            println!("display {} x{} visible {}", display.size, display.scale_factor, display.visible);
        }
        if std::mem::take(&mut is_after_wait) {
            println!("done");
        }
        if events.iter().any(|timed| timed.event == Event::Window(WindowEvent::CloseRequested)) {
            return Ok(Flow::Quit);
        }
        if display.visible {
            window.before_present();
        }
        // This is the limiter's wait.
        if let Ok(order) = orders.recv_timeout(Duration::from_millis(10)) {
            match &*order {
                "awake" => window.keep_awake(),
                _ => obey(&order, &mut settings, &orders),
            }
            is_after_wait = true;
        }
        Ok(Flow::Continue)
    })
}

fn obey(order: &str, settings: &mut WindowSettings, orders: &Receiver<String>) {
    match order {
        "nothing" => {}
        "fullscreen" | "windowed" => settings.requests.fullscreen = Some(order == "fullscreen"),
        "shrink" => settings.requests.size = Some(uvec2(100, 60)),
        "decorate" => {
            settings.requests.title = Some("得点\0 7".into());
            settings.requests.icon =
                Some(Image { size: uvec2(2, 1), rgba: vec![255, 0, 0, 255, 0, 0, 255, 128], filter: None });
        }
        "lock" => settings.cursor_grab = CursorGrab::Locked,
        "free" => settings.cursor_grab = CursorGrab::Free,
        "text" => settings.text_entry = Some(Rect::new(10.0, 10.0, 100.0, 20.0)),
        "wait" => {
            println!("waiting");
            let _ = orders.recv();
        }
        _ => panic!("{order}"),
    }
}

fn lines_of(source: impl std::io::Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = channel();
    std::thread::spawn(move || {
        BufReader::new(source).lines().map_while(|line| line.ok()).try_for_each(|line| sender.send(line))
    });
    lines
}

/// A running probe.
pub struct Probe {
    pub process: Process,
    lines: Receiver<String>,
    /// Every line so far, to show when a test fails.
    history: Vec<String>,
}

impl Probe {
    pub fn command(desktop: Option<&Desktop>, role: &str) -> Command {
        let program = std::env::current_exe().unwrap();
        let mut command = desktop.map_or_else(|| Command::new(&program), |desktop| desktop.command(&program));
        command
            .env(ROLE, role)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("LC_ALL", "C.UTF-8")
            .env_remove("XMODIFIERS");
        command
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { lines: lines_of(child.stdout.take().unwrap()), process: Process(child), history: Vec::new() }
    }

    /// A probe whose window has the keyboard, with its desktop and its window's id.
    pub fn focused() -> Option<(Desktop, Self, String)> {
        let desktop = Desktop::start()?;
        let mut probe = Self::spawn(&mut Self::command(Some(&desktop), "window"));
        probe.until("Focused(true)");
        let window = desktop.focused_window(&probe.process);
        Some((desktop, probe, window))
    }

    pub fn say(&mut self, order: &str) {
        writeln!(self.process.0.stdin.as_mut().unwrap(), "{order}").unwrap();
    }

    /// Gives an order, and returns the lines up to the end of the frame that passed it on.
    pub fn order(&mut self, order: &str) -> Vec<String> {
        self.say(order);
        self.until("done")
    }

    /// The lines up to the first that contains `text`, which is included.
    pub fn until(&mut self, text: &str) -> Vec<String> {
        let start = self.history.len();
        wait_for(text, || {
            self.lines
                .try_iter()
                .inspect(|line| self.history.push(line.clone()))
                .find(|line| line.contains(text))
        });
        self.history[start..].to_vec()
    }

    /// Waits for a line that may have gone by already.
    pub fn has_said(&mut self, text: &str) {
        if !self.history.iter().any(|line| line.contains(text)) {
            self.until(text);
        }
    }

    /// The exit code and the last line.
    pub fn end(&mut self) -> (Option<i32>, String) {
        let line = self.until("ended").pop().unwrap();
        (self.process.wait().code(), line)
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the probe said {:#?}", self.history);
        }
    }
}

/// How many of `lines` contain `text`.
pub fn count(lines: &[String], text: &str) -> usize {
    lines.iter().filter(|line| line.contains(text)).count()
}
