use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use engine_core::Result;
use engine_core::net::Match;

use super::{Peer, Transport};

struct Udp {
    socket: UdpSocket,
    host: SocketAddr,
    /// As large as any datagram, since Windows makes an error of one that does not fit.
    buffer: Vec<u8>,
}

pub fn open(plan: &Match) -> io::Result<(Box<dyn Transport>, String)> {
    // Of a name's addresses, both ends must pick the same one.
    let host = plan.address.to_socket_addrs()?.min().ok_or(ErrorKind::AddrNotAvailable)?;
    let socket = UdpSocket::bind(match host {
        _ if plan.room_for.is_some() => host,
        _ if host.ip().is_loopback() => SocketAddr::new(host.ip(), 0),
        SocketAddr::V4(_) => (Ipv4Addr::UNSPECIFIED, 0).into(),
        SocketAddr::V6(_) => (Ipv6Addr::UNSPECIFIED, 0).into(),
    })?;
    socket.set_nonblocking(true)?;
    let host = if plan.room_for.is_some() { socket.local_addr()? } else { host };
    Ok((Box::new(Udp { socket, host, buffer: vec![0; 1 << 16] }), host.to_string()))
}

impl Transport for Udp {
    fn send(&mut self, to: Option<Peer>, packet: &[u8]) {
        // What cannot be sent is lost like any other packet, and silence ends a match.
        let _ = self
            .socket
            .send_to(packet, if let Some(Peer::Socket(address)) = to { address } else { self.host });
    }

    fn receive(&mut self) -> Result<Option<(Peer, &[u8])>> {
        match self.socket.recv_from(&mut self.buffer) {
            Ok((length, from)) => Ok(Some((Peer::Socket(from), &self.buffer[..length]))),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            // Windows reports here that an earlier packet found nobody listening. More may be waiting.
            Err(_) => Ok(Some((Peer::Socket(self.host), &[]))),
        }
    }
}
