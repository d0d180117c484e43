use std::sync::mpsc::{Receiver, channel};

use engine_core::Result;
use engine_core::net::Match;
use matchbox_socket::{Packet, PeerId, RtcIceServerConfig, WebRtcSocket};

use super::{Peer, Transport};

/// Everyone at one address of a matchbox signalling server.
pub struct Room {
    socket: WebRtcSocket,
    address: String,
    failure: Receiver<String>,
    arrived: std::vec::IntoIter<(PeerId, Packet)>,
    latest: Packet,
}

impl Room {
    pub fn open(plan: &Match) -> Self {
        // matchbox would otherwise ask Google's servers.
        let ice = RtcIceServerConfig {
            urls: plan.stun.iter().cloned().collect(),
            username: None,
            credential: None,
        };
        let (socket, run) =
            WebRtcSocket::builder(&plan.address).ice_server(ice).add_unreliable_channel().build();
        let (report, failure) = channel();
        let run = async move {
            if let Err(cause) = run.await {
                let _ = report.send(cause.to_string());
            }
        };
        #[cfg(target_family = "wasm")]
        wasm_bindgen_futures::spawn_local(run);
        #[cfg(not(target_family = "wasm"))]
        std::thread::spawn(|| pollster::block_on(run));
        Self {
            socket,
            address: plan.address.clone(),
            failure,
            arrived: Default::default(),
            latest: Packet::default(),
        }
    }
}

/// A goodbye has only been queued for another thread, and the process may be about to end.
#[cfg(not(target_family = "wasm"))]
impl Drop for Room {
    fn drop(&mut self) {
        if self.socket.connected_peers().next().is_some() {
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
    }
}

impl Transport for Room {
    fn send(&mut self, to: Option<Peer>, packet: &[u8]) {
        let is_meant = |peer: &PeerId| to.is_none_or(|to| to == Peer::Id(peer.0.as_u128()));
        for peer in self.socket.connected_peers().filter(is_meant).collect::<Vec<_>>() {
            let _ = self.socket.channel_mut(0).try_send(Packet::copy_from_slice(packet), peer);
        }
    }

    fn receive(&mut self) -> Result<Option<(Peer, &[u8])>> {
        if self.arrived.len() == 0 {
            let _ = self.socket.try_update_peers();
            self.arrived = self.socket.channel_mut(0).receive().into_iter();
        }
        let Some((from, packet)) = self.arrived.next() else {
            return self
                .failure
                .try_recv()
                .map_or(Ok(None), |cause| Err(format!("cannot meet in {}: {cause}", self.address).into()));
        };
        self.latest = packet;
        Ok(Some((Peer::Id(from.0.as_u128()), &self.latest)))
    }
}
