use std::ops::Range;

use ciborium::Value;
use engine_core::physics::BodyId;
use engine_core::state::cbor;
use engine_core::tweaks::TweakId;
use engine_core::{Event, TimedEvent};
use serde::{Deserialize, Serialize};

use super::edit::BodyField;
use super::heirloom::Heirloom;

/// All that the inspector does to a run. Each enters as an event, so a recording repeats it.
/// Positions count the steps of the timeline.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    /// Gives the field at a path a value. The path has the part's name, then keys and indices.
    Set(Vec<Value>, Value),
    /// Changes a body.
    Body(BodyId, BodyField, f32),
    /// Gives a `tweak!` a value.
    Tweak(TweakId, f64),
    /// Stands still where it is.
    Hold,
    /// Stands still at a position.
    Seek(u64),
    /// Plays on with the input that the timeline has.
    Play,
    /// Sets the speed of that.
    Speed(f32),
    /// Forgets the future, and gives the steps back to the player.
    TakeOver,
    /// Plays a stretch again and again.
    Loop(Range<u64>),
    /// Unmarks it.
    EndLoop,
    /// Chooses the body whose path is traced through the loop.
    Follow(BodyId),
    /// Takes on the timeline of the process before.
    Inherit(Box<Heirloom>),
}

impl From<Order> for TimedEvent {
    fn from(order: Order) -> Self {
        Self { at: None, event: Event::Inspector(cbor::encode(&order).expect("an order is plain data")) }
    }
}
