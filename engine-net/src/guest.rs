//! Knocks at a host's door, fetches each round's world, and reports its hashes.

use std::time::Duration;

use engine_core::net::{Ending, Identity, MAX_PLAYERS, Match, Stage};
use web_time::Instant;

use crate::host::PIECES_AT_ONCE;
use crate::link::Arrival;
use crate::message::{MAX_WORLD_BYTES, Message, PIECE_BYTES, Progress, Roster};
use crate::table::{Table, name_seats, tidy};
use crate::transport::Peer;

/// A host may still be starting, and WebRTC takes some seconds to find a way.
const PATIENCE: Duration = Duration::from_secs(10);
/// Anyone could say that the code is wrong, so a real answer gets this long to come.
const BENEFIT_OF_DOUBT: Duration = Duration::from_secs(1);

pub struct Guest {
    identity: Identity,
    players: u8,
    began: Instant,
    /// Who answered the latest knock.
    door: Option<u64>,
    told_wrong_code: Option<Instant>,
    download: Option<Download>,
}

struct Download {
    pieces: Vec<Option<Vec<u8>>>,
    /// Where the next request starts, so that pieces on their way are not asked for again at once.
    cursor: usize,
    bytes: usize,
    step: u64,
}

impl Download {
    fn next_wanted(&mut self) -> Vec<u32> {
        let order = (self.cursor..self.pieces.len()).chain(0..self.cursor);
        let wanted: Vec<_> = order
            .filter(|index| self.pieces[*index].is_none())
            .take(PIECES_AT_ONCE)
            .map(|index| index as u32)
            .collect();
        self.cursor = wanted.last().map_or(0, |last| *last as usize + 1);
        wanted
    }
}

impl Guest {
    pub fn new(plan: &Match, identity: Identity, table: &mut Table) -> Self {
        table.status.stage = Stage::Connecting;
        Self {
            identity,
            players: plan.local_players as u8,
            began: Instant::now(),
            door: None,
            told_wrong_code: None,
            download: None,
        }
    }

    pub fn update(&mut self, table: &mut Table) -> Result<(), Ending> {
        for arrival in table.link.receive().map_err(|cause| Ending::Failed(cause.to_string()))? {
            match arrival {
                Arrival::Messages(id, from, messages) => {
                    messages.into_iter().try_for_each(|message| self.hear(id, from, message, table))?
                }
                Arrival::WrongCode => _ = self.told_wrong_code.get_or_insert_with(Instant::now),
                Arrival::WrongKnock(..) => {}
            }
        }
        let Some(&(host, _)) = table.roster.machines.first() else { return self.knock(table) };
        if table.link.find_silent().is_some() {
            return Err(Ending::ConnectionLost);
        }
        if let Some(whole) = self.download.take_if(|download| download.pieces.iter().all(Option::is_some)) {
            table.begin(whole.pieces.into_iter().flatten().flatten().collect(), whole.step)?;
        }
        if table.is_heartbeat_due() {
            let wanted = self.download.as_mut().map(Download::next_wanted).unwrap_or_default();
            let (reached, hashes) = (table.hashes.reached, table.hashes.open.clone().into());
            table.link.post(
                host,
                Message::Progress(Progress { round: table.roster.round, wanted, reached, hashes }),
                |_| false,
            );
        }
        Ok(())
    }

    fn knock(&self, table: &mut Table) -> Result<(), Ending> {
        if self.door.is_none() && self.told_wrong_code.is_some_and(|then| then.elapsed() > BENEFIT_OF_DOUBT) {
            return Err(Ending::Refused("the code is wrong".into()));
        } else if self.began.elapsed() > PATIENCE {
            return Err(Ending::NoAnswer);
        } else if table.is_heartbeat_due() {
            table.link.send_now(
                None,
                &[Message::Knock { host: self.door, identity: self.identity.clone(), players: self.players }],
            );
        }
        Ok(())
    }

    fn hear(&mut self, id: u64, address: Peer, message: Message, table: &mut Table) -> Result<(), Ending> {
        let host = table.roster.machines.first().map(|(host, _)| *host);
        match message {
            Message::Door => self.door = Some(id),
            Message::Refusal { guest, reason } if guest == table.link.id() && host.is_none() => {
                return Err(Ending::Refused(tidy(&reason)));
            }
            Message::Roster(roster)
                if host.is_none_or(|host| host == id) && is_sound(&roster, id, table.link.id()) =>
            {
                if host.is_none() {
                    table.link.add(id, address);
                }
                self.follow(roster, table)?;
            }
            _ if host != Some(id) => {}
            Message::Piece { round, index, bytes } if round == table.roster.round => {
                if let Some(Download { pieces, bytes: all, .. }) = &mut self.download
                    && let Some(piece) = pieces.get_mut(index as usize)
                    && bytes.len() == PIECE_BYTES.min(*all - index as usize * PIECE_BYTES)
                {
                    *piece = Some(bytes.into_vec());
                }
            }
            Message::Rollback { round, from, to, bytes }
                if table.rollback.as_ref().is_some_and(|rollback| rollback.own == usize::from(to)) =>
            {
                table.route(round, from, to, bytes.into_vec());
            }
            Message::Goodbye { ending, agreed } => {
                table.agree(agreed);
                return Err(match ending {
                    Ending::Desync(step) => Ending::Desync(step),
                    Ending::Failed(cause) => Ending::Failed(format!("at the host, {}", tidy(&cause))),
                    _ => Ending::OthersLeft,
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn follow(&mut self, roster: Roster, table: &mut Table) -> Result<(), Ending> {
        if roster.round > table.roster.round {
            let seats = |roster: &Roster| roster.machines.iter().fold(0, |all, (_, seats)| all | seats);
            let (before, now) = (seats(&table.roster), seats(&roster));
            for (changed, verb) in [(now & !before, "joined"), (before & !now, "left")] {
                if changed != 0 && before != 0 {
                    table.tell(format!("{} {verb}", name_seats(changed)));
                }
            }
            self.download = None;
            table.change_round(Roster { world: None, agreed: table.roster.agreed, ..roster.clone() });
        }
        table.agree(roster.agreed);
        if let Some((bytes, step)) =
            roster.world.filter(|_| roster.round == table.roster.round && table.roster.world.is_none())
        {
            let bytes = bytes as usize;
            if bytes > MAX_WORLD_BYTES || step > u64::MAX / 2 {
                return Err(Ending::Failed(format!(
                    "the host's world is over the limit of {} MiB",
                    MAX_WORLD_BYTES >> 20
                )));
            }
            table.roster.world = roster.world;
            self.download =
                Some(Download { pieces: vec![None; bytes.div_ceil(PIECE_BYTES)], cursor: 0, bytes, step });
        }
        Ok(())
    }
}

/// A roster that names this guest, whose id is new, cannot be a repeat from an earlier match.
fn is_sound(roster: &Roster, host: u64, own: u64) -> bool {
    let ids = || roster.machines.iter().map(|(id, _)| *id);
    roster.round > 0
        && ids().count() <= MAX_PLAYERS
        && ids().next() == Some(host)
        && ids().any(|id| id == own)
}
