use std::time::Duration;

use engine_core::input::PadId;
use engine_core::{Config, TimedEvent};

/// Where pad events come from. Dead zones, players and edges are all dealt with behind it.
pub trait Pads {
    /// Opens the devices. Finding no support for pads is not an error.
    fn open(config: &Config) -> Self;
    /// Appends what has happened since the last call.
    fn poll(&mut self, events: &mut Vec<TimedEvent>);
    /// Shakes `pad`, if it is there, with a `strength` from 0 to 1.
    fn rumble(&mut self, pad: PadId, strength: f32, duration: Duration);
}

/// No pads at all.
pub struct NoPads;

impl Pads for NoPads {
    fn open(_: &Config) -> Self {
        Self
    }

    fn poll(&mut self, _: &mut Vec<TimedEvent>) {}

    fn rumble(&mut self, _: PadId, _: f32, _: Duration) {}
}
