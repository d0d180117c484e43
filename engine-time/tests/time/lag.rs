//! From reading input to the refresh that shows it.

use std::time::Duration;

use engine_core::Config;
use engine_core::render::Presentation;
use engine_core::time::{FrameCap, NextFrame, TimeSystem};
use engine_core::window::Caller;

use crate::rig::{Frame, Rig, assert_near, in_ms};
use crate::swap_chain::{Api, SwapChain};

const PERIOD: f64 = 1e3 / 60.0;
const APIS: [Api; 3] = [Api::Vulkan { images: 3 }, Api::Dx12 { latency: 2 }, Api::Metal { drawables: 3 }];

/// A minute of a loop that acquires when it draws, and a minute of ours, each after three seconds to settle.
fn both_ways(chain: &SwapChain, work: impl Fn(&mut Rig) -> f64) -> [Vec<Frame>; 2] {
    [false, true].map(|acquires_ahead| {
        let mut rig = Rig::on(chain.clone());
        rig.acquires_ahead = acquires_ahead;
        rig.run_with(3.0, &work);
        rig.run_with(60.0, &work)
    })
}

fn busy_gpu(api: Api, gpu_work: f64) -> SwapChain {
    let mut chain = SwapChain::new(api, 60.0);
    chain.gpu_work = gpu_work;
    chain
}

fn lag(frames: &[Frame]) -> f64 {
    Frame::mean_lag(frames) / PERIOD
}

fn missed(frames: &[Frame]) -> f64 {
    Frame::missed_refreshes(frames, PERIOD)
}

#[test]
fn input_is_shown_within_a_refresh_and_a_quarter_and_no_refresh_is_missed() {
    let steady: fn(&mut Rig) -> f64 = |_| 2.0;
    let varying = |rig: &mut Rig| rig.machine().random(1.0..12.0);
    let rare_spikes = |rig: &mut Rig| if rig.machine().random(0.0..1.0) < 0.002 { 14.0 } else { 2.0 };
    for api in APIS {
        for work in [steady, varying, rare_spikes] {
            let [plain, ours] = both_ways(&busy_gpu(api, 1.0), work);
            assert!(lag(&plain) > 2.5, "{api:?}: {}", lag(&plain));
            assert!(lag(&ours) < 1.25 && lag(&ours) < lag(&plain) / 2.0, "{api:?}: {}", lag(&ours));
            assert_eq!(missed(&ours), 0.0, "{api:?}");
            // However the starts move about, the game sees the display's even pace.
            ours.iter().for_each(|frame| assert_near(in_ms(frame.tick.delta), PERIOD, 0.1));
        }
    }
}

#[test]
fn heavy_frames_lose_no_rate() {
    for api in APIS {
        for (cpu, gpu) in [(2.0, 15.0), (15.0, 15.0), (2.0, 20.0), (12.0, 25.0), (2.0, 40.0), (20.0, 2.0)] {
            let [plain, ours] = both_ways(&busy_gpu(api, gpu), |_| cpu);
            assert!(ours.len() + 1 >= plain.len(), "{api:?} {cpu} {gpu}: {} of {}", ours.len(), plain.len());
            assert!(lag(&ours) <= lag(&plain) + 0.01, "{api:?} {cpu} {gpu}: {}", lag(&ours));
        }
    }
}

#[test]
fn frames_longer_than_a_refresh_are_missed_once_and_then_allowed_for() {
    let mut rig = Rig::on(busy_gpu(APIS[0], 1.0));
    rig.run(5.0);
    let spikes = |rig: &mut Rig| if rig.machine().random(0.0..1.0) < 0.02 { 25.0 } else { 2.0 };
    assert!(missed(&rig.run_with(10.0, spikes)) <= 1.0);
    rig.work = 2.0;
    rig.run(31.0);
    assert!(lag(&rig.run(5.0)) < 1.25, "the caution ends");
}

