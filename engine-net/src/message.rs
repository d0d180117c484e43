//! What machines tell each other. A packet holds a list of these, as postcard.

use engine_core::net::{Ending, Identity};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// A world travels in pieces of this size, each of which fits in one unfragmented datagram.
pub const PIECE_BYTES: usize = 1024;
pub const MAX_WORLD_BYTES: usize = 16 << 20;

/// The first three variants never change, so that any two versions can tell that they differ.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Message {
    /// A guest asks for a place. It must name the host, so that a knock from an earlier match opens nothing.
    Knock {
        host: Option<u64>,
        identity: Identity,
        players: u8,
    },
    /// The host's answer to a knock that did not name it.
    Door,
    Refusal {
        guest: u64,
        reason: String,
    },
    /// The host's heartbeat.
    Roster(Roster),
    /// A guest's heartbeat.
    Progress(Progress),
    Piece {
        round: u32,
        index: u32,
        bytes: ByteBuf,
    },
    /// One of GGRS's messages, between two machines of a round. The host passes it on.
    Rollback {
        round: u32,
        from: u8,
        to: u8,
        bytes: ByteBuf,
    },
    Goodbye {
        ending: Ending,
        agreed: u64,
    },
}

/// A match is played in rounds: each change of players starts one from the host's world.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub round: u32,
    /// Each machine's id, and a bit for each of its players. The host is first.
    pub machines: Vec<(u64, u8)>,
    pub room_for: u8,
    /// The size of this round's world and the step that it is of, once the host has it.
    pub world: Option<(u32, u64)>,
    pub agreed: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    pub round: u32,
    /// Pieces of the world to send.
    pub wanted: Vec<u32>,
    pub reached: u64,
    /// The steps and hashes that have not been agreed on yet.
    pub hashes: Vec<(u64, u64)>,
}

pub fn parse(bytes: &[u8]) -> Vec<Message> {
    postcard::from_bytes(bytes).unwrap_or_default()
}

/// Reads the inside of a packet as far as this crate's own code does.
pub fn parse_for_fuzzing(bytes: &[u8]) {
    for message in parse(bytes) {
        if let Message::Rollback { bytes, .. } = message {
            crate::rollback::parse(&bytes);
        }
    }
}
