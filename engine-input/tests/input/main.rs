//! Input through its public API, on a loop with exact 120 Hz steps.

mod actions;
mod edges;
mod formats;
mod pads;
mod rig;
mod scripts;
mod text;
mod touch;

use engine_core::testing::contracts;
use engine_input::{DeviceInput, ScriptedInput};

#[test]
fn scripted_input_keeps_the_contract() {
    contracts::input(|startup| Ok(Box::new(ScriptedInput::start(startup)?)));
}

#[test]
fn device_input_keeps_the_contract_with_or_without_pads() {
    contracts::input(|startup| Ok(Box::new(DeviceInput::start(startup)?)));
}
