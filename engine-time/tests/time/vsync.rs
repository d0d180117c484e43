use engine_core::Config;
use engine_core::time::{FrameCap, Time, TimeSystem};

use crate::rig::{Frame, Rig, assert_near, in_ms};
use crate::swap_chain::{Api, SwapChain};

/// On a monitor of `hz` that claims to be `claimed`, where the loop wakes within ±1.5 ms.
fn rig(frame_cap: FrameCap, hz: f64, claimed: Option<f64>, queue: usize) -> Rig {
    let mut rig = Rig::new(&Config { frame_cap, ..Config::default() });
    rig.display.vsync = true;
    rig.display.refresh_hz = claimed;
    rig.chain.insert(SwapChain::new(Api::Dx12 { latency: queue + 1 }, hz)).noise = 0.0..3.0;
    rig
}

#[track_caller]
fn assert_shown_every(frames: &[Frame], interval: f64) {
    frames.windows(2).for_each(|pair| assert_near(pair[1].shown - pair[0].shown, interval, 1e-3));
}

#[test]
fn noisy_timestamps_give_a_steady_delta_that_follows_the_clock() {
    let mut rig = rig(FrameCap::Display, 60.0, Some(60.0), 0);
    let mut sum = 0.0;
    for frame in &rig.run(600.0)[1..] {
        assert_near(in_ms(frame.tick.delta), 16.67, 0.1);
        sum += in_ms(frame.tick.delta);
        assert_near(sum, frame.start, 16.67);
    }
}

#[test]
fn a_display_that_rounds_its_rate_gives_even_motion_and_the_true_number_of_steps() {
    let mut rig = rig(FrameCap::Display, 59.94, Some(60.0), 0);
    let frames = rig.run(600.0);
    for pair in frames.windows(2) {
        assert_near((pair[1].drawn_at - pair[0].drawn_at) / (120.0 / 59.94), 1.0, 0.01);
    }
    assert_near(rig.time.steps() as f64 + rig.frame().steps as f64, 72_000.0, 1.0);
}

#[test]
fn the_delta_settles_whatever_the_display_claims_and_the_driver_queues() {
    for (hz, claimed, queue) in [(59.94, 59.0, 0), (60.0, 60.0, 2), (143.98, 143.0, 3), (50.0, 60.0, 1)] {
        let mut rig = rig(FrameCap::Display, hz, Some(claimed), queue);
        rig.run(10.0);
        let frames = rig.run(60.0);
        assert_shown_every(&frames, 1e3 / hz);
        frames.iter().for_each(|frame| assert_near(in_ms(frame.tick.delta), 1e3 / hz, 0.1));
    }
}

#[test]
fn a_missed_refresh_is_given_to_the_game_at_once() {
    let mut rig = rig(FrameCap::Display, 60.0, Some(60.0), 0);
    rig.run(5.0);
    rig.work = 20.0;
    rig.frame();
    rig.work = 2.0;
    assert_near(in_ms(rig.frame().tick.delta), 33.3, 3.0);
    rig.run(5.0).iter().for_each(|frame| assert_near(in_ms(frame.tick.delta), 16.67, 0.2));
}

#[test]
fn the_smoothed_clock_stays_near_the_real_one_under_any_load() {
    let mut rig = rig(FrameCap::Uncapped, 60.0, Some(60.0), 0);
    rig.chain = None;
    for count in 0..20_000_u32 {
        let (base, spread) = (f64::from(count / 100 % 7 * 4), f64::from(count / 700 % 4 * 8));
        rig.work = base + spread * f64::from(count * 37 % 11) / 11.0;
        let start = rig.frame().start;
        assert_near(in_ms(rig.time.elapsed()), start, 0.75 * 48.0);
    }
}

#[test]
fn caps_never_fight_a_vsync_that_works() {
    for (queue, phase) in [0, 2].into_iter().flat_map(|queue| [0.0, 5.0, 11.0].map(|phase| (queue, phase))) {
        let run = |fps, hz| {
            let mut rig = rig(FrameCap::Fixed(fps), hz, Some(hz), queue);
            rig.pass(phase);
            rig.run(60.0)
        };
        assert_shown_every(&run(30.0, 60.0), 1e3 / 30.0);
        assert_shown_every(&run(30.0, 59.94), 2e3 / 59.94);
        assert_near(run(50.0, 60.0).len() as f64, 3000.0, 1.0);
        assert_shown_every(&run(60.0, 60.0), 1e3 / 60.0);
        assert_shown_every(&run(60.0, 60.05), 1e3 / 60.05);
        assert_shown_every(&run(61.0, 60.0), 1e3 / 60.0);
    }
}

#[test]
fn the_default_cap_follows_the_display() {
    let mut rig = rig(FrameCap::Display, 60.0, Some(60.0), 0);
    rig.run(5.0);
    rig.chain.as_mut().unwrap().hz = 120.0;
    rig.display.refresh_hz = Some(120.0);
    rig.run(0.1);
    let frames = rig.run(5.0);
    assert_shown_every(&frames, 1e3 / 120.0);
    frames.iter().for_each(|frame| assert_near(in_ms(frame.tick.delta), 8.33, 0.1));
}

#[test]
fn the_limiter_takes_over_from_a_vsync_that_does_not_work() {
    for (claimed, fps, extra_frames) in [(Some(75.0), 75.0, 7.0), (None, 60.0, 1.0), (Some(0.0), 60.0, 1.0)] {
        let mut rig = rig(FrameCap::Display, 60.0, claimed, 0);
        rig.chain = None;
        assert_near(rig.run(2.0).len() as f64, 2.0 * fps, extra_frames);
        rig.run(10.0).iter().for_each(|frame| assert_near(frame.length, 1e3 / fps, 0.05));
        assert_eq!(rig.time.run_stats().stalls, 0);
    }
}

#[test]
fn turning_vsync_off_and_on_hands_the_pace_over() {
    let mut rig = rig(FrameCap::Display, 59.94, Some(59.0), 0);
    let monitor = rig.chain.take();
    rig.display.vsync = false;
    rig.run(5.0).iter().for_each(|frame| assert_near(frame.length, 1e3 / 59.0, 0.1));
    (rig.chain, rig.display.vsync) = (monitor, true);
    assert_shown_every(&rig.run(5.0), 1e3 / 59.94);
}
