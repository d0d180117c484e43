//! The limiter and the step cap, with no window.

use std::time::{Duration, Instant};

use engine_core::prelude::*;
use engine_core::render::Presentation;
use engine_core::testing::FakeWindow;
use engine_core::time::{Time, TimeSystem};
use engine_core::window::{Display, WindowSystem};
use engine_time::{ManualTime, RealTime};
use scenes::{Meter, argument, report};

/// `limiter FPS WHOSE`: frames that are 5-25% busy, under our limiter or the peer's.
pub fn limiter() {
    let fps: f64 = argument(2);
    let period = Duration::from_secs_f64(1.0 / fps);
    if argument::<String>(3) == "takt" {
        let mut time = RealTime::new(&Config { frame_cap: FrameCap::Fixed(fps), ..Config::default() });
        let display = Display { vsync: false, ..FakeWindow::default().display() };
        let tick = time.measure(&display);
        time.update(tick);
        run_frames(period, || time.wait(Presentation::Shown));
    } else {
        let mut interval = spin_sleep_util::interval(period);
        run_frames(period, || _ = interval.tick());
    }
}

fn run_frames(period: Duration, mut wait: impl FnMut()) {
    let mut meter = Meter::start();
    let mut random = Random::new(1);
    let (start, cpu_at_start) = (Instant::now(), thread_cpu());
    let mut working = Duration::ZERO;
    let mut waiting_percent = 0.0;
    while !meter.frame() {
        let (began, cpu_before) = (Instant::now(), thread_cpu());
        waiting_percent = 100.0 * (cpu_before - cpu_at_start - working).div_duration_f64(began - start);
        let work = period.mul_f32(random.range(0.05..0.25));
        while began.elapsed() < work {}
        working += thread_cpu() - cpu_before;
        wait();
    }
    report("waiting_percent", [waiting_percent]);
}

fn thread_cpu() -> Duration {
    read_clock(libc::CLOCK_THREAD_CPUTIME_ID)
}

pub fn read_clock(clock: libc::clockid_t) -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only writes to `time`.
    assert_eq!(unsafe { libc::clock_gettime(clock, &mut time) }, 0);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// `step-cap CAP MS...`: the share of game time that this cap drops from frames of these lengths.
pub fn step_cap() {
    let count = std::env::args().count();
    let lengths = (3..count).map(|position| Duration::from_secs_f64(argument::<f64>(position) / 1e3));
    let mut time =
        ManualTime::with_frames(&Config { max_steps_per_frame: argument(2), ..Config::default() }, lengths);
    for _ in 3..count {
        let tick = time.measure(&FakeWindow::default().display());
        time.update(tick);
        while time.begin_step().is_some() {
            time.end_step();
        }
    }
    let dropped = time.run_stats().dropped_steps as f64;
    report("dropped_percent", [100.0 * dropped / (dropped + time.steps() as f64)]);
}
