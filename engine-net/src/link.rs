//! Sealed packets to and from the other machines.

use std::collections::BTreeMap;
use std::time::Duration;

use engine_core::{Random, Result};
use web_time::Instant;

use crate::message::{self, Message, PIECE_BYTES};
use crate::seal::{Seal, Seen};
use crate::transport::{BadNetwork, Peer, Transport};

/// Long enough for a hiccup of Wi-Fi, and short enough that nobody wonders.
const SILENCE: Duration = Duration::from_secs(4);
/// Packets leave at most this often: in every frame at 60 FPS.
const SEND_INTERVAL: Duration = Duration::from_millis(14);
/// A flood cannot hold a frame up for more than this many packets.
const MOST_PACKETS_A_FRAME: usize = 4096;
const MAX_PACKET_BYTES: usize = 8 << 10;
const IP_AND_UDP_HEADERS: u64 = 28;

/// Stands in the clear before a knock, so that a host can tell a wrong code from junk.
const KNOCK: &[u8] = b"TAKT?";
/// The answer to that, followed by the knocker's id. It is shorter than the knock, so it amplifies nothing.
const WRONG_CODE: &[u8] = b"TAKT!";

pub enum Arrival {
    /// With the sender's id.
    Messages(u64, Peer, Vec<Message>),
    /// A knock that this code does not open, and the answer to give.
    WrongKnock(Peer, Vec<u8>),
    /// Someone says that our code is wrong. Nothing proves who.
    WrongCode,
}

struct Remote {
    address: Peer,
    seen: Seen,
    heard: Instant,
    outbox: Vec<Message>,
}

pub struct Link {
    transport: Box<dyn Transport>,
    seal: Seal,
    remotes: BTreeMap<u64, Remote>,
    sent_at: Option<Instant>,
    pub bytes_sent: u64,
    bad_network: BadNetwork,
    dice: Random,
    delayed: Vec<(Instant, Option<Peer>, Vec<u8>)>,
}

impl Link {
    pub fn new(transport: Box<dyn Transport>, code: &str, bad_network: BadNetwork) -> Result<Self> {
        let seal = Seal::new(code)?;
        let (dice, remotes, delayed) = (Random::new(seal.id), BTreeMap::new(), Vec::new());
        Ok(Self { transport, seal, remotes, sent_at: None, bytes_sent: 0, bad_network, dice, delayed })
    }

    pub fn id(&self) -> u64 {
        self.seal.id
    }

    pub fn add(&mut self, id: u64, address: Peer) {
        self.remotes
            .insert(id, Remote { address, seen: Seen::default(), heard: Instant::now(), outbox: Vec::new() });
    }

    pub fn remove(&mut self, id: u64) {
        self.remotes.remove(&id);
    }

    pub fn find_silent(&self) -> Option<u64> {
        self.remotes.iter().find(|(_, remote)| remote.heard.elapsed() > SILENCE).map(|(id, _)| *id)
    }

    pub fn receive(&mut self) -> Result<Vec<Arrival>> {
        let mut arrivals = Vec::new();
        for _ in 0..MOST_PACKETS_A_FRAME {
            let Some((from, packet)) = self.transport.receive()? else { break };
            let knock = packet.strip_prefix(KNOCK);
            let sealed = Some(knock.unwrap_or(packet)).filter(|sealed| sealed.len() <= MAX_PACKET_BYTES);
            if let Some((id, count, bytes)) = sealed.and_then(|sealed| self.seal.open(sealed)) {
                if let Some(remote) = self.remotes.get_mut(&id) {
                    if !remote.seen.is_new(count) {
                        continue;
                    }
                    // A router may give a guest another port at any time.
                    (remote.address, remote.heard) = (from, Instant::now());
                }
                arrivals.extend(
                    (id != self.seal.id).then(|| Arrival::Messages(id, from, message::parse(&bytes))),
                );
            } else if let Some(id) = knock.filter(|knock| knock.len() > 28).and_then(<[u8]>::first_chunk::<8>)
            {
                if !arrivals.iter().any(|arrival| matches!(arrival, Arrival::WrongKnock(..))) {
                    arrivals.push(Arrival::WrongKnock(from, [WRONG_CODE, id].concat()));
                }
            } else if packet.strip_prefix(WRONG_CODE) == Some(&self.seal.id.to_le_bytes()) {
                arrivals.push(Arrival::WrongCode);
            }
        }
        Ok(arrivals)
    }

    /// Keeps a message for the next packet to a remote, in place of any that `is_outdated` by it.
    pub fn post(&mut self, to: u64, message: Message, is_outdated: impl Fn(&Message) -> bool) {
        if let Some(remote) = self.remotes.get_mut(&to) {
            remote.outbox.retain(|older| !is_outdated(older));
            remote.outbox.push(message);
        }
    }

    /// Sends a message at once, to someone who may not be a remote. Without an address it is a knock.
    pub fn send_now(&mut self, to: Option<Peer>, messages: &[Message]) {
        if let Some(sealed) = postcard::to_stdvec(messages).ok().and_then(|bytes| self.seal.close(&bytes)) {
            self.send_raw(to, if to.is_none() { [KNOCK, &sealed].concat() } else { sealed });
        }
    }

    pub fn send_raw(&mut self, to: Option<Peer>, packet: Vec<u8>) {
        self.bytes_sent += packet.len() as u64 + IP_AND_UDP_HEADERS;
        if !self.dice.chance(self.bad_network.loss) {
            // Half of the round trip, with enough jitter for packets to overtake each other.
            let delay = self.bad_network.lag.mul_f32(self.dice.range(0.4..0.6));
            self.delayed.push((Instant::now() + delay, to, packet));
        }
    }

    /// Sends what has been posted, unless a packet has only just left.
    pub fn flush(&mut self) {
        let now = Instant::now();
        if self.sent_at.is_none_or(|then| now - then >= SEND_INTERVAL) {
            self.sent_at = Some(now);
            let posted: Vec<_> = self
                .remotes
                .values_mut()
                .map(|remote| (remote.address, std::mem::take(&mut remote.outbox)))
                .collect();
            for (address, messages) in posted {
                let is_small = |message: &Message| !matches!(message, Message::Piece { bytes, .. } | Message::Rollback { bytes, .. } if bytes.len() > PIECE_BYTES / 4);
                for together in messages
                    .chunk_by(|one, next| is_small(one) && is_small(next))
                    .flat_map(|small| small.chunks(24))
                {
                    self.send_now(Some(address), together);
                }
            }
        }
        self.release(Some(now));
    }

    /// Says a last word to every remote, often enough that some of it arrives.
    pub fn send_last(&mut self, message: &Message) {
        for address in self.remotes.values().map(|remote| remote.address).collect::<Vec<_>>().repeat(6) {
            self.send_now(Some(address), std::slice::from_ref(message));
        }
        self.release(None);
    }

    fn release(&mut self, until: Option<Instant>) {
        for (_, to, packet) in
            self.delayed.extract_if(.., |(due, ..)| until.is_none_or(|until| *due <= until))
        {
            self.transport.send(to, &packet);
        }
    }
}
