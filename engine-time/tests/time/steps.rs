use std::time::Duration;

use engine_core::Config;
use engine_core::time::{FrameCap, Step, Tick, Time, TimeSystem};
use engine_time::ManualTime;

use crate::rig::{Rig, assert_near, capped, plain_display};

/// Runs one frame, with `hook` as the game's fixed hook.
pub fn frame(time: &mut ManualTime, mut hook: impl FnMut(&mut ManualTime, Step)) {
    let tick = time.measure(&plain_display());
    time.update(tick);
    while let Some(step) = time.begin_step() {
        hook(time, step);
        time.end_step();
    }
}

#[test]
fn manual_frames_add_up_exactly() {
    for (frame_cap, frames, seconds) in [
        (FrameCap::Display, 600, 10),
        (FrameCap::Uncapped, 600, 10),
        (FrameCap::Fixed(1.0), 10, 10),
        (FrameCap::Fixed(59.94), 5994, 100),
        (FrameCap::Fixed(144.0), 144 * 3600, 3600),
    ] {
        let mut time = ManualTime::new(&Config { frame_cap, ..Config::default() });
        (0..frames).for_each(|_| frame(&mut time, |_, _| {}));
        assert_eq!((time.elapsed(), time.steps()), (Duration::from_secs(seconds), 120 * seconds));
    }
}

#[test]
fn every_manual_frame_at_60_has_two_steps() {
    let mut time = ManualTime::new(&Config::default());
    for count in 1..=1000 {
        frame(&mut time, |_, _| {});
        assert_eq!(time.steps(), 2 * count);
    }
}

#[test]
fn steps_end_at_the_same_times_at_any_frame_rate_even_when_a_hook_changes_the_scale() {
    let ends = |fps| {
        let (mut time, mut ends) = (ManualTime::new(&capped(fps)), Vec::new());
        while ends.len() < 1200 {
            frame(&mut time, |time, step| {
                ends.push(step.ends_at);
                time.set_scale([1.0, 0.07, 4.0, 0.3, 20.0][ends.len() / 53 % 5]);
            });
        }
        assert_eq!(time.run_stats().dropped_steps, 0);
        ends.truncate(1200);
        ends
    };
    let expected = ends(60.0);
    assert_eq!(expected[2], Duration::from_millis(25));
    for fps in [10.0, 30.0, 59.94, 144.0, 1000.0] {
        assert!(ends(fps) == expected, "at {fps} FPS");
    }
}

#[test]
fn blended_motion_is_even_at_any_frame_rate() {
    for fps in [50.0, 60.0, 144.0, 240.0] {
        let frames = Rig::new(&capped(fps)).run(10.0);
        frames
            .windows(2)
            .for_each(|pair| assert_near(pair[1].drawn_at - pair[0].drawn_at, 120.0 / fps, 0.01));
    }
}

#[test]
fn scale_and_a_low_cap_change_the_number_of_steps_but_not_their_length() {
    for (scale, fps, steps) in [(0.0, 60, 0), (0.25, 60, 30), (4.0, 60, 480), (1.0, 10, 120), (4.0, 10, 480)]
    {
        let mut time = ManualTime::new(&capped(fps.into()));
        time.set_scale(scale);
        (0..fps).for_each(|_| frame(&mut time, |time, _| assert_eq!(time.delta(), 1.0 / 120.0)));
        assert_eq!((time.steps(), time.run_stats().dropped_steps), (steps, 0));
        assert_near(time.unscaled_delta().into(), 1.0 / f64::from(fps), 1e-6);
    }
}

#[test]
fn steps_too_slow_to_keep_up_are_capped_until_they_are_quick_again() {
    let config = capped(60.0);
    let mut rig = Rig::new(&config);
    rig.step_cost = 12.0;
    let most = rig.run(10.0).iter().map(|frame| frame.steps).max();
    assert_eq!(most, Some(config.max_steps_per_frame.into()));

    rig.step_cost = 1.0;
    rig.run(0.1);
    let dropped = rig.time.run_stats().dropped_steps;
    assert_near((rig.time.steps() + dropped) as f64, rig.time.elapsed().as_secs_f64() * 120.0, 1.0);
    let frames = rig.run(2.0);
    assert_near(frames.len() as f64, 120.0, 1.0);
    assert_near(frames.iter().map(|frame| frame.steps).sum::<u64>() as f64, 240.0, 2.0);
    assert_eq!(rig.time.run_stats().dropped_steps, dropped);
}

#[test]
fn a_long_stall_is_dropped_and_counted() {
    let config = capped(60.0);
    let mut rig = Rig::new(&config);
    rig.work = 5000.0;
    rig.frame();
    rig.work = 2.0;
    let cap = u64::from(config.max_steps_per_frame);
    assert_eq!(rig.frame().steps, cap);
    assert_eq!(rig.time.delta(), cap as f32 / 120.0);
    assert!(rig.run(1.0).iter().all(|frame| frame.steps <= 3 && frame.length > 16.0));
    let run = rig.time.run_stats();
    assert_eq!((run.dropped_steps, run.stalls), (600 - cap, 1));
}

#[test]
fn a_stall_does_not_let_a_script_run_ahead_of_the_steps() {
    for scale in [1.0, 3.0] {
        let mut rig = Rig::new(&Config { script: Some("keys.txt".into()), ..capped(60.0) });
        rig.time.set_scale(scale);
        for work in [2.0, 5000.0, 2.0, 270.0, 2.0, 2.0] {
            rig.work = work;
            rig.frame();
        }
        assert_eq!(rig.time.run_stats().dropped_steps, 0);
        assert_near(
            rig.time.steps() as f64,
            rig.time.elapsed().as_secs_f64() * 120.0 * f64::from(scale),
            1.0,
        );
    }
}

#[test]
fn recorded_ticks_reproduce_a_real_run() {
    let mut rig = Rig::new(&capped(144.0));
    rig.machine().overshoot = 0.0..150.0;
    let mut replay = ManualTime::new(&Config::default());
    for frame in rig.run(20.0) {
        replay.update(frame.tick);
        while replay.begin_step().is_some() {
            replay.end_step();
        }
        assert_eq!(replay.steps() as f64 + f64::from(replay.blend()), frame.drawn_at);
    }
    assert!(replay.run_stats().dropped_steps > 0);
}

#[test]
fn an_absurd_tick_neither_panics_nor_hangs() {
    let mut time = ManualTime::new(&Config::default());
    for _ in 0..2 {
        time.update(Tick { delta: Duration::MAX, period: Duration::MAX });
        assert!(std::iter::from_fn(|| time.begin_step()).take(1000).count() <= 240);
    }
}
