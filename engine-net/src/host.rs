//! Lets guests in, starts each round, and compares everyone's hashes.

use std::collections::{BTreeMap, VecDeque};

use engine_core::net::{Ending, Identity, Match, Order};

use crate::hashes::Hashes;
use crate::link::Arrival;
use crate::message::{MAX_WORLD_BYTES, Message, PIECE_BYTES, Progress, Roster};
use crate::table::{Table, name_seats, tidy};
use crate::transport::Peer;

/// The most pieces that one heartbeat may ask for.
pub const PIECES_AT_ONCE: usize = 64;
const DEPARTED_REMEMBERED: usize = 256;

pub struct Host {
    identity: Identity,
    start_with: usize,
    world: Vec<u8>,
    guests: BTreeMap<u64, Hashes>,
    /// A late or repeated knock must not let one of these in again. Who comes back has a new id.
    departed: VecDeque<u64>,
    is_sharing: bool,
}

impl Host {
    pub fn new(room_for: usize, plan: &Match, identity: Identity, table: &mut Table) -> Self {
        let machines = vec![(table.link.id(), (1 << plan.local_players) - 1)];
        table.change_round(Roster { machines, room_for: room_for as u8, ..Roster::default() });
        let (world, guests, departed) = Default::default();
        Self { identity, start_with: plan.start_with, world, guests, departed, is_sharing: false }
    }

    pub fn update(&mut self, table: &mut Table) -> Result<(), Ending> {
        for arrival in table.link.receive().map_err(|cause| Ending::Failed(cause.to_string()))? {
            match arrival {
                Arrival::Messages(id, from, messages) => {
                    messages.into_iter().for_each(|message| self.hear(id, from, message, table))
                }
                Arrival::WrongKnock(from, answer) => {
                    table.link.send_raw(Some(from), answer);
                    table.tell("someone was turned away: the code is wrong".into());
                }
                Arrival::WrongCode => {}
            }
        }
        while let Some(id) = table.link.find_silent() {
            self.drop_guest(id, Ending::ConnectionLost, table);
        }
        self.compare(table)?;
        if table.is_heartbeat_due() {
            for id in self.guests.keys() {
                table.link.post(*id, Message::Roster(table.roster.clone()), |older| {
                    matches!(older, Message::Roster(_))
                });
            }
        }
        Ok(())
    }

    fn hear(&mut self, id: u64, address: Peer, message: Message, table: &mut Table) {
        let machine = table.roster.machines.iter().position(|(known, _)| *known == id);
        match (message, machine) {
            _ if self.departed.contains(&id) => {}
            (Message::Knock { host, identity, players }, None) if host == Some(table.link.id()) => {
                if let Err(reason) = self.admit(id, address, &identity, players, table) {
                    table.tell(format!("someone was turned away: {reason}"));
                    table.link.send_now(Some(address), &[Message::Refusal { guest: id, reason }]);
                }
            }
            (Message::Knock { .. }, None) => table.link.send_now(Some(address), &[Message::Door]),
            (Message::Progress(progress), Some(_)) if progress.round == table.roster.round => {
                self.note(id, progress, table)
            }
            (Message::Rollback { round, from, to, bytes }, Some(machine)) if usize::from(from) == machine => {
                table.route(round, from, to, bytes.into_vec());
            }
            (Message::Goodbye { .. }, Some(_)) => self.drop_guest(id, Ending::OthersLeft, table),
            _ => {}
        }
    }

