//! Online matches. A host lets guests in, gives all of them its world, and passes on what they send each other.
//! GGRS decides which input is predicted and which is certain. Every packet is sealed with the match's code.
//!
//! ```
//! use engine_core::net::{Identity, Match, NetSystem, Stage};
//!
//! let mut net = engine_net::GgrsNet::new(&engine_core::Config::default());
//! net.open(&Match::host("127.0.0.1:0", 2), Identity::default());
//! assert_eq!(net.status().stage, Stage::Waiting);
//! ```

mod guest;
mod hashes;
mod host;
mod link;
mod message;
mod rollback;
mod seal;
mod table;
mod transport;

use engine_core::net::{Ending, Identity, Match, NetStatus, NetSystem, Order, PackedInput, Stage};
use engine_core::{Config, Result, Subsystem, catch_panic};
use guest::Guest;
use host::Host;
use link::Link;
#[doc(hidden)]
pub use message::parse_for_fuzzing;
use table::Table;
use transport::{BadNetwork, Connect};
pub use transport::{Peer, Transport};

/// Whether this build has a transport. A page has none without the feature `webrtc`.
pub const CAN_CONNECT: bool = cfg!(any(feature = "webrtc", not(target_family = "wasm")));

/// The network subsystem. It opens no socket until it is given a match.
pub struct GgrsNet {
    connect: Connect,
    bad_network: BadNetwork,
    physics_hz: u32,
    session: Option<(Role, Table)>,
    /// While there is no session.
    status: NetStatus,
    untold: Vec<Order>,
    bytes_sent_before: u64,
}

enum Role {
    Host(Host),
    Guest(Guest),
}

impl GgrsNet {
    /// Over UDP, or over WebRTC for a match whose address is a room.
    pub fn new(config: &Config) -> Self {
        Self::over(config, transport::connect)
    }

    /// Over a transport of your own. `connect` also returns the address to give to guests.
    pub fn over(
        config: &Config,
        connect: impl FnMut(&Match) -> Result<(Box<dyn Transport>, String)> + 'static,
    ) -> Self {
        Self {
            connect: Box::new(connect),
            bad_network: BadNetwork { lag: config.net_lag, loss: config.net_loss },
            physics_hz: config.physics_hz,
            session: None,
            status: NetStatus::default(),
            untold: Vec::new(),
            bytes_sent_before: 0,
        }
    }

    fn start(&mut self, plan: &Match, identity: Identity) -> Result<(Role, Table)> {
        plan.check()?;
        let code = if plan.room_for.is_some() && plan.code.is_empty() {
            seal::new_code()?
        } else {
            plan.code.clone()
        };
        let (transport, address) = (self.connect)(plan)?;
        let link = Link::new(transport, &code, self.bad_network)?;
        let mut table =
            Table::new(link, self.physics_hz, NetStatus { address, code, ..NetStatus::default() });
        let role = match plan.room_for {
            Some(room) => Role::Host(Host::new(room, plan, identity, &mut table)),
            None => Role::Guest(Guest::new(plan, identity, &mut table)),
        };
        Ok((role, table))
    }

    /// Runs `work` on the session, and ends the match if that says so. GGRS panics at input that no honest
    /// peer sends, which must cost the match and not the game.
    fn attempt(&mut self, work: impl FnOnce(&mut Role, &mut Table) -> std::result::Result<(), Ending>) {
        let Some((role, table)) = &mut self.session else { return };
        match catch_panic(|| Ok(work(role, table))) {
            Ok(Ok(())) => {}
            Ok(Err(ending)) => self.close(ending),
            Err(panic) => self.close(Ending::Failed(format!("the match broke down: {panic}"))),
        }
    }

    fn end(&mut self, ending: Ending) {
        self.status = NetStatus { ending: Some(ending.clone()), ..NetStatus::default() };
        self.untold.push(Order::End(ending));
    }
}

impl Subsystem for GgrsNet {
    fn shutdown(&mut self) {
        self.close(Ending::Left);
    }
}

impl NetSystem for GgrsNet {
    fn open(&mut self, plan: &Match, identity: Identity) {
        self.close(Ending::Left);
        match self.start(plan, identity) {
            Ok((role, table)) => {
                if let Role::Host(_) = role {
                    log::info!("hosting at {}, with the code {}", table.status.address, table.status.code);
                }
                self.session = Some((role, table));
            }
            Err(cause) => self.end(Ending::Failed(cause.to_string())),
        }
    }

    fn close(&mut self, ending: Ending) {
        if let Some((_, mut table)) = self.session.take() {
            table.say_goodbye(&ending);
            self.bytes_sent_before += table.link.bytes_sent;
            self.untold.append(&mut table.orders);
            self.end(ending);
        }
    }

    fn receive(&mut self, orders: &mut Vec<Order>) {
        self.attempt(|role, table| {
            match role {
                Role::Host(host) => host.update(table)?,
                Role::Guest(guest) => guest.update(table)?,
            }
            table.poll();
            Ok(())
        });
        orders.append(&mut self.untold);
        self.session.iter_mut().for_each(|(_, table)| orders.append(&mut table.orders));
    }

    fn status(&self) -> &NetStatus {
        self.session.as_ref().map_or(&self.status, |(_, table)| &table.status)
    }

    fn advance(&mut self, sample: &mut dyn FnMut(u64) -> PackedInput, orders: &mut Vec<Order>) {
        self.attempt(|_, table| match &mut table.rollback {
            Some(rollback) if table.status.stage == Stage::Playing && !table.hashes.is_full() => {
                rollback.advance(sample, orders)
            }
            _ => Ok(()),
        });
    }

    fn send(&mut self) {
        self.session.iter_mut().for_each(|(_, table)| table.send());
    }

    fn share(&mut self, world: Vec<u8>, step: u64) {
        self.attempt(|role, table| match role {
            Role::Host(host) => host.share(world, step, table),
            Role::Guest(_) => Ok(()),
        });
    }

    fn reach(&mut self, step: u64, hash: Option<u64>) {
        self.session.iter_mut().for_each(|(_, table)| table.reach(step, hash));
    }

    fn steps_ahead(&self) -> i32 {
        self.session
            .as_ref()
            .and_then(|(_, table)| table.rollback.as_ref())
            .map_or(0, rollback::Rollback::steps_ahead)
    }

    fn bytes_sent(&self) -> u64 {
        self.bytes_sent_before + self.session.as_ref().map_or(0, |(_, table)| table.link.bytes_sent)
    }
}
