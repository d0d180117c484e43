//! A simulated machine and monitor, and a game loop that runs on them. Times are in milliseconds.

use std::cell::{RefCell, RefMut};
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use engine_core::Config;
use engine_core::render::Presentation;
use engine_core::testing::FakeWindow;
use engine_core::time::{FrameCap, Tick, Time, TimeSystem};
use engine_core::window::{Display, WindowSystem};
use engine_time::{Clock, RealTime};

pub fn ms(milliseconds: f64) -> Duration {
    Duration::from_secs_f64(milliseconds / 1e3)
}

pub fn in_ms(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

pub fn capped(fps: f64) -> Config {
    Config { frame_cap: FrameCap::Fixed(fps), ..Config::default() }
}

pub fn plain_display() -> Display {
    Display { vsync: false, ..FakeWindow::default().display() }
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} should be {expected} ± {tolerance}");
}

#[derive(Default)]
pub struct Machine {
    now: Duration,
    draws: u64,
    pub overshoot: Range<f64>,
    spun: f64,
    slept: f64,
    yielded: bool,
}

impl Machine {
    fn random(&mut self, range: Range<f64>) -> f64 {
        let mut hasher = engine_core::StateHasher::default();
        self.draws += 1;
        hasher.add(self.draws);
        let unit = std::hash::Hasher::finish(&hasher) as f64 / u64::MAX as f64;
        range.start + unit * (range.end - range.start)
    }
}

#[derive(Clone, Default)]
pub struct SimulatedClock(Rc<RefCell<Machine>>);

impl Clock for SimulatedClock {
    fn now(&self) -> Duration {
        self.0.borrow().now
    }

    fn sleep(&self, duration: Duration) {
        let machine = &mut *self.0.borrow_mut();
        let length = duration + ms(machine.random(machine.overshoot.clone()));
        machine.now += length;
        machine.slept += in_ms(length);
    }

    fn spin_until(&self, deadline: Duration) -> Duration {
        let machine = &mut *self.0.borrow_mut();
        machine.spun += in_ms(deadline.saturating_sub(machine.now));
        machine.now = machine.now.max(deadline);
        machine.now
    }

    fn yield_now(&self) {
        self.0.borrow_mut().yielded = true;
    }
}

/// A monitor whose vsync works.
#[derive(Clone)]
pub struct Monitor {
    pub hz: f64,
    /// How many frames may wait to be shown before the loop is held back.
    pub queue: usize,
    /// How late the loop wakes after a refresh.
    pub noise: Range<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub start: f64,
    pub length: f64,
    /// When a monitor showed it.
    pub shown: f64,
    pub tick: Tick,
    pub steps: u64,
    /// In steps: where a body that moves one unit a step is drawn.
    pub drawn_at: f64,
    pub slept: f64,
    pub spun: f64,
    pub yielded: bool,
}

pub struct Rig {
    clock: SimulatedClock,
    pub time: RealTime<SimulatedClock>,
    pub display: Display,
    pub monitor: Option<Monitor>,
    pub presentation: Presentation,
    pub work: f64,
    pub step_cost: f64,
    shown: Vec<f64>,
}

impl Rig {
    /// Without vsync, with 2 ms of work a frame and sleeps that overshoot a little.
    pub fn new(config: &Config) -> Self {
        let clock = SimulatedClock::default();
        clock.0.borrow_mut().overshoot = 0.05..0.15;
        Self {
            time: RealTime::with_clock(config, clock.clone()),
            clock,
            display: plain_display(),
            monitor: None,
            presentation: Presentation::Shown,
            work: 2.0,
            step_cost: 0.0,
            shown: Vec::new(),
        }
    }

    pub fn machine(&self) -> RefMut<'_, Machine> {
        self.clock.0.borrow_mut()
    }

    pub fn now(&self) -> f64 {
        in_ms(self.clock.now())
    }

    pub fn pass(&self, milliseconds: f64) {
        self.machine().now += ms(milliseconds);
    }

    pub fn frame(&mut self) -> Frame {
        let (start, steps_before) = (self.now(), self.time.steps());
        let tick = self.time.measure(&self.display);
        self.time.update(tick);
        while self.time.begin_step().is_some() {
            self.pass(self.step_cost);
            self.time.end_step();
        }
        self.pass(self.work);
        let shown = self.monitor.clone().map_or(self.now(), |monitor| self.present(monitor));
        self.time.wait(self.presentation);

        let length = self.now() - start;
        let machine = &mut *self.machine();
        Frame {
            start,
            length,
            shown,
            tick,
            steps: self.time.steps() - steps_before,
            drawn_at: self.time.steps() as f64 + f64::from(self.time.blend()),
            slept: std::mem::take(&mut machine.slept),
            spun: std::mem::take(&mut machine.spun),
            yielded: std::mem::take(&mut machine.yielded),
        }
    }

    pub fn run(&mut self, seconds: f64) -> Vec<Frame> {
        let end = self.now() + seconds * 1e3;
        std::iter::from_fn(|| (self.now() < end).then(|| self.frame())).collect()
    }

    fn present(&mut self, monitor: Monitor) -> f64 {
        let refresh = 1e3 / monitor.hz;
        let ready = self.shown.last().map_or(0.0, |last| last + refresh / 2.0).max(self.now());
        let shown = (ready / refresh).ceil() * refresh;
        self.shown.push(shown);
        let released = self.shown.iter().nth_back(monitor.queue).copied().unwrap_or(0.0);
        if released > self.now() {
            let late = self.machine().random(monitor.noise);
            self.pass(released + late - self.now());
        }
        shown
    }
}
