//! Which pad belongs to which player.

use engine_core::input::{MAX_PLAYERS, PadId};

/// A device's place. It stays the same when players swap pads, so held buttons go with the pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    /// The keyboard and mouse.
    Desk,
    /// A script's keyboard and mouse, which the real window's focus must not disturb.
    ScriptedDesk,
    Pad(usize),
    /// A script's or a test's stand-in for one player.
    Player(usize),
    /// The finger with this number.
    Finger(usize),
}

#[derive(Default)]
pub(crate) struct PadSeat {
    /// Remembered while the pad is unplugged.
    pub pad: Option<PadId>,
    pub connected: bool,
    pub name: String,
    pub player: usize,
}

pub(crate) struct Seats(pub [PadSeat; MAX_PLAYERS]);

impl Seats {
    pub fn new() -> Self {
        Self(std::array::from_fn(|player| PadSeat { player, ..PadSeat::default() }))
    }

    pub fn player(&self, seat: Seat) -> usize {
        match seat {
            Seat::Desk | Seat::ScriptedDesk | Seat::Finger(_) => 0,
            Seat::Player(player) => player,
            Seat::Pad(index) => self.0[index].player,
        }
    }

    /// Where a connected pad sits.
    pub fn find(&self, pad: PadId) -> Option<usize> {
        self.0.iter().position(|seat| seat.connected && seat.pad == Some(pad))
    }

    pub fn remembers(&self, pad: PadId) -> bool {
        self.0.iter().any(|seat| seat.pad == Some(pad))
    }

    /// Gives a pad its old seat back, or else to the first player who has none, so that a spare pad
    /// replaces a flat one. `None` if it is seated already, or there is no room.
    pub fn connect(&mut self, pad: PadId, name: &str) -> Option<usize> {
        if self.find(pad).is_some() {
            return None;
        }
        let vacant = self.0.iter_mut().enumerate().filter(|(_, seat)| !seat.connected);
        let (index, seat) = vacant.min_by_key(|(_, seat)| (seat.pad != Some(pad), seat.player))?;
        *seat = PadSeat { pad: Some(pad), connected: true, name: name.into(), player: seat.player };
        Some(index)
    }

    pub fn pad_of(&self, player: usize) -> Option<PadId> {
        self.0.iter().find(|seat| seat.connected && seat.player == player)?.pad
    }

    pub fn swap(&mut self, player: usize, other: usize) {
        for seat in &mut self.0 {
            if seat.player == player {
                seat.player = other;
            } else if seat.player == other {
                seat.player = player;
            }
        }
    }
}
