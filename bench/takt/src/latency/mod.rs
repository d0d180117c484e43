//! From reading input to the refresh that shows it, for our loop and for a plain one.
//!
//! The plain loop gets its image when it draws, and is paced by vsync and the limiter's backstop alone.

// The simulated machine of engine-time's tests.
#[allow(dead_code)]
#[path = "../../../../engine-time/tests/time/rig.rs"]
mod rig;
#[allow(dead_code)]
#[path = "../../../../engine-time/tests/time/swap_chain.rs"]
mod swap_chain;
pub mod weston;

use rig::{Frame, Rig};
use scenes::{argument, report};
use swap_chain::{Api, SwapChain};

const HZ: f64 = 60.0;
const PERIOD_MS: f64 = 1e3 / HZ;

/// `latency WORK WHOSE`: a simulated minute on each swap chain.
pub fn simulate() {
    let (work, gpu_work) = match argument::<String>(2).as_str() {
        "steady" => (2.0..2.0, 1.0),
        "varying" => (1.0..12.0, 1.0),
        _ => (2.0..2.0, 20.0),
    };
    for api in [Api::Vulkan { images: 3 }, Api::Dx12 { latency: 2 }, Api::Metal { drawables: 3 }] {
        let mut chain = SwapChain::new(api, HZ);
        chain.gpu_work = gpu_work;
        let mut rig = Rig::on(chain);
        rig.acquires_ahead = is_ours();
        let frames = rig.run_with(60.0, |rig| rig.machine().random(work.clone()));
        report("lag", [Frame::mean_lag(&frames) / PERIOD_MS]);
        report("missed", [Frame::missed_refreshes(&frames, PERIOD_MS)]);
    }
}

fn is_ours() -> bool {
    argument::<String>(3) == "takt"
}
