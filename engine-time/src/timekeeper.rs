use std::time::Duration;

use engine_core::render::Presentation;
use engine_core::time::{
    FrameCap, FrameStats, MAX_TIME_SCALE, NextFrame, RunStats, Step, Tick, Time, TimeSystem,
};
use engine_core::window::{Caller, Display};
use engine_core::{Config, Subsystem, warn_once};

use crate::accumulator::Accumulator;
use crate::stats::Stats;

/// The step cap always covers this many frame periods, so that only a stall drops time.
const PERIODS_COVERED: f64 = 2.0;

/// What a [`Pace`] finds at the start of a frame.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// What the game's clocks should advance by.
    pub tick: Tick,
    /// The time since the previous frame as it was measured, if there was one. For the statistics.
    pub interval: Option<Duration>,
}

/// Where frames come from: the only part of timing that may touch a real clock.
pub trait Pace {
    /// Whether it gives intervals. If not, the statistics are of the ticks, which may be a replay's.
    const MEASURES: bool = true;

    /// Starts a frame.
    fn read(&mut self, cap: FrameCap, display: &Display) -> Reading;
    /// See [`TimeSystem::wait_for_display`].
    fn wait_for_display(&mut self, acquire: &mut dyn FnMut() -> bool) {
        acquire();
    }
    /// Waits until the next frame should start.
    fn wait(&mut self, _cap: FrameCap, _presentation: Presentation) {}
    /// See [`TimeSystem::schedule`].
    fn schedule(&mut self, cap: FrameCap, presentation: Presentation, _caller: Caller) -> NextFrame {
        self.wait(cap, presentation);
        NextFrame::AtCall
    }
    /// Frames so far that were more than one period late.
    fn stalls(&self) -> u64 {
        0
    }
}

/// The time subsystem. All that a game reads from it, but the statistics, follows from the ticks
/// that it is given and from the game's own calls.
pub struct Timekeeper<P> {
    pace: P,
    stats: Stats,
    accumulator: Accumulator,
    physics_hz: u32,
    max_steps_per_frame: u32,
    /// Dropped steps would let a script run ahead of the game, so for one the clock leaves their time out.
    is_scripted: bool,

    frame_cap: FrameCap,
    scale: f32,
    paused: bool,

    tick: Tick,
    measured: Tick,
    elapsed: Duration,
    in_step: bool,
    steps: u64,
    /// From a restore until the next step that is due.
    restored: bool,
    /// How much of this frame's cap on steps is used up, from 0 to 1. A share and not a count,
    /// because a fixed hook that changes the scale changes the cap.
    cap_used: f64,
    dropped_steps: u64,
}

impl<P: Pace> Timekeeper<P> {
    /// Keeps time for frames that come from `pace`. `config` must have passed [`Config::check`].
    pub fn with_pace(config: &Config, pace: P) -> Self {
        Self {
            pace,
            stats: Stats::default(),
            accumulator: Accumulator::new(config.physics_hz),
            physics_hz: config.physics_hz,
            max_steps_per_frame: config.max_steps_per_frame,
            is_scripted: config.script.is_some(),
            frame_cap: config.frame_cap,
            scale: 1.0,
            paused: false,
            tick: Tick::default(),
            measured: Tick::default(),
            elapsed: Duration::ZERO,
            in_step: false,
            steps: 0,
            restored: false,
            cap_used: 0.0,
            dropped_steps: 0,
        }
    }

    fn speed(&self) -> f32 {
        if self.paused { 0.0 } else { self.scale }
    }

    /// A replayed frame lasts as long as it did when it was recorded.
    fn cap_for_this_frame(&self) -> FrameCap {
        let (slowest, fastest) = FrameCap::RATES.into_inner();
        let recorded = FrameCap::Fixed(self.tick.delta.as_secs_f64().recip().clamp(slowest, fastest));
        if self.tick == self.measured { self.frame_cap } else { recorded }
    }

    fn step_cap(&self) -> u32 {
        // A tick may come from a file, and must not be able to lift the cap without bound.
        let period = self.tick.period.as_secs_f64().min(1.0 / FrameCap::RATES.start());
        let steps_per_period = period * f64::from(self.speed()) * f64::from(self.physics_hz);
        self.max_steps_per_frame.max((PERIODS_COVERED * steps_per_period).round() as u32)
    }
}