    fn admit(
        &mut self,
        id: u64,
        address: Peer,
        theirs: &Identity,
        players: u8,
        table: &mut Table,
    ) -> Result<(), String> {
        let (ours, mut machines) = (&self.identity, table.roster.machines.clone());
        let taken = machines.iter().fold(0, |taken, (_, seats)| taken | seats);
        let free = (0..table.roster.room_for).map(|seat| 1 << seat).filter(|seat| taken & seat == 0);
        let seats: u8 = free.take(players.into()).sum();
        if theirs.game != ours.game {
            return Err(format!("the host plays {:?}, and the guest {:?}", ours.game, tidy(&theirs.game)));
        } else if theirs.version != ours.version {
            return Err(format!(
                "the host has version {}, and the guest {}",
                ours.version,
                tidy(&theirs.version)
            ));
        } else if theirs.assets != ours.assets {
            return Err("the two have different assets".into());
        } else if players == 0 || seats.count_ones() < players.into() {
            return Err("the game is full".into());
        }
        table.link.add(id, address);
        self.guests.insert(id, Hashes::default());
        machines.push((id, seats));
        table.tell(format!("{} joined", name_seats(seats)));
        self.next_round(machines, table);
        Ok(())
    }

    fn drop_guest(&mut self, id: u64, why: Ending, table: &mut Table) {
        table.link.remove(id);
        self.guests.remove(&id);
        self.departed.truncate(DEPARTED_REMEMBERED);
        self.departed.push_front(id);
        let mut machines = table.roster.machines.clone();
        for (_, seats) in machines.extract_if(.., |(known, _)| *known == id) {
            table.tell(format!(
                "{} {}",
                name_seats(seats),
                if why == Ending::OthersLeft { "left" } else { "lost the connection" }
            ));
        }
        // The host goes on listening, so that they can come back.
        if machines.len() == 1 && self.start_with == 0 {
            table.status.ending = Some(why.clone());
            table.orders.push(Order::End(why));
        }
        self.next_round(machines, table);
    }

    fn next_round(&mut self, machines: Vec<(u64, u8)>, table: &mut Table) {
        let players: u32 = machines.iter().map(|(_, seats)| seats.count_ones()).sum();
        self.guests.values_mut().for_each(|hashes| *hashes = Hashes::default());
        self.is_sharing = machines.len() > 1 && players as usize >= self.start_with;
        table.change_round(Roster { round: table.roster.round + 1, machines, world: None, ..table.roster });
        if self.is_sharing {
            // Once begun, a match goes on with any two machines.
            self.start_with = 0;
            table.orders.push(Order::Share);
        }
    }

    pub fn share(&mut self, world: Vec<u8>, step: u64, table: &mut Table) -> Result<(), Ending> {
        if !std::mem::take(&mut self.is_sharing) {
            return Ok(());
        }
        if world.len() > MAX_WORLD_BYTES {
            return Err(Ending::Failed(format!(
                "the world is over the limit of {} MiB for a match",
                MAX_WORLD_BYTES >> 20
            )));
        }
        table.roster.world = Some((world.len() as u32, step));
        self.world.clone_from(&world);
        table.begin(world, step)
    }

    fn note(&mut self, id: u64, progress: Progress, table: &mut Table) {
        let round = progress.round;
        for &index in progress.wanted.iter().take(PIECES_AT_ONCE).filter(|_| table.roster.world.is_some()) {
            if let Some(bytes) = self.world.chunks(PIECE_BYTES).nth(index as usize) {
                let is_same =
                    |older: &Message| matches!(older, Message::Piece { index: other, .. } if *other == index);
                table.link.post(id, Message::Piece { round, index, bytes: bytes.to_vec().into() }, is_same);
            }
        }
        if let Some(hashes) = self.guests.get_mut(&id).filter(|hashes| progress.reached >= hashes.reached) {
            *hashes = Hashes { reached: progress.reached, open: progress.hashes.into() };
        }
    }

    fn compare(&self, table: &mut Table) -> Result<(), Ending> {
        // Waiting for the slowest means that every machine has the step in question.
        let slowest =
            self.guests.values().map(|hashes| hashes.reached).min().unwrap_or(0).min(table.hashes.reached);
        match self.guests.values().filter_map(|hashes| table.hashes.first_difference(hashes)).min() {
            Some(step) if step <= slowest => return Err(Ending::Desync(step)),
            _ => table.agree(slowest),
        }
        Ok(())
    }
}
