//! `latency-weston WORK WHOSE`: a real window, timed by Weston's own timeline.

use std::cell::RefCell;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use engine_core::Starter;
use engine_core::prelude::*;
use engine_core::render::Presentation;
use engine_core::testing::{Process, wait_for};
use engine_core::window::Display;
use engine_time::{Pace, Reading, RealPace, SystemClock, Timekeeper};
use scenes::{argument, report};

/// The first frames, in which the loop learns what they cost, are left out.
const WARM_UP_FRAMES: usize = 180;
const FRAMES: usize = WARM_UP_FRAMES + 600;
/// Its X11 backend shows a repaint 10 ms later, so with this lead it refreshes at about 60 Hz.
const SETTINGS: &str = "[core]\nrepaint-window=10\nidle-time=0\n";

thread_local!(static STARTS: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) });

pub fn run() -> ExitCode {
    let folder = std::env::current_dir().expect("there is a working folder");
    let [settings, log, socket] =
        ["ini", "log", "socket"].map(|kind| folder.join(format!("weston-{}.{kind}", std::process::id())));
    std::fs::write(&settings, SETTINGS).expect("the folder can be written");
    let mut command = Command::new("weston");
    command.args(["--backend=x11-backend.so", "--use-pixman", "--width=480", "--height=320"]);
    command.args(["--logger-scopes=timeline", "--shell=kiosk-shell.so"]).env("XDG_RUNTIME_DIR", &folder);
    command.arg("--config").arg(settings).arg("--log").arg(&log);
    command.arg("--socket").arg(socket.file_name().expect("it has a name"));
    let mut weston = Process(command.stderr(Stdio::null()).spawn().expect("Weston is installed"));
    wait_for("Weston", || socket.exists().then_some(()));
    // SAFETY: no other thread has been started.
    unsafe { std::env::set_var("WAYLAND_DISPLAY", &socket) };

    let status = app::run_on::<Busy>(|subsystems| {
        if !super::is_ours() {
            let pace = Plain(RealPace::new(SystemClock::default()));
            subsystems.time = Starter::new(|startup| Ok(Timekeeper::with_pace(&startup.config, pace)));
        }
    });
    weston.signal("TERM");
    weston.wait();
    report_lag(&std::fs::read_to_string(log).expect("Weston wrote its log"));
    status
}

fn report_lag(timeline: &str) {
    // A line is `{ "T":[seconds, nanoseconds], "N":"name", ... }`.
    let time_of = |line: &str| {
        let (seconds, nanoseconds) = line.split_once("\"T\":[")?.1.split_once(']')?.0.split_once(", ")?;
        Some(seconds.parse::<f64>().ok()? + nanoseconds.parse::<f64>().ok()? / 1e9)
    };
    let stages = ["core_commit_damage", "core_repaint_begin", "core_repaint_finished"].map(|name| {
        timeline.lines().filter(|line| line.contains(name)).filter_map(time_of).collect::<Vec<_>>()
    });
    let next = |after, times: &Vec<f64>| times.get(times.partition_point(|time| *time < after)).copied();
    let starts = STARTS.take().into_iter().skip(WARM_UP_FRAMES);
    let frames: Vec<_> =
        starts.filter_map(|start| Some((start, stages.iter().try_fold(start, next)?))).collect();

    let mut intervals: Vec<_> = frames.windows(2).map(|pair| pair[1].1 - pair[0].1).collect();
    intervals.sort_by(f64::total_cmp);
    let period = intervals[intervals.len() / 2];
    let lag = frames.iter().map(|(start, shown)| shown - start).sum::<f64>() / frames.len() as f64;
    report("lag", [lag / period]);
    report("missed", [intervals.iter().filter(|interval| **interval > 1.5 * period).count() as f64]);
}

/// Starts each frame at the compositor's call.
struct Plain(RealPace<SystemClock>);

impl Pace for Plain {
    fn read(&mut self, cap: FrameCap, display: &Display) -> Reading {
        self.0.read(cap, display)
    }

    fn wait(&mut self, cap: FrameCap, presentation: Presentation) {
        self.0.wait(cap, presentation);
    }
}

struct Busy {
    is_steady: bool,
}

impl GameLogic for Busy {
    fn config() -> Config {
        Config { size: uvec2(320, 180), ..Config::default() }
    }

    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self { is_steady: argument::<String>(2) == "steady" })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        let began = Instant::now();
        STARTS.with_borrow_mut(|starts| starts.push(monotonic_seconds()));
        let work = if self.is_steady { 2e-3 } else { ctx.random.range(1e-3..12e-3) };
        while began.elapsed() < Duration::from_secs_f32(work) {}
        if STARTS.with_borrow(Vec::len) == FRAMES {
            ctx.quit();
        }
        Ok(())
    }
}

/// The clock of Weston's timeline.
fn monotonic_seconds() -> f64 {
    crate::timing::read_clock(libc::CLOCK_MONOTONIC).as_secs_f64()
}
