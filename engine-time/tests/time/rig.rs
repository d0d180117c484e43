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

use super::swap_chain::SwapChain;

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
    pub slept: f64,
    yielded: bool,
}

impl Machine {
    pub fn random(&mut self, range: Range<f64>) -> f64 {
        let mut hasher = engine_core::StateHasher::default();
        self.draws += 1;
        hasher.add(self.draws);
        let unit = std::hash::Hasher::finish(&hasher) as f64 / u64::MAX as f64;
        range.start + unit * (range.end - range.start)
    }
}

#[derive(Clone, Default)]
pub struct SimulatedClock(Rc<RefCell<Machine>>);

impl SimulatedClock {
    fn block_until(&self, release: f64, chain: &SwapChain) {
        let machine = &mut *self.0.borrow_mut();
        if ms(release) > machine.now {
            machine.now = ms(release + machine.random(chain.noise.clone()));
        }
    }
}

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

impl Frame {
    /// From reading input to being shown.
    pub fn mean_lag(frames: &[Self]) -> f64 {
        frames.iter().map(|frame| frame.shown - frame.start).sum::<f64>() / frames.len() as f64
    }

    /// The refreshes that showed no new frame.
    pub fn missed_refreshes(frames: &[Self], period: f64) -> f64 {
        frames.windows(2).map(|pair| ((pair[1].shown - pair[0].shown) / period).round() - 1.0).sum()
    }
}

pub struct Rig {
    clock: SimulatedClock,
    pub time: RealTime<SimulatedClock>,
    pub display: Display,
    /// Without one, vsync does not work.
    pub chain: Option<SwapChain>,
    /// If not, a frame gets its image when it draws, and only the limiter's backstop paces it.
    pub acquires_ahead: bool,
    pub acquire_cost: f64,
    pub presentation: Presentation,
    pub work: f64,
    pub step_cost: f64,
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
            chain: None,
            acquires_ahead: true,
            acquire_cost: 0.0,
            presentation: Presentation::Shown,
            work: 2.0,
            step_cost: 0.0,
        }
    }

    /// With vsync, on a display that states its rate.
    pub fn on(chain: SwapChain) -> Self {
        let display = Display { vsync: true, refresh_hz: Some(chain.hz), ..plain_display() };
        Self { display, chain: Some(chain), ..Self::new(&Config::default()) }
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
        let shown = self.present();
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
        self.run_with(seconds, |rig| rig.work)
    }

    /// `work` gives each frame's.
    pub fn run_with(&mut self, seconds: f64, work: impl Fn(&mut Self) -> f64) -> Vec<Frame> {
        let (end, mut frames) = (self.now() + seconds * 1e3, Vec::new());
        while self.now() < end {
            self.work = work(self);
            frames.push(self.frame());
        }
        frames
    }

    /// The end of a frame, in the order of `Engine::render` and `Engine::wait`. Returns when it is shown.
    fn present(&mut self) -> f64 {
        let (clock, cost, now) = (self.clock.clone(), self.acquire_cost, || in_ms(self.clock.now()));
        let acquire = |chain: &Option<SwapChain>| {
            clock.0.borrow_mut().now += ms(cost);
            chain.iter().for_each(|chain| clock.block_until(chain.image_free_at(), chain));
            true
        };
        if !self.acquires_ahead {
            acquire(&self.chain);
        }
        let shown = self.chain.as_mut().map_or(now(), |chain| chain.present(now()));
        self.chain.iter().for_each(|chain| clock.block_until(chain.present_returns_at(), chain));
        if self.acquires_ahead && self.display.vsync {
            self.time.wait_for_display(&mut || acquire(&self.chain));
        }
        shown
    }
}
