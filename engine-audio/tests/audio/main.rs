//! Mixes offline, through the code that feeds a device, and measures the samples.

mod acoustics;
mod allocation;
mod contract;
#[cfg(target_os = "linux")]
mod device;
mod files;
mod music;
mod places;
mod signal;
mod sounds;
