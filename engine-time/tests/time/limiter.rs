use engine_core::Config;
use engine_core::render::Presentation;
use engine_core::time::{FrameCap, Time, TimeSystem};

use crate::rig::{Frame, Rig, assert_near, capped, in_ms};

const PERIOD: f64 = 1e3 / 60.0;

fn mean_spin(frames: &[Frame]) -> f64 {
    frames.iter().map(|frame| frame.spun).sum::<f64>() / frames.len() as f64
}

#[test]
fn overshoots_do_not_add_up() {
    for fps in [20.0, 59.94, 60.0, 144.0] {
        let mut rig = Rig::new(&capped(fps));
        rig.machine().overshoot = 0.1..2.0;
        let frames = rig.run(30.0);
        assert_near(frames.len() as f64, 30.0 * fps, 1.0);
        for (index, frame) in frames.iter().enumerate() {
            assert_near(frame.start - index as f64 * 1e3 / fps, 1.0, 1.000_01);
        }
    }
}

#[test]
fn nearly_all_frames_start_on_their_deadline() {
    // Also where every sleep is far too long, which costs no spinning once it is known.
    for overshoot in [0.05..0.15, 1.0..1.1] {
        let mut rig = Rig::new(&capped(60.0));
        rig.machine().overshoot = overshoot;
        let frames = rig.run(30.0);
        let exact = frames.iter().filter(|frame| (frame.length - PERIOD).abs() < 1e-5).count();
        assert!(exact >= frames.len() * 99 / 100, "{exact} of {}", frames.len());
    }
}

#[test]
fn spinning_stays_within_its_budget_when_sleeps_are_erratic() {
    for (fps, share) in [(60.0, 0.015), (240.0, 0.03)] {
        let mut rig = Rig::new(&capped(fps));
        rig.machine().overshoot = 0.1..2.0;
        let spin = mean_spin(&rig.run(30.0));
        assert!(spin > 0.0 && spin * fps / 1e3 < share, "{spin} ms a frame at {fps}");
    }
}

#[test]
fn one_long_overshoot_causes_no_burst_and_no_lasting_margin() {
    for (fps, short_frames, stalls) in [(60.0, 1, 0), (144.0, 0, 1)] {
        let mut rig = Rig::new(&capped(fps));
        let usual_spin = mean_spin(&rig.run(5.0));
        let usual = std::mem::replace(&mut rig.machine().overshoot, 15.0..15.0);
        rig.frame();
        rig.machine().overshoot = usual;

        let after = rig.run(2.0);
        assert_eq!(after.iter().filter(|frame| frame.length < 0.9e3 / fps).count(), short_frames);
        assert_eq!(rig.time.run_stats().stalls, stalls);
        assert_near(mean_spin(&rig.run(1.0)), usual_spin, 0.02);
    }
}

#[test]
fn a_margin_that_leaves_no_room_to_sleep_shrinks_again() {
    let mut rig = Rig::new(&capped(60.0));
    rig.machine().overshoot = 10.0..10.0;
    rig.run(3.0);
    rig.work = 8.0;
    rig.machine().overshoot = 0.05..0.15;
    rig.run(2.0);
    assert!(mean_spin(&rig.run(1.0)) < 0.2);
}

#[test]
fn slow_frames_never_sleep_yield_now_and_then_and_leave_no_debt() {
    for work in [17.0, 20.0, 30.0, 50.0] {
        let mut rig = Rig::new(&capped(60.0));
        rig.work = work;
        for count in 1..=100 {
            let frame = rig.frame();
            assert_eq!((frame.slept, frame.spun, frame.yielded), (0.0, 0.0, count % 16 == 0));
        }
        rig.work = 2.0;
        rig.run(1.0).iter().for_each(|frame| assert_near(frame.length, PERIOD, 0.1));
    }
}

#[test]
fn a_lone_late_frame_keeps_the_grid() {
    let mut rig = Rig::new(&capped(60.0));
    // The second frame is quick, yet still ends after its deadline.
    for work in [31.0, 4.0, 2.0] {
        rig.work = work;
        rig.frame();
    }
    assert_near(rig.now(), 3.0 * PERIOD, 1e-5);
    assert_eq!(rig.time.run_stats().stalls, 0);
}

#[test]
fn a_new_cap_applies_to_the_next_frame() {
    let mut rig = Rig::new(&Config::default());
    for (cap, length) in [
        (FrameCap::Display, PERIOD),
        (FrameCap::Fixed(10.0), 100.0),
        (FrameCap::Uncapped, 2.0),
        (FrameCap::Fixed(250.0), 4.0),
    ] {
        rig.time.set_frame_cap(cap);
        rig.run(1.0).iter().for_each(|frame| assert_near(frame.length, length, 0.1));
    }
}

#[test]
fn a_skipped_frame_rests_even_when_uncapped() {
    let mut rig = Rig::new(&Config { frame_cap: FrameCap::Uncapped, ..Config::default() });
    rig.presentation = Presentation::Skipped;
    assert!(rig.run(1.0).iter().all(|frame| frame.slept > 14.0));
}

#[test]
fn a_hidden_window_stops_the_clock_and_returns_without_a_trace() {
    let mut rig = Rig::new(&capped(60.0));
    rig.run(1.5);
    let elapsed = rig.time.elapsed();
    rig.display.visible = false;
    assert!(rig.run(60.0).iter().all(|frame| frame.slept >= 100.0 && frame.spun == 0.0));
    assert_eq!(rig.time.elapsed(), elapsed);

    rig.display.visible = true;
    for _ in 0..120 {
        let frame = rig.frame();
        assert!(frame.steps <= 3);
        assert_near(frame.length, PERIOD, 0.1);
        assert_near(rig.time.stats().fps, 60.0, 0.01);
    }
    let run = rig.time.run_stats();
    assert_eq!((run.stalls, run.dropped_steps), (0, 0));
    assert_near(run.frames.frame_ms.max, PERIOD, 0.1);
}

#[test]
fn ticks_are_whole_microseconds_and_lose_nothing() {
    let mut rig = Rig::new(&capped(144.0));
    rig.pass(5000.0);
    let frames = rig.run(60.0);
    assert!(frames.iter().all(|frame| frame.tick.delta.subsec_nanos() % 1000 == 0));
    assert_near(in_ms(rig.time.elapsed()), frames[frames.len() - 1].start - 5000.0, 0.001);
}
