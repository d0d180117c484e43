//! Online play as games see it, and the trait behind it.
//!
//! A game for local players needs none of this: `--host` and `--join` take it online. A menu does the same with
//! [`Net::start`].

mod corrections;
mod system;

pub use corrections::Corrections;
use serde::{Deserialize, Serialize};
pub use system::{Ending, Identity, NetSystem, Offline, Order, PackedInput};

use crate::Result;

/// The most players in a match.
pub const MAX_PLAYERS: usize = 4;

/// A match to host or to join.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Match {
    /// `host:port` for UDP, or a `ws://` or `wss://` room for WebRTC.
    pub address: String,
    /// The secret that every packet proves. A host without one makes one.
    pub code: String,
    /// For a host, how many players there is room for.
    pub room_for: Option<usize>,
    /// For a host, how many must be there before play begins. The rest may join late.
    pub start_with: usize,
    /// How many play at this machine.
    pub local_players: usize,
    /// A STUN server, through which WebRTC finds a way past routers.
    pub stun: Option<String>,
}

impl Match {
    /// Listens at `address`, and begins once `players` are there.
    pub fn host(address: &str, players: usize) -> Self {
        Self { room_for: Some(players), start_with: players, ..Self::join(address, "") }
    }

    /// Asks the host at `address` for a place.
    pub fn join(address: &str, code: &str) -> Self {
        let (address, code) = (address.trim().into(), code.into());
        Self { address, code, room_for: None, start_with: 2, local_players: 1, stun: None }
    }

    /// Refuses numbers that no match can have.
    pub fn check(&self) -> Result {
        let (room, Self { start_with, local_players, .. }) = (self.room_for.unwrap_or(MAX_PLAYERS), self);
        Err(if !(2..=MAX_PLAYERS).contains(&room) {
            format!("a match is for 2 to {MAX_PLAYERS} players, not {room}")
        } else if !(1..room).contains(local_players) {
            format!("1 to {} of {room} players can be at one machine, not {local_players}", room - 1)
        } else if !(2..=room).contains(start_with) {
            format!("a match for {room} can start with 2 to {room} players, not {start_with}")
        } else {
            return Ok(());
        }
        .into())
    }
}

/// How far a match has come. No step runs while it is `Connecting` or `Waiting`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// There is no match.
    #[default]
    Offline,
    /// The host has not answered yet.
    Connecting,
    /// For more players, or for everyone to have the world.
    Waiting,
    /// The match is on.
    Playing,
}

/// One player of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NetPlayer {
    /// Their number in `input.player(n)`, in the fixed hooks of every machine.
    pub number: usize,
    /// Whether they are at this machine.
    pub is_local: bool,
    /// The round trip to their machine, once it is known.
    pub ping_ms: Option<u32>,
}

/// What a menu shows of a match. It differs between machines, so keep it out of the fixed hooks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NetStatus {
    /// How far it has come.
    pub stage: Stage,
    /// Where the host listens.
    pub address: String,
    /// The code to give to those who join.
    pub code: String,
    /// Who is here, by number.
    pub players: Vec<NetPlayer>,
    /// How many players there is room for.
    pub room_for: usize,
    /// By how many steps this machine's input is put off.
    pub delay_steps: u32,
    /// Why the latest match ended, until play begins again.
    pub ending: Option<Ending>,
    /// The latest to join, leave or be turned away, in English.
    pub news: String,
}

impl NetStatus {
    /// The number in the fixed hooks of this machine's first (0) or a later player. Offline it is `local`
    /// itself, and in a match `None` if they have no place in it.
    pub fn number_of(&self, local: usize) -> Option<usize> {
        let mut here = self.players.iter().filter(|player| player.is_local).peekable();
        match here.peek() {
            Some(_) if self.stage != Stage::Offline => here.nth(local).map(|player| player.number),
            _ => Some(local),
        }
    }
}

/// Hosts, joins and leaves matches. Calls are served at the start of the next frame.
#[derive(Debug, Default)]
pub struct Net {
    /// Who is here, their ping, and why a match ended.
    pub status: NetStatus,
    /// `None` leaves.
    pub(crate) requests: Vec<Option<Match>>,
    pub(crate) corrections: Corrections,
    pub(crate) muted: bool,
}

impl Net {
    /// Whether this player is at this machine, as all are offline: for a camera or a listener. It differs
    /// between machines, so keep it out of the fixed hooks.
    pub fn is_local(&self, player: usize) -> bool {
        self.status.players.is_empty()
            || self.status.players.iter().any(|one| one.number == player && one.is_local)
    }

    /// Hosts or joins, in place of any match so far. A failure becomes the status's `ending`.
    pub fn start(&mut self, plan: Match) {
        self.requests.extend((!self.muted).then_some(Some(plan)));
    }

    /// Leaves the match. The game goes on offline, from the last step that was certain.
    pub fn leave(&mut self) {
        self.requests.extend((!self.muted).then_some(None));
    }
}
