//! What a host and a guest both keep of a match.

use std::time::Duration;

use engine_core::net::{Ending, MAX_PLAYERS, NetPlayer, NetStatus, Order, Stage};
use web_time::Instant;

use crate::hashes::Hashes;
use crate::link::Link;
use crate::message::{Message, Roster};
use crate::rollback::{self, Rollback};

const HEARTBEAT: Duration = Duration::from_millis(100);

pub struct Table {
    pub link: Link,
    pub roster: Roster,
    /// Once this machine has the round's world.
    pub rollback: Option<Rollback>,
    pub hashes: Hashes,
    pub status: NetStatus,
    pub orders: Vec<Order>,
    physics_hz: u32,
    beat_at: Option<Instant>,
    /// Whether the simulation has been told of this round, and so reports its steps.
    is_begun: bool,
}

impl Table {
    pub fn new(link: Link, physics_hz: u32, status: NetStatus) -> Self {
        let (roster, hashes, orders) = Default::default();
        Self {
            link,
            roster,
            rollback: None,
            hashes,
            status,
            orders,
            physics_hz,
            beat_at: None,
            is_begun: false,
        }
    }

    pub fn is_heartbeat_due(&mut self) -> bool {
        let is_due = self.beat_at.is_none_or(|then| then.elapsed() >= HEARTBEAT);
        self.beat_at = if is_due { Some(Instant::now()) } else { self.beat_at };
        is_due
    }

    pub fn tell(&mut self, news: String) {
        if self.status.news != news {
            log::info!("{news}");
            self.status.news = news;
        }
    }

    /// Stops play until `roster` has a world.
    pub fn change_round(&mut self, roster: Roster) {
        (self.roster, self.rollback, self.hashes, self.beat_at) = (roster, None, Hashes::default(), None);
        (self.status.stage, self.status.room_for, self.is_begun) =
            (Stage::Waiting, self.roster.room_for.into(), false);
        self.list_players();
    }

    pub fn begin(&mut self, world: Vec<u8>, step: u64) -> Result<(), Ending> {
        let machines = &self.roster.machines;
        let own = machines.iter().position(|(id, _)| *id == self.link.id()).unwrap_or_default();
        self.rollback = Some(Rollback::new(machines.len(), own, step, self.physics_hz)?);
        self.orders.push(Order::Begin {
            world,
            step,
            seats: machines.iter().map(|(_, seats)| *seats).collect(),
            own,
        });
        Ok(())
    }

    pub fn reach(&mut self, step: u64, hash: Option<u64>) {
        if self.is_begun {
            self.hashes.reached = step;
            self.hashes.open.extend(hash.map(|hash| (step, hash)));
        }
    }

    pub fn agree(&mut self, step: u64) {
        if step > self.roster.agreed {
            self.roster.agreed = step;
            self.hashes.close_up_to(step);
            self.orders.push(Order::Agreed(step));
        }
    }

    pub fn poll(&mut self) {
        let Some(rollback) = &mut self.rollback else { return };
        // In the frame that is told to begin, the simulation may still report steps of the round before.
        let is_told = !self.orders.iter().any(|order| matches!(order, Order::Begin { .. }));
        if rollback.poll() && is_told && !self.is_begun {
            log::debug!("play begins, in round {}", self.roster.round);
            (self.status.stage, self.status.ending, self.is_begun) = (Stage::Playing, None, true);
        }
        let furthest = (0..self.roster.machines.len()).filter_map(|machine| rollback.ping_ms(machine)).max();
        rollback.follow_ping(furthest.unwrap_or(0), self.physics_hz);
        self.status.delay_steps = rollback.delay as u32;
        self.list_players();
    }

    fn list_players(&mut self) {
        let player = |number: usize| {
            let machine = self.roster.machines.iter().position(|(_, seats)| seats >> number & 1 == 1)?;
            let is_local = self.roster.machines[machine].0 == self.link.id();
            Some(NetPlayer {
                number,
                is_local,
                ping_ms: self.rollback.as_ref().and_then(|rollback| rollback.ping_ms(machine)),
            })
        };
        self.status.players.clear();
        self.status.players.extend((0..MAX_PLAYERS).filter_map(player));
    }

    /// Gives a message of GGRS's to this machine's session, or sends it on its way: a guest's go by the host.
    pub fn route(&mut self, round: u32, from: u8, to: u8, bytes: Vec<u8>) {
        let is_own =
            |machine: usize| self.roster.machines.get(machine).is_some_and(|(id, _)| *id == self.link.id());
        if round != self.roster.round {
            return;
        }
        if is_own(to.into()) {
            self.rollback.iter_mut().for_each(|rollback| rollback.deliver(from, &bytes));
        } else if let Some((next, _)) = self.roster.machines.get(if is_own(0) { to.into() } else { 0 }) {
            let is_outdated = |older: &Message| matches!(older, Message::Rollback { from: f, to: t, bytes: older, .. } if (*f, *t) == (from, to) && rollback::outdates(&bytes, older));
            self.link.post(
                *next,
                Message::Rollback { round, from, to, bytes: bytes.clone().into() },
                is_outdated,
            );
        }
    }

    pub fn send(&mut self) {
        if let Some((own, outgoing)) =
            self.rollback.as_mut().map(|rollback| (rollback.own, rollback.take_outgoing()))
        {
            outgoing.into_iter().for_each(|(to, bytes)| self.route(self.roster.round, own as u8, to, bytes));
        }
        self.link.flush();
    }

    pub fn say_goodbye(&mut self, ending: &Ending) {
        self.link.send_last(&Message::Goodbye { ending: ending.clone(), agreed: self.roster.agreed });
    }
}

/// Text from another machine, made fit for one line of a log or a menu.
pub fn tidy(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(200).collect()
}

/// "player 2" or "players 1, 2", as people count.
pub fn name_seats(seats: u8) -> String {
    let numbers: Vec<_> =
        (0..MAX_PLAYERS).filter(|seat| seats >> seat & 1 == 1).map(|seat| (seat + 1).to_string()).collect();
    format!("player{} {}", if numbers.len() == 1 { "" } else { "s" }, numbers.join(", "))
}