impl<P> Subsystem for Timekeeper<P> {}

impl<P: Pace> Time for Timekeeper<P> {
    fn delta(&self) -> f32 {
        let hz = self.physics_hz as f32;
        if self.in_step {
            return 1.0 / hz;
        }
        // What the steps will drop is left out here too, so effects do not leap ahead of the world.
        (self.unscaled_delta() * self.speed()).min(self.step_cap() as f32 / hz)
    }

    fn unscaled_delta(&self) -> f32 {
        self.tick.delta.as_secs_f32()
    }

    fn elapsed(&self) -> Duration {
        self.elapsed
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn blend(&self) -> f32 {
        // Moving on towards the next step would make bodies quiver while a rewind is held.
        if self.restored { 1.0 } else { self.accumulator.fraction() }
    }

    fn is_paused(&self) -> bool {
        self.paused
    }

    fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    fn scale(&self) -> f32 {
        self.scale
    }

    fn set_scale(&mut self, scale: f32) {
        if (0.0..=MAX_TIME_SCALE).contains(&scale) {
            self.scale = scale;
        } else {
            warn_once!(about: "", "set_scale was refused: the scale is {scale}, but must be 0 to {MAX_TIME_SCALE}");
        }
    }

    fn frame_cap(&self) -> FrameCap {
        self.frame_cap
    }

    fn set_frame_cap(&mut self, cap: FrameCap) {
        match cap.check() {
            Ok(()) => self.frame_cap = cap,
            Err(fault) => warn_once!(about: "", "set_frame_cap was refused: {fault}"),
        }
    }

    fn stats(&self) -> FrameStats {
        self.stats.last_second
    }
}

impl<P: Pace> TimeSystem for Timekeeper<P> {
    fn measure(&mut self, display: &Display) -> Tick {
        let reading = self.pace.read(self.frame_cap, display);
        if let Some(interval) = reading.interval {
            self.stats.add(interval);
        }
        self.measured = reading.tick;
        if self.is_scripted {
            let steps_a_second = f64::from(self.physics_hz) * f64::from(self.speed().max(1.0));
            let covered =
                Duration::from_micros((1e6 * f64::from(self.max_steps_per_frame) / steps_a_second) as u64);
            self.measured.delta =
                reading.tick.delta.min(covered.max(reading.tick.period.mul_f64(PERIODS_COVERED)));
        }
        self.measured
    }

    fn update(&mut self, tick: Tick) {
        // A replay has empty ticks for the time that its window was hidden.
        if !P::MEASURES && (tick == self.measured || !tick.delta.is_zero()) {
            self.stats.add(tick.delta);
        }
        self.tick = tick;
        self.elapsed = self.elapsed.saturating_add(tick.delta);
        self.cap_used = 0.0;
    }

    fn begin_step(&mut self) -> Option<Step> {
        let share = 1.0 / f64::from(self.step_cap());
        if self.cap_used + share / 2.0 < 1.0
            && let Some(ends_at) = self.accumulator.next_step(self.elapsed, self.speed())
        {
            self.cap_used += share;
            self.restored = false;
            self.in_step = true;
            return Some(Step { ends_at });
        }
        let dropped = self.accumulator.skip_to(self.elapsed, self.speed());
        self.dropped_steps = self.dropped_steps.saturating_add(dropped);
        None
    }

    fn begin_extra_step(&mut self) {
        self.in_step = true;
    }

    fn end_step(&mut self) {
        self.in_step = false;
        self.steps += 1;
    }

    fn correct_steps(&mut self, steps: u64) {
        self.steps = steps;
    }

    fn set_steps(&mut self, steps: u64) {
        self.steps = steps;
        self.restored = true;
    }

    fn wait_for_display(&mut self, acquire: &mut dyn FnMut() -> bool) {
        self.pace.wait_for_display(acquire);
    }

    fn wait(&mut self, presentation: Presentation) {
        self.pace.wait(self.cap_for_this_frame(), presentation);
    }

    fn schedule(&mut self, presentation: Presentation, caller: Caller) -> NextFrame {
        self.pace.schedule(self.cap_for_this_frame(), presentation, caller)
    }

    fn run_stats(&self) -> RunStats {
        let frames = self.stats.run.stats();
        RunStats { frames, dropped_steps: self.dropped_steps, stalls: self.pace.stalls() }
    }
}
