//! Carries commands in a machine's input, which has room for only a few bytes a step.

use engine_core::input::Command;
use serde::{Deserialize, Serialize};

/// What the pieces of one step may take of [`PackedInput::once`](engine_core::net::PackedInput::once).
const ROOM: usize = 40;
/// What a piece takes besides its bytes.
const PIECE_HEAD: usize = 3;

#[derive(Serialize, Deserialize)]
struct Piece<'a> {
    /// Of the machine.
    player: u8,
    is_last: bool,
    bytes: &'a [u8],
}

struct Outgoing {
    command: Command,
    sent_bytes: usize,
    /// The step that carried its last piece, and so runs it.
    runs_in: Option<u64>,
}

/// This machine's commands, until every machine has run them.
#[derive(Default)]
pub struct Outbox(Vec<Outgoing>);

impl Outbox {
    pub fn add(&mut self, commands: &[Command]) {
        let outgoing =
            |command: &Command| Outgoing { command: command.clone(), sent_bytes: 0, runs_in: None };
        Command::queue(&mut self.0, commands.iter().map(outgoing));
    }

    /// The pieces that travel in `step`.
    pub fn pieces_for(&mut self, step: u64) -> Vec<u8> {
        let mut pieces = Vec::new();
        for Outgoing { command, sent_bytes, runs_in } in self.0.iter_mut().filter(|one| one.runs_in.is_none())
        {
            let Some(room @ 1..) = ROOM.checked_sub(pieces.len() + PIECE_HEAD) else { break };
            let rest = &command.bytes[*sent_bytes..];
            let (bytes, is_last) = (&rest[..rest.len().min(room)], rest.len() <= room);
            pieces.extend(
                postcard::to_stdvec(&Piece { player: command.player, is_last, bytes }).unwrap_or_default(),
            );
            (*sent_bytes, *runs_in) = (*sent_bytes + bytes.len(), is_last.then_some(step));
        }
        pieces
    }

    pub fn forget_before(&mut self, step: u64) {
        self.0.retain(|one| one.runs_in.is_none_or(|runs_in| runs_in >= step));
    }

    /// The commands that a round has lost by going back to `step` for good.
    pub fn take_lost(&mut self, step: u64) -> Vec<Command> {
        self.forget_before(step);
        self.0.drain(..).map(|one| one.command).collect()
    }
}

/// Reads one machine's `pieces` onto what it has `begun`, and returns the commands that they complete.
pub fn assemble(mut pieces: &[u8], begun: &mut Vec<u8>) -> Vec<Command> {
    let mut whole = Vec::new();
    while let Ok((Piece { player, is_last, bytes }, rest)) = postcard::take_from_bytes(pieces) {
        pieces = rest;
        begun.extend(bytes);
        begun.truncate(Command::MOST_BYTES);
        whole.extend(is_last.then(|| Command { player, bytes: std::mem::take(begun) }));
    }
    whole
}
