use std::time::Duration;

use crate::Config;
use crate::render::Presentation;
use crate::testing::FakeWindow;
use crate::time::{FrameCap, Tick, TimeSystem};
use crate::window::WindowSystem;

/// The contract of [`TimeSystem`]. It feeds ticks of its own, as a replay does, so it hardly waits.
pub fn time(start: impl Fn(&Config) -> Box<dyn TimeSystem>) {
    let config = Config { physics_hz: 100, max_steps_per_frame: 8, ..Config::default() };
    let promises: [fn(&mut dyn TimeSystem); 8] = [
        the_remainder_carries_over,
        delta_answers_for_the_hook_that_asks,
        scale_changes_how_often_steps_run,
        a_pause_stops_the_rest_of_the_frame,
        steps_past_the_cap_are_dropped_and_counted,
        extra_steps_use_no_time,
        bad_values_are_refused,
        measuring_and_waiting_change_nothing_that_a_game_reads,
    ];
    for promise in promises {
        promise(&mut *start(&config));
    }
}

/// Advances by `ms`, runs the steps that are due, and returns when each ended, in milliseconds.
fn frame(time: &mut dyn TimeSystem, ms: u64) -> Vec<u128> {
    update(time, ms);
    std::iter::from_fn(|| time.begin_step().inspect(|_| time.end_step()))
        .map(|step| step.ends_at.as_millis())
        .collect()
}

fn update(time: &mut dyn TimeSystem, ms: u64) {
    time.update(Tick { delta: Duration::from_millis(ms), period: Duration::from_millis(20) });
}

#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 1e-6, "{actual} should be {expected}");
}

fn the_remainder_carries_over(time: &mut dyn TimeSystem) {
    assert!(frame(time, 4).is_empty());
    assert_near(time.blend(), 0.4);
    assert_eq!(frame(time, 21), [10, 20]);
    assert_near(time.blend(), 0.5);
    assert_eq!(frame(time, 5), [30]);
    assert_eq!((time.steps(), time.elapsed().as_millis()), (3, 30));
}

fn delta_answers_for_the_hook_that_asks(time: &mut dyn TimeSystem) {
    time.set_scale(0.5);
    update(time, 30);
    assert_near(time.delta(), 0.015);
    assert_near(time.unscaled_delta(), 0.03);
    assert!(time.begin_step().is_some());
    assert_near(time.delta(), 0.01);
    time.end_step();
    assert_near(time.delta(), 0.015);
}

fn scale_changes_how_often_steps_run(time: &mut dyn TimeSystem) {
    time.set_scale(0.5);
    assert_eq!(frame(time, 40), [20, 40]);
    time.set_scale(0.0);
    assert!(frame(time, 40).is_empty());
    time.set_scale(10.0);
    assert_eq!(frame(time, 20).len(), 20, "the cap on steps must grow with the scale");
}

fn a_pause_stops_the_rest_of_the_frame(time: &mut dyn TimeSystem) {
    update(time, 40);
    assert!(time.begin_step().is_some());
    time.set_paused(true);
    time.end_step();
    assert!(time.is_paused() && time.begin_step().is_none());
    assert!(frame(time, 50).is_empty());
    assert_near(time.delta(), 0.0);
    assert_near(time.unscaled_delta(), 0.05);
    time.set_paused(false);
    assert_eq!(frame(time, 10), [100], "paused time must not be made up for");
    assert_eq!(time.run_stats().dropped_steps, 0);
}

fn steps_past_the_cap_are_dropped_and_counted(time: &mut dyn TimeSystem) {
    assert_eq!(frame(time, 1005).len(), 8);
    assert_eq!(time.run_stats().dropped_steps, 92);
    assert_eq!(frame(time, 20), [1010, 1020]);
}

fn extra_steps_use_no_time(time: &mut dyn TimeSystem) {
    frame(time, 15);
    time.set_steps(40);
    time.begin_extra_step();
    assert_near(time.delta(), 0.01);
    time.end_step();
    assert_eq!((time.steps(), time.elapsed().as_millis()), (41, 15));
    assert_eq!(frame(time, 5), [20]);
}

fn bad_values_are_refused(time: &mut dyn TimeSystem) {
    time.set_scale(2.0);
    time.set_frame_cap(FrameCap::Fixed(59.94));
    for bad in [f32::NAN, f32::INFINITY, -1.0, 1e30] {
        time.set_scale(bad);
        time.set_frame_cap(FrameCap::Fixed(bad.into()));
    }
    assert_eq!((time.scale(), time.frame_cap()), (2.0, FrameCap::Fixed(59.94)));
}

fn measuring_and_waiting_change_nothing_that_a_game_reads(time: &mut dyn TimeSystem) {
    time.set_frame_cap(FrameCap::Fixed(1000.0));
    for end in [10, 20, 30] {
        time.measure(&FakeWindow::default().display());
        assert_eq!(frame(time, 10), [end]);
        time.wait(Presentation::Shown);
        assert_eq!(time.elapsed().as_millis(), end);
    }
}