#[test]
fn a_chain_with_no_spare_refresh_is_timed_by_the_costliest_frames() {
    let varying = |rig: &mut Rig| rig.machine().random(1.0..8.0);
    let frames = Rig::on(busy_gpu(Api::Vulkan { images: 2 }, 1.0)).run_with(60.0, varying);
    assert!(missed(&frames) == 0.0 && lag(&frames) < 0.9, "{} {}", missed(&frames), lag(&frames));
}

#[test]
fn a_late_start_that_the_gpu_cannot_follow_is_tried_less_and_less_often() {
    let frames = Rig::on(busy_gpu(Api::Vulkan { images: 2 }, 10.0)).run(600.0);
    assert!(missed(&frames) <= 7.0, "{}", missed(&frames));
}

#[test]
fn a_longer_chain_or_one_that_waits_in_present_is_no_worse_for_it() {
    for (api, gain) in
        [(Api::Vulkan { images: 4 }, 1.5), (Api::Gl { queue: 0 }, 0.0), (Api::Gl { queue: 1 }, 0.0)]
    {
        let [plain, ours] = both_ways(&busy_gpu(api, 1.0), |_| 2.0);
        assert!(lag(&ours) <= lag(&plain) - gain + 0.01, "{api:?}: {} {}", lag(&ours), lag(&plain));
        assert_eq!(missed(&ours), 0.0);
    }
}

#[test]
fn a_slow_acquire_is_not_taken_for_the_display() {
    for cost in [0.5, 2.0, 5.0] {
        let mut rig = Rig::on(SwapChain::new(APIS[0], 60.0));
        (rig.chain, rig.acquire_cost) = (None, cost);
        rig.run(10.0);
        assert_near(rig.run(20.0).len() as f64, 1200.0, 1.0);
    }
}

/// Runs frames for `seconds` on a platform that calls at `hz`, and gives the time of each frame's start.
fn called(rig: &mut Rig, caller: Caller, hz: f64, seconds: f64) -> Vec<f64> {
    let (period, end, mut starts) = (1e3 / hz, rig.now() + seconds * 1e3, Vec::new());
    while rig.now() < end {
        starts.push(rig.now());
        let tick = rig.time.measure(&rig.display);
        rig.time.update(tick);
        rig.pass(rig.work);
        let (before, after) = match rig.time.schedule(Presentation::Shown, caller) {
            NextFrame::AtCall => (Duration::ZERO, Duration::ZERO),
            NextFrame::FirstCallAfter(rest) => (rest, Duration::ZERO),
            NextFrame::AfterCall(delay) => (Duration::ZERO, delay),
        };
        let call = ((rig.now() + in_ms(before)) / period).ceil() * period;
        rig.pass(call + in_ms(after) - rig.now());
    }
    starts
}

#[test]
fn under_a_compositor_a_frame_starts_as_late_as_its_cost_allows() {
    let mut rig = Rig::on(SwapChain::new(APIS[0], 60.0));
    for (work, most_lead) in [(2.0, PERIOD / 2.0), (7.0, PERIOD * 0.8)] {
        rig.work = work;
        let starts = called(&mut rig, Caller::Compositor, 60.0, 10.0);
        assert_near(starts.len() as f64, 600.0, 1.0);
        let lead = PERIOD - starts[starts.len() - 1] % PERIOD;
        assert!(work < lead && lead < most_lead, "{lead}");
    }
}

#[test]
fn a_page_keeps_a_cap_by_passing_up_calls_and_never_blocks() {
    for (cap, hz, fps) in [(30.0, 60.0, 30.0), (30.0, 59.94, 29.97), (60.0, 144.0, 60.0), (120.0, 60.0, 60.0)]
    {
        let mut rig = Rig::new(&Config { frame_cap: FrameCap::Fixed(cap), ..Config::default() });
        let starts = called(&mut rig, Caller::Page, hz, 60.0);
        assert_near(starts.len() as f64 / 60.0, fps, fps * 0.006);
        if cap == 30.0 {
            starts.windows(2).for_each(|pair| assert_near(pair[1] - pair[0], 1e3 / fps, 0.01));
        }
        assert_eq!(rig.machine().slept, 0.0);
    }
}
