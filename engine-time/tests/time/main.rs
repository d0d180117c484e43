//! Timing, on a simulated clock and display. Real time is measured in `bench/`.

mod lag;
mod limiter;
mod rig;
mod stats;
mod steps;
mod swap_chain;
mod vsync;

use engine_core::testing::contracts;
use engine_time::{ManualTime, RealTime};

#[test]
fn real_time_keeps_the_contract() {
    contracts::time(|config| Box::new(RealTime::new(config)));
}

#[test]
fn manual_time_keeps_the_contract() {
    contracts::time(|config| Box::new(ManualTime::new(config)));
}
