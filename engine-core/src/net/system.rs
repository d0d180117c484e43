use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Match, NetStatus};
use crate::Subsystem;

/// What must be the same on every machine of a match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The game's id.
    pub game: String,
    /// Its version, the engine's, and all else that shapes a step.
    pub version: String,
    /// A digest of its files.
    pub assets: u64,
}

/// Why a match ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// This machine left.
    Left,
    /// The host left, or all of the host's guests did.
    OthersLeft,
    /// Nothing came from them for some seconds.
    ConnectionLost,
    /// The host never answered.
    NoAnswer,
    /// The host turned this machine away, for this reason.
    Refused(String),
    /// The machines' simulations differed after this step.
    Desync(u64),
    /// Anything else, such as a busy port.
    Failed(String),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Left => f.write_str("you left the match"),
            Self::OthersLeft => f.write_str("the other side left the match"),
            Self::ConnectionLost => f.write_str("the connection was lost"),
            Self::NoAnswer => f.write_str("the host does not answer"),
            Self::Refused(reason) => write!(f, "the host refused: {reason}"),
            Self::Desync(step) => write!(f, "the games went out of sync by step {step}"),
            Self::Failed(cause) => f.write_str(cause),
        }
    }
}

/// One machine's input for one step. Only the engine's tools can read it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedInput {
    /// What is likely to be the same in the next step.
    pub held: Vec<u8>,
    /// What is not: presses, releases and movement.
    pub once: Vec<u8>,
}

impl PackedInput {
    /// The most bytes in each half.
    pub const MOST_BYTES: usize = 96;
}

/// What a match asks of the simulation. Steps count from the match's start. Recordings store these, so
/// variants are only ever appended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// For a host: go back to the last confirmed step, and [`share`](NetSystem::share) the world.
    Share,
    /// Load this world, and play on from it.
    Begin {
        /// What the host shared.
        world: Vec<u8>,
        /// How many steps the match had by then.
        step: u64,
        /// For each machine, a bit for each of its players.
        seats: Vec<u8>,
        /// Which of those machines this is.
        own: usize,
    },
    /// Each machine's input for a step, known or predicted. It replaces any that was given before.
    Inputs(u64, Vec<PackedInput>),
    /// The input of all steps before this one is certain.
    Confirmed(u64),
    /// Every machine has run this many steps with certain input, and their hashes agree so far.
    Agreed(u64),
    /// Go back to the last confirmed step: the match has ended.
    End(Ending),
}

/// Matches, as the loop drives them. Each frame calls `receive`, then `advance` for each step that is due,
/// then `send`.
#[expect(unused_variables, reason = "the names document the methods")]
pub trait NetSystem: Subsystem {
    /// Hosts or joins, in place of any match so far. Nothing listens or is sent before this.
    fn open(&mut self, plan: &Match, identity: Identity);
    /// Ends the match here, and tells the others why.
    fn close(&mut self, ending: Ending);
    /// Reads what has arrived.
    fn receive(&mut self, orders: &mut Vec<Order>);
    /// How it stands.
    fn status(&self) -> &NetStatus;

    /// Moves on by a step, unless the others are too far behind. `sample` gives this machine's input for a
    /// step, and is asked for each step in order, at most once.
    fn advance(&mut self, sample: &mut dyn FnMut(u64) -> PackedInput, orders: &mut Vec<Order>) {}
    /// Sends what is waiting.
    fn send(&mut self) {}
    /// Answers [`Order::Share`] with the world after `step` steps.
    fn share(&mut self, world: Vec<u8>, step: u64) {}
    /// Says that `step` steps have run with certain input, and perhaps gives the hash after them to compare.
    fn reach(&mut self, step: u64, hash: Option<u64>) {}
    /// By how many steps this machine is ahead of the others, or behind if it is negative.
    fn steps_ahead(&self) -> i32 {
        0
    }
    /// How many bytes it has sent, with those of the IP and UDP headers.
    fn bytes_sent(&self) -> u64 {
        0
    }
}

/// For a build with no way to connect: each match ends at once, and says so.
#[derive(Default)]
pub struct Offline {
    status: NetStatus,
    has_news: bool,
}

impl Subsystem for Offline {}

impl NetSystem for Offline {
    fn open(&mut self, _: &Match, _: Identity) {
        let cause = "this build cannot play online: a page needs the feature `webrtc`";
        (self.status.ending, self.has_news) = (Some(Ending::Failed(cause.into())), true);
    }

    fn close(&mut self, _: Ending) {}

    fn receive(&mut self, orders: &mut Vec<Order>) {
        if std::mem::take(&mut self.has_news) {
            orders.extend(self.status.ending.clone().map(Order::End));
        }
    }

    fn status(&self) -> &NetStatus {
        &self.status
    }
}
