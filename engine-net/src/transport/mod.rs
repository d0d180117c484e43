//! How packets travel.

mod udp;
#[cfg(feature = "webrtc")]
mod webrtc;

use std::net::SocketAddr;
use std::time::Duration;

use engine_core::Result;
use engine_core::net::Match;

/// Where a packet came from, and so where an answer goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peer {
    /// A UDP address.
    Socket(SocketAddr),
    /// Whatever another transport names its peers by.
    Id(u128),
}

/// Carries packets, any of which it may lose, repeat or reorder. Neither method waits.
pub trait Transport {
    /// Sends to a peer, or as `None` to wherever the host may be.
    fn send(&mut self, to: Option<Peer>, packet: &[u8]);
    /// The next packet that has arrived. An error ends the match.
    fn receive(&mut self) -> Result<Option<(Peer, &[u8])>>;
}

pub type Connect = Box<dyn FnMut(&Match) -> Result<(Box<dyn Transport>, String)>>;

/// What `--net-lag` and `--net-loss` ask for.
#[derive(Clone, Copy)]
pub struct BadNetwork {
    pub lag: Duration,
    pub loss: f32,
}

pub fn connect(plan: &Match) -> Result<(Box<dyn Transport>, String)> {
    if !plan.address.contains("://") {
        return udp::open(plan).map_err(|cause| {
            let verb = if plan.room_for.is_some() { "host at" } else { "join" };
            format!("cannot {verb} {}: {cause}", plan.address).into()
        });
    }
    #[cfg(feature = "webrtc")]
    return Ok((Box::new(webrtc::Room::open(plan)), plan.address.clone()));
    #[cfg(not(feature = "webrtc"))]
    Err(format!("cannot meet in {}: rooms need the feature `webrtc`", plan.address).into())
}
